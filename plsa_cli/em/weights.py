"""The M step: expected counts become the weights of the next sweep."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from plsa_cli.em.special import digamma
from plsa_cli.em.sweep import expect, weighted_sums
from plsa_cli.em.tiles import Documents, row_chunks
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map

# EM cannot move a zero, and denormal numbers are slow. The product of the floors is far from denormal.
DOC_FLOOR = 1e-10
WORD_FLOOR = 1e-14
# At 1, overlapping topics of one size drift apart in size. Lower, topics that differ in size are drawn together.
SIZE_BALANCE = 0.75


@dataclass(frozen=True, eq=False)
class Rule:
    """How one iteration turns counts into weights. The defaults are textbook EM."""

    doc_momentum: float = 0.0
    word_momentum: float = 0.0
    power: float = 1.0  # of the mixtures
    word_power: float = 1.0
    balance: Array | None = None  # a factor on each topic's weight in every document
    one_topic: bool = False  # a document has a single topic, and `balance` is the chance of each
    doc_prior: Array | None = None  # pseudo-counts, one a topic
    word_prior: float = 0.0  # pseudo-counts of each word in each topic
    variational: bool = False  # integrate the mixtures out, as LDA does


class Iterates(NamedTuple):
    """Expected counts (rows x topics) from the last two sweeps."""

    counts: Array
    previous: Array

    def then(self, counts: Array) -> "Iterates":
        return Iterates(counts, self.counts)

    def part(self, rows: slice | Array) -> "Iterates":
        return Iterates(self.counts[rows], self.previous[rows])

    def ahead(self, momentum: float, out: Array) -> Array:
        """Carry on in the direction of the last step, but never take away more than half of a count."""
        if not momentum:
            return self.counts
        np.subtract(self.counts, self.previous, out=out)
        out *= momentum
        out += self.counts
        return np.maximum(out, 0.5 * self.counts, out=out)


def momentum(momentum_steps: int, most: float) -> float:
    """It builds up from zero over `momentum_steps` steps."""
    return min(most, (momentum_steps - 1) / (momentum_steps + 1)) if momentum_steps > 1 else 0.0


def doc_weights(documents: Documents, iterates: Iterates, rule: Rule, run: Map) -> Array:
    """Rows x topics. Under the default rule each row sums to 1."""
    if documents.parts > 1:
        return _weights_of_parts(documents, iterates, rule, run)
    weights = np.empty_like(iterates.counts)

    def visit(rows: slice) -> None:
        counts = iterates.part(rows).ahead(rule.doc_momentum, weights[rows])
        weigh_documents(counts, documents.tokens[rows, None], rule, weights[rows])

    run(visit, row_chunks(weights))
    return weights


def weigh_documents(counts: Array, tokens: Array, rule: Rule, out: Array) -> Array:
    if rule.doc_prior is not None:
        counts, tokens = np.add(counts, rule.doc_prior, out=out), tokens + rule.doc_prior.sum()
    if rule.variational:
        counts, tokens = _exp_digamma(counts), np.ones(1, np.float32)
    if rule.balance is None:
        return _scaled(counts, tokens, DOC_FLOOR, rule.power, out)
    # Momentum leaves counts a little over their tokens, which the objective must not be credited with.
    _scaled(counts, np.einsum("dk->d", counts)[:, None], DOC_FLOOR, rule.power, out)
    return np.multiply(out, rule.balance, out=out)


def settled(
    gathered: Array, counts: Array, iterates: Iterates, rule: Rule, momenta: Iterable[float], weights: Array
) -> Iterates:
    """Step a tile's mixtures once for each of `momenta`, all on one gather. `weights` is room to work in."""
    for pace in momenta:
        # A row's scale does not change its expected counts, so it is left as it is.
        np.add(iterates.ahead(pace, weights), DOC_FLOOR if rule.doc_prior is None else rule.doc_prior, out=weights)
        if rule.variational:
            _exp_digamma(weights)
        _raise(weights, rule.power)
        if rule.balance is not None:
            weights *= rule.balance
        iterates = iterates.then(expect(gathered, counts, weights)[0])
    return iterates


def word_weights(iterates: Iterates, rule: Rule, run: Map) -> tuple[Array, Array]:
    """Words x topics, and the sum of each column, which is 1 without tempering."""
    weights = np.empty_like(iterates.counts)

    def count(rows: slice) -> Array:
        counts = iterates.part(rows).ahead(rule.word_momentum, weights[rows])
        if rule.word_prior or not rule.word_momentum:
            np.add(counts, rule.word_prior, out=weights[rows])
        return column_sums(weights[rows])

    def scale(rows: slice) -> Array:
        return column_sums(_scaled(weights[rows], totals, WORD_FLOOR, rule.word_power, weights[rows]))

    # The totals are those after extrapolation: a topic's growth is already in the documents' weights,
    # and counting it twice would starve small topics.
    totals = np.sum(run(count, row_chunks(weights)), axis=0).clip(1e-30).astype(np.float32)
    return weights, np.sum(run(scale, row_chunks(weights)), axis=0)


def whole_documents(slots: Array, counts: Array) -> Array:
    """The counts of each row of `Documents.slots`, with its parts added up; zero for an empty document."""
    if not len(counts):
        return np.zeros((len(slots), counts.shape[1]), np.float32)
    return weighted_sums((slots >= 0).astype(np.float32), counts.take(slots, axis=0, mode="clip"))


def column_sums(matrix: Array) -> Array:
    # BLAS is much quicker at this than `sum(axis=0)`; short runs keep its float32 error small.
    ones = np.ones(1024, matrix.dtype)
    sums = np.zeros(matrix.shape[1])
    for first in range(0, len(matrix), len(ones)):
        part = matrix[first : first + len(ones)]
        sums += ones[: len(part)] @ part
    return sums


def _weights_of_parts(documents: Documents, iterates: Iterates, rule: Rule, run: Map) -> Array:
    """Under LDA each part of a short document is weighted by the counts of its other parts.

    A token then cannot vote for its own topic, which is what lets Gibbs sampling beat the usual
    variational update on short texts.
    """
    counts, weights = np.empty_like(iterates.counts), np.empty_like(iterates.counts)
    run(
        lambda rows: np.copyto(counts[rows], iterates.part(rows).ahead(rule.doc_momentum, counts[rows])),
        row_chunks(counts),
    )
    slots = documents.slots

    def visit(rows: slice) -> None:
        assert rule.doc_prior is not None
        voters = slots.take(documents.side.rows[rows] // documents.parts, axis=0)
        if rule.variational:
            voters[np.arange(len(voters)), documents.side.rows[rows] % documents.parts] = -1
        np.add(whole_documents(voters, counts), rule.doc_prior, out=weights[rows])

    run(visit, row_chunks(weights))
    return weights


def _exp_digamma(counts: Array) -> Array:
    """In place. Scaling by the largest keeps a short document under a tiny prior from underflowing as a whole."""
    logs = digamma(counts)
    logs -= logs.max(axis=1, keepdims=True)
    weights: Array = np.exp(logs.clip(np.log(DOC_FLOOR), out=logs), out=counts)
    return weights


def _scaled(counts: Array, totals: Array, floor: float, power: float, out: Array) -> Array:
    np.divide(counts, totals, out=out)
    out += floor  # NumPy adds a number three times sooner than it takes a maximum with one
    return _raise(out, power)


def _raise(weights: Array, power: float) -> Array:
    if power != 1:
        # Quicker than `np.power`, which is not vectorised on most processors.
        np.log(weights, out=weights)
        weights *= power
        np.exp(weights, out=weights)
    return weights


def balance(sizes: Array, weights: Array, frequencies: Array, rule: Rule) -> Array:
    """A power below 1 evens the topics' sizes, and costs a topic of rare words more than one of common words.

    This undoes most of the first, and half of the second: all of it lets the largest topic shrink.
    """
    factors: Array = sizes ** (SIZE_BALANCE * (1 - rule.power)) / np.sqrt(
        frequencies ** (1 - rule.word_power) @ weights
    )
    return factors


def word_information(word_topic: Array, sizes: Array, frequencies: Array) -> Array:
    """How much each word says about the topic, as a column. The average token says 1."""
    joint = word_topic * sizes
    overall = np.einsum("wk->w", joint)
    said = np.sqrt((np.einsum("wk,wk->w", joint, np.log(word_topic)) / overall - np.log(overall)).clip(1e-6))
    information: Array = (said / (frequencies @ said))[:, None]
    return information
