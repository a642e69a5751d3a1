"""Apply a model to documents."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from plsa_cli.data.corpus import Corpus
from plsa_cli.data.counts import Counts
from plsa_cli.data.model import Mixtures, Model
from plsa_cli.em.fold_in import fold_in, frozen_weights, log_likelihoods
from plsa_cli.em.tiles import tile_documents
from plsa_cli.em.weights import Rule
from plsa_cli.runtime.disk import Array, ArrayBuilder
from plsa_cli.runtime.threads import Map

# Maximum likelihood is too sure of itself to predict unseen tokens, so prediction mixes this share
# of the corpus's word frequencies into each topic, and adds this many tokens to each mixture.
UNIGRAM_SHARE = 0.01
PRIOR_TOKENS = 2.5
PIECE_ENTRIES = 1 << 20


@dataclass(frozen=True, eq=False)
class Inference:
    word_topic: Array  # words x topics; columns sum to 1
    rule: Rule
    run: Map

    @classmethod
    def describing(cls, model: Model, run: Map) -> "Inference":
        """Finds the mixtures that explain documents best. Of an edited model, they are those of its parts."""
        model = model.fitted
        rule = Rule(power=model.power, doc_prior=model.doc_prior, variational=model.variational)
        return cls(frozen_weights(model.topic_word), rule, run)

    @classmethod
    def predicting(cls, model: Model, run: Map) -> "Inference":
        """Finds the mixtures that predict the rest of a document best."""
        model = model.fitted
        smoothed = (1 - UNIGRAM_SHARE) * model.topic_word + (UNIGRAM_SHARE * model.word_frequencies).astype(np.float32)
        prior = np.full(model.n_topics, PRIOR_TOKENS / model.n_topics, np.float32)
        if model.doc_prior is not None:
            prior = np.maximum(prior, model.doc_prior)
        return cls(frozen_weights(smoothed), Rule(doc_prior=prior), run)

    def mixtures(self, counts: Counts) -> Array:
        """Documents x topics; rows sum to 1."""
        return fold_in(counts, self._weights, self.rule, self.run)

    @cached_property
    def _weights(self) -> Array:
        return self.word_topic if self.rule.power == 1 else self.word_topic**self.rule.power

    def doc_log_likelihoods(self, counts: Counts, doc_topic: Array) -> Array:
        return log_likelihoods(tile_documents(counts, self.word_topic.shape[1]), doc_topic, self.word_topic, self.run)


def corpus_mixtures(model: Model, corpus: Corpus, run: Map) -> Mixtures:
    """Inferring them is spared if these are the very counts of the model's own, and those were inferred."""
    counts = corpus.counts
    record = model.record
    if (
        model.training is not None
        and record
        and record.mixtures_are_inferred
        and record.fingerprint == counts.fingerprint
    ):
        return replace(model.training, ids=corpus.ids)
    inference, doc_topic = Inference.describing(model, run), ArrayBuilder(np.float32, (model.fitted.n_topics,))
    for _, piece in counts.pieces(PIECE_ENTRIES, max(16, 2 * model.n_topics)):
        doc_topic.append(inference.mixtures(piece))
    return as_edited(model, Mixtures(corpus.ids, doc_topic.finish(), counts.doc_tokens))


def as_edited(model: Model, of_parts: Mixtures) -> Mixtures:
    return of_parts if model.parts is None else of_parts.regrouped(model.parts.topics)
