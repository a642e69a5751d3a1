"""A fitted model."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from plsa_cli.data.settings import FitRecord
from plsa_cli.data.text_options import Tokenisation
from plsa_cli.runtime.disk import Array, StoredArray


@dataclass(frozen=True, eq=False)
class Mixtures:
    """Documents and their topics."""

    ids: Sequence[str]
    doc_topic: StoredArray  # documents x topics; rows sum to 1
    doc_tokens: Array  # a document with none has no topic, and an even mixture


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

    @property
    def n_topics(self) -> int:
        return len(self.topic_word)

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
        return [float(np.exp(-value / self.word_tokens.sum())) for value in self.history]
