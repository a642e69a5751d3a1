"""A topic's words: the top ones, and those that give it away in a document."""

import numpy as np

from plsa_cli.data.counts import Counts
from plsa_cli.data.model import Model
from plsa_cli.data.rows import Row, figure
from plsa_cli.runtime.disk import Array

RELEVANCE_WEIGHT = 0.6
FREX_WEIGHT = 0.5
MAX_MARKED_WORDS = 200


def top_columns(scores: Array, n: int) -> Array:
    """For each row, the columns of its `n` highest scores, best first; ties go to the earlier column."""
    n = min(n, scores.shape[1])
    # The least of the maxima of n disjoint runs is at most the nth score, and finding it needs no partition.
    bounds = np.maximum.reduceat(scores, np.arange(n) * (scores.shape[1] // n), axis=1).min(axis=1)
    top = np.empty((len(scores), n), np.intp)
    for row, bound, out in zip(scores, bounds, top, strict=True):
        candidates = np.flatnonzero(row >= bound)
        out[:] = candidates[np.argsort(-row[candidates], kind="stable")[:n]]
    return top


def top_word_lists(model: Model, n_words: int) -> list[list[str]]:
    return [[model.vocabulary[column] for column in row] for row in top_columns(model.topic_word, n_words).tolist()]


def word_scores(model: Model, rank: str, weight: float | None = None) -> Array:
    """Topics x words. `weight` is the part that probability plays, against lift or exclusivity."""
    if rank == "relevance":
        return _relevance(model, RELEVANCE_WEIGHT if weight is None else weight)
    if rank == "frex":
        return _frex(model, FREX_WEIGHT if weight is None else weight)
    return model.topic_word


def topic_rows(model: Model, n_words: int, rank: str = "probability", weight: float | None = None) -> list[Row]:
    """One record a topic."""
    rows = []
    for topic, columns in enumerate(top_columns(word_scores(model, rank, weight), n_words)):
        chances = model.topic_word[topic, columns].tolist()
        rows.append(
            {
                "topic": topic,
                "label": model.shown_labels[topic],
                "share": figure(model.shares, topic),
                "coherence": figure(model.coherence, topic),
                "words": [
                    {"word": model.vocabulary[column], "probability": float(f"{chance:.7g}")}
                    for column, chance in zip(columns, chances, strict=True)
                ],
            }
        )
        if model.found_in is not None:
            found_in = int(model.found_in[topic])
            restarts = max(found_in, model.restarts)
            rows[-1] |= {"stability": found_in / restarts, "found_in": found_in, "restarts": restarts}
        if model.drift is not None:
            rows[-1]["drift"] = float(model.drift[topic]) if topic < len(model.drift) else None
            rows[-1]["label_drift"] = model.label_drift.get(topic, 0.0) if model.labels[topic] else None
    return rows


def long_rows(rows: list[Row]) -> list[Row]:
    """A row for each word of each of `rows`."""
    return [
        {key: cell for key, cell in row.items() if key in ("topic", "label", "group")} | {"rank": rank} | word
        for row in rows
        for rank, word in enumerate(row["words"], 1)
    ]


def _relevance(model: Model, weight: float) -> Array:
    """Sievert and Shirley's λ log p + (1 - λ) log lift, as its exponential, which ranks the same."""
    frequencies = model.word_frequencies
    penalty = np.where(frequencies > 0, frequencies, np.inf) ** (1 - weight)
    scores: Array = model.topic_word / penalty.astype(np.float32)
    return scores


def _frex(model: Model, weight: float) -> Array:
    """Bischof and Airoldi's harmonic mean of a word's ranks by probability and by exclusivity."""
    totals = np.maximum(model.topic_word.sum(axis=0), 1e-30)
    # Maximum likelihood gives most rare words to one topic alone. Shrinking by a few tokens ranks
    # a word that is often seen there above one that was seen once.
    trust = 1.0 if model.word_tokens is None else (model.word_tokens / (model.word_tokens + 10)).astype(np.float32)
    scores = np.empty_like(model.topic_word)
    for chances, out in zip(model.topic_word, scores, strict=True):
        out[:] = 1 / (weight / _quantiles(chances) + (1 - weight) / _quantiles(trust * chances / totals))
    return scores


def _quantiles(values: Array) -> Array:
    """The share of `values` that each one equals or exceeds."""
    _, inverse, repeats = np.unique(values, return_inverse=True, return_counts=True)
    quantiles: Array = repeats.cumsum() / len(values)
    return quantiles[inverse]


def telling_scores(model: Model) -> Array:
    """Topics x words: relevance, and 0 for a word that is rarer in the topic than in the corpus."""
    # The margin is for a single topic, which equals the corpus but for rounding.
    favoured = model.topic_word >= 0.99 * model.word_frequencies
    return np.where(favoured, word_scores(model, "relevance"), np.float32(0))


def marking_weights(model: Model) -> Array:
    """Topics x words: from 1 for a topic's most telling word down to 0 for those not worth marking."""
    scores = telling_scores(model)
    top = top_columns(scores, min(MAX_MARKED_WORDS, max(10, scores.shape[1] // (2 * max(model.n_topics, 4)))))
    weights = np.zeros_like(scores)
    by_rank = 1 / (1 + np.arange(top.shape[1]) / 30)
    np.put_along_axis(weights, top, by_rank * (np.take_along_axis(scores, top, axis=1) > 0), axis=1)
    return weights


def deciding_columns(scores: Array, counts: Counts, topics: Array, n: int) -> list[list[int]]:
    """For each document, up to `n` of its own words that speak most for its topic, by `telling_scores`."""
    docs = counts.docs
    evidence = scores[topics[docs], counts.indices] * counts.data
    columns = counts.indices[np.lexsort((-evidence, docs))]
    n_found = np.minimum(np.bincount(docs[evidence > 0], minlength=counts.n_documents), n)
    return [columns[first : first + found].tolist() for first, found in zip(counts.indptr, n_found, strict=False)]
