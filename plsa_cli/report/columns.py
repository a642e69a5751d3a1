"""Choose the columns whose trends a report shows, and say why a column of dates is not among them."""

import re
from collections.abc import Sequence

from plsa_cli.data.corpus import Corpus
from plsa_cli.data.dates import AmbiguousDatesError, holds_dates, is_named_as_date, read_dates
from plsa_cli.results.groups import Grouping, named_groupings, telling_groupings
from plsa_cli.results.periods import default_period, period_number
from plsa_cli.runtime.errors import examples
from plsa_cli.runtime.notes import notify

MAX_GROUPS = 500

_LIKE_A_DATE = re.compile(r"\s*(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d{4})(?!\d)")


def report_groupings(
    corpus: Corpus, by: Sequence[str], period: str | None, day_first: bool | None
) -> tuple[list[Grouping], list[str]]:
    """Those named in `by`, or else the telling ones; and sentences on the missing, which quote no cell."""
    omissions = {}
    if by:
        groupings = named_groupings(corpus, by, period, day_first)
    else:
        groupings = telling_groupings(corpus, period, day_first)
        if chosen := [grouping.column for grouping in groupings]:
            notify(f"The report shows trends by {examples(chosen, 6)}, with their values. --by chooses other columns.")
        if period != "none":
            others = {column: cells for column, cells in corpus.metadata.items() if column not in chosen}
            omissions = {column: _why_undrawn(column, cells, period, day_first) for column, cells in others.items()}
    for grouping in groupings:
        if len(grouping.names) > MAX_GROUPS:
            remedy = "Choose a longer --period" if grouping.period else "`plsa trends` lists them all"
            omissions[grouping.column] = f"it has over {MAX_GROUPS} groups. {remedy}"
    sentences = [f"No chart for the column {column}: {reason}." for column, reason in omissions.items() if reason]
    for sentence in sentences:
        notify(sentence)
    return [grouping for grouping in groupings if len(grouping.names) <= MAX_GROUPS], sentences


def _why_undrawn(column: str, cells: Sequence[str], period: str | None, day_first: bool | None) -> str | None:
    """None if the column does not look like dates."""
    filled = [cell for cell in cells if cell.strip()]
    if not holds_dates(column, cells):
        sample = filled[:: len(filled) // 100 + 1]
        looks_dated = is_named_as_date(column) or any(map(_LIKE_A_DATE.match, sample))
        if looks_dated and 2 * sum(bool(re.search(r"\d", cell)) for cell in sample) > len(sample):
            return "most of its cells could not be read as dates. Write them as 2025-02-24"
        return None
    try:
        dates = read_dates(dict.fromkeys(filled), day_first, is_named_as_date(column), column).values()
    except AmbiguousDatesError:
        return "its dates can be read in two orders. --day-first or --month-first settles which"
    period = period or (default_period(dates) if dates else None)
    if period and len({period_number(found.day, period) for found in dates}) == 1:
        return f"all its dates fall in one {period}"
    return None
