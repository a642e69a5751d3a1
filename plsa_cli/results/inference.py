"""Apply a model to documents."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from plsa_cli.data.corpus import Corpus
from plsa_cli.data.counts import Counts, StoredCounts, even_runs
from plsa_cli.data.model import Mixtures, Model
from plsa_cli.em.fold_in import COARSE_WIDTH_BITS, fold_in, frozen_weights, log_likelihoods, posterior_mixtures
from plsa_cli.em.tiles import Documents, tile_documents
from plsa_cli.em.weights import WORD_FLOOR, Rule
from plsa_cli.runtime.disk import Array, ArrayBuilder, StoredArray
from plsa_cli.runtime.memory import budget
from plsa_cli.runtime.threads import Map

# To predict unseen tokens, each topic is mixed with this share of the corpus's word frequencies. Maximum likelihood is
# too sure of its mixtures as well, so a model without posterior means adds this many tokens to each.
UNIGRAM_SHARE = 0.01
PRIOR_TOKENS = 2.5
PIECE_ENTRIES = 1 << 17, 1 << 21


@dataclass(frozen=True, eq=False)
class Inference:
    """Of an edited model, the mixtures are those of its parts."""

    word_topic: Array  # words x topics; columns sum to 1
    rule: Rule
    run: Map
    posterior: bool = False
    word_weights: Array | None = None

    @classmethod
    def describing(cls, model: Model, run: Map) -> "Inference":
        """Finds a document's one mixture under the model."""
        model = model.fitted
        rule = Rule(power=model.power, doc_prior=model.doc_prior, variational=model.variational)
        return cls(frozen_weights(model.topic_word), rule, run, model.posterior, model.word_weights)

    @classmethod
    def predicting(cls, model: Model, run: Map) -> "Inference":
        """Finds the mixtures that predict the rest of a document best."""
        model = model.fitted.unthinned
        smoothed = (1 - UNIGRAM_SHARE) * model.topic_word + (UNIGRAM_SHARE * model.word_frequencies).astype(np.float32)
        if model.posterior:
            return cls(
                frozen_weights(smoothed), Rule(power=model.power, doc_prior=model.doc_prior), run, posterior=True
            )
        prior = np.full(model.n_topics, PRIOR_TOKENS / model.n_topics, np.float32)
        if model.doc_prior is not None:
            prior = np.maximum(prior, model.doc_prior)
        return cls(frozen_weights(smoothed), Rule(doc_prior=prior), run)

    def mixtures(self, counts: Counts) -> Array:
        """Documents x topics; rows sum to 1."""
        return self._mixtures(self._weighted(counts), None)

    def piece_by_piece(
        self, counts: StoredCounts, baseline: Array | None, known: StoredArray | None
    ) -> Iterator[tuple[Array, Array | None]]:
        """Mixtures, unless they are `known`, and each document's log-likelihood above any `baseline`'s."""

        def prepared(rows: tuple[int, int]) -> tuple[slice, Counts, Documents]:
            piece = self._weighted(counts.between(*rows))
            return slice(*rows), piece, self._tiled(piece)

        # A mixture does not depend on the documents beside it, so the pieces may follow the budget.
        entries = int(np.clip(budget().room / 16, *PIECE_ENTRIES))
        runs = even_runs(counts.indptr, entries, max(16, 2 * self.word_topic.shape[1]))
        for rows, piece, documents in self.run.ahead(prepared, runs):
            doc_topic = self._mixtures(piece, documents) if known is None else known[rows]
            if baseline is None:
                yield doc_topic, None
            else:
                yield doc_topic, log_likelihoods(documents, doc_topic, self.word_topic, self.run, baseline)

    def doc_log_likelihoods(self, counts: Counts, doc_topic: Array, baseline: Array | None = None) -> Array:
        return log_likelihoods(self._tiled(counts), doc_topic, self.word_topic, self.run, baseline)

    def _mixtures(self, counts: Counts, documents: Documents | None) -> Array:
        prior, power = self.rule.doc_prior, self.rule.power
        if self.posterior and prior is not None:
            return posterior_mixtures(documents or self._tiled(counts), self.word_topic, prior, power, self.run)
        return fold_in(counts, self._tempered_words, self.rule, self.run)

    @cached_property
    def _tempered_words(self) -> Array:
        return self.word_topic if self.rule.power == 1 else self.word_topic**self.rule.power

    def _weighted(self, counts: Counts) -> Counts:
        return (
            counts if self.word_weights is None else counts.with_values(counts.data * self.word_weights[counts.indices])
        )

    def _tiled(self, counts: Counts) -> Documents:
        return tile_documents(counts, self.word_topic.shape[1], COARSE_WIDTH_BITS)


def corpus_mixtures(model: Model, corpus: Corpus, run: Map, with_gains: bool = False) -> Mixtures:
    """Inferring them is spared if these are the very counts of the model's own, and those were inferred."""
    record, stored = model.record, model.training
    if (
        stored is not None
        and record
        and record.mixtures_are_inferred
        and record.fingerprint == corpus.counts.fingerprint
    ):
        return replace(stored, ids=corpus.ids)
    return as_edited(model, inferred(model.fitted, corpus, run, with_gains))


def inferred(model: Model, corpus: Corpus, run: Map, with_gains: bool, known: StoredArray | None = None) -> Mixtures:
    """With `known` mixtures, only their gains are found."""
    baseline = model.word_frequencies.clip(WORD_FLOOR).astype(np.float32) if with_gains else None
    doc_topic, gains = ArrayBuilder(np.float32, (model.n_topics,)), []
    for rows, gain in Inference.describing(model, run).piece_by_piece(corpus.counts, baseline, known):
        doc_topic.append(rows)
        if gain is not None:
            gains.append(gain.astype(np.float32))
    return Mixtures(
        corpus.ids, doc_topic.finish(), corpus.counts.doc_tokens, gains=np.concatenate(gains) if gains else None
    )


def as_edited(model: Model, of_parts: Mixtures) -> Mixtures:
    return of_parts if model.parts is None else of_parts.regrouped(model.parts.topics)
