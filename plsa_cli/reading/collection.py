"""All the documents of some sources, with their mixtures."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from plsa_cli.analysis.fingerprint import fingerprint
from plsa_cli.analysis.inference import Inference
from plsa_cli.corpus import Batch, Columns, append_rows
from plsa_cli.counts import Counts
from plsa_cli.model import Mixtures, Model
from plsa_cli.parallel import Map
from plsa_cli.sources.reader import Reader


@dataclass(frozen=True, eq=False)
class Collection:
    mixtures: Mixtures
    counts: Counts  # in the model's vocabulary
    columns: Columns
    field_names: list[str]  # the columns as the source orders them, with those of the text
    texts: list[str | None]  # None where the source was counts, or the text was not wanted


def collect(model: Model, reader: Reader, batches: Iterable[Batch], run: Map, with_texts: bool = True) -> Collection:
    """The stored mixtures serve only if the counts have the fingerprint that the model's settings record.

    Equal ids prove nothing, since they may be row numbers.
    """
    ids: list[str] = []
    texts: list[str | None] = []
    columns: Columns = {}
    names: dict[str, None] = {}
    parts = []
    for batch in batches:
        names |= dict.fromkeys(name for fields in batch.fields for name in fields)
        append_rows(columns, len(ids), batch.fields, without=reader.text_columns)
        ids += batch.ids
        texts += batch.texts if with_texts and batch.texts else [None] * len(batch.ids)
        parts.append(batch.counts)
    counts = Counts.stack(parts, len(model.vocabulary))
    if model.training is not None and model.settings.get("fingerprint") == fingerprint(counts):
        doc_topic = model.training.doc_topic
    else:
        inference = Inference.describing(model, run)
        doc_topic = np.concatenate([inference.mixtures(part) for part in parts])
    columns = {name: cells for name, cells in columns.items() if len(cells) == len(ids)}
    return Collection(Mixtures(ids, doc_topic, counts.doc_tokens), counts, columns, list(names), texts)
