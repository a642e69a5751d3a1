"""Topic shares by group or by calendar period."""

from dataclasses import dataclass

import numpy as np

from plsa_cli.data.model import Mixtures, Model
from plsa_cli.data.rows import Row, amount
from plsa_cli.results.groups import Grouping
from plsa_cli.runtime.disk import Array


@dataclass(frozen=True, eq=False)
class Trend:
    grouping: Grouping
    documents: Array  # in each group, with or without words
    tokens: Array
    shares: Array  # groups x topics; a row sums to 1, and means nothing if the group has no tokens

    def rows(self, model: Model) -> list[Row]:
        """A row for each group and topic."""
        return [
            {
                "group": name,
                "documents": int(self.documents[group]),
                "topic": topic,
                "label": model.shown_labels[topic],
                "share": float(f"{share:.9g}") if self.tokens[group] else None,
                "tokens": amount(float(self.tokens[group])),
            }
            for group, name in enumerate(self.grouping.names)
            for topic, share in enumerate(self.shares[group].tolist())
        ]


def trend(grouping: Grouping, documents: Mixtures, by_tokens: bool = False) -> Trend:
    """Each document with words counts once, or else as many times as it has tokens."""
    groups, n_groups, tokens = grouping.doc_group, len(grouping.names), documents.doc_tokens
    shares = mean_mixtures(groups, n_groups, documents.doc_topic[:], tokens if by_tokens else tokens > 0)
    return Trend(grouping, np.bincount(groups, minlength=n_groups), np.bincount(groups, tokens, n_groups), shares)


def mean_mixtures(doc_group: Array, n_groups: int, doc_topic: Array, weights: Array) -> Array:
    """Groups x topics; rows sum to 1. A group without weight gets an even mixture."""
    sums = np.stack([np.bincount(doc_group, shares * weights, n_groups) for shares in doc_topic.T], axis=1)
    sums[~sums.any(axis=1)] = 1
    means: Array = sums / sums.sum(axis=1, keepdims=True)
    return means
