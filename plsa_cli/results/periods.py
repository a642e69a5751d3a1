"""Calendar periods, numbered so that neighbours differ by one."""

from collections.abc import Collection
from datetime import date

from plsa_cli.data.dates import Date

_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12, "decade": 120}
_FINEST_FIRST = ("day", "week", *_MONTHS_IN)


def period_number(day: date, period: str) -> int:
    if period in _MONTHS_IN:
        return (12 * day.year + day.month - 1) // _MONTHS_IN[period]
    return (day.toordinal() - 1) // (7 if period == "week" else 1)  # the calendar's first day is a Monday


def period_name(number: int, period: str) -> str:
    """Names sort in order of time. Weeks are ISO 8601's."""
    if period not in _MONTHS_IN:
        day = date.fromordinal(number * (7 if period == "week" else 1) + 1)
        return "{:04}-W{:02}".format(*day.isocalendar()) if period == "week" else day.isoformat()
    year, month = divmod(number * _MONTHS_IN[period], 12)
    return f"{year:04}" + {"month": f"-{month + 1:02}", "quarter": f"-Q{month // 3 + 1}", "decade": "s"}.get(period, "")


def is_finer(period: str, other: str) -> bool:
    return _FINEST_FIRST.index(period) < _FINEST_FIRST.index(other)


def default_period(dates: Collection[Date]) -> str:
    """The one that people would speak in for this span, but no finer than most dates are written. Years stay years."""
    days = sorted(found.day for found in dates)
    # One mistyped year should not decide for the rest.
    first, last = days[len(days) // 100], days[-1 - len(days) // 100]
    months = period_number(last, "month") - period_number(first, "month") + 1
    if months < 3:
        period = "day" if (last - first).days <= 31 else "week"
    else:
        period = "month" if months <= 36 else "quarter" if months <= 96 else "year" if months <= 1200 else "decade"
    usual = sorted((found.precision for found in dates), key=_FINEST_FIRST.index)[len(dates) // 2]
    return period if usual == "day" or (usual != "year" and is_finer(usual, period)) else usual
