"""Mixtures of new documents: the same sweep with the topics frozen."""

from itertools import pairwise

import numpy as np

from plsa_cli.data.counts import Counts
from plsa_cli.em.step import mixtures
from plsa_cli.em.sweep import expect, gather, predict
from plsa_cli.em.tiles import Documents, Tile, tile_documents
from plsa_cli.em.weights import DOC_FLOOR, WORD_FLOOR, Iterates, Rule, momentum, settled
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map

# A document stops at the first of these steps that moves no share by more than the tolerance.
CHECKS = 0, 24, 40, 64, 110, 200
TOLERANCE = 3e-4
MOMENTUM = 0.8  # higher overshoots in documents of a few words
VARIATIONAL_DELAY = 16  # steps without momentum; see `_advance`
POSTERIOR_STEPS = 8  # under a prior, further steps only make a mixture surer of itself than it has reason to be
COARSE_WIDTH_BITS = 2  # more padding, but fewer tiles to step through


def frozen_weights(topic_word: Array) -> Array:
    """Words x topics, floored, so that no word is impossible."""
    return np.maximum(topic_word.T, WORD_FLOOR, dtype=np.float32, order="C")


def fold_in(counts: Counts, word_weights: Array, rule: Rule, run: Map) -> Array:
    """Documents x topics, in input order. A document's mixture does not depend on the others."""
    n_topics = word_weights.shape[1]
    even = np.repeat((counts.doc_tokens[:, None] / n_topics).astype(np.float32), n_topics, axis=1)
    iterates, places = Iterates(even, even), np.arange(counts.n_documents)
    doc_counts = np.zeros_like(even)
    for first, stop in pairwise(CHECKS):
        # Those that still move are tiled afresh, or a few slow documents would keep every tile going.
        documents = tile_documents(counts, n_topics, COARSE_WIDTH_BITS)
        rows = documents.side.rows
        iterates = _advance(documents, iterates.part(rows), range(first, stop), word_weights, rule, run)
        doc_counts[places[rows]] = iterates.counts
        moving = np.flatnonzero(np.abs(iterates.counts - iterates.previous).max(axis=1) > TOLERANCE * documents.tokens)
        if not len(moving):
            break
        moving = moving[rows[moving].argsort()]
        counts, places, iterates = counts.take(rows[moving]), places[rows[moving]], iterates.part(moving)
    return mixtures(doc_counts, rule.doc_prior)


def posterior_mixtures(documents: Documents, word_weights: Array, prior: Array, power: float, run: Map) -> Array:
    """Documents x topics, in input order: about the posterior means under a Dirichlet prior.

    Each step weighs the topics by the mixture so far, tempered toward the prior.
    """
    sizes = prior / prior.sum()
    rule = Rule(power=power, balance=sizes ** (1 - power), doc_prior=prior)
    momenta = [momentum(step, MOMENTUM) for step in range(1, POSTERIOR_STEPS)]
    result = np.empty((documents.n_rows, len(prior)), np.float32)
    result[documents.slots[:, 0] < 0] = sizes

    def visit(tile: Tile) -> None:
        gathered, counts = gather(word_weights, tile), tile.of(documents.counts)
        weights = np.tile(sizes, (len(counts), 1))
        iterates = Iterates(expect(gathered, counts, weights)[0], weights)
        iterates = settled(gathered, counts, iterates, rule, momenta, weights)
        result[documents.side.rows[tile.slots]] = mixtures(iterates.counts, prior)

    run(visit, documents.side.tiles)
    return result


def log_likelihoods(
    documents: Documents, doc_topic: Array, word_weights: Array, run: Map, baseline: Array | None = None
) -> Array:
    """Each document's Σ n log p(word | document), less the same under the word probabilities of any `baseline`.

    Both `doc_topic` and the result are in input order.
    """
    result = np.zeros(documents.n_rows)

    def visit(tile: Tile) -> None:
        rows, counts = documents.side.rows[tile.slots], tile.of(documents.counts)
        predicted = predict(gather(word_weights, tile), doc_topic[rows] + np.float32(DOC_FLOOR))
        if baseline is not None:
            predicted /= baseline.take(tile.columns, mode="clip")
        result[rows] = np.einsum("dw,dw->d", counts, np.log(predicted, out=predicted), dtype=np.float64)

    run(visit, documents.side.tiles)
    return result


def _advance(
    documents: Documents, iterates: Iterates, steps: range, word_weights: Array, rule: Rule, run: Map
) -> Iterates:
    """Iterate each tile in turn, reusing its gathered weights."""
    result = Iterates(np.empty_like(iterates.counts), np.empty_like(iterates.counts))
    # The variational objective has several peaks, and early momentum could carry a document to another.
    momenta = [momentum(step - (VARIATIONAL_DELAY if rule.variational else 0), MOMENTUM) for step in steps]

    def visit(tile: Tile) -> None:
        gathered, counts = gather(word_weights, tile), tile.of(documents.counts)
        part = iterates.part(tile.slots)
        part = settled(gathered, counts, part, rule, momenta, np.empty_like(part.counts))
        result.counts[tile.slots], result.previous[tile.slots] = part

    run(visit, documents.side.tiles)
    return result
