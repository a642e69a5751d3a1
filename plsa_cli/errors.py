"""What the library tells its caller: errors are raised, notes go to a callback."""

from collections.abc import Callable, Sequence

Notify = Callable[[str], None]


class PlsaError(Exception):
    """A failure that the user can mend. The message gives the place, the cause and the remedy."""


class UsageError(PlsaError, ValueError):
    """Options that make no sense together."""


def check_one_standard_input(*paths: str | None) -> None:
    if paths.count("-") > 1:
        raise UsageError("standard input (-) can be named only once.")


def plural(number: float, noun: str) -> str:
    """`1 word`, `2,048 words`."""
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"


def examples(names: Sequence[str], most: int = 3) -> str:
    """The first few of `names`, for a message."""
    shown = [name if len(name) <= 60 else name[:59] + "…" for name in names[:most]]
    return ", ".join(shown) + (", …" if len(names) > most else "")
