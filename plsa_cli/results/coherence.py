"""How often a topic's top words meet in the same document."""

from collections.abc import Iterable

import numpy as np

from plsa_cli.data.counts import StoredCounts
from plsa_cli.results.topics import top_columns
from plsa_cli.runtime.disk import Array

TOP_WORDS = 10


def coherence(topic_word: Array, reference: Iterable[StoredCounts]) -> Array:
    """Each topic's mean normalised PMI over pairs of its top words: -1 to 1, and 0 for independent words.

    A pair says nothing if a word of it is in no document. A topic without any other pair gets NaN.
    """
    top = top_columns(topic_word, TOP_WORDS)
    if top.shape[1] < 2:
        return np.zeros(len(top))
    together, n_documents = _co_occurrences(top, topic_word.shape[1], reference)
    first, second = np.triu_indices(top.shape[1], 1)
    chance = together / max(n_documents, 1) + 1e-12
    joint = chance[:, first, second]
    scores = np.log(joint / (chance[:, first, first] * chance[:, second, second])) / -np.log(joint)
    # The formula has no answer for a pair that is in every document.
    scores[together[:, first, second] == n_documents] = 0
    is_seen = (together[:, first, first] > 0) & (together[:, second, second] > 0)
    means: Array = np.where(is_seen.any(axis=1), (scores * is_seen).sum(axis=1) / is_seen.sum(axis=1).clip(1), np.nan)
    return means


def _co_occurrences(top: Array, n_words: int, reference: Iterable[StoredCounts]) -> tuple[Array, int]:
    """Topics x n x n documents that hold both words, counted with a bit a document."""
    wanted = np.flatnonzero(np.bincount(top.ravel()))
    slots = np.full(n_words, len(wanted), np.int32)  # every other word lands in a spare row
    slots[wanted] = np.arange(len(wanted))
    together = np.zeros((*top.shape, top.shape[1]), np.int64)
    n_documents = 0
    for counts in reference:
        n_documents += int(np.count_nonzero(counts.lengths))  # so that a stray blank line changes nothing
        for _, piece in counts.pieces():
            present = np.zeros((len(wanted) + 1, -(-piece.n_documents // 64) * 64), bool)
            present[slots.take(piece.indices), piece.docs] = True
            bits = np.packbits(present, axis=1).view(np.uint64)[slots[top]]
            for word in range(top.shape[1]):
                together[:, word] += np.bitwise_count(bits & bits[:, word, None]).sum(axis=2, dtype=np.int64)
    return together, n_documents
