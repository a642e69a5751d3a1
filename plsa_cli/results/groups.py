"""Group documents by a column: of categories, or of dates."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, product
from operator import eq
from typing import NamedTuple

import numpy as np

from plsa_cli.data.corpus import Corpus
from plsa_cli.data.dates import holds_dates, is_named_as_date, read_dates
from plsa_cli.results.periods import default_period, is_finer, period_name, period_number
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError, UsageError, examples, near_names, plural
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
    crossed: Sequence["Grouping"] = ()  # those that this one crosses
    members: Sequence[Sequence[int]] = ()  # and for each group, its group in each of them

    def cells(self, group: int, taken: Sequence[str]) -> dict[str, str]:
        """A crossed group's value in each column, under a key that is not `taken`."""
        pairs = zip(self.crossed, self.members[group] if self.crossed else (), strict=True)
        return {f"by.{one.column}" if one.column in taken else one.column: one.names[place] for one, place in pairs}


class Pair(NamedTuple):
    """Two groups to be compared."""

    name: str | None  # of the group of the other columns, within which they are compared
    first: int
    second: int


def grouping_column(wanted: str, corpus: Corpus, option: str = "--by") -> str:
    if not corpus.metadata:
        raise PlsaError(f"the documents have no column {wanted}, nor any other. Join a table with --metadata FILE.")
    column = require_column(wanted, corpus.column_order or list(corpus.metadata), option)
    if column not in corpus.metadata:
        raise PlsaError(f"{option}: the column {column} is the text itself. Choose one with dates or categories.")
    return column


def group(column: str, cells: Sequence[str], period: str | None, day_first: bool | None) -> Grouping:
    if period != "none" and (period or holds_dates(column, cells)):
        return by_date(column, cells, period, day_first)
    return by_value(column, cells)


def named_groupings(corpus: Corpus, by: Sequence[str], period: str | None, day_first: bool | None) -> list[Grouping]:
    """One for each column that the user named. Of several, `period` applies only to those that hold dates."""
    columns = {column: corpus.metadata[column] for column in (grouping_column(wanted, corpus) for wanted in by)}
    dated = [column for column, cells in columns.items() if holds_dates(column, cells)] or list(columns)[:1]
    return [group(column, cells, period if column in dated else None, day_first) for column, cells in columns.items()]


def crossed(groupings: Sequence[Grouping]) -> Grouping:
    """A group for each combination that has documents."""
    if len(groupings) == 1:
        return groupings[0]
    shape = [len(one.names) for one in groupings]
    cells, doc_group = np.unique(np.ravel_multi_index([one.doc_group for one in groupings], shape), return_inverse=True)
    members = np.transpose(np.unravel_index(cells, shape)).tolist()
    names = [" / ".join(one.names[place] for one, place in zip(groupings, row, strict=True)) for row in members]
    return Grouping(" / ".join(one.column for one in groupings), names, doc_group, crossed=groupings, members=members)


def clusters(corpus: Corpus, wanted: str | None) -> Array | None:
    """Each document's cluster: by default the parent of a chunk. One whose cell is blank stands alone."""
    if wanted == "none" or (wanted is None and not {PARENT, POSITION} <= set(corpus.metadata)):
        return None
    column = grouping_column(wanted or PARENT, corpus, "--cluster-by")
    found = by_value(column, corpus.metadata[column])
    if found.names[-1] == NO_GROUP:
        alone = np.flatnonzero(found.doc_group == len(found.names) - 1)
        found.doc_group[alone] += np.arange(len(alone))
    return found.doc_group


def contrasted(groupings: Sequence[Grouping], contrast: str | Sequence[str]) -> tuple[Grouping, list[Pair]]:
    """Two groups of one column, within each group of the others. In `A,B` either name may have commas of its own."""
    parts = contrast.split(",") if isinstance(contrast, str) else list(map(str, contrast))
    if len(parts) < 2 or (len(parts) > 2 and not isinstance(contrast, str)):
        raise UsageError("--contrast takes two groups, such as North,South.")
    readings = [[",".join(side).strip() for side in (parts[:cut], parts[cut:])] for cut in range(1, len(parts))]
    for one, names in product(groupings, readings):
        places = {name.casefold(): place for place, name in enumerate(one.names)} | {
            name: place for place, name in enumerate(one.names)
        }
        first, second = (places.get(name, places.get(name.casefold())) for name in names)
        if first is not None and second is not None:
            if first == second:
                raise UsageError("--contrast takes two different groups.")
            return _paired(groupings, one, first, second)
    known = [name for one in groupings for name in one.names]
    wrong = next((name for name in readings[0] if name not in known), None)
    if wrong is None:
        raise PlsaError(f"--contrast: {' and '.join(readings[0])} are groups of different columns.")
    raise PlsaError(
        f"--contrast: there is no group {wrong}.{near_names(wrong, known) or f' Some are {examples(known, 8)}.'}"
    )


def recent_and_earlier(groupings: Sequence[Grouping], n_periods: int) -> tuple[Grouping, list[Pair]]:
    """The last calendar periods, whether or not each has documents, against all before them."""
    dated = next((one for one in groupings if one.period), None)
    if dated is None:
        raise PlsaError("--recent needs a column of dates among those of --by.")
    n_earlier = int(np.searchsorted(dated.steps, dated.steps[-1] - n_periods, side="right"))
    if not n_earlier:
        span = plural(dated.steps[-1] + 1, str(dated.period))
        raise PlsaError(f"the dates span {span}, so none is earlier. Lower --recent, or choose a shorter --period.")
    last = len(dated.steps) - 1
    names = dated.names
    notify(f"Recent: {names[n_earlier]} to {names[last]}. Earlier: {names[0]} to {names[n_earlier - 1]}.")
    sides = np.where(dated.doc_group > last, 2, dated.doc_group < n_earlier)
    halves = Grouping(dated.column, ["recent", "earlier", NO_GROUP], sides)
    return _paired([halves if one is dated else one for one in groupings], halves, 0, 1)


def _paired(groupings: Sequence[Grouping], sides: Grouping, first: int, second: int) -> tuple[Grouping, list[Pair]]:
    others = [one for one in groupings if one is not sides]
    if not others:
        return sides, [Pair(None, first, second)]
    outer = crossed(others)
    whole = crossed([outer, sides])
    places = {tuple(members): place for place, members in enumerate(whole.members)}
    both = [place for place in range(len(outer.names)) if {(place, first), (place, second)} <= places.keys()]
    if not both:
        raise PlsaError(f"no group of {outer.column} has documents on both sides. Leave it out of --by.")
    if lacking := [name for place, name in enumerate(outer.names) if place not in both]:
        notify(f"Not compared, since one side has no documents: {examples(lacking, 6)}.")
    return whole, [Pair(outer.names[place], places[place, first], places[place, second]) for place in both]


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
