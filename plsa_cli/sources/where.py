"""Choose rows by their columns: `--where`."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from itertools import compress, islice
from typing import Any

import numpy as np

from plsa_cli.data.corpus import Corpus, Document, rows_of
from plsa_cli.data.dates import AmbiguousDatesError, is_date, is_named_as_date, period_start, read_dates
from plsa_cli.data.read_options import Condition
from plsa_cli.runtime.errors import NoDocumentsError, PlsaError, UsageError, examples, near_names, plural
from plsa_cli.runtime.notes import notify
from plsa_cli.sources.tables.columns import find_column

REMEMBERED_CELLS = 2000  # of a column, to offer in place of a misspelt value

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.eq,  # and then turned round
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?")
_GROUPED = re.compile(r"-?\d{1,3}(?:(?:,\d{3})+\.\d+|(?:,\d{3}){2,})")
_DECIMAL_COMMA = re.compile(r"-?(?:\d+|\d{1,3}(?:\.\d{3})+),(?!\d{3}$)\d+")
_HAS_VALUE = re.compile(r"(?!#).*\d")  # a spreadsheet's #DIV/0! has none
_CLOCK = re.compile(r"\d:\d\d")


class RowFilter:
    """Sees every row of the sources, a batch at a time. Rows keep their ids."""

    def __init__(self, conditions: Sequence[Condition]) -> None:
        self._tests = list(map(_Test, conditions))
        self._n_seen = self._n_kept = 0

    def of_documents(self, documents: list[Document]) -> list[Document]:
        return list(compress(documents, self._kept([one.id for one in documents], [one.fields for one in documents])))

    def of_corpus(self, corpus: Corpus) -> Corpus:
        kept = self._kept(corpus.ids, rows_of(corpus.metadata, 0, len(corpus.ids)))
        metadata = {name: list(compress(cells, kept)) for name, cells in corpus.metadata.items()}
        counts = corpus.counts.take(np.flatnonzero(kept))
        return replace(corpus, counts=counts, ids=list(compress(corpus.ids, kept)), metadata=metadata)

    def report(self) -> None:
        """Only now is it certain that a column or a value is nowhere."""
        for test in self._tests:
            test.check()
        if not self._n_kept:
            conditions = " and ".join(str(test.condition) for test in self._tests)
            raise NoDocumentsError(f"--where: none of the {plural(self._n_seen, 'document')} has {conditions}.")
        notify(f"--where kept {self._n_kept:,} of {plural(self._n_seen, 'document')}.")

    def _kept(self, ids: Sequence[str], rows: Sequence[Mapping[str, str]]) -> list[bool]:
        kept = list(map(all, zip(*(test.holds(ids, rows) for test in self._tests), strict=True)))
        self._n_seen, self._n_kept = self._n_seen + len(kept), self._n_kept + sum(kept)
        return kept


class _Test:
    def __init__(self, condition: Condition) -> None:
        self.condition, self._place = condition, f"--where {condition}"
        self._is_order = condition.operator[0] in "<>"
        self._columns: dict[str, None] = {}
        self._cells: dict[str, None] = {}
        self._is_met = False  # by any cell; for != this means that one is equal
        self._dates: list[str] = []  # earlier cells, which may settle whether the day or the month is first
        if self._is_order and not (_NUMBER.fullmatch(condition.value) or is_date(condition.value, False)):
            raise UsageError(f"{self._place}: {condition.operator} compares numbers, such as 1234.5, or dates.")

    def holds(self, ids: Sequence[str], rows: Sequence[Mapping[str, str]]) -> list[bool]:
        self._columns |= dict.fromkeys(name for row in rows for name in row)
        column = find_column(self.condition.column, list(self._columns))
        if column is None and self.condition.column != "id":
            return [False] * len(rows)
        cells = ids if column is None else [row.get(column, "").strip() for row in rows]
        distinct = list(dict.fromkeys(cells))
        self._cells |= dict.fromkeys(islice(distinct, max(REMEMBERED_CELLS - len(self._cells), 0)))
        matching = self._matching(distinct, column or "id")
        self._is_met |= bool(matching)
        return [(cell in matching) != (self.condition.operator == "!=") for cell in cells]

    def check(self) -> None:
        column, sign, value = self.condition
        if not self._cells:
            columns = [*self._columns, *["id"] * ("id" not in self._columns)]
            raise PlsaError(
                f"{self._place}: there is no column {column}.{near_names(column, columns)} "
                f"The columns are: {examples(columns, 20)}."
            )
        if self._is_met or sign not in ("=", "!="):
            return
        alike = [cell for cell in self._cells if cell.casefold() == value.casefold()]
        near = near_names(alike[0], alike) if alike else near_names(value, self._cells)
        message = f"{self._place}: no document has this value.{near or f' It has {examples(list(self._cells), 8)}.'}"
        # A nightly job may well leave out a value that tonight's rows lack.
        if sign == "=" or (near and not any(map(str.isdigit, value))):
            raise PlsaError(message)
        notify(message)

    def _matching(self, cells: list[str], column: str) -> set[str]:
        _, sign, value = self.condition
        if sign == "~":
            return set(filter(re.compile(value).search, cells))
        wanted, values = self._comparable(cells, column)
        if self._is_order and (odd := [c for c in cells if c not in values and _HAS_VALUE.match(c)]):
            kind = "a plain number" if isinstance(wanted, Decimal) else "a date"
            raise PlsaError(
                f"{self._place}: the cell {examples(odd[:1])} cannot be compared as {kind}. "
                "Mend it, or match the text with ~."
            )
        compare = _COMPARISONS[sign]
        matching = {cell for cell, found in values.items() if compare(found, wanted)}
        return matching | ({value} & set(cells) if not self._is_order else set())

    def _comparable(self, cells: list[str], column: str) -> tuple[Any, dict[str, Any]]:
        """The condition's value and the cells that are of its kind, as numbers, times or periods."""
        value = self.condition.value
        numbers = {cell: number for cell in cells if (number := _number(cell)) is not None}
        expected = is_named_as_date(column)
        # 2024 is a year beside cells that are dates, and a number beside numbers.
        others = [cell for cell in cells if cell not in numbers or (expected and len(cell) > 4)]
        if _NUMBER.fullmatch(value) and not (is_date(value, False) and any(is_date(c, expected) for c in others[:20])):
            # 007 and 7 are different codes, while 7.0 is only how some programs write 7.
            exact = {cell: n for cell, n in numbers.items() if self._is_order or "." in cell + value}
            return Decimal(value), exact
        if not is_date(value, False):
            return value, {}
        if _CLOCK.search(value):
            return self._times(cells)
        try:
            dates = read_dates([value, *self._dates, *cells], None, expected, column)
        except AmbiguousDatesError as error:
            if not self._is_order and len(value) > 7 and not value[:4].isdecimal():
                return value, {}
            cause = error.for_shell.partition(". Pass")[0]
            raise PlsaError(f"--where: {cause}. Write dates as 2024-03-01, or match the text with ~.") from error
        self._dates = self._dates or [cell for cell in cells if cell in dates and dates[cell].day.day > 12][:1]
        period = dates[value].precision
        return dates[value].day, {cell: period_start(dates[cell].day, period) for cell in cells if cell in dates}

    def _times(self, cells: list[str]) -> tuple[Any, dict[str, Any]]:
        """Clock times as they are written, whatever their zone."""
        value, times = self.condition.value, {}
        for cell in (value, *cells):
            with suppress(ValueError):
                times[cell] = datetime.fromisoformat(cell).replace(tzinfo=None)
        if value not in times and self._is_order:
            raise UsageError(f"{self._place}: write a time as 2024-03-01T14:30.")
        return times.get(value), {cell: times[cell] for cell in cells if cell in times}


def _number(cell: str) -> Decimal | None:
    """As spreadsheets show numbers. 1,234 could be two different ones, so it is none."""
    bare = re.sub(r"(?<=\d)[\s'](?=\d{3})", "", cell.strip("$€£¥% \u00a0")).replace("\u2212", "-")
    if _GROUPED.fullmatch(bare):
        bare = bare.replace(",", "")
    elif _DECIMAL_COMMA.fullmatch(bare):
        bare = bare.replace(".", "").replace(",", ".")
    return Decimal(bare) if _NUMBER.fullmatch(bare) else None
