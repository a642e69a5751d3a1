"""Which topics are the same? One distance and one matching serve comparison, stability, drift and repeats."""

from typing import NamedTuple

import numpy as np

from plsa_cli.data.corpus import columns_of
from plsa_cli.data.model import Model
from plsa_cli.data.rows import Row
from plsa_cli.em.distance import hellinger
from plsa_cli.results.topics import top_word_lists
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError, examples
from plsa_cli.runtime.notes import notify

# A topic has come back if its match is this near, next to the usual distance between two topics.
RETURN_RATIO = 0.62
REPEAT_RATIO = 0.45
DEAD_SHARE = 0.02  # of an even share


class Matching(NamedTuple):
    """For each topic of the first model."""

    topics: Array  # its match in the second, or -1
    distances: Array  # NaN without a match


def best_matches(distances: Array) -> Matching:
    """The one-to-one matching of least total distance."""
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(distances)
    matches = Matching(np.full(len(distances), -1), np.full(len(distances), np.nan))
    matches.topics[rows], matches.distances[rows] = columns, distances[rows, columns]
    return matches


def model_distances(first: Model, second: Model) -> Array:
    """Topics x topics, with the vocabularies aligned by word."""
    if first.has_words != second.has_words or (not first.has_words and first.vocabulary != second.vocabulary):
        raise PlsaError("the models' words cannot be matched: one was fitted on a matrix without --vocab.")
    columns = columns_of(first.vocabulary, second.vocabulary)
    return hellinger(first.topic_word[:, columns >= 0], second.topic_word[:, columns[columns >= 0]])


def times_found(topic_word: Array, others: list[Array]) -> Array:
    """In how many fits each topic appears, its own included."""
    limit = RETURN_RATIO * _usual_distance(hellinger(topic_word, topic_word))
    found: Array = np.ones(len(topic_word), np.int64)
    for other in others:
        found += best_matches(hellinger(topic_word, other)).distances <= limit
    return found


def repeated_topics(topic_word: Array) -> list[tuple[int, int]]:
    """Pairs of topics that are all but the same."""
    distances = hellinger(topic_word, topic_word)
    limit = max(REPEAT_RATIO * _usual_distance(distances), 0.05)
    return [(int(first), int(second)) for first, second in np.argwhere(np.triu(distances <= limit, 1))]


def dead_topics(shares: Array) -> list[int]:
    return [int(topic) for topic in np.flatnonzero(shares < DEAD_SHARE / len(shares))]


def _usual_distance(distances: Array) -> float:
    others = np.sort(distances[np.triu_indices(len(distances), 1)])
    return float(others[len(others) // 2]) if len(others) else 1.0


def comparison_rows(first: Model, second: Model, n_words: int) -> list[Row]:
    """A row for each topic of the first model."""
    matching = best_matches(model_distances(first, second))
    words, match_words = (top_word_lists(model, n_words) for model in (first, second))
    notify(f"Mean distance: {matching.distances[matching.topics >= 0].mean():.3f}.")
    left_over = {
        "first": np.flatnonzero(matching.topics < 0),
        "second": np.setdiff1d(range(second.n_topics), matching.topics),
    }
    for which, topics in left_over.items():
        if len(topics):
            notify(f"Topics of the {which} model that have no match: {examples(list(map(str, topics)), 20)}.")
    return [
        {
            "topic": topic,
            "label": first.shown_labels[topic],
            "match": match if match >= 0 else None,
            "match_label": second.shown_labels[match] if match >= 0 else None,
            "distance": float(matching.distances[topic]) if match >= 0 else None,
            "words": words[topic],
            "match_words": match_words[match] if match >= 0 else [],
        }
        for topic, match in enumerate(matching.topics.tolist())
    ]
