"""One iteration's work on one block of documents, and what the loop asks of a back end."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from plsa_cli.counts import Array
from plsa_cli.em.sweep import add_by_word, sweep_documents
from plsa_cli.em.tiles import Block, Documents
from plsa_cli.em.weights import Rule, Trail, column_sums, doc_weights
from plsa_cli.parallel import Map


@dataclass(frozen=True, eq=False)
class Request:
    """All that a block needs from the rest of the model."""

    word_weights: Array  # words x topics
    word_weight_sums: Array  # topics
    rule: Rule
    measure_only: bool = False  # give the likelihood, and leave the mixtures as they are


@dataclass(eq=False)
class Statistics:
    """Sums over documents: those of two blocks add up to those of both."""

    by_word: Array  # Rᵀ A, words x topics
    topic_tokens: Array
    log_likelihood: float = 0.0

    @classmethod
    def zeros(cls, request: Request) -> "Statistics":
        n_words, n_topics = request.word_weights.shape
        return cls(np.zeros((0 if request.measure_only else n_words, n_topics), np.float32), np.zeros(n_topics))


class Backend(Protocol):
    """Keeps the blocks and their mixtures somewhere, and calls this module's functions on each."""

    def begin(self, n_topics: int, seed: int | None) -> None: ...
    def sweep(self, request: Request) -> Statistics: ...
    def doc_topic(self, rule: Rule) -> Array: ...


def first_trail(documents: Documents, n_topics: int, seed: int | None, first_document: int) -> Trail:
    """Even mixtures or, given a seed, draws from a flat Dirichlet."""
    shape = len(documents.tokens), n_topics
    if seed is None:
        mixtures = np.full(shape, 1 / n_topics)
    else:
        mixtures = np.random.default_rng([seed, 1, first_document]).dirichlet(np.ones(n_topics), shape[0])
    counts = mixtures.astype(np.float32) * documents.tokens[:, None]
    return Trail(counts, counts)


def step(block: Block, trail: Trail, request: Request, total: Statistics, run: Map) -> Trail:
    """Sweep a block, add its statistics to `total`, and return its new trail. Nothing else changes."""
    documents = block.documents
    weights = doc_weights(trail, documents.tokens, request.rule, run)
    doc_counts, ratio, log_sum = sweep_documents(documents, weights, request.word_weights, run)
    # Tempered or extrapolated weights do not sum to 1. Dividing by each document's total over all
    # words makes this the exact likelihood of the model that the weights stand for.
    mass = weights @ request.word_weight_sums.astype(np.float32)
    total.log_likelihood += log_sum - float(documents.tokens @ np.log(mass, dtype=np.float64))
    if request.measure_only:
        return trail
    total.topic_tokens += column_sums(doc_counts)
    add_by_word(block, ratio, weights, total.by_word, run)
    return trail.then(doc_counts)


def mixtures(documents: Documents, weights: Array) -> Array:
    """Documents x topics in input order. Rows sum to 1; an empty document's row is even."""
    n_topics = weights.shape[1]
    doc_topic = np.full((documents.n_documents, n_topics), 1 / n_topics, np.float32)
    doc_topic[documents.side.rows] = weights / weights.sum(axis=1, keepdims=True)
    return doc_topic
