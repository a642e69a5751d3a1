"""Learn LDA's priors by Minka's fixed point, from expected counts.

The fixed point needs whole counts, and an expected count of 0.1 is a count of 1 a tenth of the time.
Treating each as Poisson gives priors close to those that a Gibbs sampler learns.
"""

from typing import NamedTuple

import numpy as np

from plsa_cli.em.special import digamma
from plsa_cli.em.weights import whole_documents
from plsa_cli.runtime.disk import Array

# A prior is a few numbers, so a sample of the counts fixes it, and digamma on all would cost more than the sweep.
SAMPLE_CELLS = 1 << 16
MIN_SAMPLE_ROWS = 1000
STRIDE = 2  # the fixed point for a mixture's prior creeps, so each step is taken twice
BOUNDS = 1e-4, 50.0  # an unused topic would drive its prior to zero, and identical documents to infinity


class Evidence(NamedTuple):
    """The fixed point's numerator and denominator. Those of two blocks add up."""

    above: Array  # one a topic
    below: float


def doc_evidence(slots: Array, doc_counts: Array, prior: Array) -> Evidence:
    stride = _stride(len(slots), len(prior))
    counts = whole_documents(slots[::stride], doc_counts)
    below = _rise(counts.sum(axis=1), prior.sum(dtype=np.float64)).sum()
    return Evidence(stride * _expected_rise(counts, prior).sum(axis=0, dtype=np.float64), stride * float(below))


def next_doc_prior(prior: Array, evidence: Evidence) -> Array:
    learned: Array = np.clip(prior * (evidence.above / max(evidence.below, 1e-30)) ** STRIDE, *BOUNDS).astype(
        np.float32
    )
    return learned


def next_word_prior(prior: float, word_counts: Array, topic_tokens: Array) -> float:
    counts = word_counts[:: _stride(*word_counts.shape)]
    above = _expected_rise(counts, np.full(1, prior, np.float32)).sum(dtype=np.float64) / len(counts)
    below = _rise(topic_tokens, np.float64(prior * len(word_counts))).sum()
    return float(np.clip(prior * above / max(below, 1e-30), *BOUNDS))


def _stride(n_rows: int, n_topics: int) -> int:
    """A sample of the rows is enough."""
    return max(1, min(n_rows * n_topics // SAMPLE_CELLS, n_rows // MIN_SAMPLE_ROWS))


def _rise(counts: Array, prior: Array | np.floating) -> Array:
    rise: Array = digamma(counts + prior) - digamma(np.asarray(prior))
    return rise


def _expected_rise(counts: Array, prior: Array) -> Array:
    counts = np.maximum(counts, 1e-12)
    chance = -np.expm1(-counts)  # that the count is not zero
    rise: Array = chance * _rise(counts / chance, prior)
    return rise
