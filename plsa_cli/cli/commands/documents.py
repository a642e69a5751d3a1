from typing import Any

from plsa_cli.api import Row
from plsa_cli.cli import options
from plsa_cli.cli.output import print_rows


@options.command
@options.model_argument
@options.sources(required=False)
@options.value("--topic", metavar="TOPIC", help="The most typical of a topic, given by number or label.")
@options.value("--like", metavar="ID", help="Those with the mixture most like this document's.")
@options.value("--query", metavar="TEXT", help="The best matches for some words.")
@options.value("-n", "--top", metavar="N", help="Documents to show.  [default: 10]")
@options.output_format
@options.for_model_source
def documents(model_path: str, output_format: str | None = None, **keywords: Any) -> None:
    """Find documents by topic, by example or by words.

    Without SOURCE, the documents are those that the model was fitted on. With it, each comes with the passage
    that carries the match.
    """
    rows = options.open_model(model_path, keywords, documents=True).documents(**keywords)
    print_rows([rows], output_format, _with_excerpt if any(row.get("excerpt") for row in rows) else _with_topic)


def _with_excerpt(row: Row) -> Row:
    return {"id": row["id"], "score": row["score"], "excerpt": row["excerpt"] or "-"}


def _with_topic(row: Row) -> Row:
    name = " ".join(filter(None, [str(row["topic"]), row["label"], f"({row['share']:.0%})"]))
    return {"id": row["id"], "score": row["score"], "tokens": row["tokens"], "main topic": name}
