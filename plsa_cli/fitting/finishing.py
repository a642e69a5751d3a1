"""From a fit's last iterate to the model that is saved: mixtures, sizes, the topics' order, and their measures."""

from dataclasses import replace

import numpy as np

from plsa_cli.data.model import Model
from plsa_cli.em.weights import column_sums
from plsa_cli.fitting.job import Job
from plsa_cli.fitting.warm_start import Past, with_labels_of
from plsa_cli.results.coherence import chance_coherence, coherence
from plsa_cli.results.inference import corpus_mixtures
from plsa_cli.results.matching import model_distances, times_found
from plsa_cli.results.regrouping import regrouped
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map


def finished(model: Model, job: Job, past: Past, other_restarts: list[Array], run: Map) -> Model:
    counts, earlier = job.corpus.counts, job.earlier
    model = replace(model, word_tokens=counts.word_tokens)
    training = model.training or corpus_mixtures(model, job.corpus, run)
    sizes, word_tokens = training.topic_tokens(), counts.word_tokens
    if past.carried is not None:
        sizes, word_tokens = sizes + column_sums(past.carried), word_tokens + past.carried.sum(axis=1)
    model = replace(model, training=training, shares=sizes / sizes.sum(), word_tokens=word_tokens, seen=past.seen)
    kept = earlier.fitted.n_topics if earlier else 0
    model = model.in_order(np.r_[:kept, kept + np.argsort(-sizes[kept:], kind="stable")])
    if earlier and earlier.parts is not None:
        model = regrouped(model, np.r_[earlier.parts.topics, earlier.n_topics + np.arange(model.n_topics - kept)])
        kept = earlier.n_topics

    scores, chance = coherence(model.topic_word, [counts]), chance_coherence(model.topic_word, counts)
    if earlier and earlier.coherence is not None and word_tokens.sum() > 2 * counts.word_tokens.sum():
        scores[:kept] = earlier.coherence  # it was measured on more of the documents than are at hand
        chance[:kept] = np.nan if earlier.chance_coherence is None else earlier.chance_coherence
    model = replace(model, coherence=scores, chance_coherence=chance)
    if other_restarts:
        model = replace(model, found_in=times_found(model.topic_word, other_restarts))
    if earlier:
        model = with_labels_of(earlier, replace(model, drift=model_distances(earlier, model).diagonal().copy()))
    return model
