"""The part of a model's words that the page carries."""

from typing import Any

import numpy as np

from plsa_cli.data.model import Model
from plsa_cli.results.topics import top_columns, word_scores
from plsa_cli.runtime.disk import Array

SHOWN_WORDS = 30
SLIDER_STEPS = 20
SEARCHED_WORDS = 25_000
TOPICS_A_WORD = 8
LEAST_PART = 0.02  # of a word's uses, for a topic to be listed under it


def word_values(model: Model, shares: Array) -> dict[str, Any]:
    """Words by falling frequency, and everything else by a word's place among them.

    `frequency` is p(word). `topics` holds, for each word, topics and their thousandths of its uses by turns.
    `chances` holds, for each topic, p(word | topic) of every word that the relevance slider can bring up.
    """
    frequencies = model.word_frequencies
    tops = [
        top_columns(word_scores(model, "relevance", step / SLIDER_STEPS), SHOWN_WORDS)
        for step in range(SLIDER_STEPS + 1)
    ]
    candidates = [np.unique(row[frequencies[row] > 0]) for row in np.hstack(tops)]
    order = np.argsort(-frequencies, kind="stable")
    is_kept = np.zeros(len(order), bool)
    is_kept[np.concatenate([order[:SEARCHED_WORDS], *candidates])] = True
    kept = order[(is_kept & (frequencies > 0))[order]]
    places = np.full(len(order), -1)
    places[kept] = np.arange(len(kept))

    parts = np.ascontiguousarray(model.topic_word[:, kept].T) * shares.astype(np.float32)
    parts /= parts.sum(axis=1, keepdims=True).clip(1e-30)
    # Chuang, Manning and Heer's saliency: how common a word is, times how much it says about the topic.
    saliency = frequencies[kept] * (parts * np.log(parts.clip(1e-12) / shares.clip(1e-12))).sum(axis=1)
    return {
        "text": [model.vocabulary[column] for column in kept],
        "tokens": None if model.word_tokens is None else float(model.word_tokens.sum()),
        "frequency": rounded(frequencies[kept], 5),
        "topics": _main_topics(parts),
        "salient": np.argsort(-saliency.round(9), kind="stable")[:SHOWN_WORDS].tolist(),
        "chances": [
            {"words": places[columns].tolist(), "values": rounded(chances[columns], 5), "weight": share}
            for chances, columns, share in zip(model.topic_word, candidates, shares.tolist(), strict=True)
        ],
    }


def rounded(values: Array, digits: int) -> list[float]:
    return [float(f"{value:.{digits}g}") for value in values.tolist()]


def _main_topics(parts: Array) -> list[list[int]]:
    top = np.argsort(-parts, axis=1)[:, :TOPICS_A_WORD]
    values = np.take_along_axis(parts, top, axis=1)
    lengths = 2 * np.maximum((values >= LEAST_PART).sum(axis=1), 1)
    pairs = np.stack([top, np.rint(1000 * values).astype(int)], axis=2).reshape(len(top), -1)
    return [row[:length] for row, length in zip(pairs.tolist(), lengths.tolist(), strict=True)]
