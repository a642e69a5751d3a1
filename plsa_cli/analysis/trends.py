"""Topic shares by group or by calendar period."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from plsa_cli.analysis.dates import is_date, read_dates
from plsa_cli.analysis.periods import default_period, is_finer, period_name, period_number
from plsa_cli.counts import Array
from plsa_cli.errors import Notify, PlsaError, examples, plural
from plsa_cli.model import Mixtures

NO_GROUP = "(none)"

_DATE_NAME = re.compile(
    r"(?<![a-z])(date|timestamp|created|opened|closed|posted|published|datum|fecha|year)|^(time|day|month)$|[a-z]_at$",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Grouping:
    """A column's groups, in order. Documents that have no value come last, as `NO_GROUP`."""

    column: str
    names: list[str]
    doc_group: Array
    period: str | None = None
    steps: Sequence[int] = ()  # for each calendar period, its distance from the first


@dataclass(frozen=True, eq=False)
class Trend:
    grouping: Grouping
    documents: Array  # in each group, with or without words
    tokens: Array
    shares: Array  # groups x topics; a row sums to 1, and means nothing if the group has no tokens


def holds_dates(column: str, cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    sample = filled[:: len(filled) // 100 + 1]
    expected = bool(_DATE_NAME.search(column))
    n_dates = sum(is_date(cell, expected) for cell in sample)
    # Some of any numbers look like years.
    if not expected and all(cell.strip().isdecimal() for cell in sample):
        return 0 < n_dates == len(sample)
    return 2 * n_dates > len(sample)


def by_value(column: str, cells: Sequence[str]) -> Grouping:
    values = [cell.strip() for cell in cells]
    names = sorted(set(values) - {"", NO_GROUP}, key=_natural)
    return _grouping(column, names, {name: group for group, name in enumerate(names)}, values)


def by_date(column: str, cells: Sequence[str], period: str | None, day_first: bool | None, notify: Notify) -> Grouping:
    place = f"column {column}"
    dates = read_dates(dict.fromkeys(cells), day_first, bool(period or _DATE_NAME.search(column)), place)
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


def trend(grouping: Grouping, documents: Mixtures, by_tokens: bool = False) -> Trend:
    """Each document with words counts once, or else as many times as it has tokens."""
    groups, n_groups, tokens = grouping.doc_group, len(grouping.names), documents.doc_tokens
    shares = mean_mixtures(groups, n_groups, documents.doc_topic, tokens if by_tokens else tokens > 0)
    return Trend(grouping, np.bincount(groups, minlength=n_groups), np.bincount(groups, tokens, n_groups), shares)


def mean_mixtures(doc_group: Array, n_groups: int, doc_topic: Array, weights: Array) -> Array:
    """Groups x topics; rows sum to 1. A group without weight gets an even mixture."""
    sums = np.stack([np.bincount(doc_group, shares * weights, n_groups) for shares in doc_topic.T], axis=1)
    sums[~sums.any(axis=1)] = 1
    means: Array = sums / sums.sum(axis=1, keepdims=True)
    return means


def _grouping(column: str, names: list[str], groups: dict[str, int], cells: Sequence[str]) -> Grouping:
    doc_group = np.array([groups.get(cell, len(names)) for cell in cells], np.intp)
    return Grouping(column, [*names, NO_GROUP] if doc_group.max() == len(names) else names, doc_group)


def _natural(name: str) -> tuple[float, list[str], str]:
    """Numbers by value, and `week 2` before `week 10`."""
    value = float(name) if re.fullmatch(r"[-+]?\d+(\.\d+)?", name) else np.inf
    return value, [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name.casefold())], name
