"""A fitted model."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from plsa_cli.data.settings import FitRecord
from plsa_cli.data.text_options import Tokenisation
from plsa_cli.runtime.disk import Array, ArrayBuilder, StoredArray, chunks

# A topic this far from where it was, by Hellinger's distance, has most likely changed its theme.
DOUBTFUL_DRIFT = 0.5
DOUBT_MARK = " (?)"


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
    power: float = 1.0  # below 1 if the fit was tempered
    found_in: Array | None = None  # the restarts in which each topic appeared
    drift: Array | None = None  # how far each of the first topics moved from the model that this one continues
    # For each labelled topic that has moved since its label was set: what it was then, and how far it has come.
    labelled_as: dict[int, Array] = field(default_factory=dict)
    label_drift: dict[int, float] = field(default_factory=dict)
    topic_tokens: Array | None = None  # the expected counts behind each row of `topic_word`, before smoothing
    seen: SeenDocuments | None = None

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

    def with_topics(self, topics: Array) -> "Model":
        """The same model with its topics in this order. It must not have been measured or continued yet."""
        training = self.training
        if training is not None:
            doc_topic = ArrayBuilder(np.float32, (len(topics),))
            for rows in chunks(training.doc_topic):
                doc_topic.append(rows.take(topics, axis=1))
            training = replace(training, doc_topic=doc_topic.finish())
        by_topic = {name: getattr(self, name) for name in ("topic_word", "shares", "doc_prior", "topic_tokens")}
        taken = {name: array[topics] for name, array in by_topic.items() if array is not None}
        return replace(self, labels=[self.labels[topic] for topic in topics], training=training, **taken)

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
        tokens = self.word_tokens.sum() - (self.record.carried_tokens if self.record else 0)
        return [float(np.exp(-value / tokens)) for value in self.history]
