from typing import Any

import click

from plsa_cli.api import Row
from plsa_cli.cli import options
from plsa_cli.cli.output import Output


@options.command
@options.model_argument
@options.sources(required=False)
@options.value("--topic", metavar="TOPIC", help="The most typical of a topic, given by number or label, or of all.")
@options.value("--like", metavar="ID", help="Those with the mixture most like this document's.")
@options.value("--query", metavar="TEXT", help="The best matches for some words.")
@click.option("--unexplained", is_flag=True, help="Those that the topics fit worst, where a new theme shows first.")
@click.option("--keep-columns", is_flag=True, help="Add each document's columns from SOURCE.")
@options.value("-n", "--top", metavar="N", help="Documents to show, for each topic.  [default: 10]")
@options.row_output
@options.for_model_source
def documents(model_path: str, **keywords: Any) -> None:
    """Find documents by topic, by example or by words.

    Without SOURCE, the documents are those that the model was fitted on. With it, each comes with the passage
    that carries the match.
    """
    output = Output(keywords)
    rows = options.open_model(model_path, keywords, documents=True).documents(**keywords)
    output.print([rows], _with_excerpt if any(row.get("excerpt") for row in rows) else _with_topic)


def _with_excerpt(row: Row) -> Row:
    return _searched(row) | {"id": row["id"], "score": row["score"], "excerpt": row["excerpt"] or "-"}


def _with_topic(row: Row) -> Row:
    name = " ".join(filter(None, [str(row["topic"]), row["label"], f"({row['share'] or 0:.0%})"]))
    return _searched(row) | {
        "id": row["id"],
        "score": row["score"],
        "tokens": row["tokens"],
        "main topic": "-" if row["topic"] is None else name,
    }


def _searched(row: Row) -> Row:
    """Where several topics are listed, each has rows with ranks of their own."""
    return {"topic": row["topic"]} if "rank" in row else {}
