"""Group points by direction, and merge groups that use the same words."""

import numpy as np

from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map

SEEDING_POINTS = 4096  # centres are drawn from so many, since each draw is a pass over all of them
SINGLE_DRAWS = 200  # centres that are drawn one at a time; past that, the passes would outlast the fit
ROUNDS = 5  # of k-means, which is only a start: EM moves documents far better


def spherical_k_means(points: Array, n_clusters: int, rng: np.random.Generator, run: Map) -> Array:
    """Label each row with one of at most `n_clusters` clusters, numbered from 0 without gaps."""
    points = _unit_rows(points)
    centres = _spread_centres(points, n_clusters, rng)
    for _ in range(ROUNDS):
        labels = _nearest(points, centres, run)
        order = labels.argsort(kind="stable")
        groups = np.split(points[order], np.bincount(labels).cumsum()[:-1])
        centres = _unit_rows(np.array([group.sum(axis=0) for group in groups]))
    return labels


def merge_clusters(cluster_words: Array, n_clusters: int) -> Array:
    """Merge the rows of a clusters x words table of counts down to `n_clusters`; return each row's group.

    This is Ward's method on the square roots of the word frequencies, weighted by tokens, where a
    merge costs about as much as the likelihood that it loses.
    """
    tokens = cluster_words.sum(axis=1) + 1e-30
    roots = np.sqrt(cluster_words / tokens[:, None], dtype=np.float32)
    cost = np.maximum(1 - roots @ roots.T, 0) * np.outer(tokens, tokens) / np.add.outer(tokens, tokens)
    np.fill_diagonal(cost, np.inf)
    groups = np.arange(len(tokens))
    partner = cost.argmin(axis=1)
    for _ in range(len(tokens) - n_clusters):
        kept = int(cost[np.arange(len(cost)), partner].argmin())
        gone = int(partner[kept])
        merged = (tokens + tokens[kept]) * cost[kept] + (tokens + tokens[gone]) * cost[gone] - tokens * cost[kept, gone]
        tokens[kept] += tokens[gone]
        cost[kept] = cost[:, kept] = merged / (tokens + tokens[kept])
        cost[gone] = cost[:, gone] = np.inf
        groups[groups == gone] = kept
        # A merge never brings clusters closer, so only those that pointed at the pair look again.
        stale = np.flatnonzero((partner == kept) | (partner == gone))
        partner[stale] = cost[stale].argmin(axis=1)
    return _without_gaps(groups)


def merge_topics(word_counts: Array, doc_counts: Array, n_topics: int, n_kept: int) -> Array:
    """Merge topics (the columns of both) down to `n_topics`; return each one's group. The first `n_kept` stay apart.

    To second order, a merge loses likelihood in proportion to how far apart the two topics' words are,
    times how far apart their documents are. So it joins the halves of a theme, whichever way that was cut.
    """
    tokens = doc_counts.sum(axis=0, dtype=np.float64) + 1e-30
    tables = [np.ascontiguousarray(counts.T) for counts in (word_counts, doc_counts)]
    roots = [_unit_rows(np.sqrt(table)) for table in tables]
    groups = np.arange(len(tokens))

    def costs(topics: Array) -> Array:
        words, documents = (np.maximum(1 - side[topics] @ side.T, 0) for side in roots)
        cost: Array = words * documents / np.add.outer(1 / tokens[topics], 1 / tokens)
        cost[:, groups != np.arange(len(groups))] = cost[np.arange(len(topics)), topics] = np.inf
        cost[topics < n_kept, :n_kept] = np.inf
        return cost

    cost = costs(groups)
    for _ in range(len(tokens) - n_topics):
        kept, gone = sorted(divmod(int(cost.argmin()), len(cost)))
        groups[groups == gone] = kept
        tokens[kept] += tokens[gone]
        for table, side in zip(tables, roots, strict=True):
            table[kept] += table[gone]
            side[kept] = _unit_rows(np.sqrt(table[[kept]]))
        cost[kept] = cost[:, kept] = costs(np.array([kept]))[0]
        cost[gone] = cost[:, gone] = np.inf
    return _without_gaps(groups)


def _spread_centres(points: Array, n_clusters: int, rng: np.random.Generator) -> Array:
    """Greedy k-means++: of three candidates drawn by distance, keep the one that helps most."""
    points = points[rng.permutation(len(points))[: max(SEEDING_POINTS, 4 * n_clusters)]]
    chosen = [0]
    distance = np.maximum(1 - points @ points[0], 0)
    while len(chosen) < n_clusters and distance.max() > 1e-5:
        cumulative = distance.cumsum(dtype=np.float64)
        # One more centre changes little once there are many, so several are drawn for one pass over the points.
        size = 1 if len(chosen) < SINGLE_DRAWS else min(len(chosen) // 10, n_clusters - len(chosen))
        drawn = cumulative.searchsorted(rng.random(3 * size) * cumulative[-1])
        gaps = 1 - (points @ points[drawn].T).T
        for candidates, distances in zip(drawn.reshape(size, 3), gaps.reshape(size, 3, -1), strict=True):
            best = np.clip(distances, 0, distance, out=distances).sum(axis=1).argmin()
            chosen.append(candidates[best])
            distance = distances[best]
    return points[chosen]


def _nearest(points: Array, centres: Array, run: Map) -> Array:
    parts = np.array_split(points, -(-len(points) // 1024))
    return _without_gaps(np.concatenate(run(lambda part: (part @ centres.T).argmax(axis=1), parts)))


def _without_gaps(labels: Array) -> Array:
    numbers: Array = (np.bincount(labels) > 0).cumsum() - 1
    return numbers.take(labels)


def _unit_rows(matrix: Array) -> Array:
    unit: Array = matrix / np.sqrt(np.einsum("ij,ij->i", matrix, matrix)).clip(1e-20)[:, None]
    return unit
