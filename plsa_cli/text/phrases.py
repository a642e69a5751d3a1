"""Find pairs of words that belong together, and join them.

Tokens are arrays of word numbers, negative where a token is no word. Such a token parts its neighbours.
"""

from collections.abc import Iterable

import numpy as np

from plsa_cli.runtime.disk import Array

MIN_COUNT = 5
MIN_NPMI = 0.45
TOKENS_PER_COUNT = 200_000  # a large corpus asks for a higher count


def pair_keys(first: Array, second: Array) -> Array:
    keys: Array = first.astype(np.int64) << 32 | second
    return keys


def find_phrases(batches: Iterable[tuple[Array, Array]], spellings: list[str]) -> Array:
    """Phrases x 2 word numbers, strongest first by normalised PMI, from (documents, words) of each token."""
    n_words = len(spellings)
    word_tokens = np.zeros(n_words)
    tables: list[tuple[Array, Array]] = [(np.zeros(0, np.int64), np.zeros(0))]
    for docs, words in batches:
        word_tokens += np.bincount(words[words >= 0], minlength=n_words)
        places = _neighbours(docs, words)
        tables.append(np.unique(pair_keys(words[places], words[places + 1]), return_counts=True))
        if sum(len(keys) for keys, _ in tables[1:]) > len(tables[0][0]):
            tables = [_summed(tables)]
    keys, together = _summed(tables)
    total = word_tokens.sum()
    common = together >= max(MIN_COUNT, total / TOKENS_PER_COUNT)
    pairs, together = np.stack([keys[common] >> 32, keys[common] & 0xFFFFFFFF], axis=1), together[common]
    strength = np.log(together * total / word_tokens[pairs].prod(axis=1)) / -np.log(together / total)
    pairs, strength = pairs[strength >= MIN_NPMI], strength[strength >= MIN_NPMI]
    # Ties go by spelling, so that the order of the documents does not matter.
    ranks = [(-one, spellings[a], spellings[b]) for one, (a, b) in zip(strength.tolist(), pairs.tolist(), strict=True)]
    found: Array = pairs[sorted(range(len(ranks)), key=ranks.__getitem__)]
    return found


def join_phrases(docs: Array, words: Array, phrases: Array, first_number: int) -> Array:
    """Replace the tokens of phrase i with `first_number + i` and -1. Of two that overlap, the stronger wins."""
    if not len(phrases):
        return words
    keys = pair_keys(phrases[:, 0], phrases[:, 1])
    order = keys.argsort()
    opens = np.zeros(max(words.max(initial=0), phrases.max()) + 2, bool)
    opens[phrases[:, 0]] = True
    places = _neighbours(docs, words)
    places = places[opens[words[places]]]
    wanted = pair_keys(words[places], words[places + 1])
    ranks = order[np.minimum(keys[order].searchsorted(wanted), len(keys) - 1)]
    is_phrase = keys[ranks] == wanted
    places, ranks = places[is_phrase], ranks[is_phrase]
    words = words.copy()
    while len(places):
        overlap = np.diff(places) == 1
        beaten = np.r_[False, overlap & (ranks[:-1] <= ranks[1:])] | np.r_[overlap & (ranks[1:] < ranks[:-1]), False]
        words[places[~beaten]] = first_number + ranks[~beaten]
        words[places[~beaten] + 1] = -1
        still_free = beaten & ~np.r_[False, overlap & ~beaten[:-1]] & ~np.r_[overlap & ~beaten[1:], False]
        places, ranks = places[still_free], ranks[still_free]
    return words


def _neighbours(docs: Array, words: Array) -> Array:
    """The places of words that another word follows, in the same document."""
    return np.flatnonzero((words[:-1] >= 0) & (words[1:] >= 0) & (docs[:-1] == docs[1:]) & (words[:-1] != words[1:]))


def _summed(tables: list[tuple[Array, Array]]) -> tuple[Array, Array]:
    keys, inverse = np.unique(np.concatenate([keys for keys, _ in tables]), return_inverse=True)
    return keys, np.bincount(inverse, np.concatenate([counts for _, counts in tables]), len(keys))
