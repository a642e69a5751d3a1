"""Documents with their mixtures, as `infer` gives them."""

import marshal
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

import numpy as np

from plsa_cli.data.corpus import Batch
from plsa_cli.data.model import Mixtures, Model
from plsa_cli.data.rows import Row, amount
from plsa_cli.results.confidence import clarity, confidences
from plsa_cli.results.inference import Inference, as_edited
from plsa_cli.results.topics import deciding_columns, telling_scores
from plsa_cli.runtime.disk import CHUNK_BYTES, Array, SpillingList
from plsa_cli.runtime.errors import PlsaError, examples
from plsa_cli.runtime.notes import notify
from plsa_cli.runtime.threads import Map

DECIDING_WORDS = 5
PREFIX = "plsa_"

_ADDED = ("topic", "label", "share", "words", "tokens", "unknown_tokens", "mixture", "confidence", "dropped_share")


def mixture_batches(
    model: Model, batches: Iterable[Batch], run: Map, with_words: bool, min_confidence: float
) -> Iterator[tuple[Batch, list[Row]]]:
    """A document that was rolled up has the mean of its chunks' mixtures, weighted by their tokens."""
    inference, rows_of = Inference.describing(model, run), MixtureRows(model, min_confidence)
    scores = telling_scores(model) if with_words else None
    for batch in batches:
        if batch.chunks is None:
            doc_topic = inference.mixtures(batch.counts)
        else:
            chunks, parents = batch.chunks
            doc_topic = _mean_mixtures(parents, len(batch.ids), inference.mixtures(chunks), chunks.doc_tokens)
        documents = as_edited(model, Mixtures(batch.ids, doc_topic, batch.counts.doc_tokens))
        rows = rows_of.of(documents, slice(None), batch.unknown_tokens)
        if scores is not None:
            found = deciding_columns(scores, batch.counts, documents.doc_topic[:].argmax(axis=1), DECIDING_WORDS)
            for row, columns in zip(rows, found, strict=True):
                row["words"] = [model.vocabulary[column] for column in columns if row["topic"] is not None]
        yield batch, rows


def with_own_columns(
    results: Iterator[tuple[Batch, list[Row]]], own_columns: Iterable[str], n_topics: int
) -> Iterator[list[Row]]:
    """A table's own rows, with their topics added."""
    columns = dict.fromkeys(own_columns, "")
    names = _free_names(columns, n_topics)
    if renamed := [new for old, new in names.items() if new != old]:
        notify(f"To leave the table's own columns as they are, these are added as {examples(renamed, 7)}.")
    has_id, added_names = any(name.casefold() == "id" for name in columns), set(names.values())

    def joined(own: Mapping[str, str], added: Row) -> Row:
        if late := added_names.intersection(own):
            raise PlsaError(f"the column {examples(sorted(late))} first appears partway through the pipe. Use a file.")
        return {**({} if has_id else {"id": added["id"]}), **columns, **own} | {
            names[key]: added[key] for key in _ADDED if key in added
        }

    for batch, rows in results:
        yield list(map(joined, _own_rows(batch), rows))


class ReadAhead:
    """Batches that are read before any is inferred, for their size and columns. Past the budget they wait on disk.

    Every row should have every column, and a later file or JSON object may bring one. A pipe cannot wait for that.
    """

    def __init__(self, batches: Iterator[Batch], is_piped: bool) -> None:
        self.n_documents, self._rest = 0, batches
        self.columns: dict[str, None] = {}
        self._read: SpillingList[tuple[Batch, Array]] = SpillingList(
            lambda one: 8 * len(one[0].counts.data) + len(one[1])
        )
        for batch in islice(batches, 1 if is_piped else None):
            self.n_documents += len(batch.ids)
            self.columns |= dict.fromkeys(chain.from_iterable(_own_rows(batch)))
            # Only arrays can go to disk.
            strings = np.frombuffer(marshal.dumps((batch.ids, list(batch.fields), batch.texts)), np.uint8)
            self._read.append((replace(batch, ids=[], fields=[], texts=None), strings))

    def __iter__(self) -> Iterator[Batch]:
        for batch, strings in self._read:
            ids, fields, texts = marshal.loads(strings.data)
            yield replace(batch, ids=ids, fields=fields, texts=texts)
        yield from self._rest


def training_rows(model: Model, documents: Mixtures, min_confidence: float) -> Iterator[list[Row]]:
    """The rows of `infer`, from the mixtures that the model holds."""
    rows_of = MixtureRows(model, min_confidence)
    step = 1 + CHUNK_BYTES // 8 // model.n_topics
    for first in range(0, len(documents.ids), step):
        span = slice(first, first + step)
        yield rows_of.of(documents, span, np.zeros_like(documents.doc_tokens[span]))


@dataclass(frozen=True, eq=False)
class MixtureRows:
    model: Model
    min_confidence: float

    @cached_property
    def _clarity(self) -> float:
        return clarity(self.model)

    def of(self, documents: Mixtures, span: slice, unknown_tokens: Array) -> list[Row]:
        doc_topic, tokens, labels = documents.doc_topic[span], documents.doc_tokens[span], self.model.shown_labels
        confidence = (
            confidences(self.model, self._clarity, doc_topic, tokens, unknown_tokens).astype(np.float64).round(3)
        )
        topics = np.where((tokens > 0) & (confidence >= self.min_confidence), doc_topic.argmax(axis=1), -1)
        numbers = documents.all_tokens[span], unknown_tokens, topics, doc_topic.astype(np.float64).round(7)
        columns = documents.ids[span], *(one.tolist() for one in (*numbers, np.where(tokens > 0, confidence, -1)))
        rows = [
            {
                "id": name,
                "tokens": amount(n_tokens),
                "unknown_tokens": amount(unknown),
                "topic": topic if topic >= 0 else None,
                "label": labels[topic] if topic >= 0 else None,
                "share": mixture[topic] if topic >= 0 else None,
                "mixture": mixture,
                "confidence": chance if chance >= 0 else None,
            }
            for name, n_tokens, unknown, topic, mixture, chance in zip(*columns, strict=True)
        ]
        if documents.dropped is not None:
            for row, share in zip(rows, documents.dropped.shares[span].tolist(), strict=True):
                row["dropped_share"] = round(share, 7)
        return rows


def _own_rows(batch: Batch) -> Sequence[Mapping[str, str]]:
    """A line is a row with one column. A whole file, which has a name to go by, is too long for a cell."""
    if batch.texts is None or not batch.layout.are_lines:
        return batch.fields
    return [{"text": text, **fields} for fields, text in zip(batch.fields, batch.texts, strict=True)]


def _free_names(columns: Collection[str], n_topics: int) -> dict[str, str]:
    """A name for each added column that is not one of `columns`, in any case: spreadsheets and SQL ignore it."""
    taken = {name.casefold() for name in columns}
    names = {}
    for key in _ADDED:
        headers = [key, *(f"topic_{topic}" for topic in range(n_topics) if key == "mixture")]
        prefix = ""
        while any(prefix + header in taken for header in headers):
            prefix += PREFIX
        names[key] = prefix + key
    return names


def _mean_mixtures(doc_group: Array, n_groups: int, doc_topic: Array, weights: Array) -> Array:
    """Groups x topics; rows sum to 1. A group without weight gets an even mixture."""
    sums = np.stack([np.bincount(doc_group, shares * weights, n_groups) for shares in doc_topic.T], axis=1)
    sums[~sums.any(axis=1)] = 1
    means: Array = sums / sums.sum(axis=1, keepdims=True)
    return means
