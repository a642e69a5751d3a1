"""Know each line and paragraph of many texts by a hash, without a Python object for each.

Spaces, punctuation and the digits at its ends are no part of it, since layout, quoting and page numbers vary.
"""

import string
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from plsa_cli.runtime.disk import Array

# Saved models depend on these, and on the hash below.
_IGNORED = (" \t\r\f\v" + string.punctuation.replace(">", "")).encode()
_IS_TRIMMED = np.isin(np.arange(256), list(b">0123456789"))
_MOST_TRIMMED = 24
_HASHED_BYTES = 256
_MULTIPLIER = np.uint64(0xD6E8FEB86659FD93)


class Lines(NamedTuple):
    """The lines with a letter, of those texts that have several."""

    keys: Array
    docs: Array
    numbers: Array  # within the text
    is_quoted: Array  # or the subject of a message, which replies repeat too
    paragraph_keys: Array  # of the paragraph that each is in, however that is wrapped

    @property
    def sizes(self) -> Array:
        return self.keys >> 32

    @property
    def n_bytes(self) -> int:
        return sum(array.nbytes for array in self)

    def paragraphs(self) -> "Lines":
        """The first line of each paragraph, with the paragraph's key."""
        firsts = _first_lines(self.docs, self.numbers)
        keys = self.paragraph_keys[firsts]
        return Lines(keys, self.docs[firsts], self.numbers[firsts], self.is_quoted[firsts], keys)


def lines_of(texts: Sequence[str]) -> Lines:
    chosen = [doc for doc, text in enumerate(texts) if "\n" in text]
    data = [texts[doc].encode("utf-8", "replace").translate(None, _IGNORED) for doc in chosen]
    joined = b"\n".join([*data, bytes(8)])
    codes = np.frombuffer(joined, np.uint8)
    stops = np.flatnonzero(codes == ord("\n"))
    starts = np.concatenate([[0], stops + 1])[:-1]
    firsts = starts.searchsorted(np.cumsum([0, *(len(text) + 1 for text in data)]))
    is_quoted = codes[starts] == ord(">")
    for ends, step, inside in ((starts, 1, 0), (stops, -1, -1)):
        moving = np.arange(len(ends))
        for _ in range(_MOST_TRIMMED):
            moving = moving[_IS_TRIMMED[codes[ends[moving] + inside]]]
            ends[moving] += step
    filled = np.flatnonzero(stops > starts)
    places = firsts.searchsorted(filled, "right") - 1
    several = np.bincount(places, minlength=1)[places] > 1
    filled, places = filled[several], places[several]
    docs, numbers = np.array(chosen, np.int32)[places], (filled - firsts[places]).astype(np.int32)
    # Without the line ends, a paragraph is one stretch of bytes.
    flat, starts, stops = joined.replace(b"\n", b""), starts[filled] - filled, stops[filled] - filled
    keys, firsts = _keys(flat, starts, stops), _first_lines(docs, numbers)
    n_lines, paragraph_keys = np.diff(firsts, append=len(keys)), keys[firsts]
    wrapped = np.flatnonzero(n_lines > 1)
    paragraph_keys[wrapped] = _keys(flat, starts[firsts[wrapped]], stops[(firsts + n_lines - 1)[wrapped]])
    return Lines(keys, docs, numbers, is_quoted[filled], paragraph_keys.repeat(n_lines))


def _first_lines(docs: Array, numbers: Array) -> Array:
    return np.flatnonzero((np.diff(docs, prepend=-1) != 0) | (np.diff(numbers, prepend=0) != 1))


def _keys(data: bytes, starts: Array, stops: Array) -> Array:
    """Each stretch's size, above a hash of its first bytes and its last eight."""
    eights: Array = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))  # the eight bytes from each position
    sizes = stops - starts
    spare_bits = (8 * np.maximum(8 - sizes, 0)).astype(np.uint64)
    hashes = (eights[np.maximum(stops - 8, starts)] << spare_bits) * _MULTIPLIER
    longer = np.arange(len(starts))
    for offset in range(0, _HASHED_BYTES, 8):
        longer = longer[sizes[longer] > offset + 8]
        mixed = hashes[longer]
        hashes[longer] = (mixed ^ (mixed >> np.uint64(32)) ^ eights[starts[longer] + offset]) * _MULTIPLIER
    hashes = (hashes ^ (hashes >> np.uint64(32))) * _MULTIPLIER
    keys: Array = sizes << 32 | (hashes >> np.uint64(32)).astype(np.int64)
    return keys
