"""Rank documents: for a topic, against another document, or for a query."""

import numpy as np

from plsa_cli.counts import Array, Counts
from plsa_cli.model import Mixtures, Model

# Three words can belong wholly to one topic by chance, so a mixture counts as if this many tokens
# of no topic in particular had been added to its document.
DOUBT_TOKENS = 15
# In a query's likelihood, a document's topics weigh as much as this many of its own tokens.
TOPIC_TOKENS = 300


def typicality(documents: Mixtures, topic: int) -> Array:
    """Each document's share of `topic`, discounted if it is short; 0 to 1."""
    scores: Array = documents.doc_topic[:, topic] * _trust(documents)
    return scores


def likeness(documents: Mixtures, mixture: Array) -> Array:
    """One minus the Hellinger distance of each document's mixture from `mixture`; 0 to 1."""
    gaps = np.sqrt(documents.doc_topic) - np.sqrt(mixture)
    scores: Array = 1 - np.sqrt(np.einsum("dk,dk->d", gaps, gaps, dtype=np.float64).clip(0, 2) / 2)
    return scores


def query_lift(model: Model, documents: Mixtures, counts: Counts | None, columns: Array) -> Array:
    """How many times likelier each document makes a query's word than the corpus does (geometric mean).

    The topics find documents that never use the word. With `counts`, those that do use it rank higher.
    """
    trust, background = _trust(documents)[:, None], model.word_frequencies[columns]
    chances = trust * (documents.doc_topic @ model.topic_word[:, columns]) + (1 - trust) * background
    if counts is not None:
        docs = counts.docs
        held = [(counts.indices == column) for column in columns]
        own = np.stack([np.bincount(docs[found], counts.data[found], counts.n_documents) for found in held], axis=1)
        chances = (own + TOPIC_TOKENS * chances) / (documents.doc_tokens[:, None] + TOPIC_TOKENS)
    scores: Array = np.exp(np.log(chances / background).mean(axis=1))
    return scores


def best_documents(scores: Array, doc_tokens: Array, n: int) -> list[int]:
    """The rows of the `n` highest scores; of equals, the longer document. One without tokens is never among them."""
    rows = np.flatnonzero(doc_tokens)
    if n < len(rows):
        rows = rows[scores[rows] >= np.partition(scores[rows], -n)[-n]]
    best: list[int] = rows[np.lexsort((-doc_tokens[rows], -scores[rows]))[:n]].tolist()
    return best


def _trust(documents: Mixtures) -> Array:
    trust: Array = documents.doc_tokens / (documents.doc_tokens + DOUBT_TOKENS)
    return trust
