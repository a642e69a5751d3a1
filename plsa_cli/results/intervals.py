"""Intervals for mean shares, and for differences between them.

A topic's shares are mostly near zero with a few large ones, so a mean ± t standard errors is too short on its upper
side, and shortest when a small group happens to lack the topic. Wilson's score interval lets the variance follow the
share. It is used here at the effective sample size that a cluster-robust variance implies, as in survey statistics.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import stdtr, stdtrit

from plsa_cli.runtime.disk import Array, StoredArray, chunks

LEVEL = 0.95
# A group's own dispersion is blended with that of the others, which counts as this many of its units that have the
# topic. In simulation, 1 left small groups short of 95%, and 4 made the intervals of rare topics needlessly wide.
POOLED_UNITS = 2.0


@dataclass(frozen=True, eq=False)
class Units:
    """What is independent: documents, or each cluster's documents within a group."""

    group: Array
    weight: Array
    shares: StoredArray  # units x topics
    cluster: Array | None = None

    @classmethod
    def of(cls, doc_group: Array, weights: Array, doc_topic: StoredArray, doc_cluster: Array | None) -> "Units":
        if doc_cluster is None:
            return cls(doc_group, weights, doc_topic)
        n_clusters = int(doc_cluster.max()) + 1
        cells, doc_unit = np.unique(doc_group.astype(np.int64) * n_clusters + doc_cluster, return_inverse=True)
        totals = np.bincount(doc_unit, weights)
        shares = group_sums(doc_unit, len(cells), weights, chunks(doc_topic)) / totals.clip(1e-300)[:, None]
        return cls(cells // n_clusters, totals, shares, cells % n_clusters)


@dataclass(frozen=True, eq=False)
class Means:
    """Each array is groups x topics."""

    shares: Array
    low: Array
    high: Array
    freedom: Array  # degrees of


class Differences(NamedTuple):
    """Each array has a value a topic."""

    difference: Array
    low: Array
    high: Array
    p_values: Array


def group_sums(row_group: Array, n_groups: int, weights: Array, parts: Iterable[Array]) -> Array:
    """Groups x topics: the weighted sums of rows that come in consecutive `parts`."""
    sums, first = None, 0
    for rows in parts:
        span = slice(first, first + len(rows))
        present, groups = np.unique(row_group[span], return_inverse=True)
        members = sparse.csc_array((weights[span].astype(np.float64), groups, np.arange(len(rows) + 1)))
        sums = np.zeros((n_groups, rows.shape[1])) if sums is None else sums
        sums[present] += members @ rows
        first = span.stop
    assert sums is not None
    return sums


def group_means(units: Units, n_groups: int) -> Means:
    """A group without weight has shares of zero, and one that nothing can be said about has the interval 0 to 1."""
    group = units.group
    part = units.weight / np.bincount(group, units.weight, n_groups).clip(1e-300)[group]
    shares = group_sums(group, n_groups, part, chunks(units.shares)).clip(0, 1)
    # Kish's effective number of units, and the sandwich variance with Bell and McCaffrey's correction.
    n_units = 1 / np.bincount(group, part**2, n_groups).clip(1e-300)[:, None] * shares.any(axis=1, keepdims=True)
    variance = group_sums(group, n_groups, part**2 / (1 - part).clip(1e-9), (gaps**2 for gaps in _gaps(units, shares)))

    freedom = (n_units - 1).clip(0)
    dispersion = _dispersion(n_units * variance, shares, freedom)
    freedom = freedom + np.minimum(2 * POOLED_UNITS, freedom.sum() - freedom)
    spread = _quantile(freedom) ** 2 * dispersion / n_units.clip(1)
    centre, half = shares + spread / 2, np.sqrt(spread * (shares * (1 - shares) + spread / 4))
    low, high = ((centre + sign * half) / (1 + spread) for sign in (-1, 1))
    is_known = n_units > 1 + 1e-9
    low, high = np.where(is_known, low.clip(0, shares), 0), np.where(is_known, high.clip(shares, 1), 1)
    return Means(shares, low, high, np.broadcast_to(freedom, shares.shape))


def differences(means: Means, units: Units, first: int, second: int) -> Differences:
    """Newcombe's interval for the `first` group's shares minus the `second`'s, from the two groups' own intervals."""
    pair = [first, second]
    shares, below, above = means.shares[pair], (means.shares - means.low)[pair], (means.high - means.shares)[pair]
    correlation = _correlation(means, units, first, second)

    def combined(one: Array, other: Array) -> Array:
        root: Array = np.sqrt((one**2 + other**2 - 2 * correlation * one * other).clip(1e-300))
        return root

    difference, down, up = shares[0] - shares[1], combined(below[0], above[1]), combined(above[0], below[1])
    # The p-value is 0.05 just when the interval reaches zero.
    freedom = means.freedom[pair].sum(axis=0).clip(1)
    statistic = np.abs(difference) / np.where(difference > 0, down, up) * _quantile(freedom)
    return Differences(difference, difference - down, difference + up, 2 * stdtr(freedom, -statistic))


def holm(p_values: Array) -> Array:
    """Which tests survive Holm's correction: the chance that any of those is a false finding is at most 5%."""
    order = p_values.argsort(kind="stable")
    survives = np.empty(len(order), bool)
    survives[order] = np.logical_and.accumulate(p_values[order] * np.arange(len(order), 0, -1) <= 1 - LEVEL)
    return survives


def _dispersion(unit_variance: Array, shares: Array, freedom: Array) -> Array:
    """Groups x topics: a unit's variance as a part of p (1 - p), which is the most that shares of mean p can have.

    Where few units have a topic its variance is poorly known, so each level leans on the one above: a topic and a group
    on the whole table, and a cell on the product of its topic's and its group's.
    """
    most = (shares * (1 - shares)).clip(1e-12)
    found, possible = freedom * unit_variance, freedom * most + 1e-300
    overall = max(found.sum() / possible.sum(), 1e-12)

    def blended(own: Array, own_freedom: Array, prior: Array | float) -> Array:
        blend: Array = (own_freedom * own + POOLED_UNITS * prior) / (own_freedom + POOLED_UNITS)
        return blend

    def holders(dispersion: Array | float) -> Array:
        """About how many of each cell's units have the topic."""
        number: Array = freedom * np.minimum(1, most / dispersion)
        return number

    by_topic = blended(found.sum(axis=0) / possible.sum(axis=0), holders(overall).sum(axis=0), overall)
    by_group = blended(
        found.sum(axis=1) / (possible * by_topic).sum(axis=1).clip(1e-300), holders(by_topic).sum(axis=1), 1
    )
    expected = np.outer(by_group, by_topic)
    return blended(unit_variance / most, holders(expected), expected)


def _quantile(freedom: Array) -> Array:
    quantile: Array = stdtrit(freedom.clip(1), (1 + LEVEL) / 2)
    return quantile


def _gaps(units: Units, shares: Array) -> Iterator[Array]:
    first = 0
    for rows in chunks(units.shares):
        yield rows - shares[units.group[first : first + len(rows)]]
        first += len(rows)


def _correlation(means: Means, units: Units, first: int, second: int) -> Array | float:
    """Of two groups' means, through the clusters that have documents in both."""
    if units.cluster is None:
        return 0.0
    sides = [np.flatnonzero(units.group == group) for group in (first, second)]
    errors = [units.weight[side, None] * (units.shares[side] - means.shares[units.group[side]]) for side in sides]
    _, left, right = np.intersect1d(units.cluster[sides[0]], units.cluster[sides[1]], return_indices=True)
    scale = np.sqrt((errors[0] ** 2).sum(axis=0) * (errors[1] ** 2).sum(axis=0))
    correlation: Array = (errors[0][left] * errors[1][right]).sum(axis=0) / scale.clip(1e-300)
    return correlation
