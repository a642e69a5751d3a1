from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from plsa_cli import api
from plsa_cli.api import Row
from plsa_cli.cli import options
from plsa_cli.cli.output import chosen_format, print_rows


@options.command
@options.model_argument
@options.sources()
@click.option(
    "--keep-columns", is_flag=True, help="Return a table's own rows, with the topic and its deciding words added."
)
@click.option("--roll-up", is_flag=True, help="A row for each whole document, not for each of its chunks.")
@options.output_format
@options.for_model_source
def infer(model_path: str, output_format: str | None = None, **keywords: Any) -> None:
    """Give the topic mixtures of new documents.

    Lines on standard input are answered as they arrive.
    """
    model = options.open_model(model_path, keywords)
    if keywords.get("keep_columns") and chosen_format(output_format) == "table":
        # A screen has no room for every column.
        keywords |= {"keep_columns": False, "roll_up": True, "with_text": True}
        print_rows(model.infer_batches(**keywords), "table", _with_text)
    else:
        print_rows(model.infer_batches(**keywords), output_format, partial(_with_topics, model.labels))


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
        "topics": topics if row["tokens"] else "-",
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
