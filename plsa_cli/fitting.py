"""From a corpus to a model."""

from dataclasses import asdict

import numpy as np

from plsa_cli.analysis.coherence import coherence
from plsa_cli.backends.memory import MemoryBackend
from plsa_cli.corpus import Corpus, column_names
from plsa_cli.em.loop import Progress, State, climb
from plsa_cli.em.methods import route_for
from plsa_cli.em.start import clustered_start, random_start, sample_documents
from plsa_cli.em.tiles import tile_block
from plsa_cli.em.weights import Rule
from plsa_cli.errors import PlsaError
from plsa_cli.model import Mixtures, Model
from plsa_cli.parallel import Map
from plsa_cli.settings import FitSettings


def fit_model(corpus: Corpus, settings: FitSettings, run: Map, progress: Progress = lambda *_: None) -> Model:
    counts, n_topics, seed = corpus.counts, settings.n_topics, settings.seed
    if not counts.indptr[-1]:
        raise PlsaError("every count is zero, so there is nothing to fit.")
    backend = MemoryBackend(counts, n_topics, run)
    if settings.method == "em":
        word_topic = random_start(counts.n_words, n_topics, seed)
    else:
        whole = len(backend.blocks) == 1
        sample = backend.blocks[0] if whole else tile_block(sample_documents(counts, n_topics, seed), n_topics)
        word_topic = clustered_start(sample, counts.word_tokens, n_topics, seed, run)
    backend.begin(n_topics, seed if settings.method == "em" else None)
    state = State.starting_from(word_topic, counts.word_tokens.sum())
    route = route_for(settings)
    word_topic = climb(state, route, counts.word_tokens, backend, run, progress)

    order = np.argsort(-state.topic_tokens, kind="stable")
    topic_word = word_topic.T[order]
    return Model(
        topic_word=topic_word,
        vocabulary=corpus.vocabulary or column_names(counts.n_words),
        labels=[None] * n_topics,
        has_words=corpus.vocabulary is not None,
        word_tokens=counts.word_tokens,
        shares=state.topic_tokens[order] / state.topic_tokens.sum(),
        coherence=coherence(topic_word, [counts]),
        training=Mixtures(corpus.ids, backend.doc_topic(Rule()).take(order, axis=1), counts.doc_tokens),
        analysis=corpus.analysis,
        settings=asdict(settings) | {"max_iter": route.max_iter, "tol": route.tol},
        history=state.history,
        converged=state.converged,
    )
