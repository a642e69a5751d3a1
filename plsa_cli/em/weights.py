"""The M step: expected counts become the weights of the next sweep."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from plsa_cli.counts import Array
from plsa_cli.em.tiles import row_chunks
from plsa_cli.parallel import Map

# EM cannot move a zero, and denormal numbers are slow. The product of the floors is far from denormal.
DOC_FLOOR = 1e-10
WORD_FLOOR = 1e-14


@dataclass(frozen=True, eq=False)
class Rule:
    """How one iteration turns counts into weights. The defaults are textbook EM."""

    momentum: float = 0.0
    power: float = 1.0
    doc_prior: Array | None = None  # pseudo-counts, one a topic


class Trail(NamedTuple):
    """Expected counts (rows x topics) from the last two sweeps."""

    counts: Array
    previous: Array

    def then(self, counts: Array) -> "Trail":
        return Trail(counts, self.counts)

    def part(self, rows: slice) -> "Trail":
        return Trail(self.counts[rows], self.previous[rows])


def doc_weights(trail: Trail, tokens: Array, rule: Rule, run: Map) -> Array:
    """Documents x topics. Under the default rule each row sums to 1."""
    weights = np.empty_like(trail.counts)

    def visit(rows: slice) -> None:
        weigh(trail.part(rows), tokens[rows, None], DOC_FLOOR, rule.doc_prior, rule, rule.momentum, weights[rows])

    run(visit, row_chunks(weights))
    return weights


def word_weights(trail: Trail, topic_tokens: Array, rule: Rule, run: Map) -> tuple[Array, Array]:
    """Words x topics, and the sum of each column, which is 1 under the default rule."""
    weights = np.empty_like(trail.counts)
    totals = np.maximum(topic_tokens, 1e-30).astype(np.float32)

    def visit(rows: slice) -> Array:
        return column_sums(weigh(trail.part(rows), totals, WORD_FLOOR, None, rule, rule.momentum, weights[rows]))

    return weights, np.sum(run(visit, row_chunks(weights)), axis=0)


def column_sums(matrix: Array) -> Array:
    # BLAS is much quicker at this than `sum(axis=0)`; short runs keep its float32 error small.
    ones = np.ones(1024, matrix.dtype)
    sums = np.zeros(matrix.shape[1])
    for first in range(0, len(matrix), len(ones)):
        part = matrix[first : first + len(ones)]
        sums += ones[: len(part)] @ part
    return sums


def weigh(
    trail: Trail,
    totals: Array,
    floor: float,
    prior: Array | None,
    rule: Rule,
    momentum: float,
    out: Array | None = None,
) -> Array:
    """The update that documents and words share: extrapolate, add the prior, divide, floor, temper."""
    counts = trail.counts
    if out is None:
        out = np.empty_like(counts)
    if momentum:
        # Carry on in the direction of the last step, but never take away more than half of a count.
        np.subtract(counts, trail.previous, out=out)
        out *= momentum
        out += counts
        counts = np.maximum(out, 0.5 * counts, out=out)
    if prior is not None:
        counts = np.add(counts, prior, out=out)
    np.divide(counts, totals, out=out)
    np.maximum(out, floor, out=out)
    if rule.power != 1:
        # Quicker than `np.power`, which is not vectorised on most processors.
        np.log(out, out=out)
        out *= rule.power
        np.exp(out, out=out)
    return out
