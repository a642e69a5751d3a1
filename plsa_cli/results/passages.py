"""Find the stretch of a text that shows a topic best, and the words to mark in it."""

import html
import re
import unicodedata
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np
import regex

from plsa_cli.data.model import Model
from plsa_cli.results.marking import whole_words_marked
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map
from plsa_cli.text.lexicon import UNKNOWN, Lexicon
from plsa_cli.text.unspaced import is_unspaced, word_segments

_WORD = regex.compile(
    r"(?:@|(?<![\w.])\.(?=NET))?[\p{L}\p{N}][\p{L}\p{M}\p{N}\u00ad\u200c\u200d\u2063]*"
    r"(?:['’_-][\p{L}\p{M}\p{N}]+|\.(?i:net|js)\b)*(?:\+\+|#(?!\w))?"
)
# On one line, line-break tags and the marks before quoted mail are only clutter.
_BREAKS = re.compile(r"<br\s*/?>|\n[ >|:#]*[>|#]")
# Only with its semicolon: `html.unescape` alone would also rewrite `?a=1&copy=2`. Some feeds blank the ampersand.
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,8};)| (#39;)")
_TITLE = re.compile(r"\s*(\w[^\n]{0,120}\w) *\r?\n\r?\n")
_SENTENCE_END = re.compile(r"[.!?][\"”')]?(?: |$)|[。！？]」? ?")


class Passages:
    """A passage is a list of strings: plain and marked by turns, starting and ending with plain."""

    def __init__(self, model: Model, run: Map) -> None:
        self._lexicon = Lexicon(model.vocabulary, model.tokenisation, run)
        self._vocabulary = model.vocabulary
        self._has_pairs = bool(model.tokenisation and (model.tokenisation.phrases or model.tokenisation.joined))
        self._known: dict[str, int] = {}  # the column of a word as it is written
        # A long document may be typical of many topics.
        self._words_of = lru_cache(64)(self._words)

    def best(self, text: str, weights: Array, length: int) -> list[str]:
        """About `length` characters where the words that have `weights` (one a column) lie thickest."""
        text, spans, columns = self._words_of(text)
        if sum(unicodedata.east_asian_width(character) == "W" for character in text[:200]) > len(text[:200]) / 3:
            length //= 2
        spans, columns = spans[weights[columns] > 0], columns[weights[columns] > 0]
        first, stop = _window(text, spans, _fresh(weights[columns], spans[:, 0], columns, length), length)
        inside = spans[(spans[:, 0] >= first) & (spans[:, 1] <= stop)]
        parts = [text[a:b] for a, b in pairwise([first, *inside.ravel().tolist(), stop])]
        parts[0] = ("…" if first else "") + parts[0]
        parts[-1] = parts[-1].rstrip()
        if stop < len(text) and not _SENTENCE_END.search(text[max(stop - 3, 0) : stop]):
            parts[-1] += "…"
        return whole_words_marked(parts)

    def _words(self, text: str) -> tuple[str, Array, Array]:
        """The text on one line, and the start, end and column of each of its known words."""
        text = " ".join(_BREAKS.sub(" ", _readable(text)).split())
        if is_unspaced(text):
            ends = accumulate(map(len, word_segments(text)), initial=0)
            found = [(a, b) for a, b in pairwise(ends) if text[a].isalnum()]
        else:
            found = [match.span() for match in _WORD.finditer(text)]
        spans = np.array(found, np.intp).reshape(-1, 2)
        columns = self._columns([text[a:b] for a, b in found])
        if self._has_pairs:
            pairs = [text[a:b] for (a, _), (_, b) in pairwise(found)]
            for place, column in enumerate(self._columns(pairs).tolist()):
                if column != UNKNOWN and (" " in self._vocabulary[column] or self._vocabulary[column] == pairs[place]):
                    columns[place : place + 2] = column
        return text, spans[columns != UNKNOWN], columns[columns != UNKNOWN]

    def _columns(self, forms: list[str]) -> Array:
        if new := list(set(forms).difference(self._known)):
            places, columns = self._lexicon.columns(new)
            self._known |= dict.fromkeys(new, UNKNOWN)
            self._known.update(zip([new[place] for place in places], columns.tolist(), strict=True))
        return np.array([self._known[form] for form in forms], np.intp)


def _fresh(weights: Array, starts: Array, columns: Array, length: int) -> Array:
    """A word that was just used counts for little, or a table that repeats it would beat any sentence."""
    order = np.lexsort((starts, columns))
    repeats = order[1:][(np.diff(columns[order]) == 0) & (np.diff(starts[order]) < length)]
    weights[repeats] /= 4
    return weights


def _window(text: str, spans: Array, weights: Array, length: int) -> tuple[int, int]:
    """Where it can, it starts and ends with a sentence."""
    if len(text) <= 1.15 * length:
        return 0, len(text)
    sentences = np.array([0, *(match.end() for match in _SENTENCE_END.finditer(text))])
    firsts = np.concatenate([sentences, spans[:, 0]])
    totals = np.concatenate([[0], weights.cumsum()])
    scores = totals[spans[:, 1].searchsorted(firsts + 0.9 * length, "right")] - totals[spans[:, 0].searchsorted(firsts)]
    scores[len(sentences) :] *= 0.7
    # Lists of links and tables are thick with a topic's words, but have no sentences.
    last_ends = sentences[sentences.searchsorted(firsts + length, "right") - 1]
    scores *= 0.4 + 0.6 * ((last_ends - firsts) / (0.75 * length)).clip(0, 1)
    first = int(firsts[scores.argmax()])
    # Near the end there is room to spare, which goes to the sentences before.
    first = int(sentences[sentences >= len(text) - length].min(initial=first))
    stop = first + length
    if stop >= len(text):
        return first, len(text)
    ends = sentences[(sentences >= first + 0.9 * length) & (sentences <= first + 1.15 * length)]
    space = text.rfind(" ", first + int(0.9 * length), stop)
    return first, int(ends[0]) if len(ends) else space if space > 0 else stop


def _readable(text: str) -> str:
    """With its entities read, and a dash after its title, which on one line would run into the first sentence."""
    if title := _TITLE.match(text):
        text = f"{title[1]} — {text[title.end() :]}"
    if "&" not in text and "#39;" not in text:
        return text
    return _ENTITY.sub(lambda entity: html.unescape("&" + (entity[1] or entity[2])), text)
