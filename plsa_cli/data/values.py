"""The kinds of value that options take. Each takes what a shell or a Python caller would pass, and checks it.

A wrong value raises ValueError, saying what was expected. Standard library only, so that `--help` is quick.
"""

import codecs
import math
import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral
from typing import Any, TypeVar

from plsa_cli.runtime.errors import UsageError, flag

Value = TypeVar("Value")


def checked(keyword: str, kind: Callable[[Any], Value], value: Any) -> Value:
    try:
        return kind(value)
    except ValueError as error:
        raise UsageError(f"{flag(keyword)}: {error}, not {value!r:.80}.") from None


@dataclass(frozen=True)
class Frequency:
    """A number of documents, or a share of them."""

    value: float
    is_share: bool

    def of(self, n_documents: int) -> float:
        return round(self.value * n_documents, 6) if self.is_share else self.value

    def __str__(self) -> str:
        return f"{100 * self.value:.12g}%" if self.is_share else f"{self.value:.0f}"


def whole(low: int, high: float = 2**31 - 1) -> Callable[[Any], int]:
    def check(value: Any) -> int:
        with suppress(ValueError):
            if isinstance(value, str | Integral) and not isinstance(value, bool) and low <= int(value) <= high:
                return int(value)
        raise ValueError(f"expected a whole number from {low}" + (f" to {high}" if high < 2**31 - 1 else " up"))

    return check


def number(low: float, high: float) -> Callable[[Any], float]:
    def check(value: Any) -> float:
        if not low <= _float(value) <= high:
            raise ValueError(f"expected a number from {low:g} to {high:g}")
        return float(value)

    return check


def one_of(names: Sequence[str]) -> Callable[[Any], str]:
    def check(value: Any) -> str:
        if not isinstance(value, str) or value not in names:
            raise ValueError(f"expected one of {', '.join(names)}")
        return value

    return check


def several(kind: Callable[[Any], Value], separator: str = "") -> Callable[[Any], tuple[Value, ...]]:
    """One value or many. With a `separator`, a string may hold many too."""

    def check(value: Any) -> tuple[Value, ...]:
        items: list[Any] = []
        for item in value if isinstance(value, Iterable) and not isinstance(value, str) else [value]:
            items += map(str.strip, item.split(separator)) if separator and isinstance(item, str) else [item]
        return tuple(map(kind, items))

    return check


def switch(value: Any) -> bool:
    if value not in (True, False):
        raise ValueError("expected True or False")
    return bool(value)


def text(value: Any) -> str:
    if not isinstance(value, str | Integral):
        raise ValueError("expected text")
    return str(value)


def path(value: Any) -> str:
    if not isinstance(value, str | os.PathLike):
        raise ValueError("expected a path")
    return os.fsdecode(value)


@dataclass(frozen=True)
class WordList:
    files: tuple[str, ...] = ()
    words: tuple[str, ...] = ()


def words_or_files(value: Any) -> WordList:
    """A list holds words. A string, or each of a shell's tuple of them, is a file or words with commas between."""
    if isinstance(value, WordList):
        return value
    as_typed = isinstance(value, str | tuple)
    items = several(lambda item: item if isinstance(item, os.PathLike) else text(item))(value)
    files = [item for item in items if not isinstance(item, str) or (as_typed and _names_a_file(item))]
    return WordList(tuple(map(path, files)), tuple(str(item) for item in items if item not in files))


def stop_list(value: Any) -> WordList:
    """One bare word is no stop list, so it is `none` or the name of a file."""
    named = words_or_files(value)
    if isinstance(value, str | tuple) and len(named.words) == 1 and "," not in named.words[0]:
        return WordList(named.files if named.words == ("none",) else named.files + named.words)
    return named


def _names_a_file(typed: str) -> bool:
    """A missing file must fail, and not be taken for a word. But tcp/ip and node.js are words."""
    if os.path.exists(typed):
        return not os.path.isdir(typed)
    is_path = re.search(r"^[.~]*[/\\]|\.(?:txt|csv|tsv|lst|list)$", typed, re.IGNORECASE)
    return bool(is_path) or os.path.isdir(os.path.dirname(typed))


def word_list(value: Any) -> str | tuple[str, ...]:
    """The path of a file of words or, from Python, the words themselves."""
    return path(value) if isinstance(value, str | os.PathLike) else several(text)(value)


def frequency(value: Any) -> Frequency:
    typed = str(value).strip()
    if typed.isdecimal():
        return Frequency(int(typed), is_share=False)
    share = _float(typed.removesuffix("%")) / (100 if typed.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise ValueError("expected a number of documents, such as 5, or a share, such as 0.5 or 50%")
    return Frequency(share, is_share=True)


def upper_frequency(value: Any) -> Frequency:
    if frequency(value) == Frequency(1, is_share=False):
        raise ValueError("1 could be one document or all of them, so write 100% for all")
    return frequency(value)


def encoding(value: Any) -> str:
    """As in PYTHONIOENCODING, `utf-8:replace` goes past bytes that are not valid."""
    name, colon, errors = str(value).partition(":")
    with suppress(LookupError, ValueError):
        if errors in ("", "replace") and (b"".decode(name) or "a".encode(name)):
            return codecs.lookup(name).name + (colon + errors if errors else "")
    raise ValueError("expected a text encoding, such as utf-8, utf-16, cp1252 or utf-8:replace")


def pattern(value: Any) -> str:
    """A regular expression. Most other languages name a group with (?<name>…), which is taken too."""
    typed = re.sub(r"(?<!\\)\(\?<(?=\w)", "(?P<", value.pattern if isinstance(value, re.Pattern) else text(value))
    try:
        return re.compile(typed).pattern
    except (re.error, OverflowError) as error:
        raise ValueError(f"expected a regular expression ({error})") from None


def character(value: Any) -> str:
    typed = {"tab": "\t", "\\t": "\t"}.get(value, value)
    if not isinstance(typed, str) or len(typed) != 1 or typed in "\r\n":
        raise ValueError("expected one character")
    return typed


def length_range(value: Any) -> tuple[int, int]:
    with suppress(ValueError):
        ends = several(whole(0, 10_000_000), ":")(value)
        if len(ends) in (1, 2) and ends[0] <= ends[-1]:
            return ends[0], ends[-1]
    raise ValueError("expected a least and a most, such as 100:300, up to ten million")


def size_in_bytes(value: Any) -> int:
    if isinstance(value, int) and value > 0:
        return value
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([kmgt])(?:i?b)?", str(value).strip().lower())
    if not match or not float(match[1]):
        raise ValueError("expected a size with its unit, such as 500M or 2G")
    return math.ceil(float(match[1]) * (1 << 10 * (1 + "kmgt".index(match[2]))))


def _float(value: Any) -> float:
    try:
        return float(value)
    except (ValueError, TypeError):
        return math.nan
