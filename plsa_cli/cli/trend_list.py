"""Topic shares by group, as `trends` shows them on a terminal."""

import shutil
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from plsa_cli.api import Row, plural
from plsa_cli.cli.notes import stderr
from plsa_cli.cli.output import print_rows
from plsa_cli.cli.table import Figure, bar, percent, sparkline

if TYPE_CHECKING:
    from plsa_cli.api import Trend

MAX_PERIOD_COLUMNS = 4
MAX_SPARK_WIDTH = 60
BESIDE_SPARK = 50  # the width that the other columns need


def print_trend(trend: "Trend", topics: list[Row]) -> None:
    names = [row["label"] or ", ".join(word["word"] for word in row["words"]) for row in topics]
    print_rows([_by_period(trend, names) if trend.grouping.period else _by_category(trend, names)], "table")


def _by_category(trend: "Trend", names: list[str]) -> list[Row]:
    """Each group's leading topics."""
    rows: list[Row] = []
    for group, shares in enumerate(trend.shares):
        head = {"group": trend.grouping.names[group], "documents": int(trend.documents[group])}
        if not trend.tokens[group]:
            rows.append(head | {"share": None, "": "", "topic": None, "name": "no known words"})
            continue
        for rank, topic in enumerate(np.argsort(-shares, kind="stable")[:3].tolist()):
            if not rank or shares[topic] >= 0.02:
                share = {"share": percent(shares[topic]), "": bar(shares[topic] / trend.shares.max(), 6)}
                rows.append(head | share | {"topic": topic, "name": names[topic]})
                head = {"group": "", "documents": Figure()}
    return rows


def _by_period(trend: "Trend", names: list[str]) -> list[Row]:
    """A line a topic, under one that counts the documents."""
    periods, steps = trend.grouping.names, np.array(trend.grouping.steps)
    n_periods = len(steps)
    if len(periods) > n_periods:
        stderr.note(f"Not drawn: {plural(trend.documents[-1], 'document')} in {periods[-1]}.")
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
