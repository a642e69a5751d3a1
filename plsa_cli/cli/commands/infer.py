from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from plsa_cli import api
from plsa_cli.api import Row
from plsa_cli.cli import options
from plsa_cli.cli.output import Output


@options.command
@options.model_argument
@options.sources(required=False)
@click.option(
    "--keep-columns", is_flag=True, help="Return a table's own rows, with the topic and its deciding words added."
)
@click.option("--roll-up", is_flag=True, help="A row for each whole document, not for each of its chunks.")
@options.value("--min-confidence", metavar="X", help="Give no topic to a row that is less sure of it, such as 0.8.")
@options.row_output
@options.for_model_source
def infer(model_path: str, **keywords: Any) -> None:
    """Give the topic mixtures of documents.

    Without SOURCE, they are the training documents. Lines on standard input are answered as they arrive.
    """
    output = Output(keywords)
    model = options.open_model(model_path, keywords, documents="source" not in keywords)
    if keywords.get("keep_columns") and output.is_table:
        # A screen has no room for every column.
        keywords |= {"keep_columns": False, "roll_up": True, "with_text": True}
        output.print(model.infer_batches(**keywords), _with_text)
    else:
        output.print(model.infer_batches(**keywords, for_file=output.file), partial(_with_topics, model.labels))


def _with_topics(labels: Sequence[str | None], row: Row) -> Row:
    """The main topics, as `3 Space flight (61%), 7 (22%)`."""
    shares = sorted(enumerate(row["mixture"]), key=lambda pair: -pair[1])[:4]
    topics = ", ".join(
        " ".join(filter(None, [str(topic), labels[topic], f"({share:.0%})"]))
        for rank, (topic, share) in enumerate(shares)
        if not rank or share >= 0.05
    )
    return {
        "id": row["id"],
        "tokens": row["tokens"],
        "unknown": row["unknown_tokens"],
        "confidence": row["confidence"],
        "topics": "-" if row["topic"] is None else topics,
    }


def _with_text(row: Row) -> Row:
    from plsa_cli.cli.table import percent

    text = " ".join(row.get("text", "").split())
    words = ", ".join(row["words"]) + (": " if row["words"] and text else "")
    return {
        "id": row["id"],
        "topic": "-" if row["topic"] is None else f"{row['topic']} {row['label'] or ''}".strip(),
        "share": percent(row["share"]),
        "words and text": api.Excerpt.of(["", words, api.examples([text])]),
    }
