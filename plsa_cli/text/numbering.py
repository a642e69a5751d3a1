"""Give every token of many texts the number of its form, without a Python object a token.

NumPy finds the tokens in the bytes and hashes them, eight bytes at a time. A table answers for the
forms that it has met, and only the rest, a few in a hundred, are cut out and looked up in Python.
Forms of up to eight bytes are their own hash. Longer ones share a 64-bit hash with a chance of
about one in 40 million for a million distinct forms.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map

PART_BYTES = 1 << 19
TABLE_BITS = 19
MAX_HASHED_BYTES = 320  # more than the longest word

_MASKS = np.array([(1 << 8 * length) - 1 for length in range(9)], np.uint64)
_ODD = np.uint64(0x9E3779B97F4A7C15)


class Tokens(NamedTuple):
    """Those of a run of texts, in order."""

    docs: Array  # counted from the run's first text
    numbers: Array
    n_documents: int


class _Scan(NamedTuple):
    tokens: Tokens
    missed: Array  # the tokens that the table did not know
    repeats: Array  # for each of those, its place among the distinct ones below
    hashes: Array
    forms: list[bytes]


class Numbering:
    """`assign` gives the numbers of forms that are new, so it is asked once for each."""

    def __init__(self, assign: Callable[[list[str]], Iterable[int]], run: Map) -> None:
        self._assign, self._run = assign, run
        self.known: dict[bytes, int] = {}
        self._hashes = np.zeros(1 << TABLE_BITS, np.uint64)
        self._numbers = np.zeros(1 << TABLE_BITS, np.int32)

    def tokens(self, texts: Sequence[str], cut: Callable[[Sequence[str]], list[bytes]]) -> list[Tokens]:
        """The tokens of consecutive runs of `texts`."""
        spaced = cut(texts)
        ends = np.cumsum([len(data) + 1 for data in spaced])
        cuts = [0, *(np.flatnonzero(np.diff(ends // PART_BYTES)) + 1).tolist(), len(spaced)]
        scans = self._run(self._scan, [spaced[first:stop] for first, stop in pairwise(cuts)])
        for scan in scans:
            if new := [form for form in scan.forms if form not in self.known]:
                self.known.update(zip(new, self._assign(b" ".join(new).decode().split(" ")), strict=True))
            numbers = np.fromiter(map(self.known.__getitem__, scan.forms), np.int32, len(scan.forms))
            scan.tokens.numbers[scan.missed] = numbers.take(scan.repeats)
            slots = _slots(scan.hashes)
            self._hashes[slots] = scan.hashes
            won = self._hashes[slots] == scan.hashes
            self._numbers[slots[won]] = numbers[won]
        return [scan.tokens for scan in scans]

    def _scan(self, spaced: list[bytes]) -> _Scan:
        data = b" ".join([b"", *spaced, b" " * 8])
        codes = np.frombuffer(data, np.uint8)
        inside = codes != ord(" ")
        # A dash typed as two hyphens parts words.
        hyphens = codes == ord("-")
        dashes = np.flatnonzero(hyphens[1:] & hyphens[:-1])
        inside[dashes] = inside[dashes + 1] = False
        edges = np.flatnonzero(inside[1:] != inside[:-1])
        starts, lengths = edges[::2] + 1, edges[1::2] - edges[::2]
        hashes = _hashes(data, starts, lengths)

        slots = _slots(hashes)
        missed = np.flatnonzero(self._hashes.take(slots) != hashes)
        distinct, repeats = np.unique(hashes[missed], return_inverse=True)
        sample = np.empty(len(distinct), np.intp)
        sample[repeats] = missed
        forms = [
            data[a:b] for a, b in zip(starts[sample].tolist(), (starts[sample] + lengths[sample]).tolist(), strict=True)
        ]

        firsts = starts.searchsorted(np.cumsum([0, *(len(text) + 1 for text in spaced)]), side="right")
        docs = np.repeat(np.arange(len(spaced), dtype=np.int32), np.diff(firsts))
        return _Scan(Tokens(docs, self._numbers.take(slots), len(spaced)), missed, repeats, distinct, forms)


def _hashes(data: bytes, starts: Array, lengths: Array) -> Array:
    eights: Array = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))  # the eight bytes from each position
    hashes: Array = eights[starts] & _MASKS.take(lengths, mode="clip")
    longer = np.flatnonzero(lengths > 8)
    for offset in range(8, MAX_HASHED_BYTES, 8):
        if not len(longer):
            break
        left = lengths[longer] - offset
        mixed = hashes[longer]
        for _ in range(2):
            mixed *= _ODD
            mixed ^= mixed >> np.uint64(32)
        hashes[longer] = mixed ^ (eights[starts[longer] + offset] & _MASKS.take(left, mode="clip"))
        longer = longer[left > 8]
    return hashes


def _slots(hashes: Array) -> Array:
    slots: Array = hashes * _ODD
    slots >>= np.uint64(64 - TABLE_BITS)
    return slots.view(np.int64)
