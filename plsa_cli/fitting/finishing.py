"""From a fit's last iterate to the model that is saved: mixtures, sizes, the topics' order, and their measures."""

from dataclasses import replace
from functools import partial
from operator import call

import numpy as np

from plsa_cli.data.model import Model
from plsa_cli.em.fold_in import frozen_weights
from plsa_cli.em.loop import State
from plsa_cli.em.weights import column_sums
from plsa_cli.fitting.job import Job
from plsa_cli.fitting.problem import Problem
from plsa_cli.fitting.warm_start import with_labels_of
from plsa_cli.results.coherence import chance_coherence, coherence
from plsa_cli.results.inference import inferred
from plsa_cli.results.matching import model_distances, times_found
from plsa_cli.results.regrouping import regrouped
from plsa_cli.runtime.disk import Array, StoredArray
from plsa_cli.runtime.threads import Map


def with_documents(
    model: Model, state: State, job: Job, problem: Problem, last_iterate: StoredArray | None, run: Map
) -> Model:
    """`model` is the method's. The history ends on the log-likelihood of the model as it will be saved."""
    corpus, labels = job.corpus, [seed.label for seed in job.seeds]
    model = replace(
        model,
        topic_word=model.topic_word / model.topic_word.sum(axis=1, keepdims=True),
        labels=labels + [None] * (model.n_topics - len(labels)),
        has_words=corpus.vocabulary is not None,
        tokenisation=corpus.tokenisation,
        word_tokens=problem.word_tokens,
        word_weights=problem.word_weights,
        topic_tokens=state.topic_tokens,
        converged=state.converged,
    )
    if (corpus.counts.word_tokens[model.known_columns < 0] > 0).any():  # words that only the shortest documents use
        corpus = replace(corpus, counts=corpus.counts.map_words(model.known_columns, corpus.counts.n_words))
    training = inferred(model, corpus, run, with_gains=True, known=last_iterate)
    assert training.gains is not None
    assert model.record is not None

    log_frequencies = np.log(model.word_frequencies.clip(1e-300))
    carried, gain = problem.past.carried, float(training.gains.sum(dtype=np.float64))
    if carried is not None:
        gain += float(
            column_sums(carried * (np.log(frozen_weights(model.topic_word)) - log_frequencies[:, None])).sum()
        )
    plain, swept = (float(tokens @ log_frequencies) for tokens in (problem.word_tokens, problem.counts.word_tokens))
    record = replace(
        model.record,
        fingerprint=corpus.counts.fingerprint,
        carried_tokens=problem.carried_tokens,
        mixtures_are_inferred=last_iterate is None,
    )
    history = [*(value + plain - swept for value in state.history), plain + gain]
    return replace(model, training=training, record=record, history=history)


def finished(model: Model, job: Job, problem: Problem, other_restarts: list[Array], run: Map) -> Model:
    assert model.training is not None
    counts, earlier, past = job.corpus.counts, job.earlier, problem.past
    sizes = model.training.topic_tokens() + (0 if past.carried is None else column_sums(past.carried))
    model = replace(model, shares=sizes / sizes.sum(), seen=past.seen)
    kept = earlier.fitted.n_topics if earlier else 0
    model = model.in_order(np.r_[:kept, kept + np.argsort(-sizes[kept:], kind="stable")])
    if earlier and earlier.parts is not None:
        model = regrouped(model, np.r_[earlier.parts.topics, earlier.n_topics + np.arange(model.n_topics - kept)])
        kept = earlier.n_topics

    measures = partial(coherence, model.topic_word, [counts]), partial(chance_coherence, model.topic_word, counts)
    scores, chance = run(call, measures)
    if problem.inherits and earlier and earlier.coherence is not None:
        # It was measured on more of the documents than are at hand.
        scores[:kept] = earlier.coherence
        chance[:kept] = np.nan if earlier.chance_coherence is None else earlier.chance_coherence
    model = replace(model, coherence=scores, chance_coherence=chance)
    if other_restarts:
        model = replace(model, found_in=times_found(model.topic_word, other_restarts))
    if earlier:
        model = with_labels_of(earlier, replace(model, drift=model_distances(earlier, model).diagonal().copy()))
    return model
