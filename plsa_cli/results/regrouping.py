"""Merge and drop topics. The fitted ones stay inside, so a merged topic's share is the very sum of its parts'."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from plsa_cli.data.model import Model, Parts
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import UsageError


def regrouped(model: Model, topics: Array) -> Model:
    """Topic t becomes part of `topics[t]`, or is dropped where that is -1. The new numbers have no gaps."""
    fitted = model.fitted
    part_topics = topics if model.parts is None else np.append(topics, -1)[model.parts.topics]
    members = [np.flatnonzero(topics == topic) for topic in range(topics.max() + 1)]
    alone = {int(old[0]): topic for topic, old in enumerate(members) if len(old) == 1}

    def unless_merged(values: Array | None) -> Array | None:
        """A merged topic has other top words, which have not been measured."""
        return None if values is None else np.array([values[old[0]] if len(old) == 1 else np.nan for old in members])

    belongs = (part_topics == np.arange(len(members))[:, None]).astype(np.float32)
    weights = belongs * (1 if fitted.shares is None else fitted.shares.astype(np.float32) + 1e-20)
    arrays: dict[str, Any] = {name: belongs @ array for name, array in fitted.fitted_arrays.items() if array.ndim == 1}
    arrays["topic_word"] = weights / weights.sum(axis=1, keepdims=True) @ fitted.topic_word
    if "shares" in arrays:
        arrays["shares"] /= arrays["shares"].sum()
    drift = None if model.drift is None else np.pad(model.drift, (0, model.n_topics - len(model.drift)))
    return replace(
        model,
        labels=[" + ".join(dict.fromkeys(filter(None, (model.labels[one] for one in old)))) or None for old in members],
        training=model.training and model.training.regrouped(topics),
        coherence=unless_merged(model.coherence),
        chance_coherence=unless_merged(model.chance_coherence),
        found_in=None if model.found_in is None else np.array([model.found_in[old].min() for old in members]),
        drift=None if drift is None else np.array([drift[old].max() for old in members]),
        labelled_as={alone[old]: row for old, row in model.labelled_as.items() if old in alone},
        label_drift={alone[old]: far for old, far in model.label_drift.items() if old in alone},
        parts=Parts(fitted.fitted_arrays, part_topics),
        **arrays,
    )


def new_numbers(n_topics: int, merges: Sequence[Sequence[int]], drops: Sequence[int]) -> Array:
    """For `regrouped`. A merged topic takes the place of its first part, and merges that share a topic are one."""
    topics = np.arange(n_topics)
    for merge in merges:
        topics[np.isin(topics, topics[list(merge)])] = topics[list(merge)].min()
    kept = np.delete(np.arange(n_topics), list(drops))
    if not len(kept):
        raise UsageError("--drop would leave no topic.")
    numbers = np.full(n_topics, -1)
    numbers[kept] = np.unique(topics[kept], return_inverse=True)[1]
    return numbers
