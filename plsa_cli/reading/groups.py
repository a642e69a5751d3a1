"""Choose the columns to group documents by."""

from collections.abc import Sequence

from plsa_cli.analysis.trends import Grouping, by_date, by_value, holds_dates
from plsa_cli.corpus import Columns
from plsa_cli.errors import Notify, PlsaError
from plsa_cli.reading.collection import Collection
from plsa_cli.sources.columns import require_column
from plsa_cli.text.chunks import PARENT, POSITION

MAX_CATEGORIES = 60
MAX_COLUMNS = 6


def grouping_column(wanted: str, collection: Collection) -> str:
    if not collection.columns:
        raise PlsaError(f"the documents have no column {wanted}, nor any other. Join a table with --metadata FILE.")
    column = require_column(wanted, collection.field_names, "--by")
    if column not in collection.columns:
        raise PlsaError(f"--by: the column {column} is the text itself. Choose one with dates or categories.")
    return column


def group(column: str, cells: Sequence[str], period: str | None, day_first: bool | None, notify: Notify) -> Grouping:
    if period != "none" and (period or holds_dates(column, cells)):
        return by_date(column, cells, period, day_first, notify)
    return by_value(column, cells)


def telling_groupings(columns: Columns, period: str | None, day_first: bool | None, notify: Notify) -> list[Grouping]:
    """Those of the columns that hold dates or a few categories; dates first."""
    found = []
    for column, cells in columns.items():
        if column in (PARENT, POSITION) and PARENT in columns and POSITION in columns:
            continue
        if period != "none" and holds_dates(column, cells):
            try:
                found.append(by_date(column, cells, period, day_first, notify))
            except PlsaError as error:
                notify(f"`plsa report` cannot draw {error}")
        elif len(set(cells)) <= min(MAX_CATEGORIES, 2 * len(cells) // 3):
            found.append(by_value(column, cells))
    found = [grouping for grouping in found if len(grouping.names) > 1]
    return sorted(found, key=lambda grouping: grouping.period is None)[:MAX_COLUMNS]
