"""A fitted model."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from plsa_cli.data.settings import FitRecord
from plsa_cli.data.text_options import Tokenisation
from plsa_cli.runtime.disk import Array, ArrayBuilder, StoredArray, chunks

# A topic this far from where it was, by Hellinger's distance, has most likely changed its theme.
DOUBTFUL_DRIFT = 0.5
DOUBT_MARK = " (?)"


# The arrays of a model that have a row a topic, and are needed to infer mixtures or to continue the fit.
FITTED_ARRAYS = ("topic_word", "shares", "doc_prior", "topic_tokens")


class Parts(NamedTuple):
    """The topics of an edited model as they were fitted. Documents are inferred under these, and then regrouped."""

    arrays: dict[str, Array]  # those of `FITTED_ARRAYS` that the model has
    topics: Array  # the topic that each now belongs to, or -1 if it was dropped


class DroppedPart(NamedTuple):
    shares: Array  # each document's part in topics that were dropped
    all_tokens: Array


class SeenDocuments(NamedTuple):
    """Hashes of every document that has shaped a model, by which a later fit tells new documents from old."""

    keys: Array  # documents x 2
    n_words: int  # the first words of the vocabulary, on which the hashes are based


@dataclass(frozen=True, eq=False)
class Mixtures:
    """Documents and their topics."""

    ids: Sequence[str]
    doc_topic: StoredArray  # documents x topics; rows sum to 1
    doc_tokens: Array  # a document with none has no topic, and the prior's mixture
    dropped: DroppedPart | None = None  # if topics were dropped, the arrays above describe the rest of each document
    gains: Array | None = None  # how far each document's log-likelihood lies above that under plain word frequencies

    @property
    def all_tokens(self) -> Array:
        return self.doc_tokens if self.dropped is None else self.dropped.all_tokens

    def regrouped(self, topics: Array) -> "Mixtures":
        """Topic t's shares go to `topics[t]`, or are dropped where that is -1.

        A document has no topic if more of it was dropped than any topic holds.
        """
        n_topics = int(topics.max()) + 1
        order = np.argsort(topics, kind="stable")[np.count_nonzero(topics < 0) :]
        starts = topics[order].searchsorted(np.arange(n_topics))
        doc_topic, kept, largest = ArrayBuilder(np.float32, (n_topics,)), [], []
        for rows in chunks(self.doc_topic):
            sums = np.add.reduceat(rows.take(order, axis=1), starts, axis=1)
            kept.append(sums.sum(axis=1))
            largest.append(sums.max(axis=1))
            doc_topic.append(sums if topics.min() >= 0 else (sums + 1e-30) / (sums + 1e-30).sum(axis=1, keepdims=True))
        if topics.min() >= 0 and self.dropped is None:
            return Mixtures(self.ids, doc_topic.finish(), self.doc_tokens, gains=self.gains)
        before = 1.0 if self.dropped is None else 1 - self.dropped.shares
        rest = (before * np.concatenate(kept)).clip(0, 1)
        tokens = self.all_tokens * rest * (before * np.concatenate(largest) > 1 - rest)
        return Mixtures(self.ids, doc_topic.finish(), tokens, DroppedPart(1 - rest, self.all_tokens), self.gains)

    def topic_tokens(self) -> Array:
        """Each topic's part of all the tokens."""
        totals, first = np.zeros(self.doc_topic.shape[1]), 0
        for rows in chunks(self.doc_topic):
            totals += self.doc_tokens[first : first + len(rows)] @ rows
            first += len(rows)
        return totals


@dataclass(frozen=True, eq=False)
class Model:
    """Another tool's topics fill only the first three fields."""

    topic_word: Array  # topics x words; rows sum to 1
    vocabulary: list[str]
    labels: list[str | None]
    has_words: bool = True  # False if fitted on a bare matrix: the vocabulary then only names columns
    word_tokens: Array | None = None  # each word's count in the training corpus
    shares: Array | None = None  # each topic's part of the training tokens
    coherence: Array | None = None
    chance_coherence: Array | None = None  # what words as frequent as each topic's would score
    training: Mixtures | None = None
    tokenisation: Tokenisation | None = None
    record: FitRecord | None = None
    history: list[float] = field(default_factory=list)  # the log-likelihood after each iteration
    converged: bool | None = None
    doc_prior: Array | None = None  # pseudo-counts of each topic in every document
    variational: bool = False  # LDA: the prior is a Dirichlet distribution of mixtures
    posterior: bool = False  # mixtures are posterior means, by a fixed number of steps
    power: float = 1.0  # of the weights in inference
    word_weights: Array | None = None  # after --across: the part of each word's tokens that counts
    found_in: Array | None = None  # the restarts in which each topic appeared
    drift: Array | None = None  # how far each of the first topics moved from the model that this one continues
    # For each labelled topic that has moved since its label was set: what it was then, and how far it has come.
    labelled_as: dict[int, Array] = field(default_factory=dict)
    label_drift: dict[int, float] = field(default_factory=dict)
    topic_tokens: Array | None = None  # the expected counts behind each row of `topic_word`, before smoothing
    seen: SeenDocuments | None = None
    parts: Parts | None = None

    @property
    def n_topics(self) -> int:
        return len(self.topic_word)

    @cached_property
    def shown_labels(self) -> list[str | None]:
        """The labels as every output gives them: one that may no longer fit its topic is marked."""
        return [
            label and label + DOUBT_MARK * (self.label_drift.get(topic, 0) > DOUBTFUL_DRIFT)
            for topic, label in enumerate(self.labels)
        ]

    def in_order(self, topics: Array) -> "Model":
        """The same model with its topics in this order. It must not have been measured, edited or continued yet."""
        arrays: dict[str, Any] = {name: array[topics] for name, array in self.fitted_arrays.items()}
        training = self.training and self.training.regrouped(topics.argsort())
        return replace(self, labels=[self.labels[topic] for topic in topics], training=training, **arrays)

    @cached_property
    def fitted(self) -> "Model":
        """The model without its merges and drops, for inferring and for continuing."""
        if self.parts is None:
            return self
        arrays: dict[str, Any] = self.parts.arrays
        return replace(self, labels=[None] * len(self.parts.topics), parts=None, **arrays)

    @cached_property
    def unthinned(self) -> "Model":
        """With each word as frequent as it is in the text, for predicting and for generating."""
        if self.word_weights is None or self.word_tokens is None:
            return self
        weights = np.where(self.word_weights > 0, self.word_weights, np.inf).astype(np.float32)
        topic_word = self.topic_word / weights
        topic_word /= topic_word.sum(axis=1, keepdims=True)
        return replace(self, topic_word=topic_word, word_tokens=self.word_tokens / weights, word_weights=None)

    @property
    def fitted_arrays(self) -> dict[str, Array]:
        return {name: array for name in FITTED_ARRAYS if (array := getattr(self, name)) is not None}

    @property
    def has_chunks(self) -> bool:
        return self.tokenisation is not None and self.tokenisation.chunk_words > 0

    @property
    def restarts(self) -> int:
        return self.record.settings.restarts if self.record else 1

    @property
    def word_frequencies(self) -> Array:
        """p(word) in the training corpus or, failing that, averaged over the topics."""
        mass: Array = self.topic_word.sum(axis=0, dtype=np.float64) if self.word_tokens is None else self.word_tokens
        return mass / float(mass.sum())

    @cached_property
    def known_columns(self) -> Array:
        """Each word's own column, or -1 if the model has never seen it in use."""
        return np.where(self.word_frequencies > 0, np.arange(len(self.vocabulary), dtype=np.int32), -1)

    @property
    def perplexities(self) -> list[float]:
        """The training perplexity after each iteration."""
        if self.word_tokens is None:
            return []
        tokens = self.word_tokens.sum()
        return [float(np.exp(-value / tokens)) for value in self.history]
