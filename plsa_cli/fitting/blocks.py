"""Cut a corpus into the blocks that a stage works on. The cuts depend on the data and K alone."""

from collections.abc import Iterator

import numpy as np

from plsa_cli.data.counts import Counts, StoredCounts
from plsa_cli.em.loop import Stage
from plsa_cli.em.tiles import BLOCK_ENTRIES
from plsa_cli.runtime.disk import Array

HELD_OUT_SHARE = 0.1
MAX_HELD_OUT = 3000


def row_weight(n_topics: int) -> int:
    """The entries that take as much memory as a row's mixtures."""
    return max(16, n_topics // 2)


def stage_pieces(counts: StoredCounts, n_topics: int, stage: Stage, seed: int) -> Iterator[Counts]:
    is_held = np.zeros(counts.n_documents, bool)
    if stage.validates:
        is_held[held_out_documents(counts, seed)] = True
    for first, piece in counts.pieces(BLOCK_ENTRIES, stage.parts * row_weight(n_topics)):
        if stage.validates:
            piece = piece.with_values(piece.data * ~is_held[first + piece.docs])
        yield piece if stage.parts == 1 else _in_parts(piece, stage.parts, counts.word_tokens)


def held_out_documents(
    counts: StoredCounts, seed: int, share: float = HELD_OUT_SHARE, most: int = MAX_HELD_OUT
) -> Array:
    """Some documents with two tokens or more, in order."""
    usable = np.flatnonzero(counts.doc_tokens >= 2)
    # A small corpus gives up to twice the share, since a handful of documents measures nothing.
    size = int(min(max(share * len(usable), min(2 * share * len(usable), 100)), most))
    return np.sort(np.random.default_rng([seed, 3]).choice(usable, size, replace=False))


def _in_parts(piece: Counts, parts: int, word_tokens: Array) -> Counts:
    """Deal each document's words to `parts` rows, commonest first, so that each row is a fair sample."""
    docs = piece.docs
    order = np.lexsort((-word_tokens[piece.indices], docs))
    turns = np.empty(len(docs), np.int64)
    turns[order] = np.arange(len(docs)) - piece.indptr[docs]
    shape = piece.n_documents * parts, piece.n_words
    return Counts.from_entries(docs * parts + turns % parts, piece.indices, piece.data, shape)
