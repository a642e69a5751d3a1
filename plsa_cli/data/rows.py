"""Results, as the objects that JSON and pandas take."""

import math
from collections.abc import Sequence
from typing import Any, Self

Row = dict[str, Any]

RANKINGS = ("probability", "relevance", "frex")
PERPLEXITY_MODES = ("completion", "fold-in")
PERIODS = ("day", "week", "month", "quarter", "year", "decade", "none")
INFO_PARTS = ("settings", "words", "stop-words", "methods")
WEIGHTS = ("documents", "tokens")


class Excerpt(str):
    """Text that also knows its `parts`, which are plain and marked by turns."""

    parts: Sequence[str]

    @classmethod
    def of(cls, parts: Sequence[str]) -> Self:
        text = cls("".join(parts))
        text.parts = parts
        return text


def amount(value: float) -> float:
    """Counts are whole numbers when they can be."""
    return int(value) if value == int(value) else value


def figure(values: Any, place: int) -> float | None:
    """One of an array's values, or None if it or the whole array is missing."""
    return None if values is None or math.isnan(values[place]) else float(values[place])
