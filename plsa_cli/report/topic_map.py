"""Lay topics out on a grid, so that those with words in common lie close.

A topic has a cell to itself, so no circle or name can cover another, whatever the circles' sizes.
"""

import math

import numpy as np

from plsa_cli.runtime.disk import Array

CELLS_A_TOPIC = 1.45  # more would show clusters better, and leave less room for names
_WORK = 30_000_000  # pairs of topics times steps


def topic_cells(topic_distances: Array) -> Array:
    """Topics x (column, row), each pair different. The page sets every other row off by half a cell."""
    n_topics = len(topic_distances)
    if n_topics == 1:
        return np.zeros((1, 2), np.intp)
    side = round(math.sqrt(CELLS_A_TOPIC * n_topics) + 0.3)
    points = _unfolded(_ranked(topic_distances), min(300, _WORK // n_topics**2))
    across, down = ((points - points.min(axis=0)) / np.ptp(points, axis=0)).T
    rows = _spread(down, side * side) // side
    columns = np.empty_like(rows)
    for row in np.unique(rows):
        columns[rows == row] = _spread(across[rows == row], side)
    return np.column_stack([columns - columns.min(), rows - rows.min()])


def _spread(places: Array, n_slots: int) -> Array:
    """A slot of its own for each of `places`, which run from 0 to 1: in their order, and near where each would fall."""
    order, ranks = places.argsort(kind="stable"), np.arange(len(places))
    free_before = places[order] * (n_slots - 1) - ranks
    # The number of free slots before a place may never fall. A crowd is pushed equally to both sides.
    rising = (np.maximum.accumulate(free_before) + np.minimum.accumulate(free_before[::-1])[::-1]) / 2
    slots = np.empty_like(order)
    slots[order] = ranks + rising.round().clip(0, n_slots - len(places))
    return slots


def _ranked(distances: Array) -> Array:
    """Each pair's place in each other's list of neighbours.

    By distance itself, general topics are close to all and form one heap, and the rest a ring around it.
    """
    places = np.array([np.sort(row).searchsorted(row) for row in distances]) / len(distances)
    ranks: Array = 0.1 + np.sqrt(places * places.T)
    np.fill_diagonal(ranks, 0)
    return ranks


def _unfolded(wanted: Array, n_steps: int) -> Array:
    """Classical scaling, then stress majorisation that cares most for near neighbours."""
    squares = wanted**2
    values, vectors = np.linalg.eigh((squares.mean(0) + squares.mean(1)[:, None] - squares.mean() - squares) / 2)
    points: Array = vectors[:, :-3:-1] * np.sqrt(values[:-3:-1].clip(0))
    # Identical topics would start on one spot, with no direction to part in.
    points += np.random.default_rng(0).normal(0, 1e-3, points.shape)
    weights = np.divide(1, squares, out=np.zeros_like(squares), where=squares > 0)
    for _ in range(n_steps):
        gaps, distances = _gaps(points)
        pull = weights * (wanted / distances - 1)
        points += 0.8 * (gaps * pull[..., None]).sum(axis=1) / weights.sum(axis=1, keepdims=True)
    return points


def _gaps(points: Array) -> tuple[Array, Array]:
    gaps = points[:, None] - points
    return gaps, np.hypot(gaps[..., 0], gaps[..., 1]) + 1e-9
