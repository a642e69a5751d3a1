"""First topics, as words x topics matrices whose columns sum to 1."""

import numpy as np

from plsa_cli.data.counts import Counts, StoredCounts
from plsa_cli.em.clusters import merge_clusters, spherical_k_means
from plsa_cli.em.sweep import add_by_word, gather, weighted_sums
from plsa_cli.em.tiles import Block, Tile, row_weight
from plsa_cli.em.weights import column_sums
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map

SAMPLE_DOCUMENTS_PER_TOPIC = 20  # at the least, or a small topic would have no cluster
# The likelihood counts tokens, so long documents should weigh more; in full they would drown the rest.
LENGTH_POWER = 0.45
MAX_DIMENSIONS = 200  # bounds the start's cost when there are many topics
SVD_ROUNDS = 3  # each costs about a sweep, and clusters need only the rough directions
SVD_SPARE_DIMENSIONS = 10  # the usual oversampling of a randomised SVD
SPARE_CLUSTERS_PER_TOPIC = 3  # see `clustered_start`
MAX_SPARE_CLUSTERS = 100  # merging costs the square of their number
MERGE_WORDS = 5000  # see `_common_word_counts`
CORPUS_SHARE = 0.02  # EM cannot move a zero, so every topic starts with a little of every word


def random_start(n_words: int, n_topics: int, seed: int) -> Array:
    """Draws from a flat Dirichlet."""
    topic_word = np.random.default_rng([seed, 0]).dirichlet(np.ones(n_words), n_topics)
    return np.ascontiguousarray(topic_word.T, np.float32)


def sample_documents(
    counts: StoredCounts, n_topics: int, seed: int, entries: int, left_out: Array | None = None
) -> Counts:
    """A random part of a large corpus, as large as a block of so many `entries`. A small one is its own sample."""
    filled = np.flatnonzero(counts.lengths)
    by_entries = len(filled) * entries // (int(counts.indptr[-1]) + row_weight(n_topics) * len(filled))
    size = max(by_entries, SAMPLE_DOCUMENTS_PER_TOPIC * n_topics)
    filled = filled if left_out is None else np.setdiff1d(filled, left_out, assume_unique=True)
    if size >= len(filled) == counts.n_documents:
        return counts.in_memory()
    return counts.take(np.sort(np.random.default_rng([seed, 2]).permutation(filled)[:size])).in_memory()


def clustered_start(sample: Block, word_tokens: Array, n_topics: int, seed: int, run: Map) -> Array:
    """The word frequencies of clusters of documents.

    k-means favours clusters of even size. Asking it for too many, and merging those that the
    likelihood can best spare, lets small distinct themes keep a topic and large ones share one.
    """
    rng = np.random.default_rng([seed, 0])
    points = _principal_components(sample, _tf_idf(sample, run), min(n_topics, MAX_DIMENSIONS), rng, run)
    n_clusters = n_topics + min(SPARE_CLUSTERS_PER_TOPIC * n_topics, MAX_SPARE_CLUSTERS)
    labels = spherical_k_means(points, n_clusters, rng, run)
    if labels.max() >= n_topics:
        labels = merge_clusters(_common_word_counts(sample, labels), n_topics)[labels]
    membership = np.zeros((len(labels), n_topics), np.float32)
    membership[np.arange(len(labels)), labels] = 1
    return group_topics(sample, membership, word_tokens, run)


def group_topics(sample: Block, membership: Array, word_tokens: Array, run: Map) -> Array:
    """The word frequencies of each column of `membership` (documents x groups), with a little of the corpus's."""
    word_topic = np.zeros((sample.n_words, membership.shape[1]), np.float32)
    add_by_word(sample, sample.documents.counts, membership, word_topic, run)
    unigram = (word_tokens / word_tokens.sum()).astype(np.float32)[:, None]
    # Groups without documents start apart, since equal topics stay equal.
    for group in np.flatnonzero(~membership.any(axis=0)):
        word_topic[:, group] = unigram[:, 0] * np.random.default_rng(group).uniform(0.1, 1, sample.n_words)
    word_topic *= ((1 - CORPUS_SHARE) / column_sums(word_topic)).astype(np.float32)
    word_topic += CORPUS_SHARE * unigram
    return word_topic


def _tf_idf(block: Block, run: Map) -> Array:
    """Log tf-idf, laid out like the counts, each document scaled to a power of its tokens."""
    documents = block.documents
    idf = np.zeros(block.n_words, np.float32)
    for tile in block.words.tiles:
        holders = np.count_nonzero(tile.of(block.source_cells) < len(documents.counts) - 1, axis=1)
        idf[block.words.rows[tile.slots]] = np.log((len(documents.tokens) + 1) / (holders + 0.5))
    # A few book-length documents among short ones must not take every dimension.
    capped = np.minimum(documents.tokens, 200 * documents.tokens.mean())
    lengths = (capped / capped.mean()) ** LENGTH_POWER
    values = np.zeros_like(documents.counts)

    def visit(tile: Tile) -> None:
        rows = np.log1p(tile.of(documents.counts), out=tile.of(values))
        rows *= idf.take(tile.columns)
        rows *= (lengths[tile.slots] / np.sqrt(np.einsum("ij,ij->i", rows, rows)).clip(1e-20))[:, None]

    run(visit, documents.side.tiles)
    return values


def _principal_components(block: Block, values: Array, rank: int, rng: np.random.Generator, run: Map) -> Array:
    """Documents x (at most `rank`): a randomised SVD by subspace iteration."""
    points = rng.standard_normal((len(block.documents.tokens), rank + SVD_SPARE_DIMENSIONS), np.float32)
    for _ in range(SVD_ROUNDS):
        points = _there_and_back(block, values, points, run)
        scales, axes = np.linalg.eigh((points.T @ points).astype(np.float64))
        # Directions this weak are rounding error: the matrix has a lower rank.
        scales = np.maximum(scales, max(1e-7 * scales[-1], 1e-30))
        points = points @ (axes / np.sqrt(scales)).astype(np.float32)
    components: Array = points[:, -rank:] * scales[-rank:].astype(np.float32) ** 0.25
    return components


def _there_and_back(block: Block, values: Array, points: Array, run: Map) -> Array:
    """X Xᵀ `points`, for the sparse X that `values` holds."""
    by_word = np.zeros((block.n_words, points.shape[1]), np.float32)
    add_by_word(block, values, points, by_word, run)

    def visit(tile: Tile) -> Array:
        return weighted_sums(tile.of(values), gather(by_word, tile))

    return np.concatenate(run(visit, block.documents.side.tiles))


def _common_word_counts(block: Block, labels: Array) -> Array:
    """Clusters x the commonest words. Rare words would only add sampling noise."""
    n_clusters = int(labels.max()) + 1
    tables = []
    for tile in block.words.tiles:
        if tile.slots.start >= MERGE_WORDS:
            break
        cells = labels.take(tile.columns) + n_clusters * np.arange(len(tile.columns))[:, None]
        counts = block.documents.counts.take(tile.of(block.source_cells))
        tables.append(np.bincount(cells.ravel(), counts.ravel(), n_clusters * len(cells)))
    return np.concatenate(tables).reshape(-1, n_clusters)[:MERGE_WORDS].T
