"""Hide some of a sample's tokens from the fit, and let them choose how sure of itself a mixture may be."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from plsa_cli.data.counts import Counts
from plsa_cli.em.fold_in import posterior_mixtures
from plsa_cli.em.tiles import Documents, tile_documents
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map

HIDDEN_SHARE = 0.1  # of the tested documents' tokens: few enough that the fit hardly misses them
# Enough tokens to tell a per cent of perplexity, from enough documents to be typical.
TESTED_TOKENS, TESTED_DOCUMENTS = 40_000, (200, 3000)
PAIRS = 16_000
POWERS = 1.0, 0.9, 0.78, 0.66
WORTH = 0.005  # in log-likelihood a token; a lower power blurs mixtures, so it must predict this much better
CONCENTRATIONS = np.geomspace(0.2, 50, 25)  # at the least, one word leaves a sixth of a mixture to the prior


class Verdict(NamedTuple):
    log_likelihood: float  # of the hidden tokens
    power: float  # of the mixtures in inference
    concentration: float  # the prior's total


@dataclass(frozen=True, eq=False)
class HiddenTokens:
    seen: Documents  # what the fit sees of the tested documents
    hidden: Counts
    pairs: Array  # 2 x pairs: a seen word and a hidden one, from the same document

    def judge(self, word_topic: Array, sizes: Array, run: Map, powers: Sequence[float] = POWERS) -> Verdict:
        """Under the best of `powers`, which fall."""
        hidden = self.hidden
        if not len(hidden.data):
            return Verdict(0.0, powers[0], 1.0)
        concentration = self._concentration(word_topic, sizes)

        def verdict(power: float) -> Verdict:
            doc_topic = posterior_mixtures(self.seen, word_topic, concentration * sizes, power, run)
            chances = np.einsum("ik,ik->i", doc_topic[hidden.docs], word_topic[hidden.indices])
            return Verdict(float(np.log(chances) @ hidden.data), power, concentration)

        best = verdict(powers[0])
        for lower in map(verdict, powers[1:]):
            if lower.log_likelihood < best.log_likelihood + WORTH * hidden.data.sum():
                break
            best = lower
        return best

    def _concentration(self, word_topic: Array, sizes: Array) -> float:
        """The prior's total c, under which a token repeats the topic of another with the chance 1 / (1 + c)."""
        first, second = word_topic[self.pairs[0]] * sizes, word_topic[self.pairs[1]]
        lift = np.einsum("ik,ik->i", first, second) / first.sum(axis=1) / (second @ sizes)
        return float(
            max(CONCENTRATIONS.tolist(), key=lambda total: np.log((lift + total) / (1 + total)).sum(dtype=np.float64))
        )


def hide_tokens(sample: Counts, n_topics: int, seed: int) -> tuple[Counts, HiddenTokens]:
    """The sample without them, and the tokens."""
    rng = np.random.default_rng([seed, 4])
    size = int(np.clip(TESTED_TOKENS / sample.doc_tokens.mean(), *TESTED_DOCUMENTS))
    docs = np.sort(rng.permutation(sample.n_documents)[:size])
    tested = sample.take(docs)
    drawn = rng.binomial(tested.data.astype(np.int64), HIDDEN_SHARE).astype(sample.data.dtype)
    drawn *= (np.bincount(tested.docs, drawn) < tested.doc_tokens)[tested.docs]  # no document loses all
    values = sample.data.copy()
    values[np.repeat(np.isin(np.arange(sample.n_documents), docs), sample.lengths)] -= drawn
    seen = tested.with_values(tested.data - drawn)
    hidden = tested.with_values(drawn)
    test = HiddenTokens(tile_documents(seen, n_topics, width_bits=0), hidden, _pairs(seen, hidden, rng))
    return sample.with_values(values), test


def _pairs(seen: Counts, hidden: Counts, rng: np.random.Generator) -> Array:
    if not len(hidden.data):
        return np.zeros((2, 0), int)
    entries = hidden.data.cumsum().searchsorted(np.linspace(0, hidden.data.sum(), PAIRS, endpoint=False), "right")
    docs, ends = hidden.docs[entries], seen.data.cumsum()
    partners = ends.searchsorted(ends[seen.indptr[docs + 1] - 1] - rng.random(PAIRS) * seen.doc_tokens[docs])
    return np.array([seen.indices[partners], hidden.indices[entries]])
