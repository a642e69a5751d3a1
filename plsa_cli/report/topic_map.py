"""Lay topics out on a plane, so that those with words in common lie close."""

import numpy as np

from plsa_cli.runtime.disk import Array

INK = 0.17  # the part of the map that circles cover
MAX_RADIUS = 0.14
_WORK = 30_000_000  # pairs of topics times steps


def topic_circles(topic_distances: Array, shares: Array) -> Array:
    """Topics x (x, y, radius), inside the unit square. Area follows share, and circles keep clear of each other."""
    n_topics = len(shares)
    radii = np.sqrt(INK * shares / np.pi)
    radii *= min(1, MAX_RADIUS / radii.max())
    if n_topics == 1:
        return np.array([[0.5, 0.5, radii[0]]])
    n_steps = min(300, _WORK // n_topics**2)
    points = _unfolded(_ranked(topic_distances), n_steps)
    points -= (points.max(axis=0) + points.min(axis=0)) / 2
    clearance = min(0.04, 0.8 / n_topics)  # room for names, where there is any
    margins = radii[:, None] + 0.02
    reach = np.abs(points).max(axis=0)
    # The shorter side is stretched a little, to use the room.
    points = 0.5 + points / np.maximum(reach, reach.max() / 1.4) * (0.46 - radii.mean())
    for _ in range(n_steps):
        gaps, distances = _gaps(points.clip(margins, 1 - margins, out=points))
        push = np.maximum(radii + radii[:, None] + clearance - distances, 0) / distances
        points += (gaps * push[..., None]).sum(axis=1) / 2
    return np.column_stack([points.clip(margins, 1 - margins), radii])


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
