"""Read a column of dates as people write them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import Any, NamedTuple

from plsa_cli.runtime.errors import PlsaError

_TIME = re.compile(
    r"(?:T|[\s,]+(?:at |um |à )?)\d{1,2}(?::\d\d|h\d\d|\s?[ap]\.?m\b).*|(?<=\d{8})T\d{4,6}.*"
    # Some locales write 11.35, which is a time only after a whole date.
    r"|(?:(?<=\d\d\d\d)|(?<=[-/.]\d\d)|(?<=\d[-/.]\d))(?:T|,? +(?:klo? |kl\. |um )?)\d\d?\.\d\d(?!\d).*",
    re.IGNORECASE,
)
_WEEKDAY = re.compile(r"^[^\W\d]+\.?,?\s+(?=\d+[-/.]\d)|\s*\(\w+\)$")
_YEAR_FIRST = re.compile(r"(\d{4})\s*[-/.年년 ]\s*(\d\d?)(?:\s*[-/.月월 ]\s*(\d\d?))?\s*[.日일月월Z]?")
_COMPACT = re.compile(r"((?:1[89]|20)\d\d)(\d\d)(\d\d)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/. ])\s?(\d\d?)\2\s?(\d{4}|\d\d)\.?")
_MONTH_YEAR = re.compile(r"(\d\d?)[-/](\d{4})")
_NAMED_MONTH_YEAR = re.compile(r"([^\W\d]{3,})\.?(?:[-/]| ?['’])(\d\d)")  # a spreadsheet's Jan-25
_YEAR = re.compile(r"(1[4-9]\d\d|20\d\d)(?:\.0|年|년)?")
_QUARTER = re.compile(r"(?=.*\b(\d{4}))(?:\d{4}[-/ ]?Q([1-4])|Q([1-4])[-/ ]\d{4})", re.IGNORECASE)
_WEEK = re.compile(r"(\d{4})-?W(\d\d)")
_VERSION = re.compile(r"\d{4}\.(?!0$)\d+|(?!\d\d\.\d\d\.)\d+\.\d+\.\d\d")
_COUNT = re.compile(r"([2-5]\d{4}|\d{9,10}|\d{12,13})(?:\.\d+)?")
_MONTH_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "pl", "ru", "tr")
# A year of two digits is read as 1950 to 2049.
FIRST_SHORT_YEAR = 1950
# Numbers in a column that is not named as time are years only within these, since ids and prices fall anywhere.
LIKELY_YEARS = range(1800, 2050)

# These are matched against a column's name in lower case, with spaces between its words.
_DATE_NAME = re.compile(
    r"(?:\b(?:date(?:time)?|timestamp|datum|fecha|created|opened|closed|posted|published|updated|modified)"
    r"|(?:pub|start|end)date|\w (?:at|on)|ed time)(?: (?:utc|gmt|local|ms|time|\d))?$"
    r"|^(?:date|timestamp|datum|fecha) |^(?:time|day|month)$"
)
_YEAR_NAME = re.compile(r"\b(?:year|yr|py|jahr|jaar|année|annee|año|ano|anno|år|rok|год|written)\b|年|년")
_NUMBER_NAME = re.compile(
    r"\b(?:ids?|code|no|nr|num|number|count|zip|postcode|price|cost|rent|amount|income|salary|score|words|length|by)\b"
)


class Date(NamedTuple):
    day: date  # the first, if the cell names a longer period
    precision: str = "day"


class AmbiguousDatesError(PlsaError):
    """Nothing in a column settles which number is the day."""


def read_dates(cells: Iterable[str], day_first: bool | None, expected: bool, place: str) -> dict[str, Date]:
    """The date of each cell that holds one, as it is written: a time and its zone are dropped.

    Where dates are `expected`, numbers may be Unix times or a spreadsheet's days, and 1.2.24 is no version.
    """
    texts = {cell: _bare(cell) for cell in cells}
    distinct = dict.fromkeys(texts.values())
    if day_first is None:
        day_first = _is_day_first([match for text in distinct if (match := _YEAR_LAST.fullmatch(text))], place)
    # Jan-30 and Jan-31 would be years yet to come, so the column counts days and names no year.
    short = {text: match[2] for text in distinct if (match := _NAMED_MONTH_YEAR.fullmatch(text))}
    if "30" <= max(short.values(), default="") <= "31":
        distinct = dict.fromkeys(distinct.keys() - short.keys())
    dates = {text: _date(text, day_first, expected) for text in distinct}
    return {cell: found for cell, text in texts.items() if (found := dates.get(text))}


def period_start(day: date, precision: str) -> date:
    """The first day of the period that `day` is in."""
    if precision in ("day", "week"):
        return day - timedelta(day.weekday() if precision == "week" else 0)
    months = {"month": 1, "quarter": 3, "year": 12}[precision]
    return date(day.year, (day.month - 1) // months * months + 1, 1)


def is_date(cell: str, expected: bool) -> bool:
    return any(_date(_bare(cell), day_first, expected) for day_first in (True, False))


def _bare(cell: str) -> str:
    if len(cell) > 80:
        return ""
    text = unicodedata.normalize("NFKC", cell).strip(" '\t\u200e\u200f").replace("\u2013", "-")
    # The C library's form puts the year after the time.
    text = re.sub(r" \d\d:\d\d:\d\d (?:\S+ )?(?=\d{4}$)", " ", text)
    return _WEEKDAY.sub("", _TIME.sub("", text))


def _is_day_first(matches: list[re.Match[str]], place: str) -> bool:
    """One date that can be read in only one order settles the column."""
    readings = [(match[0], _date(match[0], True, True), _date(match[0], False, True)) for match in matches]
    by_day = next((text for text, day, month in readings if day and not month), None)
    by_month = next((text for text, day, month in readings if month and not day), None)
    unsure = next((text for text, day, month in readings if day and month and day != month), None)
    remedy = "Pass --day-first or --month-first"
    if matches and all(
        match[2] == "-" and len(match[0]) == 8 and _date("20" + match[0], True, False) for match in matches
    ):
        raise AmbiguousDatesError(
            f"{place}: {matches[0][0]} is ambiguous: the year could be first or last. "
            f"{remedy} if it is last, or write it in full."
        )
    if by_day and by_month:
        raise AmbiguousDatesError(
            f"{place}: the order is ambiguous: {by_day} has the day first, and {by_month} the month. "
            f"{remedy}, or write the dates one way."
        )
    if unsure and not (by_day or by_month):
        raise AmbiguousDatesError(f"{place}: {unsure} is ambiguous: the day or the month could be first. {remedy}.")
    return by_month is None


def _date(text: str, day_first: bool, expected: bool) -> Date | None:
    if not expected and _VERSION.fullmatch(text):
        return None
    try:
        if match := _YEAR.fullmatch(text):
            return Date(date(int(match[1]), 1, 1), "year")
        if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
            return Date(date(int(match[1]), int(match[2]), int(match[3] or 1)), "day" if match[3] else "month")
        if match := _YEAR_LAST.fullmatch(text):
            day, month = (match[1], match[3]) if day_first else (match[3], match[1])
            return Date(date(_full_year(int(match[4])), int(month), int(day)))
        if match := _NAMED_MONTH_YEAR.fullmatch(text):
            return _worded(f"{match[1]} {_full_year(int(match[2]))}")
        if match := _MONTH_YEAR.fullmatch(text):
            return Date(date(int(match[2]), int(match[1]), 1), "month")
        if match := _QUARTER.fullmatch(text):
            return Date(date(int(match[1]), 3 * int(match[2] or match[3]) - 2, 1), "quarter")
        if match := _WEEK.fullmatch(text):
            return Date(date.fromisocalendar(int(match[1]), int(match[2]), 1), "week")
        if expected and (match := _COUNT.fullmatch(text)):
            if len(match[1]) == 5:
                return Date(date(1899, 12, 30) + timedelta(int(match[1])))
            return Date(datetime.fromtimestamp(int(match[1]) / (1000 if len(match[1]) > 10 else 1), UTC).date())
        return _worded(text) if re.search(r"\d\d", text) and re.search(r"[^\W\d]{3}", text) else None
    except (ValueError, OverflowError):
        return None


def _full_year(year: int) -> int:
    return year if year >= 100 else FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100


def _worded(text: str) -> Date | None:
    """A date with its month's name. The parser fills what is missing from a default, so two defaults show what was."""
    text = re.sub(r"(?<=\w)\.(?=\s|$)", " ", text)
    one, other = (
        _parser().parse(text, default=default, ignoretz=True).date()
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
    )
    if (one.year, one.month) != (other.year, other.month):
        return None
    return Date(one, "day" if one == other else "month")


@cache
def _parser() -> Any:
    from dateutil.parser import parser, parserinfo
    from icu4py.messageformat import MessageFormat

    months: list[Any] = list(parserinfo.MONTHS)
    weekdays: list[Any] = list(parserinfo.WEEKDAYS)
    for language in _MONTH_LANGUAGES:
        pattern = MessageFormat("{d,date,MMMM} {d,date,MMM} {d,date,LLLL} {d,date,EEEE}", language)
        for month in range(12):  # their fifteenths fall on every day of the week
            moment = datetime(2001, month + 1, 15, 12)
            *spellings, weekday = pattern.format({"d": moment}).replace(".", "").split(" ", 3)
            months[month] += tuple(spellings)
            weekdays[moment.weekday()] += (weekday,)
    fillers = [*parserinfo.JUMP, "de", "del", "er", "le", "den", "г"]
    names = {"MONTHS": months, "WEEKDAYS": weekdays, "JUMP": fillers}
    return parser(type("Names", (parserinfo,), names | {"convertyear": lambda _, year, *__: _full_year(year)})())


def holds_dates(column: str, cells: Sequence[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    sample = filled[:: len(filled) // 100 + 1]
    expected, name = is_named_as_date(column), _words_of(column)
    dates = [cell for cell in sample if is_date(cell, expected)]
    with suppress(AmbiguousDatesError):
        dates = dates if read_dates(dates, None, expected, column) else []
    # Some of any numbers look like dates.
    if not expected and all(cell.removesuffix(".0").isdecimal() for cell in dates):
        if _NUMBER_NAME.search(name):
            return False
        if not _YEAR_NAME.search(name):
            numbers = [cell for cell in sample if cell.removesuffix(".0").isdecimal()]
            dates = dates if dates == numbers and all(int(cell[:4]) in LIKELY_YEARS for cell in dates) else []
    return 2 * len(dates) > len(sample)


def is_named_as_date(column: str) -> bool:
    """Whether the name alone says that the cells are dates, as `created_at` does and `days_open` does not."""
    name = _words_of(column)
    return bool(_DATE_NAME.search(name)) and not _NUMBER_NAME.search(name)


def _words_of(column: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column))).lower()
