"""Documents and their mixtures, as `infer` prints them."""

from collections.abc import Iterable, Sequence

import numpy as np

from plsa_cli.cli.output import Record, amount, print_records
from plsa_cli.corpus import Batch
from plsa_cli.counts import Array
from plsa_cli.model import Model


def mixture_records(model: Model, batch: Batch, doc_topic: Array) -> list[Record]:
    numbers = (
        batch.counts.doc_tokens,
        batch.unknown_tokens,
        doc_topic.argmax(axis=1),
        doc_topic.astype(np.float64).round(7),
    )
    return [
        {
            "id": document_id,
            "tokens": amount(tokens),
            "unknown_tokens": amount(unknown),
            "topic": topic if tokens else None,
            "label": model.labels[topic] if tokens else None,
            "share": mixture[topic] if tokens else None,
            "mixture": mixture,
        }
        for document_id, tokens, unknown, topic, mixture in zip(
            batch.ids, *(array.tolist() for array in numbers), strict=True
        )
    ]


def print_mixtures(model: Model, batches: Iterable[list[Record]], output_format: str | None) -> None:
    def for_table(record: Record) -> Record:
        return {
            "id": record["id"],
            "tokens": record["tokens"],
            "unknown": record["unknown_tokens"],
            "topics": main_topics(record["mixture"], model.labels) if record["tokens"] else "-",
        }

    print_records(batches, output_format, for_table)


def main_topics(mixture: Sequence[float], labels: Sequence[str | None]) -> str:
    """`3 Space flight (61%), 7 (22%)`."""
    shares = sorted(enumerate(mixture), key=lambda pair: -pair[1])[:4]
    return ", ".join(
        " ".join(filter(None, [str(topic), labels[topic], f"({share:.0%})"]))
        for rank, (topic, share) in enumerate(shares)
        if not rank or share >= 0.05
    )
