"""Topic shares by group, as `trends` shows them on a terminal."""

import shutil
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from plsa_cli.api import Row, plural
from plsa_cli.cli.notes import stderr
from plsa_cli.cli.output import Output
from plsa_cli.cli.table import Figure, bar, percent, sparkline

if TYPE_CHECKING:
    from plsa_cli.api import Trend

MAX_PERIOD_COLUMNS = 4
MAX_SPARK_WIDTH = 60
BESIDE_SPARK = 50  # the width that the other columns need


def print_trend(trend: "Trend", names: list[str], output: Output) -> None:
    output.print([_by_period(trend, names) if trend.grouping.period else _by_category(trend, names)])


def print_differences(rows: list[Row], names: list[str], output: Output) -> None:
    def for_table(row: Row) -> Row:
        verdict = "too small" if row["too_small"] else "yes" if row["significant"] else ""
        return {key: row[key] for key in ("group", "topic") if key in row} | {
            "A": percent(row["share_a"]),
            "B": percent(row["share_b"]),
            "points": Figure(f"{100 * row['difference']:+z.1f}"),
            "95% interval": Figure(f"{100 * row['low']:+z.1f} to {100 * row['high']:+z.1f}"),
            "beyond noise": Figure(verdict),
            "name": names[row["topic"]],
        }

    output.print([rows], for_table)


def _by_category(trend: "Trend", names: list[str]) -> list[Row]:
    """Each group's leading topics."""
    rows: list[Row] = []
    for group in np.argsort(trend.too_small, kind="stable").tolist():
        shares = trend.shares[group]
        head = {"group": trend.grouping.names[group], "documents": int(trend.documents[group])}
        if not trend.tokens[group]:
            rows.append(head | {"share": None, "95% interval": None, "": "", "topic": None, "name": "no known words"})
            continue
        for rank, topic in enumerate(np.argsort(-shares, kind="stable")[:3].tolist()):
            if not rank or shares[topic] >= 0.02:
                interval = f"{trend.means.low[group, topic]:.0%} to {trend.means.high[group, topic]:.0%}"
                share = {
                    "share": percent(shares[topic]),
                    "95% interval": Figure("too small" if trend.too_small[group] else interval),
                    "": "" if trend.too_small[group] else bar(shares[topic] / trend.shares[~trend.too_small].max(), 6),
                }
                rows.append(head | share | {"topic": topic, "name": names[topic]})
                head = {"group": "", "documents": Figure()}
    return rows


def _by_period(trend: "Trend", names: list[str]) -> list[Row]:
    """A line a topic, under one that counts the documents."""
    periods, steps = trend.grouping.names, np.array(trend.grouping.steps)
    n_periods = len(steps)
    if len(periods) > n_periods:
        stderr.note(f"Not drawn: {plural(trend.documents[-1], 'document')} in {periods[-1]}.")
    if n_small := int(trend.too_small[:n_periods].sum()):
        stderr.note(
            f"Too small to judge: {plural(n_small, str(trend.grouping.period))}. --format tsv gives the intervals."
        )
    shown = range(n_periods) if n_periods <= MAX_PERIOD_COLUMNS else (0, n_periods - 1)
    room = min(max(shutil.get_terminal_size().columns - BESIDE_SPARK, 12), MAX_SPARK_WIDTH)
    per_cell = int(steps[-1]) // room + 1
    if per_cell > 1:
        stderr.note(f"Each mark of a line stands for {per_cell} {trend.grouping.period}s.")

    def line(values: NDArray[Any], weights: NDArray[Any]) -> Row:
        totals = np.bincount(steps // per_cell, weights[:n_periods])
        sums = np.bincount(steps // per_cell, (values * weights)[:n_periods])
        return {"trend": sparkline([part / total if total else None for part, total in zip(sums, totals, strict=True)])}

    counts = {periods[group]: int(trend.documents[group]) for group in shown}
    rows = [{"topic": Figure()} | line(trend.documents, np.ones(len(periods))) | counts | {"name": "(documents)"}]
    for topic, shares in enumerate(trend.shares.T):
        figures = {periods[group]: percent(shares[group] if trend.tokens[group] else None) for group in shown}
        rows.append(
            {"topic": topic} | line(shares, trend.documents * (trend.tokens > 0)) | figures | {"name": names[topic]}
        )
    return rows
