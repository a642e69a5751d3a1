"""Cut a corpus into the blocks that a stage works on. The cuts depend on the data and K alone."""

from collections.abc import Iterator

import numpy as np

from plsa_cli.data.counts import Counts, StoredCounts, even_runs
from plsa_cli.em.start import SAMPLE_DOCUMENTS_PER_TOPIC
from plsa_cli.em.tiles import BLOCK_ENTRIES, Block, row_weight, rows_and_widths, tile_block
from plsa_cli.em.weights import Iterates
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map

# So many online updates of the topics take them nearly as far as iterations over the whole corpus do, and further
# passes would cost as much as those.
UPDATES, MOST_PASSES = 60, 3
# In a smaller block, the update would take longer than the sweep.
LEAST_BLOCK_ENTRIES, ENTRIES_PER_WORD = 1 << 18, 10
RUNS_PER_BLOCK = 128


def block_pieces(counts: StoredCounts, n_topics: int, parts: int) -> Iterator[Counts]:
    for _, piece in counts.pieces(BLOCK_ENTRIES, parts * row_weight(n_topics)):
        yield piece if parts == 1 else _in_parts(piece, parts, counts.word_tokens)


def by_block(iterates: Iterates, counts: StoredCounts, n_topics: int) -> Iterator[Iterates]:
    """Cut and order the iterates of the documents that are not empty, as the blocks hold them."""
    lengths = counts.lengths
    places = np.cumsum(lengths > 0) - 1
    for first, stop in even_runs(counts.indptr, BLOCK_ENTRIES, row_weight(n_topics)):
        yield iterates.part(places[first + rows_and_widths(lengths[first:stop])[0]])


def online_plan(counts: StoredCounts, n_topics: int) -> tuple[int, int] | None:
    """The blocks and the passes of an online stage, or None if the corpus is too small to gain by one."""
    entries = int(counts.indptr[-1])
    affordable = min(
        entries // max(LEAST_BLOCK_ENTRIES, ENTRIES_PER_WORD * counts.n_words),
        int(np.count_nonzero(counts.lengths)) // (SAMPLE_DOCUMENTS_PER_TOPIC * n_topics),
    )
    if affordable * MOST_PASSES < UPDATES:
        return None
    n_blocks = max(min(affordable, UPDATES), len(even_runs(counts.indptr, BLOCK_ENTRIES, row_weight(n_topics))))
    passes = -(-UPDATES // n_blocks)
    return n_blocks, passes


def dealt_blocks(counts: StoredCounts, n_topics: int, n_blocks: int, run: Map, first: int) -> Iterator[Block]:
    """Short runs of documents are dealt out at random, since a corpus is often in order of date or of subject."""
    weight = int(counts.indptr[-1]) + row_weight(n_topics) * counts.n_documents
    runs = np.array(even_runs(counts.indptr, max(1, weight // (RUNS_PER_BLOCK * n_blocks)), row_weight(n_topics)))
    order = np.random.default_rng(0).permutation(len(runs))

    def block(number: int) -> Block:
        return tile_block(counts.joined(runs[np.sort(order[number::n_blocks])]), n_topics)

    return run.ahead(block, range(first, n_blocks))


def _in_parts(piece: Counts, parts: int, word_tokens: Array) -> Counts:
    """Deal each document's words to `parts` rows, commonest first, so that each row is a fair sample."""
    docs = piece.docs
    order = np.lexsort((-word_tokens[piece.indices], docs))
    turns = np.empty(len(docs), np.int64)
    turns[order] = np.arange(len(docs)) - piece.indptr[docs]
    shape = piece.n_documents * parts, piece.n_words
    return Counts.from_entries(docs * parts + turns % parts, piece.indices, piece.data, shape)
