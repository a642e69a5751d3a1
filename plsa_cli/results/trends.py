"""Topic shares by group or by calendar period, with their intervals, and the differences between groups."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from plsa_cli.data.model import Mixtures, Model
from plsa_cli.data.rows import Row, amount
from plsa_cli.results.groups import Grouping, Pair
from plsa_cli.results.intervals import Means, Units, differences, group_means, holm
from plsa_cli.runtime.disk import Array, chunks

# Below either of these, an interval rests more on the other groups than on the group itself.
FEWEST_DOCUMENTS = 5
FEWEST_UNITS = 3


@dataclass(frozen=True, eq=False)
class Trend:
    """Arrays have a row a group, and those of two dimensions a column a topic."""

    grouping: Grouping
    documents: Array  # with or without words
    tokens: Array
    n_units: Array  # the documents with words, or their clusters
    too_small: Array
    main_documents: Array
    means: Means  # a row of shares sums to 1, and means nothing if the group has no tokens
    units: Units

    @property
    def shares(self) -> Array:
        return self.means.shares

    def rows(self, model: Model) -> list[Row]:
        """A row for each group and topic."""
        rows = []
        for group, name in enumerate(self.grouping.names):
            has_words, cells = bool(self.tokens[group]), self.grouping.cells(group, _KEYS)
            figures = self.shares, self.means.low, self.means.high, self.main_documents
            for topic, (share, low, high, main) in enumerate(
                zip(*(one[group].tolist() for one in figures), strict=True)
            ):
                rows.append(
                    {
                        "group": name,
                        "documents": int(self.documents[group]),
                        "topic": topic,
                        "label": model.shown_labels[topic],
                        "share": round(share, 9) if has_words else None,
                        "tokens": amount(float(self.tokens[group])),
                        "low": round(low, 9) if has_words else None,
                        "high": round(high, 9) if has_words else None,
                        "main_documents": main,
                        "units": int(self.n_units[group]),
                        "too_small": bool(self.too_small[group]),
                        **cells,
                    }
                )
        return rows


_KEYS = "group documents topic label share tokens low high main_documents units too_small".split()


def trend(grouping: Grouping, documents: Mixtures, by_tokens: bool = False, doc_cluster: Array | None = None) -> Trend:
    """Each document with words counts once, or else as many times as it has tokens."""
    groups, n_groups, tokens = grouping.doc_group, len(grouping.names), documents.doc_tokens
    n_topics, has_topic = documents.doc_topic.shape[1], tokens > 0
    units = Units.of(groups, tokens if by_tokens else has_topic.astype(np.float64), documents.doc_topic, doc_cluster)
    n_units = np.bincount(units.group[units.weight > 0], minlength=n_groups)
    too_small = (np.bincount(groups[has_topic], minlength=n_groups) < FEWEST_DOCUMENTS) | (n_units < FEWEST_UNITS)
    cells = groups * n_topics + np.concatenate([rows.argmax(axis=1) for rows in chunks(documents.doc_topic)])
    main = np.bincount(cells[has_topic], minlength=n_groups * n_topics).reshape(n_groups, n_topics)
    sizes = np.bincount(groups, minlength=n_groups), np.bincount(groups, tokens, n_groups)
    return Trend(grouping, *sizes, n_units, too_small, main, group_means(units, n_groups), units)


def difference_rows(model: Model, table: Trend, pairs: Sequence[Pair], rising_first: bool) -> list[Row]:
    """A row for each pair of groups and topic. All of them together are corrected for the number of tests."""
    rows = []
    for name, first, second in pairs:
        found = differences(table.means, table.units, first, second)
        too_small = bool(table.too_small[first] or table.too_small[second])
        for topic in range(model.n_topics):
            rows.append(
                ({} if name is None else {"group": name})
                | {"topic": topic, "label": model.shown_labels[topic]}
                | {key: round(float(getattr(found, key)[topic]), 9) for key in ("difference", "low", "high")}
                | {"p_value": float(f"{found.p_values[topic]:.3g}"), "significant": False, "too_small": too_small}
                | {
                    f"share_{side}": round(float(table.shares[group, topic]), 9)
                    for side, group in _sides(first, second)
                }
                | {f"documents_{side}": int(table.documents[group]) for side, group in _sides(first, second)}
                | {f"units_{side}": int(table.n_units[group]) for side, group in _sides(first, second)}
            )
    tested = [row for row in rows if not row["too_small"]]
    for row, survives in zip(tested, holm(np.array([row["p_value"] for row in tested])).tolist(), strict=True):
        row["significant"] = survives
    return sorted(rows, key=lambda row: (row["too_small"], -row["difference"])) if rising_first else rows


def _sides(first: int, second: int) -> list[tuple[str, int]]:
    return [("a", first), ("b", second)]
