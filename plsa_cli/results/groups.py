"""Group documents by a column: of categories, or of dates."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from operator import eq

import numpy as np

from plsa_cli.data.corpus import Corpus
from plsa_cli.data.dates import holds_dates, is_named_as_date, read_dates
from plsa_cli.results.periods import default_period, is_finer, period_name, period_number
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError, examples, plural
from plsa_cli.runtime.notes import notify
from plsa_cli.sources.tables.columns import is_figure, require_column
from plsa_cli.text.chunks import PARENT, POSITION

MAX_CATEGORIES = 60
MAX_NUMBERED_CATEGORIES = 11  # a rating from 0 to 10; more numbers than that count or measure something
LEAST_FILLED = 0.1  # of a column's cells
MAX_COLUMNS = 6

_PRIVATE_NAME = re.compile(
    r"(?<=[a-z])(Id|ID)$|(?i:(?<![a-z])(ids?|uuid|guid|e-?mail|address|phone|ip|notes?|comments?|birth\w*|dob)$)"
)
# Mail, web and network addresses, a street with its number, and the runs of digits in ids and telephone numbers.
_PRIVATE_VALUE = re.compile(
    r"@|://|www\.|\d{5}|\d+\.\d+\.\d+\.\d|\d{3}[- ]\d{3}\b|^\d+\w? [A-Z]\w+ [A-Z]|(?=[a-f]*\d)[\da-f]{8}"
)
NO_GROUP = "(none)"


@dataclass(frozen=True, eq=False)
class Grouping:
    """A column's groups, in order. Documents that have no value come last, as `NO_GROUP`."""

    column: str
    names: list[str]
    doc_group: Array
    period: str | None = None
    steps: Sequence[int] = ()  # for each calendar period, its distance from the first


def grouping_column(wanted: str, corpus: Corpus) -> str:
    if not corpus.metadata:
        raise PlsaError(f"the documents have no column {wanted}, nor any other. Join a table with --metadata FILE.")
    column = require_column(wanted, corpus.column_order or list(corpus.metadata), "--by")
    if column not in corpus.metadata:
        raise PlsaError(f"--by: the column {column} is the text itself. Choose one with dates or categories.")
    return column


def group(column: str, cells: Sequence[str], period: str | None, day_first: bool | None) -> Grouping:
    if period != "none" and (period or holds_dates(column, cells)):
        return by_date(column, cells, period, day_first)
    return by_value(column, cells)


def telling_groupings(corpus: Corpus, period: str | None, day_first: bool | None) -> list[Grouping]:
    """The columns that hold dates or a few categories, dates first. Nobody has asked for these, so none is private."""
    columns, found = dict(corpus.metadata), []
    # The chunks of one document repeat its cells, which would make any column look like categories.
    is_whole, names = [True] * len(corpus.ids), corpus.ids
    if PARENT in columns and POSITION in columns:
        is_whole = [position == "1" for position in columns.pop(POSITION)]
        names = columns.pop(PARENT)
    for column, cells in columns.items():
        if _PRIVATE_NAME.search(column) or all(map(eq, cells, names)):
            continue
        if period != "none" and holds_dates(column, cells):
            try:
                found.append(by_date(column, cells, period, day_first))
            except PlsaError as error:
                notify(f"`plsa report` cannot draw {error.for_shell}")
        elif _holds_categories(Counter(map(str.strip, compress(cells, is_whole)))):
            found.append(by_value(column, cells))
    found = [grouping for grouping in found if len(grouping.names) > 1]
    return sorted(found, key=lambda grouping: grouping.period is None)[:MAX_COLUMNS]


def _holds_categories(times: Counter[str]) -> bool:
    """Whether the cells are a few short names that each serve several documents."""
    n_blank, n_filled = times.pop("", 0), times.total()
    most = MAX_NUMBERED_CATEGORIES if all(map(is_figure, times)) else MAX_CATEGORIES
    if not 0 < len(times) <= min(most, n_filled // 2) or n_filled < LEAST_FILLED * (n_blank + n_filled):
        return False
    return not any(_PRIVATE_VALUE.search(cell) or _is_sentence(cell) for cell in times)


def _is_sentence(cell: str) -> bool:
    n_words = len(cell.split())
    return (
        n_words > 5 or len(cell.encode("utf-8", "replace")) > 60 or (n_words > 2 and cell[-1] in ".!?") or "。" in cell
    )


def by_value(column: str, cells: Sequence[str]) -> Grouping:
    values = [cell.strip() for cell in cells]
    names = sorted(set(values) - {"", NO_GROUP}, key=_natural)
    return _grouping(column, names, {name: group for group, name in enumerate(names)}, values)


def by_date(column: str, cells: Sequence[str], period: str | None, day_first: bool | None) -> Grouping:
    place = f"column {column}"
    dates = read_dates(dict.fromkeys(cells), day_first, bool(period) or is_named_as_date(column), place)
    if not dates:
        shown = examples([cell for cell in dict.fromkeys(cells) if cell.strip()]) or "it is empty"
        raise PlsaError(f"{place} holds no dates ({shown}). Leave out --period.")
    period = period or default_period([dates[cell] for cell in cells if cell in dates])
    vague = [cell for cell, found in dates.items() if is_finer(period, found.precision)]
    if len(vague) == len(dates):
        raise PlsaError(f"{place}: a date such as {vague[0]} names no {period}. Choose a longer --period.")
    for cell in vague:
        del dates[cell]
    if unread := [cell for cell in cells if cell not in dates and cell.strip()]:
        shown = examples(list(dict.fromkeys(unread)))
        notify(f"{place}: no {period} can be read from {shown}: {plural(len(unread), 'document')} put in {NO_GROUP}.")
    numbers = {cell: period_number(found.day, period) for cell, found in dates.items()}
    groups = {number: group for group, number in enumerate(sorted(set(numbers.values())))}
    names = [period_name(number, period) for number in groups]
    found = _grouping(column, names, {cell: groups[number] for cell, number in numbers.items()}, cells)
    first = min(groups)
    return Grouping(column, found.names, found.doc_group, period, [number - first for number in groups])


def _grouping(column: str, names: list[str], groups: dict[str, int], cells: Sequence[str]) -> Grouping:
    doc_group = np.array([groups.get(cell, len(names)) for cell in cells], np.intp)
    return Grouping(column, [*names, NO_GROUP] if doc_group.max() == len(names) else names, doc_group)


def _natural(name: str) -> tuple[float, list[str], str]:
    """Numbers by value, and `week 2` before `week 10`."""
    value = float(name) if re.fullmatch(r"[-+]?\d+(\.\d+)?", name) else np.inf
    return value, [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name.casefold())], name
