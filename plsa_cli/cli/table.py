"""Tables for a terminal.

rich measures the characters, but `rich.table` cannot print rows as they arrive, and importing it
would add a third to the time of `plsa topics`.
"""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

import click
from rich.cells import cell_len, chop_cells, set_cell_size

from plsa_cli.api import Excerpt, printable

GAP = "  "
MIN_LAST_WIDTH = 24
_EIGHTHS = " ▏▎▍▌▋▊▉"
_HEIGHTS = "▁▂▃▄▅▆▇█"


class Figure(str):
    """Text that is aligned like a number."""


class Graphic(str):
    """A bar or a sparkline."""


def percent(share: float | None) -> Figure | None:
    return None if share is None else Figure(f"{share:.1%}")


def bar(fraction: float, width: int) -> Graphic:
    whole, eighths = divmod(max(1, round(8 * width * fraction)), 8)
    return Graphic(("█" * whole + _EIGHTHS[eighths]).rstrip())


def sparkline(values: Sequence[float | None]) -> Graphic:
    """Heights run from zero to the largest value, so that noise does not look like change. None leaves a gap."""
    top = max(filter(None, values), default=1)
    return Graphic("".join(" " if value is None else _HEIGHTS[round(7 * value / top)] for value in values))


def table_text(batches: Iterable[list[dict[str, Any]]]) -> Iterator[str]:
    """The first batch sets the columns. Text in the last wraps, and in others is cut if the screen is too narrow."""
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    widths: dict[str, int] = {}
    for batch in filter(None, batches):
        lines = []
        if not widths:
            widths = _widths(batch)
            numeric = {key for key in widths if all(_is_figure(row[key]) for row in batch)}
            header = _lines({key: key for key in widths}, widths, numeric, False)
            lines = [click.style(line, bold=True) if colour else line for line in header]
        for row in batch:
            lines += _lines(row, widths, numeric, colour)
        yield "\n".join(lines) + "\n"


def _widths(rows: list[dict[str, Any]]) -> dict[str, int]:
    widths = {key: max(cell_len(_text(cell)) for cell in (key, *(row[key] for row in rows))) for key in rows[0]}
    *others, last = widths
    screen = shutil.get_terminal_size().columns - len(GAP) * len(others)
    texts = [key for key in others if any(type(row[key]) is str for row in rows)]
    while texts and sum(widths[key] for key in others) + min(widths[last], MIN_LAST_WIDTH) > screen:
        widest = max(texts, key=widths.__getitem__)
        if widths[widest] <= 10:
            break
        widths[widest] -= 1
    room = max(screen - sum(widths[key] for key in others), 10)
    widths[last] = widths[last] if all(_is_figure(row[last]) for row in rows) else room
    return widths


def _lines(row: dict[str, Any], widths: dict[str, int], numeric: set[str], colour: bool) -> list[str]:
    *others, last = widths
    cells = []
    for key, width in widths.items():
        text = _text(row[key])
        if key in numeric:
            text = " " * (width - cell_len(text)) + text
        elif key != last:
            text = set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"
        cells.append(click.style(text, fg="cyan") if colour and isinstance(row[key], Graphic) else text)
    ends = (
        _wrapped(cells[-1], widths[last]) if type(row[last]) in (str, Excerpt) and last not in numeric else cells[-1:]
    )
    first, *more = _emboldened(ends, row[last]) if colour and isinstance(row[last], Excerpt) else ends
    indent = " " * sum(widths[key] + len(GAP) for key in others)
    return [GAP.join([*cells[:-1], first]).rstrip(), *(indent + line for line in more)]


def _wrapped(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += " " + word
        elif lines and cell_len(word) > width:  # text without spaces, which may break anywhere
            lines[-1:] = map(str.strip, chop_cells(f"{lines[-1]} {word}", width))
        else:
            lines += chop_cells(word, width)
    return lines or [""]


def _emboldened(lines: list[str], excerpt: Excerpt) -> Iterator[str]:
    # One for each character that is printed and is no space.
    bold = (place % 2 == 1 for place, part in enumerate(excerpt.parts) for _ in "".join(printable(part).split()))
    for line in lines:
        runs = groupby(line, lambda character: not character.isspace() and next(bold, False))
        yield "".join(click.style("".join(run), bold=True) if is_bold else "".join(run) for is_bold, run in runs)


def _is_figure(value: Any) -> bool:
    return value is None or isinstance(value, int | float | Figure)


def _text(value: Any) -> str:
    if value is None:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:,.1f}" if abs(value) >= 100 else f"{value:z.3f}"
    return f"{value:,}" if isinstance(value, int) else printable(value)
