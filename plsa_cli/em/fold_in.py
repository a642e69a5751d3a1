"""Mixtures of new documents: the same sweep with the topics frozen."""

import numpy as np

from plsa_cli.counts import Array
from plsa_cli.em.step import mixtures
from plsa_cli.em.sweep import expect, gather, sweep_documents
from plsa_cli.em.tiles import Documents, Tile
from plsa_cli.em.weights import DOC_FLOOR, WORD_FLOOR, Rule, Trail, weigh
from plsa_cli.parallel import Map

MAX_STEPS = 200
CHECK_EVERY = 4
# A document stops when no share moves by more than this in a step.
TOLERANCE = 3e-4
MOMENTUM = 0.8


def frozen_weights(topic_word: Array) -> Array:
    """Words x topics, floored, so that no word is impossible."""
    return np.maximum(topic_word.T, WORD_FLOOR, dtype=np.float32, order="C")


def fold_in(documents: Documents, word_weights: Array, rule: Rule, run: Map) -> Array:
    """Documents x topics, in input order. A document's mixture does not depend on the others."""
    n_topics = word_weights.shape[1]
    doc_counts = np.empty((len(documents.tokens), n_topics), np.float32)

    def visit(tile: Tile) -> None:
        counts, tokens = tile.of(documents.counts), documents.tokens[tile.slots, None]
        _settle(gather(word_weights, tile), counts, tokens, rule, doc_counts[tile.slots])

    run(visit, documents.side.tiles)
    return mixtures(documents, doc_counts if rule.doc_prior is None else doc_counts + rule.doc_prior)


def log_likelihood(documents: Documents, doc_topic: Array, word_weights: Array, run: Map) -> float:
    """Σ n log p(word | document), for `doc_topic` in input order."""
    return sweep_documents(documents, np.maximum(doc_topic[documents.side.rows], DOC_FLOOR), word_weights, run)[2]


def _settle(gathered: Array, counts: Array, tokens: Array, rule: Rule, result: Array) -> None:
    """Iterate one tile, reusing its gathered weights, and write each row's counts as it settles."""
    even = np.repeat(tokens / result.shape[1], result.shape[1], axis=1)
    trail = Trail(even, even)
    rows = np.arange(len(result))
    moving = np.ones(len(rows), bool)
    for step in range(1, MAX_STEPS + 1):
        momentum = min(MOMENTUM, max(0, step - 2) / step)
        weights = weigh(trail, tokens, DOC_FLOOR, rule.doc_prior, rule, momentum)
        trail = trail.then(expect(gathered, counts, weights)[0])
        if step % CHECK_EVERY:
            continue
        result[rows[moving]] = trail.counts[moving]
        moving &= (np.abs(trail.counts - trail.previous) > TOLERANCE * tokens).any(axis=1)
        if not moving.any():
            return
        if 3 * np.count_nonzero(moving) < 2 * len(moving):
            gathered, counts, tokens, rows = gathered[moving], counts[moving], tokens[moving], rows[moving]
            trail = Trail(trail.counts[moving], trail.previous[moving])
            moving = moving[moving]
