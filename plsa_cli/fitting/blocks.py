"""Cut a corpus into the blocks that a stage works on. The cuts depend on the data and K alone."""

from collections.abc import Iterator

import numpy as np

from plsa_cli.data.counts import Counts, StoredCounts
from plsa_cli.em.tiles import BLOCK_ENTRIES, row_weight
from plsa_cli.runtime.disk import Array


def block_pieces(counts: StoredCounts, n_topics: int, parts: int) -> Iterator[Counts]:
    for _, piece in counts.pieces(BLOCK_ENTRIES, parts * row_weight(n_topics)):
        yield piece if parts == 1 else _in_parts(piece, parts, counts.word_tokens)


def _in_parts(piece: Counts, parts: int, word_tokens: Array) -> Counts:
    """Deal each document's words to `parts` rows, commonest first, so that each row is a fair sample."""
    docs = piece.docs
    order = np.lexsort((-word_tokens[piece.indices], docs))
    turns = np.empty(len(docs), np.int64)
    turns[order] = np.arange(len(docs)) - piece.indptr[docs]
    shape = piece.n_documents * parts, piece.n_words
    return Counts.from_entries(docs * parts + turns % parts, piece.indices, piece.data, shape)
