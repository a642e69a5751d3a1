"""The part of a model's words that the page carries."""

from itertools import pairwise
from typing import Any

import numpy as np

from plsa_cli.data.model import Model
from plsa_cli.report.naming import name_columns
from plsa_cli.report.page import json_size
from plsa_cli.results.topics import top_columns, word_scores
from plsa_cli.runtime.disk import Array

TOP_WORDS = 10
SHOWN_WORDS = 30
SLIDER_STEPS = 20
MOST_WORDS, FEWEST_WORDS = 25_000, 5_000  # that can be searched, besides those that the slider can bring up
LEAST_PART = 0.02  # of a word's uses, for a topic to be listed under it


def word_values(model: Model, room: int) -> dict[str, Any]:
    """The page's words, with fewer of the rare ones if they would take more than `room` bytes."""
    tops = [
        top_columns(word_scores(model, "relevance", step / SLIDER_STEPS), SHOWN_WORDS)
        for step in range(SLIDER_STEPS + 1)
    ]
    n_words = min(MOST_WORDS, len(model.vocabulary))
    values = _word_values(model, tops, n_words)
    while (size := json_size(values)) > room and n_words > FEWEST_WORDS:
        n_words = max(int(0.9 * n_words * room / size), FEWEST_WORDS)
        values = _word_values(model, tops, n_words)
    return values


def _word_values(model: Model, tops: list[Array], n_words: int) -> dict[str, Any]:
    """Words by falling frequency, and everything else by a word's place among them.

    `frequency` is p(word). `topics` holds, for each word, topics and their thousandths of its uses by turns.
    `chances` holds, for each topic, p(word | topic) of every word that the relevance slider can bring up.
    """
    frequencies = model.word_frequencies
    shares = np.full(model.n_topics, 1 / model.n_topics) if model.shares is None else model.shares
    candidates = [np.unique(row[frequencies[row] > 0]) for row in np.hstack(tops)]
    order = np.argsort(-frequencies, kind="stable")
    is_kept = np.zeros(len(order), bool)
    is_kept[np.concatenate([order[:n_words], *candidates])] = True
    kept = order[(is_kept & (frequencies > 0))[order]]
    places = np.full(len(order), -1)
    places[kept] = np.arange(len(kept))

    parts = np.ascontiguousarray(model.topic_word[:, kept].T) * shares.astype(np.float32)
    parts /= parts.sum(axis=1, keepdims=True).clip(1e-30)
    # Chuang, Manning and Heer's saliency: how common a word is, times how much it says about the topic.
    saliency = frequencies[kept] * (parts * np.log(parts.clip(1e-12) / shares.clip(1e-12))).sum(axis=1)
    # A topic is listed under the words that name or head it, however little of a common word is its own.
    is_listed = (parts >= LEAST_PART) | (parts == parts.max(axis=1, keepdims=True))
    for topic, (heads, name) in enumerate(zip(tops[-1][:, :TOP_WORDS], name_columns(model), strict=True)):
        own = places[[*heads, *name]]
        is_listed[own[(own >= 0) & (parts[own, topic] > 0)], topic] = True
    return {
        "text": [model.vocabulary[column] for column in kept],
        "tokens": None if model.word_tokens is None else float(model.word_tokens.sum()),
        "frequency": rounded(frequencies[kept], 5),
        "topics": _listed_topics(parts, is_listed),
        "salient": np.argsort(-saliency.round(9), kind="stable")[:SHOWN_WORDS].tolist(),
        "chances": [
            {"words": places[columns].tolist(), "values": rounded(chances[columns], 5), "weight": share}
            for chances, columns, share in zip(model.topic_word, candidates, shares.tolist(), strict=True)
        ],
    }


def rounded(values: Array, digits: int) -> list[float]:
    return [float(f"{value:.{digits}g}") for value in values.tolist()]


def _listed_topics(parts: Array, is_listed: Array) -> list[list[int]]:
    words, topics = np.nonzero(is_listed)
    order = np.lexsort((-parts[words, topics], words))
    pairs = np.column_stack([topics, np.rint(1000 * parts[words, topics]).astype(int)])[order].ravel().tolist()
    return [pairs[first:stop] for first, stop in pairwise([0, *(2 * is_listed.sum(axis=1).cumsum()).tolist()])]
