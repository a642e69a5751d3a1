"""How each group of documents words a topic."""

from dataclasses import replace

import numpy as np

from plsa_cli.data.counts import StoredCounts
from plsa_cli.data.model import Mixtures, Model
from plsa_cli.data.rows import Row
from plsa_cli.em.fold_in import frozen_weights
from plsa_cli.em.sweep import expected_word_counts
from plsa_cli.results.groups import Grouping
from plsa_cli.runtime.threads import Map

LEAST_TOKENS = 0.5  # a word that the topic is expected to have supplied less often is not the group's


def wording_rows(
    model: Model, counts: StoredCounts, documents: Mixtures, grouping: Grouping, n_words: int, weight: float, run: Map
) -> list[Row]:
    """A row for each topic and group, from the expected counts of the group's own tokens.

    Words are ranked by relevance: at a `weight` of 1 by probability, and at 0 by their lift over the topic as a whole.
    """
    word_topic, rows = frozen_weights(model.topic_word), []
    order = np.argsort(grouping.doc_group, kind="stable")
    for name, docs in zip(grouping.names, np.split(order, np.bincount(grouping.doc_group).cumsum()[:-1]), strict=False):
        own = counts.joined(np.add.outer(docs, [0, 1]))
        words, columns = np.unique(own.indices, return_inverse=True)
        weights = word_topic[words]
        expected = expected_word_counts(
            replace(own, indices=columns, n_words=len(words)), documents.doc_topic[docs], weights, run
        )
        for topic, (tokens, overall) in enumerate(zip(expected.T, weights.T, strict=True)):
            found = np.flatnonzero(tokens >= LEAST_TOKENS)
            found = found[np.argsort(-tokens[found] / overall[found] ** (1 - weight), kind="stable")[:n_words]]
            total = float(tokens.sum())
            top = [
                {"word": model.vocabulary[words[at]], "probability": float(f"{tokens[at] / total:.7g}")} for at in found
            ]
            rows.append(
                {
                    "topic": topic,
                    "label": model.shown_labels[topic],
                    "group": name,
                    "tokens": round(total, 1),
                    "words": top,
                }
            )
    return sorted(rows, key=lambda row: row["topic"])
