"""Mixtures of new documents: the same sweep with the topics frozen."""

import numpy as np

from plsa_cli.counts import Array
from plsa_cli.em.step import mixtures
from plsa_cli.em.sweep import expect, gather, predict
from plsa_cli.em.tiles import Documents, Tile
from plsa_cli.em.weights import DOC_FLOOR, WORD_FLOOR, Rule, Trail, weigh_documents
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
    doc_counts = np.empty((len(documents.tokens), word_weights.shape[1]), np.float32)

    def visit(tile: Tile) -> None:
        counts, tokens = tile.of(documents.counts), documents.tokens[tile.slots, None]
        _settle(gather(word_weights, tile), counts, tokens, rule, doc_counts[tile.slots])

    run(visit, documents.side.tiles)
    return mixtures(documents, doc_counts, rule.doc_prior)


def log_likelihoods(documents: Documents, doc_topic: Array, word_weights: Array, run: Map) -> Array:
    """Each document's Σ n log p(word | document). Both `doc_topic` and the result are in input order."""
    result = np.zeros(documents.n_rows)

    def visit(tile: Tile) -> None:
        rows, counts = documents.side.rows[tile.slots], tile.of(documents.counts)
        predicted = predict(gather(word_weights, tile), np.maximum(doc_topic[rows], DOC_FLOOR))
        result[rows] = np.einsum("dw,dw->d", counts, np.log(predicted, dtype=np.float64))

    run(visit, documents.side.tiles)
    return result


def _settle(gathered: Array, counts: Array, tokens: Array, rule: Rule, result: Array) -> None:
    """Iterate one tile, reusing its gathered weights, and write each row's counts as it settles."""
    even = np.repeat(tokens / result.shape[1], result.shape[1], axis=1)
    trail = Trail(even, even)
    rows = np.arange(len(result))
    moving = np.ones(len(rows), bool)
    # The variational objective has several peaks, and momentum could carry a document to another.
    most_momentum, tolerance = (0, TOLERANCE / 10) if rule.variational else (MOMENTUM, TOLERANCE)
    for step in range(1, MAX_STEPS + 1):
        weights = np.empty_like(trail.counts)
        weigh_documents(trail.ahead(min(most_momentum, max(0, step - 2) / step), weights), tokens, rule, weights)
        trail = trail.then(expect(gathered, counts, weights)[0])
        if step % CHECK_EVERY:
            continue
        result[rows[moving]] = trail.counts[moving]
        moving &= (np.abs(trail.counts - trail.previous) > tolerance * tokens).any(axis=1)
        if not moving.any():
            return
        if 3 * np.count_nonzero(moving) < 2 * len(moving):
            gathered, counts, tokens, rows = gathered[moving], counts[moving], tokens[moving], rows[moving]
            trail, moving = trail.part(moving), moving[moving]
