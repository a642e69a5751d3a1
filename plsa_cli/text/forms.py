"""Cut text into forms: normalised runs of letters and digits, before any language is applied.

Forms are UTF-8 bytes, because `bytes.translate` is several times quicker than any regular
expression. Only text that is not ASCII takes the slower Unicode steps first.
"""

import html
import re
import string
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

from plsa_cli.text.stop_lists import NAME_SYLLABLES

# The form that stands for punctuation when phrases are wanted, so that none spans it.
BREAK = b"."

_TAG = re.compile(
    r"<(?:/?[A-Za-z][A-Za-z0-9]*(?:\s+[\w:-]+\s*=[^<>]{0,2000})?\s*/?|!--[^<>]{0,2000}--|![Dd][^<>]{0,200})>"
)
_SCRIPT = re.compile(r"<(script|style)\b[^<>]{0,2000}>.{0,100000}?</\1>", re.DOTALL)
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,8};)")
# Each starts with a literal, which `re` finds quickly. What stands before it is trimmed afterwards.
_URL_TAIL = re.compile(r"://[!#-;=?-~]+")
_WWW = re.compile(r"www\.[\w-]+\.[!#-;=?-~]+", re.ASCII)
_MAIL_TAIL = re.compile(r"@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+")
_SITE_TAIL = re.compile(r"\.(?:com|org|net|edu|gov)\b(?:/[!#-;=?-~]*)?")
_ATTACHMENT = re.compile(r"\n(?:M[ -`]{60}(?<![A-Z .]{30})|[A-Za-z0-9+/]{60,}=*)(?=\n)")
_ADDRESS_CHARACTERS = string.ascii_letters + string.digits + "._%+-!"

_SUBSTITUTES = [
    *((mark, "'") for mark in "\u2019\u2018\u02bc\u00b4"),
    ("\u2010", "-"),
    ("\u2011", "-"),
    ("\u2122", " "),
]
# Lower-casing İ leaves its dot behind, and NFKC cuts the Thai and Lao vowel "am" in two, which nobody types.
_RESPELLINGS = [("i\u0307", "i"), ("\u0e4d\u0e32", "\u0e33"), ("\u0ecd\u0eb2", "\u0eb3")]
# Han, kana, Thai, Lao, Myanmar and Khmer are written without spaces.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
    "\u3005\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
)


def _table(punctuation: bytes) -> bytes:
    kept = (string.ascii_letters + string.digits + "'-").encode()
    ascii_part = (
        bytes([code]) if code in kept else b" " if chr(code).isspace() else punctuation for code in range(128)
    )
    return b"".join(ascii_part).lower() + bytes(range(128, 256))


_TO_SPACES, _TO_BREAKS = _table(b" "), _table(BREAK)


def spaced_forms(text: str, with_breaks: bool = False) -> bytes:
    """The forms of `text`, parted by spaces or by two hyphens."""
    text = remove_markup(text)
    if not text.isascii():
        text = _separators().sub(".", _segmented(normalise(text)))
    if not with_breaks:
        return text.encode().translate(_TO_SPACES)
    data = text.encode().replace(b"\n\n", BREAK).translate(_TO_BREAKS)
    return data.replace(b"--", BREAK).replace(BREAK, b" . ")


def normalise(text: str) -> str:
    """NFKC and lower case, with one kind of apostrophe and hyphen, and nothing invisible."""
    if text.isascii():
        return text.lower()
    for old, new in _SUBSTITUTES:
        text = text.replace(old, new)
    text = unicodedata.normalize("NFKC", _invisible().sub("", text)).lower()
    for old, new in _RESPELLINGS:
        text = text.replace(old, new)
    return text


def remove_markup(text: str) -> str:
    """Replace tags, entities, terminal colours, web and mail addresses, and encoded attachments."""
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape("&" + entity[1]), text)
    if "#" in text:
        text = text.replace(" #39;", "'")  # an entity whose ampersand a feed has blanked
    if "<" in text:
        text = _TAG.sub(".", _SCRIPT.sub(".", text) if "</s" in text else text)
    if ":" in text:
        text = _cut(_URL_TAIL, text, string.ascii_letters)
    if "@" in text:
        text = _cut(_MAIL_TAIL, text, _ADDRESS_CHARACTERS)
    # A site's bare name, as in "Amazon.com", is a word.
    text = _SITE_TAIL.sub(".", _WWW.sub(".", text) if "www." in text else text)
    return _ATTACHMENT.sub("\n", text) if "\n" in text else text


def is_unspaced(text: str) -> bool:
    return not text.isascii() and _unspaced_runs().search(text) is not None


def word_segments(text: str) -> Iterable[str]:
    """The pieces between ICU's word boundaries, spaces and punctuation included."""
    from icu4py.breakers import WordBreaker

    return WordBreaker(text.encode("utf-8", "replace").decode(), "und")


def _cut(tail: re.Pattern[str], text: str, head_characters: str) -> str:
    *parts, last = tail.split(text)
    return ".".join([*(part.rstrip(head_characters) for part in parts), last])


def _segmented(text: str) -> str:
    return _unspaced_runs().sub(lambda run: f" {_false_cuts().sub('', ' '.join(word_segments(run[0])))} ", text)


@cache
def _false_cuts() -> re.Pattern[str]:
    """ICU cuts a foreign name that it does not know into bits of katakana, or single Chinese syllables."""
    kana, syllable = "[\u30a1-\u30fa\u30fc]", f"[{NAME_SYLLABLES}]"
    in_kana = f"(?<={kana} )(?={kana})(?:(?!{kana}{{3}})|(?<!{kana}{{3}} ))"
    return re.compile(rf" (?:{in_kana}|(?<={syllable} )(?<!\S\S )(?={syllable}(?!\S)))")


@cache
def _unspaced_runs() -> re.Pattern[str]:
    return re.compile(f"[{_UNSPACED}]+")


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
