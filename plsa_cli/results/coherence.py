"""How often a topic's top words meet in the same document."""

from collections.abc import Iterable

import numpy as np

from plsa_cli.data.counts import StoredCounts
from plsa_cli.results.topics import top_columns
from plsa_cli.runtime.disk import Array

TOP_WORDS = 10
BAND_WORDS = 12  # more would steady the estimate, at a cost that grows with their square


def coherence(topic_word: Array, reference: Iterable[StoredCounts]) -> Array:
    """Each topic's mean normalised PMI over pairs of its top words: -1 to 1, and 0 for independent words.

    A pair says nothing if a word of it is in no document. A topic without any other pair gets NaN.
    """
    top = top_columns(topic_word, TOP_WORDS)
    return _mean_of_pairs(_npmi(top, topic_word.shape[1], reference)) if top.shape[1] > 1 else np.zeros(len(top))


def chance_coherence(topic_word: Array, counts: StoredCounts) -> Array:
    """What each topic would score if its top words were drawn at random from words about as frequent.

    It is well above zero for common words, since long documents hold many of them whatever their subject.
    """
    top, order = top_columns(topic_word, TOP_WORDS), np.argsort(-counts.word_tokens, kind="stable")
    # Bands of frequency rank, each twice as wide as the one before. Some words of each stand for all of it.
    bands = np.log2(order.argsort() // BAND_WORDS + 1).astype(np.intp)
    rng, n_bands = np.random.default_rng(0), int(bands[top].max()) + 1
    drawn = [rng.permutation(np.flatnonzero(bands == band))[:BAND_WORDS] for band in range(n_bands)]
    words = np.concatenate(drawn)
    (scores,) = _npmi(words[None], counts.n_words, [counts])
    np.fill_diagonal(scores, np.nan)
    members = (bands[words] == np.arange(n_bands)[:, None]).astype(np.float64)
    pairs = members @ np.isfinite(scores) @ members.T
    by_band = np.where(pairs > 0, members @ np.nan_to_num(scores) @ members.T / pairs.clip(1), np.nan)
    return _mean_of_pairs(by_band[bands[top][:, :, None], bands[top][:, None, :]])


def _mean_of_pairs(scores: Array) -> Array:
    first, second = np.triu_indices(scores.shape[1], 1)
    pairs = scores[:, first, second]
    n_known = np.isfinite(pairs).sum(axis=1)
    return np.where(n_known > 0, np.nansum(pairs, axis=1) / n_known.clip(1), np.nan)


def _npmi(words: Array, n_words: int, reference: Iterable[StoredCounts]) -> Array:
    """For each row of `words`, a square table; NaN for a word that is in no document."""
    together, n_documents = _co_occurrences(words, n_words, reference)
    joint = together / max(n_documents, 1) + 1e-12
    alone, is_seen = np.diagonal(joint, axis1=1, axis2=2), np.diagonal(together, axis1=1, axis2=2) > 0
    scores: Array = np.log(joint / (alone[:, :, None] * alone[:, None, :])) / -np.log(joint)
    scores[together == n_documents] = 0  # the formula has no answer for a pair that is in every document
    scores[~(is_seen[:, :, None] & is_seen[:, None, :])] = np.nan
    return scores


def _co_occurrences(top: Array, n_words: int, reference: Iterable[StoredCounts]) -> tuple[Array, int]:
    """Topics x n x n documents that hold both words, counted with a bit a document."""
    wanted = np.flatnonzero(np.bincount(top.ravel()))
    slots = np.full(n_words, len(wanted), np.intp)  # every other word lands in a spare row
    slots[wanted] = np.arange(len(wanted))
    together = np.zeros((*top.shape, top.shape[1]), np.int64)
    n_documents = 0
    for counts in reference:
        n_documents += int(np.count_nonzero(counts.lengths))  # so that a stray blank line changes nothing
        for _, piece in counts.pieces():
            present = np.zeros((len(wanted) + 1, -(-piece.n_documents // 64) * 64), bool)
            cells = slots.take(piece.indices, mode="clip")
            cells *= present.shape[1]
            cells += piece.docs
            present.ravel()[cells] = True
            bits = np.packbits(present, axis=1).view(np.uint64)[slots[top]]
            for word in range(top.shape[1]):
                together[:, word] += np.bitwise_count(bits & bits[:, word, None]).sum(axis=2, dtype=np.int64)
    return together, n_documents
