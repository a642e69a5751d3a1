"""The trends that a page draws, and what may be said of them."""

from typing import Any

import numpy as np
from scipy.special import ndtri

from plsa_cli.data.model import Mixtures, Model
from plsa_cli.results.groups import NO_GROUP, Grouping, Pair
from plsa_cli.results.intervals import LEVEL
from plsa_cli.results.trends import Trend, difference_rows, trend
from plsa_cli.runtime.disk import Array

# A group stands out if the whole of its interval is above this many times the topic's mean share.
PEAK_RATIO = 1.25
STRAY_PART = 0.01  # of the documents, at each end of the calendar

Values = dict[str, Any]


def trend_values(model: Model, documents: Mixtures, grouping: Grouping, doc_cluster: Array | None) -> Values:
    """Figures are topics x groups. Documents without words or without a date are only counted, as `leftOut`."""
    table = trend(grouping, documents, doc_cluster=doc_cluster)
    sizes = np.bincount(grouping.doc_group[documents.doc_tokens > 0], minlength=len(grouping.names))
    groups = np.flatnonzero(sizes[: len(grouping.steps) or None])
    is_dated = bool(grouping.period) and len(groups) > 0
    if is_dated:
        groups = groups[~_are_strays(np.array(grouping.steps)[groups], sizes[groups])]
    return {
        "column": grouping.column,
        "period": grouping.period,
        "groups": [grouping.names[group] for group in groups],
        "steps": np.array(grouping.steps)[groups].tolist() if grouping.period else None,
        "documents": sizes[groups].tolist(),
        "leftOut": len(documents.ids) - int(sizes[groups].sum()),
        "tooSmall": table.too_small[groups].tolist(),
        "shares": table.shares[groups].T.round(4).tolist(),
        "low": (np.floor(1000 * table.means.low[groups].T) / 1000).tolist(),
        "high": (np.ceil(1000 * table.means.high[groups].T) / 1000).tolist(),
        "leads": table.main_documents[groups].T.tolist(),
        "peaks": _peaks(table, groups, sizes[groups]) if len(groups) else [],
        "change": _change(model, documents, grouping, groups, sizes[groups], doc_cluster) if is_dated else None,
    }


def _are_strays(steps: Array, sizes: Array) -> Array:
    """The periods of a few dates far from all others, such as mistyped years, which would squeeze the chart."""
    first, last = steps[sizes.cumsum().searchsorted(sizes.sum() * np.array([STRAY_PART, 1 - STRAY_PART]))]
    margin = max((last - first) / 3, 3)
    strays: Array = (steps < first - margin) | (steps > last + margin)
    return strays


def _peaks(table: Trend, groups: Array, sizes: Array) -> list[int | None]:
    """For each topic, the place among `groups` of the one where it clearly stands out, if there is one."""
    shares = table.shares[groups]
    # Among so many cells some would stand out by chance, so each interval is stretched, on a log scale, to about
    # Bonferroni's level.
    stretch = ndtri((1 - LEVEL) / 2 / shares.size) / ndtri((1 - LEVEL) / 2)
    low = shares * (table.means.low[groups] / shares.clip(1e-12)) ** stretch
    is_clear = low > PEAK_RATIO * np.average(shares, axis=0, weights=sizes)
    is_clear[[table.too_small[group] or table.grouping.names[group] == NO_GROUP for group in groups]] = False
    places = np.where(is_clear, shares, 0).argmax(axis=0).tolist()
    return [place if is_clear[place, topic] else None for topic, place in enumerate(places)]


def _change(
    model: Model, documents: Mixtures, grouping: Grouping, groups: Array, sizes: Array, doc_cluster: Array | None
) -> Values | None:
    """The last third of the documents against the first, in whole periods. None if either is too small to judge."""
    if len(groups) < 2:
        return None
    n_early = min(int(sizes.cumsum().searchsorted(sizes.sum() / 3)) + 1, len(groups) - 1)
    n_late = min(int(sizes[::-1].cumsum().searchsorted(sizes.sum() / 3)) + 1, len(groups) - n_early)
    ends = {"early": slice(n_early), "late": slice(-n_late, None)}
    sides = np.full(len(grouping.names), 2)
    sides[groups[ends["early"]]], sides[groups[ends["late"]]] = 0, 1
    thirds = Grouping(grouping.column, [*ends, NO_GROUP], sides[grouping.doc_group])
    rows = difference_rows(model, trend(thirds, documents, doc_cluster=doc_cluster), [Pair(None, 1, 0)], False)
    if rows[0]["too_small"]:
        return None
    spans = {
        side: {
            "span": " to ".join(dict.fromkeys(grouping.names[group] for group in groups[end][[0, -1]])),
            "documents": int(sizes[end].sum()),
        }
        for side, end in ends.items()
    }
    topics = [
        {"early": round(row["share_b"], 4), "late": round(row["share_a"], 4), "isClear": row["significant"]}
        for row in rows
    ]
    return spans | {"topics": topics}
