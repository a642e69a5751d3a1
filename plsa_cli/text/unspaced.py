"""Find the words of scripts that are written without spaces.

ICU cuts by a dictionary, so a name that it does not know falls into pieces. Pieces that nearly always stand
together in a corpus are joined again.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress, pairwise

from plsa_cli.text.stop_lists import HAN_PARTICLES, NAME_SYLLABLES

MIN_JOINS = 3  # times that two pieces must stand together; fewer is often chance
# Two fragments are one word if they account for these shares of the rarer one's tokens, and of the commoner one's.
FRAGMENT_SHARES = 0.7, 0.2
# A fragment and a longer piece may well be a phrase, so there both must be nearly certain.
WORD_SHARES = 0.9, 0.9
MAX_JOINED_LENGTH = 16

# Han, kana, Thai, Lao, Myanmar and Khmer.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
    "\u3005\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
)
# Every byte but those with which these characters start in UTF-8.
_OTHER_BYTES = bytes(set(range(256)) - {0xE0, 0xE1, *range(0xE3, 0xEA), 0xEF, 0xF0})

# For each piece, those that join it when they follow.
Joins = dict[str, set[str]]


def is_unspaced(text: str) -> bool:
    if text.isascii() or not text.encode("utf-8", "replace").translate(None, _OTHER_BYTES):
        return False
    return _runs().search(text) is not None


def word_segments(text: str) -> Iterable[str]:
    """The pieces between ICU's word boundaries, spaces and punctuation included."""
    from icu4py.breakers import WordBreaker

    return WordBreaker(text.encode("utf-8", "replace").decode(), "und")


def segmented(text: str, joins: Joins) -> str:
    """`text` with spaces around the words of these scripts."""
    parts = _runs().split(text)
    if len(parts) > 1:
        pieces = _pieces(parts[1::2])
        parts[1::2] = (" ".join(_joined(pieces.split(" "), joins)) if joins else pieces).split("\n")
    return " ".join(parts)


def joins_of(pairs: Iterable[str]) -> Joins:
    joins: Joins = {}
    for first, second in map(str.split, pairs):
        # The dictionary may take the first piece together with a particle before it, as in 在京 东.
        for particle in ("", *HAN_PARTICLES) if len(first) == 1 else ("",):
            joins.setdefault(particle + first, set()).add(second)
    return joins


def find_joins(texts: Iterable[str]) -> list[str]:
    """Pairs such as "京 东". `texts` are normalised."""
    pieces = [piece for text in texts for piece in _pieces([*_runs().findall(text), ""]).split(" ")]
    found = _strong_pairs(pieces, fragments_only=True)
    return sorted({*found, *_strong_pairs(_joined(pieces, joins_of(found)), fragments_only=False)})


def _pieces(runs: Sequence[str]) -> str:
    """Parted by spaces, with a newline for a piece between runs. Setting ICU up for each run would take longer."""
    return _false_cuts().sub("", " ".join(word_segments("\n".join(runs))))


def _joined(pieces: list[str], joins: Joins) -> list[str]:
    """From left to right, so that a joined piece can join the next one too."""
    words, stop = [], 0
    for first in compress(range(len(pieces)), map(joins.__contains__, pieces)):
        if first >= stop:
            words += pieces[stop:first]
            word, stop = pieces[first], first + 1
            while stop < len(pieces) and pieces[stop] in joins.get(word, ()):
                if word[0] in HAN_PARTICLES:
                    words.append(word[0])
                    word = word[1:]
                word, stop = word + pieces[stop], stop + 1
            words.append(word)
    return words + pieces[stop:]


def _strong_pairs(pieces: list[str], fragments_only: bool) -> list[str]:
    # Of two pairs that overlap in a piece, only the commoner can be a word.
    tokens, as_first, as_second = Counter(pieces), Counter[str](), Counter[str]()
    kinds = {piece: _kind().fullmatch(piece) for piece, count in tokens.items() if count >= MIN_JOINS}
    pairs = {}
    for (first, second), count in Counter(pairwise(pieces)).items():
        if count >= MIN_JOINS and first != second and (one := kinds[first]) and (other := kinds[second]):
            names = {one.lastgroup, other.lastgroup}
            are_fragments = names in ({"character"}, {"katakana"})
            if are_fragments or (not fragments_only and names in ({"character", "han"}, {"thai"})):
                pairs[first, second] = count, FRAGMENT_SHARES if are_fragments and fragments_only else WORD_SHARES
                as_first[first], as_second[second] = max(as_first[first], count), max(as_second[second], count)
    return [
        f"{first} {second}"
        for (first, second), (count, (of_rarer, of_commoner)) in pairs.items()
        if count >= max(as_second[first], as_first[second])
        and count >= of_rarer * min(tokens[first], tokens[second])
        and count >= of_commoner * max(tokens[first], tokens[second])
        and len(first + second) <= MAX_JOINED_LENGTH
    ]


@cache
def _kind() -> re.Pattern[str]:
    han = f"(?:(?![{HAN_PARTICLES}])[\u3400-\u9fff])"
    return re.compile(
        f"(?P<character>{han})|(?P<han>{han}{{2,3}})|(?P<katakana>[\u30a1-\u30fa\u30fc]+)|(?P<thai>[\u0e00-\u0eff]{{1,5}})"
    )


@cache
def _false_cuts() -> re.Pattern[str]:
    """ICU cuts a foreign name that it does not know into bits of katakana, or single Chinese syllables."""
    kana, syllable = "[\u30a1-\u30fa\u30fc]", f"[{NAME_SYLLABLES}]"
    in_kana = f"(?<={kana} )(?={kana})(?:(?!{kana}{{3}})|(?<!{kana}{{3}} ))"
    return re.compile(rf" (?:{in_kana}|(?<={syllable} )(?<!\S\S )(?={syllable}(?!\S)))")


@cache
def _runs() -> re.Pattern[str]:
    return re.compile(f"([{_UNSPACED}]+)")
