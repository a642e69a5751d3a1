"""Documents and their mixtures, as `infer` prints them."""

from collections.abc import Iterable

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


def print_mixtures(batches: Iterable[list[Record]], output_format: str | None) -> None:
    print_records(batches, output_format, _for_table)


def _for_table(record: Record) -> Record:
    shares = sorted(enumerate(record["mixture"]), key=lambda pair: -pair[1]) if record["tokens"] else []
    named = f" {record['label']}" if record["label"] else ""
    parts = [
        f"{topic}{'' if rank else named} ({share:.0%})"
        for rank, (topic, share) in enumerate(shares[:4])
        if not rank or share >= 0.05
    ]
    return {
        "id": record["id"],
        "tokens": record["tokens"],
        "unknown": record["unknown_tokens"],
        "topics": ", ".join(parts) or "-",
    }
