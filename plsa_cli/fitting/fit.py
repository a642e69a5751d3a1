"""Run a method from its start to a model, once or several times."""

from functools import partial

import numpy as np

from plsa_cli.data.model import Model
from plsa_cli.em.loop import Loop, Stage, State
from plsa_cli.em.online import OnlineLoop
from plsa_cli.em.step import Backend
from plsa_cli.fitting.backends.local import LocalBackend
from plsa_cli.fitting.blocks import block_pieces, by_block, dealt_blocks
from plsa_cli.fitting.checkpoints import Checkpointer, Restarts
from plsa_cli.fitting.finishing import finished, with_documents
from plsa_cli.fitting.job import Job
from plsa_cli.fitting.methods import method_named
from plsa_cli.fitting.problem import Problem
from plsa_cli.runtime.disk import ArrayBuilder
from plsa_cli.runtime.errors import plural
from plsa_cli.runtime.notes import progress
from plsa_cli.runtime.threads import Map

RESTART_SEED_STEP = 1_000_003


def fit_model(job: Job, run: Map, backend: Backend | None = None, checkpointer: Checkpointer | None = None) -> Model:
    return _Fit(job, run, backend or LocalBackend(run), checkpointer).best_model()


class _Fit:
    def __init__(self, job: Job, run: Map, backend: Backend, checkpointer: Checkpointer | None) -> None:
        self._job, self._run, self._backend, self._checkpointer = job, run, backend, checkpointer
        self._settings, self._problem = job.settings, Problem.of(job)
        self._method = method_named(job.settings.method)(self._problem, run)
        self._restarts = Restarts()
        self._is_loaded = False

    def best_model(self) -> Model:
        if self._checkpointer and (saved := self._checkpointer.saved()):
            self._restarts, state = saved
            if not state.stage.blocks:
                self._load(state.stage)
                self._checkpointer.restore_iterates(self._backend)
            self._finish(state)
        restarts = self._restarts
        while len(restarts.scores) < self._settings.restarts:
            self._finish(self._begin(self._settings.seed + RESTART_SEED_STEP * len(restarts.scores)))
        assert restarts.best is not None
        best = restarts.scores.index(max(restarts.scores))
        others = restarts.topic_words[:best] + restarts.topic_words[best + 1 :]
        return finished(restarts.best, self._job, self._problem, others, self._run)

    def _loop(self, stage: Stage) -> Loop:
        problem = self._problem
        parts = self._backend, self._run, problem.counts.word_tokens, problem.pseudo_counts, self._after_iteration
        if stage.blocks:
            return OnlineLoop(
                *parts, partial(dealt_blocks, problem.counts, self._settings.n_topics, stage.blocks, self._run)
            )
        return Loop(*parts)

    def _begin(self, seed: int) -> State:
        state = self._method.first_state(seed)
        if state.stage.blocks:
            return state
        self._load(state.stage)
        if state.documents is None:
            self._backend.begin(seed if self._method.starts_at_random and not self._job.earlier else None)
        else:
            self._backend.restore(by_block(state.documents, self._problem.counts, self._settings.n_topics))
            state.documents = None
        self._loop(state.stage).fit_mixtures(state)
        return state

    def _load(self, stage: Stage) -> None:
        if not self._is_loaded:
            n_topics = self._settings.n_topics
            self._backend.load(block_pieces(self._problem.counts, n_topics, stage.parts), n_topics, stage.parts)
            self._is_loaded = True

    def _finish(self, state: State) -> None:
        self._loop(state.stage).run_stage(state)
        last_iterate = None
        # Documents that did not shape the topics have no iterate.
        if self._method.keeps_last_iterate and self._problem.counts is self._job.corpus.counts:
            builder = ArrayBuilder(np.float32, (self._settings.n_topics,))
            for block in self._backend.doc_topic(state.doc_prior):
                builder.append(block)
            last_iterate = builder.finish()
        model = self._method.model(state)
        del state.words  # the largest arrays, and no longer needed
        restarts = self._restarts
        if len(restarts.scores) + 1 == self._settings.restarts:
            self._backend.load([], self._settings.n_topics, 1)  # makes room for the mixtures
        model = with_documents(model, state, self._job, self._problem, last_iterate, self._run)
        restarts.scores.append(model.history[-1])
        if self._settings.restarts > 1:
            restarts.topic_words.append(model.topic_word)
        if restarts.scores.index(max(restarts.scores)) == len(restarts.scores) - 1:
            restarts.best = model

    def _after_iteration(self, state: State) -> None:
        restarts, total = self._restarts, self._settings.restarts
        restart = f"restart {len(restarts.scores) + 1} of {total}, " if total > 1 else ""
        progress(f"Fitting {plural(self._settings.n_topics, 'topic')}", f"{restart}{state.place}")
        if self._checkpointer:
            self._checkpointer.record(restarts, state, self._backend)
