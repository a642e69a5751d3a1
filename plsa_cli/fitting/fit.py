"""Run a method's stages from a start to a model, once or several times."""

import math
from collections.abc import Callable
from dataclasses import asdict, replace

import numpy as np

from plsa_cli.analysis.coherence import coherence
from plsa_cli.analysis.matching import model_distances, times_found
from plsa_cli.analysis.perplexity import score
from plsa_cli.backends.local import LocalBackend
from plsa_cli.corpus import column_names
from plsa_cli.counts import Array, Counts
from plsa_cli.em.loop import Loop, Stage, State
from plsa_cli.em.methods import Method
from plsa_cli.em.start import clustered_start, random_start, sample_documents
from plsa_cli.em.step import Backend
from plsa_cli.em.tiles import tile_block
from plsa_cli.fitting.guides import continued_start, seed_pull, seeded_start
from plsa_cli.fitting.job import Job
from plsa_cli.fitting.journal import Journal
from plsa_cli.fitting.layout import held_out_documents, stage_pieces
from plsa_cli.model import Mixtures, Model
from plsa_cli.parallel import Map
from plsa_cli.spool import Spool
from plsa_cli.store.checkpoints import Restarts

RESTART_SEED_STEP = 1_000_003


def fit_model(
    job: Job,
    run: Map,
    backend: Backend | None = None,
    progress: Callable[[str], None] = lambda _: None,
    journal: Journal | None = None,
    room: float = math.inf,
) -> Model:
    """Mixtures of more than `room` bytes are kept on disk."""
    return _Fitter(job, run, backend or LocalBackend(run), progress, journal, room).best_model()


class _Fitter:
    def __init__(
        self,
        job: Job,
        run: Map,
        backend: Backend,
        progress: Callable[[str], None],
        journal: Journal | None,
        room: float,
    ) -> None:
        self._job, self._run, self._backend = job, run, backend
        self._progress, self._journal, self._room = progress, journal, room
        self._counts = job.corpus.counts
        self._method = Method(job.settings, self._counts, bool(job.earlier))
        self._settings = self._method.settings
        self._vocabulary = job.corpus.vocabulary or column_names(self._counts.n_words)
        word_tokens = self._counts.word_tokens
        pull = seed_pull(job.seeds, word_tokens, self._settings.n_topics) if job.seeds else None
        self._loop = Loop(backend, run, word_tokens, pull, self._after_iteration)
        self._restarts = Restarts()
        self._layout: tuple[int, bool] | None = None

    def best_model(self) -> Model:
        if self._journal and (saved := self._journal.saved(self._room)):
            self._restarts, state = saved
            self._lay_out(state.stage)
            self._journal.restore_trails(self._backend)
            self._finish(state)
        restarts = self._restarts
        while len(restarts.scores) < self._settings.restarts:
            self._finish(self._begin())
        model = restarts.best
        assert model is not None
        model = replace(model, coherence=coherence(model.topic_word, [self._counts]))
        if len(restarts.scores) > 1:
            best = restarts.scores.index(max(restarts.scores))
            others = restarts.topic_words[:best] + restarts.topic_words[best + 1 :]
            model = replace(model, found_in=times_found(model.topic_word, others))
        if self._job.earlier:
            model = replace(model, drift=model_distances(self._job.earlier, model).diagonal().copy())
        return model

    @property
    def _seed(self) -> int:
        return self._settings.seed + RESTART_SEED_STEP * len(self._restarts.scores)

    def _begin(self) -> State:
        self._lay_out(self._method.first_stage())
        state = self._method.first_state(self._start(self._seed, self._method.first_stage()))
        earlier = self._job.earlier
        if earlier and earlier.doc_prior is not None and state.doc_prior is not None and state.stage.learn_doc_prior:
            state.doc_prior[: earlier.n_topics] = earlier.doc_prior
        self._backend.begin(self._seed if self._settings.method == "em" and not earlier else None)
        self._loop.settle(state)
        return state

    def _start(self, seed: int, stage: Stage) -> Array:
        counts, n_topics, earlier, pull = self._counts, self._settings.n_topics, self._job.earlier, self._loop.pull
        if earlier:
            sample = sample_documents(counts, n_topics, seed)
            return continued_start(earlier, self._vocabulary, counts.word_tokens, sample, n_topics, seed, self._run)
        if self._settings.method == "em" and pull is None:
            return random_start(counts.n_words, n_topics, seed)
        block = self._backend.only_block() or tile_block(self._sample(seed, stage), n_topics)
        word_topic = clustered_start(block, counts.word_tokens, n_topics, seed, self._run)
        return word_topic if pull is None else seeded_start(word_topic, block, pull, counts.word_tokens, self._run)

    def _sample(self, seed: int, stage: Stage) -> Counts:
        """A corpus of one block is its own sample."""
        n_topics = self._settings.n_topics
        first = next(stage_pieces(self._counts, n_topics, stage, self._settings.seed))
        return (
            first if first.n_documents == self._counts.n_documents else sample_documents(self._counts, n_topics, seed)
        )

    def _lay_out(self, stage: Stage) -> bool:
        """Give the back end the blocks that `stage` needs; return whether they are new."""
        if self._layout == (stage.parts, stage.holds_out):
            return False
        self._layout = stage.parts, stage.holds_out
        n_topics = self._settings.n_topics
        self._backend.load(stage_pieces(self._counts, n_topics, stage, self._settings.seed), n_topics, stage.parts)
        return True

    def _finish(self, state: State) -> None:
        self._loop.climb(state)
        while self._method.advance(state, lambda: self._held_out_perplexity(state)):
            if self._lay_out(state.stage):
                if state.trials:
                    state.words, state.topic_tokens = self._method.first_counts(self._start(self._seed, state.stage))
                self._backend.begin(None)
                self._loop.settle(state)
            self._loop.climb(state)
        history = [*state.history, self._loop.measure(state)]
        topic_word = self._loop.topics(state).T
        del state.words  # the largest arrays, and no longer needed
        restarts = self._restarts
        # Likelihoods at different temperatures cannot be compared.
        restarts.scores.append(-min(score for _, score in state.trials) if state.trials else history[-1])
        if self._settings.restarts > 1:
            restarts.topic_words.append(np.ascontiguousarray(topic_word))
        if restarts.scores.index(max(restarts.scores)) == len(restarts.scores) - 1:
            restarts.best = self._model(state, topic_word, history)

    def _held_out_perplexity(self, state: State) -> float:
        held = self._counts.take(held_out_documents(self._counts, self._settings.seed))
        if not held.n_documents:
            return 0.0
        model = Model(self._loop.topics(state).T, self._vocabulary, [], word_tokens=self._counts.word_tokens)
        return score(model, [(held, 0)], "completion", self._settings.seed, self._run).perplexity

    def _after_iteration(self, state: State) -> None:
        restarts, total = self._restarts, self._settings.restarts
        parts = [f"restart {len(restarts.scores) + 1} of {total}"] if total > 1 else []
        if state.stage.holds_out:
            parts.append(f"trying the power {state.stage.power:g}")
        elif state.history:
            parts.append(
                f"iteration {len(state.history)}, perplexity {math.exp(-state.history[-1] / self._method.tokens):,.1f}"
            )
        self._progress(", ".join(parts))
        if self._journal:
            self._journal.record(restarts, state, self._backend)

    def _model(self, state: State, topic_word: Array, history: list[float]) -> Model:
        corpus, earlier, pull, n_topics = self._job.corpus, self._job.earlier, self._loop.pull, len(topic_word)
        topic_tokens = state.topic_tokens - (0 if pull is None else np.bincount(pull.topics, pull.tokens, n_topics))
        topic_tokens = topic_tokens.clip(0)
        kept = earlier.n_topics if earlier else 0
        order = np.r_[:kept, kept + np.argsort(-topic_tokens[kept:], kind="stable")]
        labels = earlier.labels if earlier else [seed.label for seed in self._job.seeds]
        doc_topic = Spool(self._room, np.float32, (n_topics,))
        for block in self._backend.doc_topic(state.doc_prior):
            doc_topic.append(block.take(order, axis=1))
        topic_word = topic_word[order]
        topic_word /= topic_word.sum(axis=1, keepdims=True)
        learned = {"word_prior": state.word_prior, "trials": state.trials}
        return Model(
            topic_word=topic_word,
            vocabulary=self._vocabulary,
            labels=[labels[topic] if topic < len(labels) else None for topic in order],
            has_words=corpus.vocabulary is not None,
            word_tokens=self._counts.word_tokens,
            shares=topic_tokens[order] / topic_tokens.sum(),
            training=Mixtures(corpus.ids, doc_topic.finish(), self._counts.doc_tokens),
            analysis=corpus.analysis,
            settings=asdict(self._settings) | {name: value for name, value in learned.items() if value},
            history=history,
            converged=state.converged,
            doc_prior=None if state.doc_prior is None else state.doc_prior[order],
            variational=state.stage.variational,
            power=state.stage.power,
        )
