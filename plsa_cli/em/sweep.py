"""The one E step.

With document weights A (documents x topics) and word weights B (words x topics), let R be the
counts divided by A Bᵀ. The expected counts are A ⊙ (R B) for documents and B ⊙ (Rᵀ A) for words,
so the posterior over topics is never stored.
"""

import math
from collections.abc import Callable

import numpy as np

from plsa_cli.data.counts import Counts
from plsa_cli.em.tiles import TILE_FLOATS, Block, Documents, Tile, tile_block
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map, PerThread

# A document's words are not independent witnesses to its topic: n of them count as √(this × n), if that is fewer.
INDEPENDENT_TOKENS = 4
LOWEST_LOG = -25.0  # far from denormal numbers, which are slow

_buffer = PerThread()


def gather(weights: Array, tile: Tile) -> Array:
    """The weights of each cell's column: rows x width x topics. Good until this thread's next gather."""
    shape = (*tile.columns.shape, weights.shape[1])
    size, out = math.prod(shape), None
    if size <= 2 * TILE_FLOATS:
        # Fresh memory for every tile costs page faults, several times the work itself on a Dask worker.
        if _buffer.value is None:
            _buffer.value = np.empty(2 * TILE_FLOATS, np.float32)
        out = _buffer.value[:size].reshape(shape)
    # Columns are in range by construction, and "clip" skips NumPy's check of them.
    return weights.take(tile.columns, axis=0, mode="clip", out=out)


def weighted_sums(values: Array, gathered: Array) -> Array:
    """A tile's rows of the product of a sparse and a dense matrix: rows x topics."""
    # A BLAS call for each row does not pay for the narrowest.
    narrow = values.shape[1] <= 4
    sums: Array = np.einsum("dw,dwk->dk", values, gathered) if narrow else np.matmul(values[:, None, :], gathered)[:, 0]
    return sums


def predict(gathered: Array, doc_weights: Array) -> Array:
    """A Bᵀ at a tile's cells: rows x width."""
    predicted: Array = np.matmul(gathered, doc_weights[:, :, None])[..., 0]
    return predicted


def expect(gathered: Array, counts: Array, doc_weights: Array, ratio: Array | None = None) -> tuple[Array, Array]:
    """Return a tile's expected topic counts (rows x topics) and A Bᵀ at its cells. R goes to `ratio`."""
    predicted = predict(gathered, doc_weights)
    doc_counts = weighted_sums(np.divide(counts, predicted, out=ratio), gathered)
    doc_counts *= doc_weights
    return doc_counts, predicted


def sweep_documents(
    documents: Documents,
    doc_weights: Array,
    word_weights: Array,
    run: Map,
    measure: bool = True,
    settle: Callable[[Tile, Array], object] | None = None,
) -> tuple[Array, Array, float]:
    """Return the expected counts (documents x topics; a row sums to its tokens), R, and Σ n log (A Bᵀ) if `measure`.

    `settle` may first improve a tile's document weights, given its gathered word weights.
    """
    doc_counts = np.empty_like(doc_weights)
    ratio = np.empty_like(documents.counts)
    ratio[-1] = 0

    def visit(tile: Tile) -> float:
        counts = tile.of(documents.counts)
        gathered = gather(word_weights, tile)
        if settle:
            settle(tile, gathered)
        doc_counts[tile.slots], predicted = expect(gathered, counts, doc_weights[tile.slots], tile.of(ratio))
        return float(np.vdot(counts, np.log(predicted, out=predicted))) if measure else 0.0

    return doc_counts, ratio, sum(run(visit, documents.side.tiles))


def sweep_one_topic(documents: Documents, log_words: Array, sizes: Array, run: Map) -> tuple[Array, float]:
    """If a document has one topic, return the chance of each (documents x topics) and the tempered log-likelihood."""
    chances = np.empty((len(documents.tokens), len(sizes)), np.float32)
    log_sizes = np.log(sizes)

    def visit(tile: Tile) -> float:
        power = np.sqrt(INDEPENDENT_TOKENS / documents.tokens[tile.slots].clip(INDEPENDENT_TOKENS))
        logs = weighted_sums(tile.of(documents.counts), gather(log_words, tile))
        logs *= power[:, None]
        logs += log_sizes
        top = logs.max(axis=1)
        logs -= top[:, None]
        sums = np.einsum("dk->d", np.exp(np.maximum(logs, LOWEST_LOG, out=logs), out=logs))
        np.divide(logs, sums[:, None], out=chances[tile.slots])
        return float(((top + np.log(sums)) / power).sum(dtype=np.float64))

    return chances, sum(run(visit, documents.side.tiles))


def add_by_word(block: Block, values: Array, doc_weights: Array, total: Array, run: Map) -> None:
    """Add Rᵀ A to `total` (words x topics), where `values` holds R, laid out by document."""
    # NumPy stores scattered rows several times sooner when each is one item.
    whole_row = np.dtype((np.void, total.shape[1] * total.itemsize))

    def visit(tile: Tile) -> None:
        by_word = values.take(tile.of(block.source_cells), mode="clip")
        words = block.words.rows[tile.slots]
        sums = total.take(words, axis=0, mode="clip")
        sums += weighted_sums(by_word, gather(doc_weights, tile))
        total.view(whole_row).put(words, sums.view(whole_row), mode="clip")

    run(visit, block.words.tiles)


def expected_word_counts(counts: Counts, doc_topic: Array, word_topic: Array, run: Map) -> Array:
    """Words x topics, for documents whose mixtures are known. `doc_topic` is in input order."""
    total = np.zeros_like(word_topic)
    for first, piece in counts.pieces():
        block = tile_block(piece, word_topic.shape[1])
        weights = doc_topic[first + block.documents.side.rows].clip(1e-10)
        add_by_word(block, sweep_documents(block.documents, weights, word_topic, run, False)[1], weights, total, run)
    total *= word_topic
    return total
