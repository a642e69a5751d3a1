"""Find the lines that a corpus repeats word for word, such as licences, signatures and running heads.

A line or a paragraph is known by its hash, so that a model can remove it from later documents and yet hold no text.
"""

from collections.abc import Iterable

import numpy as np

from plsa_cli.runtime.disk import Array, SpillingList
from plsa_cli.runtime.memory import budget
from plsa_cli.text.line_keys import Lines

# Sizes are in bytes, less spaces and punctuation. Each limit trades boilerplate that stays against content that goes.
SENTENCE = 32  # a shorter line, such as an ingredient or an answer, may recur by chance
OWN_TEXT = 16  # with less of its own, a document is a copy and no evidence
NOTICE = 1600  # the most that a signature or a notice takes; more, with little beside it, is a reprint
SHORT_DOCUMENT = 400  # one that is wholly a repeat still counts, up to this size
BOOK = 16_000  # two documents of this size share no sentence by chance
PAGE = 240  # the least that lies between two running heads
FEWEST_PAGES = 4


def key_array(boilerplate: Iterable[str]) -> Array:
    return np.array(sorted(int(key, 16) for key in boilerplate), np.int64)


def removed_lines(lines: Lines, keys: Array) -> dict[int, list[int]]:
    """For each text that has boilerplate, the numbers of those lines."""
    found = (_places(keys, lines.keys) >= 0) | (_places(keys, lines.paragraph_keys) >= 0)
    own, size = (np.bincount(lines.docs, weights) for weights in (~found, lines.sizes))
    found &= ((own > 0) | (size > SHORT_DOCUMENT))[lines.docs]
    removed: dict[int, list[int]] = {}
    for doc, number in zip(lines.docs[found].tolist(), lines.numbers[found].tolist(), strict=True):
        removed.setdefault(doc, []).append(number)
    return removed


def find_boilerplate(batches: SpillingList[Lines]) -> list[str]:
    """The keys of what many documents repeat, and of running heads."""
    paragraphs: SpillingList[Lines] = SpillingList(lambda lines: lines.n_bytes)
    for lines in batches:
        paragraphs.append(lines.paragraphs())
    long_paragraphs = (key for key in _shared(paragraphs) if key >> 32 >= 2 * SENTENCE)
    heads = (key for lines in batches for key in _running_heads(lines))
    return sorted({f"{key:x}" for key in (*_shared(batches), *long_paragraphs, *heads)})


def _shared(batches: SpillingList[Lines]) -> list[int]:
    """The lines that many documents repeat, beside a text of their own."""
    n_documents = sum(np.count_nonzero(np.bincount(lines.docs)) for lines in batches)
    if not n_documents:
        return []
    size = sum(int(lines.sizes.sum()) for lines in batches)
    # It takes more documents to make a topic in a large corpus, and more repeat a line by quoting it.
    are_books = size >= BOOK * n_documents
    needed = max(2 if are_books else 3, round(n_documents ** (1 / 3)))
    keys = _repeated_keys(batches, needed)
    times, holders, witnesses = np.zeros((3, len(keys)))
    neighbours = []
    for lines in batches:
        places = _places(keys, lines.keys)
        found = (places >= 0) & ~lines.is_quoted
        own, repeated = (np.bincount(lines.docs, lines.sizes * is_it) for is_it in (places < 0, found))
        is_witness = (own >= repeated) | ((repeated <= NOTICE) & (6 * own >= repeated))
        times += np.bincount(places[found], minlength=len(keys))
        docs, held = np.divmod(_distinct(lines.docs[found] * np.int64(len(keys)) + places[found]), max(len(keys), 1))
        holders += np.bincount(held, own[docs] >= OWN_TEXT, len(keys))
        witnesses += np.bincount(held, (is_witness & (own >= OWN_TEXT))[docs], len(keys))
        # The end of a document follows its last line as one more key would.
        following = np.where(np.diff(lines.docs, append=-1) == 0, np.roll(places, -1), len(keys))
        neighbours.append((places * (len(keys) + 1) + following)[found & (following >= 0)])
    is_formula = (keys >> 32 >= SENTENCE) | _has_fixed_place(np.concatenate(neighbours), times, needed)
    # Most documents hold the labels of a form. But most books hold any short line, such as "Yes."
    is_usual = (holders >= needed) & (2 * holders >= n_documents) & (is_formula | (not are_books))
    return list(map(int, keys[is_usual | ((witnesses >= needed) & is_formula)]))


def _repeated_keys(batches: SpillingList[Lines], needed: int) -> Array:
    """Those that occur this often outside quotations. They are counted in as many parts as the budget asks for."""
    n_parts = 1 + int(8 * sum(len(lines.keys) for lines in batches) // max(budget().room, 1 << 20))
    found = []
    for part in range(n_parts):
        unquoted = (lines.keys[~lines.is_quoted] for lines in batches)
        keys = np.concatenate([keys[keys % n_parts == part] if n_parts > 1 else keys for keys in unquoted])
        keys.sort()
        found.append(_frequent(keys, needed))
    return _distinct(np.concatenate(found))


def _has_fixed_place(neighbours: Array, times: Array, needed: int) -> Array:
    """Whether each line mostly ends a document, or stands beside the same other line, as those of a signature do."""
    pairs, together = np.unique(neighbours, return_counts=True)
    first, second = np.divmod(pairs, len(times) + 1)
    times = np.append(times, np.inf)
    is_bound = (2 * together > np.minimum(times[first], times[second])) & (first != second) & (together >= needed)
    bound = (np.bincount(side, together * is_bound, len(times)) for side in (first, second))
    is_fixed: Array = np.maximum(*bound) >= 0.7 * times
    return is_fixed[:-1]


def _running_heads(lines: Lines) -> list[int]:
    """Lines that come back in one document at even steps of a page or more, and are a small part of it."""
    within = np.sort(lines.docs.astype(np.int64) << 32 | lines.keys & 0xFFFFFFFF)
    has_repeats = np.zeros(lines.docs.max(initial=0) + 1, bool)
    has_repeats[_frequent(within, FEWEST_PAGES) >> 32] = True
    order = np.flatnonzero(has_repeats[lines.docs])
    order = order[np.argsort(lines.keys[order], kind="stable")]
    keys, docs, offsets = lines.keys[order], lines.docs[order], lines.sizes.cumsum()[order]
    firsts = np.flatnonzero((np.diff(keys, prepend=-1) != 0) | (np.diff(docs, prepend=-1) != 0))
    counts = np.diff(firsts, append=len(keys))
    are_many = (counts >= FEWEST_PAGES) & (keys[firsts] >> 32 >= 6)
    heads = []
    for first, count in zip(firsts[are_many].tolist(), counts[are_many].tolist(), strict=True):
        steps = np.sort(np.diff(offsets[first : first + count]))
        usual = steps[len(steps) // 2]
        # Pages differ in length. A short line, such as a speaker's name, must keep step more closely.
        leeway = 0.6 if keys[first] >> 32 >= SENTENCE // 2 else 0.3
        if usual >= PAGE and np.mean(abs(steps - usual) < leeway * usual) >= 0.7:
            heads.append((int(keys[first]), int(docs[first]), count))
    # A song's chorus comes back at even steps too.
    room = np.bincount(lines.docs, lines.sizes) / 5
    for key, doc, count in heads:
        room[doc] -= (key >> 32) * count
    return [key for key, doc, _ in heads if room[doc] > 0]


def _frequent(ordered: Array, times: int) -> Array:
    """The values that occur at least this often, with repeats."""
    later = ordered[times - 1 :]
    found: Array = later[later == ordered[: len(later)]]
    return found


def _places(keys: Array, wanted: Array) -> Array:
    """The place of each of `wanted` in the sorted `keys`, or -1."""
    # Few are among them, and a table of their last bits rules out the rest sooner than a search.
    is_possible = np.zeros(1 << 16, bool)
    is_possible[keys & 0xFFFF] = True
    possible, places = np.flatnonzero(is_possible[wanted & 0xFFFF]), np.full(len(wanted), -1)
    nearest = keys.searchsorted(wanted[possible])
    places[possible] = np.where(np.append(keys, -1)[nearest] == wanted[possible], nearest, -1)
    return places


def _distinct(values: Array) -> Array:
    values = np.sort(values)
    found: Array = values[np.diff(values, prepend=-1) != 0]
    return found
