"""Run a method's stages from a start to a model, once or several times."""

import math

import numpy as np

from plsa_cli import __version__
from plsa_cli.data.corpus import column_names
from plsa_cli.data.counts import Counts
from plsa_cli.data.model import Mixtures, Model
from plsa_cli.data.settings import FitRecord
from plsa_cli.em.loop import Loop, Stage, State
from plsa_cli.em.start import clustered_start, random_start, sample_documents
from plsa_cli.em.step import Backend
from plsa_cli.em.tiles import tile_block
from plsa_cli.fitting.backends.local import LocalBackend
from plsa_cli.fitting.blocks import held_out_documents, stage_pieces
from plsa_cli.fitting.checkpoints import Checkpointer, Restarts
from plsa_cli.fitting.finishing import finished
from plsa_cli.fitting.job import Job
from plsa_cli.fitting.methods import method_named
from plsa_cli.fitting.seed_words import seed_counts, seeded_start
from plsa_cli.fitting.warm_start import continued_start, past_of
from plsa_cli.results.perplexity import score
from plsa_cli.runtime.disk import Array, ArrayBuilder
from plsa_cli.runtime.errors import plural
from plsa_cli.runtime.notes import progress
from plsa_cli.runtime.threads import Map

RESTART_SEED_STEP = 1_000_003


def fit_model(job: Job, run: Map, backend: Backend | None = None, checkpointer: Checkpointer | None = None) -> Model:
    return _Fit(job, run, backend or LocalBackend(run), checkpointer).best_model()


class _Fit:
    def __init__(self, job: Job, run: Map, backend: Backend, checkpointer: Checkpointer | None) -> None:
        self._job, self._run, self._backend, self._checkpointer = job, run, backend, checkpointer
        self._counts, self._settings, self._past = job.corpus.counts, job.settings, past_of(job)
        self._earlier = job.earlier and job.earlier.fitted
        carried, word_tokens = self._past.carried, self._counts.word_tokens
        carried_tokens = 0.0 if carried is None else float(carried.sum(dtype=np.float64))
        self._method = method_named(job.settings.method)(job.settings, self._counts, self._earlier, carried_tokens)
        self._vocabulary = job.corpus.vocabulary or column_names(self._counts.n_words)
        pseudo_counts = seed_counts(job.seeds, word_tokens, self._settings.n_topics) if job.seeds else carried
        self._loop = Loop(backend, run, word_tokens, pseudo_counts, self._after_iteration)
        self._restarts = Restarts()
        self._layout: tuple[int, bool] | None = None

    def best_model(self) -> Model:
        if self._checkpointer and (saved := self._checkpointer.saved()):
            self._restarts, state = saved
            self._lay_out(state.stage)
            self._checkpointer.restore_iterates(self._backend)
            self._finish(state)
        restarts = self._restarts
        while len(restarts.scores) < self._settings.restarts:
            self._finish(self._begin())
        assert restarts.best is not None
        best = restarts.scores.index(max(restarts.scores))
        others = restarts.topic_words[:best] + restarts.topic_words[best + 1 :]
        return finished(restarts.best, self._job, self._past, others, self._run)

    @property
    def _seed(self) -> int:
        return self._settings.seed + RESTART_SEED_STEP * len(self._restarts.scores)

    def _begin(self) -> State:
        stage = self._method.first_stage()
        self._lay_out(stage)
        state = self._method.first_state(self._start(self._seed, stage))
        self._backend.begin(self._seed if self._method.starts_at_random and not self._earlier else None)
        self._loop.fit_mixtures(state)
        return state

    def _start(self, seed: int, stage: Stage) -> Array:
        counts, n_topics, earlier, seeds = self._counts, self._settings.n_topics, self._earlier, self._job.seeds
        if earlier:
            sample = sample_documents(counts, n_topics, seed)
            return continued_start(earlier, self._vocabulary, counts.word_tokens, sample, n_topics, seed, self._run)
        if self._method.starts_at_random and not seeds:
            return random_start(counts.n_words, n_topics, seed)
        block = self._backend.only_block() or tile_block(self._sample(seed, stage), n_topics)
        word_topic = clustered_start(block, counts.word_tokens, n_topics, seed, self._run)
        return seeded_start(word_topic, block, seeds, counts.word_tokens, self._run) if seeds else word_topic

    def _sample(self, seed: int, stage: Stage) -> Counts:
        """A corpus of one block is its own sample."""
        n_topics = self._settings.n_topics
        first = next(stage_pieces(self._counts, n_topics, stage, self._settings.seed))
        return (
            first if first.n_documents == self._counts.n_documents else sample_documents(self._counts, n_topics, seed)
        )

    def _lay_out(self, stage: Stage) -> bool:
        """Give the back end the blocks that `stage` needs; return whether they are new."""
        if self._layout == (stage.parts, stage.validates):
            return False
        self._layout = stage.parts, stage.validates
        n_topics = self._settings.n_topics
        self._backend.load(stage_pieces(self._counts, n_topics, stage, self._settings.seed), n_topics, stage.parts)
        return True

    def _finish(self, state: State) -> None:
        self._loop.run_stage(state)
        while self._method.advance(state, lambda: self._held_out_perplexity(state)):
            if self._lay_out(state.stage):
                if state.trials:
                    state.words, state.topic_tokens = self._method.even_counts(self._start(self._seed, state.stage))
                self._backend.begin(None)
                self._loop.fit_mixtures(state)
            self._loop.run_stage(state)
        history = [*state.history, self._loop.measure(state)]
        topic_word = self._loop.topics(state).T
        del state.words  # the largest arrays, and no longer needed
        restarts = self._restarts
        restarts.scores.append(self._method.restart_score(state, history[-1]))
        if self._settings.restarts > 1:
            restarts.topic_words.append(np.ascontiguousarray(topic_word))
        if restarts.scores.index(max(restarts.scores)) == len(restarts.scores) - 1:
            restarts.best = self._model(state, topic_word, history)

    def _held_out_perplexity(self, state: State) -> float:
        held = self._counts.take(held_out_documents(self._counts, self._settings.seed)).in_memory()
        if not held.n_documents:
            return 0.0
        model = Model(self._loop.topics(state).T, self._vocabulary, [], word_tokens=self._counts.word_tokens)
        return score(model, [(held, 0)], "completion", self._settings.seed, self._run).perplexity

    def _after_iteration(self, state: State) -> None:
        restarts, total = self._restarts, self._settings.restarts
        parts = [f"restart {len(restarts.scores) + 1} of {total}"] if total > 1 else []
        if state.stage.validates:
            parts.append(f"trying the power {state.stage.power:g}")
        elif state.history:
            parts.append(
                f"iteration {len(state.history)}, perplexity {math.exp(-state.history[-1] / self._method.tokens):,.1f}"
            )
        progress(f"Fitting {plural(self._settings.n_topics, 'topic')}", ", ".join(parts))
        if self._checkpointer:
            self._checkpointer.record(restarts, state, self._backend)

    def _model(self, state: State, topic_word: Array, history: list[float]) -> Model:
        """The model as the last iteration left it."""
        corpus, method, training = self._job.corpus, self._method, None
        if method.keeps_last_iterate:
            doc_topic = ArrayBuilder(np.float32, (len(topic_word),))
            for block in self._backend.doc_topic(state.doc_prior):
                doc_topic.append(block)
            training = Mixtures(corpus.ids, doc_topic.finish(), self._counts.doc_tokens)
        topic_word = np.ascontiguousarray(topic_word)
        topic_word /= topic_word.sum(axis=1, keepdims=True)
        labels = [seed.label for seed in self._job.seeds]
        return Model(
            topic_word=topic_word,
            vocabulary=self._vocabulary,
            labels=labels + [None] * (len(topic_word) - len(labels)),
            has_words=corpus.vocabulary is not None,
            training=training,
            tokenisation=corpus.tokenisation,
            record=FitRecord(
                method.applied_settings(state),
                __version__,
                fingerprint=self._counts.fingerprint,
                word_prior=state.word_prior,
                trials=state.trials,
                carried_tokens=method.carried_tokens,
                mixtures_are_inferred=training is None,
            ),
            history=history,
            converged=state.converged,
            doc_prior=state.doc_prior,
            variational=state.stage.variational,
            power=state.stage.power,
            topic_tokens=state.topic_tokens,
        )
