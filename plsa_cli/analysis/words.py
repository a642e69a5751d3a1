"""A topic's top words."""

from typing import Any

import numpy as np

from plsa_cli.counts import Array
from plsa_cli.model import Model

RELEVANCE_WEIGHT = 0.6
FREX_WEIGHT = 0.5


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


def word_scores(model: Model, rank: str, weight: float | None = None) -> Array:
    """Topics x words. `weight` is the part that probability plays, against lift or exclusivity."""
    if rank == "relevance":
        return _relevance(model, RELEVANCE_WEIGHT if weight is None else weight)
    if rank == "frex":
        return _frex(model, FREX_WEIGHT if weight is None else weight)
    return model.topic_word


def topic_rows(
    model: Model, n_words: int, rank: str = "probability", weight: float | None = None
) -> list[dict[str, Any]]:
    """One record a topic."""
    rows = []
    for topic, columns in enumerate(top_columns(word_scores(model, rank, weight), n_words)):
        chances = model.topic_word[topic, columns].tolist()
        rows.append(
            {
                "topic": topic,
                "label": model.labels[topic],
                "share": None if model.shares is None else float(model.shares[topic]),
                "coherence": None if model.coherence is None else float(model.coherence[topic]),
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
    return rows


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
