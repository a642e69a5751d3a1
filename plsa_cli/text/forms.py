"""Cut text into forms: normalised runs of letters and digits, before any language is applied.

Forms are UTF-8 bytes, because `bytes.translate` is several times quicker than any regular
expression. Only text that is not ASCII takes the slower Unicode steps first.

Forms are in lower case, which leaves capitals free to stand for what `spellings` settles later:
H for a hyphen at a line end, I for a capital I, and P, S and D for the marks in C++, C# and .NET.
"""

import re
import string
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import compress
from operator import not_
from typing import Any

from plsa_cli.data.text_options import Tokenisation
from plsa_cli.sources.folders.documents import PDF_HYPHEN
from plsa_cli.text.markup import remove_markup
from plsa_cli.text.unspaced import is_unspaced, joins_of, segmented

# The form that stands for punctuation when phrases are wanted, so that none spans it.
BREAK = b"."
# Short texts are cut together, up to about this size. A larger group saves more calls, and less often skips a pattern.
GROUP_CHARACTERS = 8000

_SUBSTITUTES = [
    *((mark, "'") for mark in "\u2019\u2018\u02bc\u00b4"),
    ("\u2010", "-"),
    ("\u2011", "-"),
    ("\u2122", " "),
]
# Lower-casing İ leaves its dot behind, and NFKC cuts the Thai and Lao vowel "am" in two, which nobody types.
_RESPELLINGS = [("i\u0307", "i"), ("\u0e4d\u0e32", "\u0e33"), ("\u0ecd\u0eb2", "\u0eb3")]

# Scans and typesetters have marks of their own for a break that is no hyphen.
_SOFT_BREAK = re.compile(r"[¬\u00ad](?<=\w.)[ \t]*\r?\n[ \t]*(?=\w)")
_LETTER = rb"[A-Za-z\x80-\xf7]"
# In "pre- and post-war" the hyphen ends its word.
_LINE_END_HYPHEN = re.compile(
    rb"-(?<=%s-)[ \t]*\r?\n\s{0,40}+(?!(?:and|or|und|oder) )(?:(?=%s)|(?=(\d)))" % (_LETTER, _LETTER)
)
_PLUSES = re.compile(rb"\+\+(?i:(?<=\b[cg]\+\+)|(?<=\bvc\+\+)|(?<=notepad\+\+))")
_SHARP = re.compile(rb"#(?i:(?<=\b[a-gjq]#)(?![a-z#]))\d*")
_DOT = re.compile(rb"\.(?i:(?=net\b)(?:(?<![\w.]\.)|(?<=\basp\.)|(?<=\bado\.)|(?<=\bvb\.))|(?=js\b)(?<=\w\.))")
# Until the text is in lower case, the marks are bytes that UTF-8 never has.
_H, _P, _S, _D = (bytes([code]) for code in range(0xFC, 0x100))


class Cutter:
    """Cuts text by the rules of a tokenisation. `with_breaks`, punctuation is the form `BREAK`."""

    def __init__(self, tokenisation: Tokenisation, with_breaks: bool = False) -> None:
        self._is_current, self._with_breaks = tokenisation.rules > 1, with_breaks
        self._mentions, self._joins = "mentions" in tokenisation.strip, joins_of(tokenisation.joined)
        kept = string.ascii_letters + string.digits + "\0'-" + "_" * self._is_current
        other = BREAK.decode() if with_breaks else " "
        table = "".join(one if one in kept else " " if one.isspace() else other for one in map(chr, range(128)))
        table = "I".join(map(str.lower, table.split("I"))) if self._is_current else table.lower()
        self._table = table.encode() + bytes(range(128, _H[0])) + b"HPSD"

    def __call__(self, texts: Sequence[str]) -> list[bytes]:
        """The forms of each text, parted by spaces or by two hyphens."""
        spaced = [b""] * len(texts)
        are_ascii = list(map(str.isascii, texts))
        for kind in (are_ascii, map(not_, are_ascii)):
            places = list(compress(range(len(texts)), kind))
            for place, data in zip(places, self._in_groups([texts[place] for place in places]), strict=True):
                spaced[place] = data
        return spaced

    def _in_groups(self, texts: list[str]) -> list[bytes]:
        spaced, step = [], max(1, GROUP_CHARACTERS * len(texts) // (sum(map(len, texts)) + 1))
        for first in range(0, len(texts), step):
            group = texts[first : first + step]
            if "\0" in "".join(group):
                group = [text.replace("\0", "\1") for text in group]
            spaced += self._cut("\0".join(group)).split(b"\0")
        return spaced

    def _cut(self, text: str) -> bytes:
        text, has_dots = remove_markup(text, self._is_current, self._mentions)
        if not text.isascii():
            if self._is_current:
                text = text.replace(PDF_HYPHEN, "-\n")
                text = _SOFT_BREAK.sub("", text) if "¬" in text or "\u00ad" in text else text
            text = normalise(text, keep_capital_i=self._is_current)
            text = _separators().sub(",", segmented(text, self._joins) if is_unspaced(text) else text)
        data = _marked(text.encode(), has_dots) if self._is_current else text.encode()
        if not self._with_breaks:
            return data.translate(self._table)
        data = data.replace(b"\n\n", BREAK).translate(self._table)
        return data.replace(b"--", BREAK).replace(BREAK, b" . ")

    def forms(self, text: str) -> list[str]:
        return self([text])[0].decode().replace("--", " ").split()


def normalise(text: str, keep_capital_i: bool = False) -> str:
    """NFKC and lower case, with one kind of apostrophe and hyphen, and nothing invisible."""
    if text.isascii() and not keep_capital_i:
        return text.lower()
    for old, new in _SUBSTITUTES:
        text = text.replace(old, new)
    text = unicodedata.normalize("NFKC", _invisible().sub("", text))
    text = "I".join(map(str.lower, text.split("I"))) if keep_capital_i else text.lower()
    for old, new in _RESPELLINGS:
        text = text.replace(old, new)
    return text


def _marked(data: bytes, has_dots: bool) -> bytes:
    if b"\n" in data:
        data = _LINE_END_HYPHEN.sub(lambda match: b"-" if match[1] else _H, data)
    if b"+" in data:
        data = _PLUSES.sub(_P + _P + b" ", data)
    if b"#" in data:
        data = _SHARP.sub(_S, data)
    return _DOT.sub(_D, data) if has_dots else data


@cache
def _separators() -> Any:
    """Anything outside ASCII that is no part of a word. Unlike `re`, `regex` knows combining marks."""
    import regex

    # The joiners and the Hebrew geresh marks stand inside words.
    return regex.compile(r"[^\x00-\x7f\p{L}\p{M}\p{N}\u200c\u200d\u05f3\u05f4]+")


@cache
def _invisible() -> re.Pattern[str]:
    """Soft hyphens, direction marks, word joiners, variation selectors and the Arabic kashida."""
    return re.compile("[\u00ad\u034f\u061c\u0640\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
