"""The words that give a topic away in a document."""

import numpy as np

from plsa_cli.analysis.words import top_columns, word_scores
from plsa_cli.counts import Array, Counts
from plsa_cli.model import Model

MAX_MARKED_WORDS = 200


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
