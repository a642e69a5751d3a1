"""The kinds of value that options take."""

import codecs
import math
import re
from collections.abc import Callable
from typing import Any

import click

from plsa_cli.settings import CONCENTRATIONS, MAIL_PARTS, MAX_TOPICS, Frequency


class Parsed(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    """A value made by a function that raises ValueError, saying what it expects."""

    def __init__(self, name: str, parse: Callable[[str], Any]) -> None:
        self.name, self._parse = name, parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value) if isinstance(value, str) else value
        except ValueError as error:
            self.fail(f"{value}: {error}.", param, ctx)


def number(low: float, high: float) -> Parsed:
    """Unlike Click's own range, this refuses NaN."""

    def parse(text: str) -> float:
        value = _float(text)
        if not low <= value <= high:
            raise ValueError(f"expected a number from {low:g} to {high:g}")
        return value

    return Parsed("number", parse)


def _float(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _frequency(text: str) -> Frequency:
    if text.strip().isdecimal():
        return Frequency(int(text), is_share=False)
    share = _float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise ValueError("expected a number of documents, such as 5, or a share, such as 0.5 or 50%")
    return Frequency(share, is_share=True)


def _upper_frequency(text: str) -> Frequency:
    if _frequency(text) == Frequency(1, is_share=False):
        raise ValueError("ambiguous: one document, or all of them? Write 100% for all")
    return _frequency(text)


def _encoding(text: str) -> str:
    try:
        b"".decode(text) or "a".encode(text)
    except (LookupError, UnicodeError):
        raise ValueError("not a text encoding. Common ones are utf-8, utf-16 and cp1252") from None
    return codecs.lookup(text).name


def _mail_parts(text: str) -> tuple[str, ...]:
    parts = {part.strip().lower() for part in text.split(",")}
    if parts != {"none"} and not parts <= set(MAIL_PARTS):
        raise ValueError(f"expected none, or any of {','.join(MAIL_PARTS)}")
    return tuple(part for part in MAIL_PARTS if part in parts)


def _character(text: str) -> str:
    character = {"tab": "\t", "\\t": "\t"}.get(text, text)
    if len(character) != 1 or character in "\r\n":
        raise ValueError("expected one character")
    return character


def _length_range(text: str) -> tuple[int, int]:
    low, _, high = text.partition(":")
    if not (low.isdecimal() and (high or low).isdecimal() and int(low) <= int(high or low) <= 10_000_000):
        raise ValueError("expected MIN:MAX, such as 100:300, up to ten million")
    return int(low), int(high or low)


def _sizes(text: str) -> tuple[int, ...]:
    parts = text.replace(",", " ").split()
    if not parts or not all(part.isdecimal() and 0 < int(part) <= MAX_TOPICS for part in parts):
        raise ValueError(f"expected numbers of topics up to {MAX_TOPICS:,}, such as 10,20,40")
    return tuple(sorted(set(map(int, parts))))


def _bytes(text: str) -> int:
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([kmgt])(?:i?b)?", text.strip().lower())
    if not match or not float(match[1]):
        raise ValueError("expected a size with its unit, such as 500M or 2G")
    return math.ceil(float(match[1]) * (1 << 10 * (1 + "kmgt".index(match[2]))))


FREQUENCY = Parsed("n|share", _frequency)
UPPER_FREQUENCY = Parsed("n|share", _upper_frequency)
ENCODING = Parsed("name", _encoding)
STRIP = Parsed("parts", _mail_parts)
DELIMITER = Parsed("char", _character)
QUOTE = Parsed("char|none", lambda text: "" if text == "none" else _character(text))
LANGUAGES = Parsed("codes", lambda text: tuple(text.split(",")))
LENGTH_RANGE = Parsed("min:max", _length_range)
POSITIVE = click.IntRange(1, 2**31 - 1)
CONCENTRATION = number(*CONCENTRATIONS)
SIZES = Parsed("k,k,...", _sizes)
BYTES = Parsed("size", _bytes)
