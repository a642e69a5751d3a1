"""Tell the documents that a model has seen from new ones, by hashes that hold none of their text.

A document is known by its counts, whatever its id. If a filter or a dropped word has changed those, it is known by
its id together with two of its words, chosen by hash. An id alone proves nothing, since it may be a row number.
"""

import zlib
from collections.abc import Sequence

import numpy as np

from plsa_cli.data.corpus import Corpus, RowNumbers
from plsa_cli.data.model import Model, SeenDocuments
from plsa_cli.runtime.disk import Array

_ODD = np.uint64(0x9E3779B97F4A7C15)


def seen_documents(corpus: Corpus, n_words: int) -> SeenDocuments:
    """Those that have tokens. Words past `n_words` are left out: a vocabulary grows, and old documents gain words."""
    keys, word_hashes = [], _mixed(np.arange(1, corpus.counts.n_words + 1, dtype=np.uint64) << np.uint64(32))
    word_hashes[n_words:] = 0
    for _, piece in corpus.counts.pieces():
        words = word_hashes.take(piece.indices)
        firsts = piece.indptr[:-1][piece.lengths > 0]
        bags = np.add.reduceat(words * piece.data.astype(np.float32).view(np.uint32), firsts)
        keys.append(
            np.stack([bags, np.maximum.reduceat(words, firsts) + np.maximum.reduceat(words * _ODD, firsts)], axis=1)
        )
    stacked = np.concatenate(keys)
    stacked[:, 1] += _id_hashes(corpus.ids)[corpus.counts.lengths > 0]
    return SeenDocuments(stacked, n_words)


def overlap(earlier: Model, corpus: Corpus, now: SeenDocuments) -> tuple[Array, Array]:
    """The rows of the corpus that `earlier` has seen and, for each document that it has seen, whether it is absent."""
    filled = np.flatnonzero(corpus.counts.lengths)
    if earlier.seen is not None:
        old, new = earlier.seen.keys, now.keys
    elif (training := earlier.training) is not None:
        # A model of format version 1 has only ids and lengths to go by.
        is_old_word = np.where(np.arange(corpus.counts.n_words) < len(earlier.vocabulary), 0, -1)
        old = _id_and_length(training.ids, training.doc_tokens)[training.doc_tokens > 0]
        new = _id_and_length(corpus.ids, corpus.counts.map_words(is_old_word, 1).doc_tokens)[filled]
    else:
        return filled[:0], np.ones(1, bool)
    is_repeat, is_absent = np.zeros(len(new), bool), np.ones(len(old), bool)
    for kind in range(old.shape[1]):
        left, right = np.flatnonzero(is_absent), np.flatnonzero(~is_repeat)
        pairs = np.intersect1d(_numbered(old[left, kind]), _numbered(new[right, kind]), return_indices=True)
        # Only the counts identify a document. The other keys also match by chance, but then only a few of them.
        if (earlier.seen is not None and kind == 0) or 2 * len(pairs[0]) > min(len(left), len(right)):
            is_absent[left[pairs[1]]], is_repeat[right[pairs[2]]] = False, True
    return filled[is_repeat], is_absent


def _numbered(keys: Array) -> Array:
    """Make equal keys differ by their turn, so that two copies of a document match two, and no more."""
    order = keys.argsort(kind="stable")
    turns = np.empty_like(keys)
    turns[order] = np.arange(len(keys)) - keys[order].searchsorted(keys[order])
    numbered: Array = keys + turns * _ODD
    return numbered


def _id_and_length(ids: Sequence[str], tokens: Array) -> Array:
    keys: Array = _id_hashes(ids) + tokens.round().astype(np.uint64)
    return keys[:, None]


def _id_hashes(ids: Sequence[str]) -> Array:
    if isinstance(ids, RowNumbers):
        return _mixed(np.arange(1, len(ids) + 1, dtype=np.uint64))
    numbers = (int(name) if name.isdecimal() and len(name) < 19 else zlib.crc32(ascii(name).encode()) for name in ids)
    return _mixed(np.fromiter(numbers, np.uint64, len(ids)))


def _mixed(numbers: Array) -> Array:
    for _ in range(2):
        numbers *= _ODD
        numbers ^= numbers >> np.uint64(32)
    return numbers
