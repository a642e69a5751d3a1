"""One iteration's work on one block of documents, and what the loop asks of a back end."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from plsa_cli.data.counts import Counts
from plsa_cli.em.priors import doc_evidence
from plsa_cli.em.sweep import add_by_word, sweep_documents, sweep_one_topic
from plsa_cli.em.tiles import Block, Documents, Tile
from plsa_cli.em.weights import Iterates, Rule, column_sums, doc_weights, settled, weigh_documents
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map


@dataclass(frozen=True, eq=False)
class Request:
    """All that a block needs from the rest of the model."""

    word_weights: Array  # words x topics
    word_weight_sums: Array  # topics
    rule: Rule
    learn_doc_prior: bool = False
    documents_only: bool = False  # the topics are frozen
    measure: bool = True  # the objective
    settling: int = 0  # further steps for each mixture, before its tokens are counted


@dataclass(eq=False)
class Statistics:
    """Sums over documents: those of two blocks add up to those of both."""

    by_word: Array  # Rᵀ A, words x topics
    topic_tokens: Array
    prior_above: Array
    prior_below: float = 0.0
    log_likelihood: float = 0.0

    @classmethod
    def zeros(cls, request: Request) -> "Statistics":
        n_words, n_topics = request.word_weights.shape
        by_word = np.zeros((0 if request.documents_only else n_words, n_topics), np.float32)
        return cls(by_word, np.zeros(n_topics), np.zeros(n_topics))

    def add(self, other: "Statistics") -> "Statistics":
        for name, value in vars(other).items():
            total = getattr(self, name)
            total += value
            setattr(self, name, total)
        return self


class Sweeper(Protocol):
    def sweep(self, request: Request) -> Statistics: ...


class Backend(Sweeper, Protocol):
    """Keeps blocks and their iterates somewhere, in order, and calls this module's functions on each."""

    def load(self, pieces: Iterable[Counts], n_topics: int, parts: int) -> None:
        """Replace the blocks. Each document takes `parts` rows of its piece."""

    def begin(self, seed: int | None) -> None: ...
    def doc_topic(self, prior: Array | None) -> Iterator[Array]: ...
    def all_iterates(self) -> Iterator[Iterates]: ...
    def restore(self, all_iterates: Iterable[Iterates]) -> None: ...


def first_iterates(documents: Documents, n_topics: int, seed: int | None, block_number: int) -> Iterates:
    """Even mixtures or, given a seed, draws from a flat Dirichlet."""
    shape = len(documents.tokens), n_topics
    if seed is None:
        shares: Array = np.full(shape, 1 / n_topics, np.float32)
    else:
        shares = np.random.default_rng([seed, 1, block_number]).dirichlet(np.ones(n_topics), shape[0])
    counts = shares.astype(np.float32, copy=False) * documents.tokens[:, None]
    return Iterates(counts, counts)


def step(block: Block, iterates: Iterates, request: Request, total: Statistics, run: Map) -> Iterates:
    """Sweep a block, add its statistics to `total`, and return its new iterates. Nothing else changes."""
    documents, rule = block.documents, request.rule
    if rule.one_topic:
        return iterates.then(_one_topic_step(block, request, total, run))
    weights = np.empty_like(iterates.counts) if request.settling else doc_weights(documents, iterates, rule, run)

    def settle(tile: Tile, gathered: Array) -> None:
        counts, own, momenta = tile.of(documents.counts), weights[tile.slots], [rule.doc_momentum] * request.settling
        part = settled(gathered, counts, iterates.part(tile.slots), rule, momenta, own)
        weigh_documents(part.ahead(rule.doc_momentum, own), documents.tokens[tile.slots, None], rule, own)

    doc_counts, ratio, log_sum = sweep_documents(
        documents, weights, request.word_weights, run, request.measure, settle if request.settling else None
    )
    # Tempered or extrapolated weights do not sum to 1. Dividing by each document's total over all
    # words makes this the exact likelihood of the model that the weights stand for.
    # With a balance, the sum as it stands is what the fit raises.
    if rule.balance is None:
        mass = weights @ request.word_weight_sums.astype(np.float32)
        log_sum -= float(documents.tokens @ np.log(mass, dtype=np.float64))
    total.log_likelihood += log_sum
    total.topic_tokens += column_sums(doc_counts)
    if not request.documents_only:
        add_by_word(block, ratio, weights, total.by_word, run)
    if request.learn_doc_prior and rule.doc_prior is not None:
        above, below = doc_evidence(documents.slots, doc_counts, rule.doc_prior)
        total.prior_above += above
        total.prior_below += below
    return iterates.then(doc_counts)


def _one_topic_step(block: Block, request: Request, total: Statistics, run: Map) -> Array:
    """The word weights are logarithms, and `by_word` gains the expected counts themselves."""
    documents = block.documents
    assert request.rule.balance is not None
    chances, objective = sweep_one_topic(documents, request.word_weights, request.rule.balance, run)
    total.log_likelihood += objective
    if not request.documents_only:
        add_by_word(block, documents.counts, chances, total.by_word, run)
    chances *= documents.tokens[:, None]
    total.topic_tokens += column_sums(chances)
    return chances


def mixtures(doc_counts: Array, prior: Array | None) -> Array:
    """Rows sum to 1; an empty document's is the prior's, or even."""
    doc_topic = doc_counts + (1e-30 if prior is None else prior)
    doc_topic /= doc_topic.sum(axis=1, keepdims=True)
    return doc_topic
