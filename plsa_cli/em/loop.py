"""Iterate until the likelihood stops rising."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from plsa_cli.em.distance import hellinger
from plsa_cli.em.priors import Evidence, next_doc_prior, next_word_prior
from plsa_cli.em.step import Backend, Request, Statistics
from plsa_cli.em.tiles import row_chunks
from plsa_cli.em.weights import Iterates, Rule, momentum, word_weights
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map

WINDOW = 3
PLAIN_STEPS = 4  # after annealing, before the topics' momentum builds up again
MERGING_DISTANCE = 0.07
MERGING_SHARE = 0.15  # of the topics
MERGING_WORDS = 1000
# Per token, float32 sums blur the log-likelihood by about this much.
ROUNDING = 2e-7


@dataclass(frozen=True)
class Stage:
    """A stretch of iterations under one rule."""

    max_iter: int
    tol: float = 0.0
    momentum: float = 0.0  # the most that it reaches
    power: float = 1.0
    first_power: float = 1.0
    annealing: int = 0  # iterations at `first_power`, before `power`; the stage does not stop in them
    strict_tol: float = 0.0  # replaces `tol` if topics merge while annealing, since they part only slowly
    variational: bool = False
    learn_doc_prior: bool = False
    learn_word_prior: bool = False
    mixture_sweeps: int = 0  # sweeps that fit new mixtures to the topics, before the topics may move
    parts: int = 1  # rows that each document is cut into
    validates: bool = False  # some documents are left out, to be scored


@dataclass(eq=False)
class State:
    """All of a fit in progress but the documents' iterates, which the back end holds."""

    words: Iterates
    topic_tokens: Array  # with any pseudo-counts
    stage: Stage
    doc_prior: Array | None = None
    word_prior: float = 0.0
    iteration: int = 0
    stage_start: int = 0
    momentum_steps: int = 0  # iterations since the momentum was last zero
    history: list[float] = field(default_factory=list)  # the log-likelihood after each iteration
    converged: bool = False
    trials: list[list[float]] = field(default_factory=list)  # each power tried, and its held-out perplexity

    def enter(self, stage: Stage) -> None:
        self.stage, self.stage_start, self.converged = stage, self.iteration, False

    def plain_rule(self) -> Rule:
        """The rule under which weights are probabilities."""
        return Rule(doc_prior=self.doc_prior, word_prior=self.word_prior)

    def next_rule(self) -> Rule:
        stage = self.stage
        since_annealing = self.iteration - self.stage_start - stage.annealing
        word_momentum_steps = self.momentum_steps
        if stage.first_power < stage.power and since_annealing >= 0:
            # The rise in power sharpens the topics at once. Carrying that on would fit noise.
            word_momentum_steps = min(word_momentum_steps, since_annealing - PLAIN_STEPS)
        return replace(
            self.plain_rule(),
            doc_momentum=momentum(self.momentum_steps, stage.momentum),
            word_momentum=momentum(word_momentum_steps, stage.momentum),
            power=stage.first_power if since_annealing < 0 else stage.power,
            variational=stage.variational,
        )


@dataclass(frozen=True, eq=False)
class Loop:
    """A sweep measures the likelihood of the weights that it starts from, so the history runs one iteration behind."""

    backend: Backend
    run: Map
    word_tokens: Array
    pseudo_counts: Array | None  # words x topics, added in every iteration
    after_iteration: Callable[[State], None]

    def fit_mixtures(self, state: State) -> None:
        if state.stage.mixture_sweeps:
            request = self._request(state, state.plain_rule(), documents_only=True)
            for sweep in range(state.stage.mixture_sweeps):
                rule = replace(request.rule, doc_momentum=momentum(sweep, 1), variational=state.stage.variational)
                self.backend.sweep(replace(request, rule=rule))

    def run_stage(self, state: State) -> None:
        """Advance `state` to the end of its stage."""
        stage = state.stage
        baseline = unigram_log_likelihood(self.word_tokens, self.word_tokens)
        while state.iteration - state.stage_start < stage.max_iter and not state.converged:
            log_likelihood = self._iterate(state)
            if state.iteration > 1:
                state.history.append(log_likelihood)
            done = state.iteration - state.stage_start
            if stage.first_power < stage.power and done < stage.annealing and self._topics_are_merging(state):
                stage = state.stage = replace(stage, annealing=done, tol=stage.strict_tol)
            recent = state.history[state.stage_start + stage.annealing :][-WINDOW - 1 :]
            # Only maximum likelihood is bound to rise, so only there does a fall mean an overshoot.
            if len(recent) > 1 and recent[-1] < recent[-2] and stage.power == 1 and not stage.variational:
                state.momentum_steps = 0
            if stage.tol and len(recent) > WINDOW:
                allowed = max(stage.tol * (recent[-1] - baseline), ROUNDING * self.word_tokens.sum())
                # Over two iterations, since the updates for short documents may alternate.
                state.converged = bool(np.abs(np.subtract(recent[2:], recent[:-2])).max() <= 2 * allowed)
            self.after_iteration(state)

    def topics(self, state: State) -> Array:
        """Words x topics; columns sum to 1."""
        word_topic, sums = word_weights(state.words, state.plain_rule(), self.run)
        word_topic /= sums.astype(np.float32)
        return word_topic

    def measure(self, state: State) -> float:
        """The log-likelihood of the model as it stands."""
        request = self._request(state, state.plain_rule(), documents_only=True, measure_only=True)
        return self.backend.sweep(request).log_likelihood

    @cached_property
    def pseudo_tokens(self) -> Array | float:
        return 0.0 if self.pseudo_counts is None else self.pseudo_counts.sum(axis=0, dtype=np.float64)

    @cached_property
    def _common_words(self) -> Array:
        return np.argsort(-self.word_tokens, kind="stable")[:MERGING_WORDS]

    def _topics_are_merging(self, state: State) -> bool:
        """A low power draws overlapping topics together, and EM cannot part two that have become equal."""
        topic_word = state.words.counts[self._common_words].T + 1e-30
        topic_word /= topic_word.sum(axis=1, keepdims=True)
        near = np.count_nonzero(hellinger(topic_word, topic_word, np.float32) < MERGING_DISTANCE, axis=1)
        return bool(np.mean(near > 1) > MERGING_SHARE)

    def _request(self, state: State, rule: Rule, **flags: bool) -> Request:
        weights, sums = word_weights(state.words, rule, self.run)
        return Request(weights, sums, rule, **flags)

    def _iterate(self, state: State) -> float:
        request = self._request(state, state.next_rule(), learn_doc_prior=state.stage.learn_doc_prior)
        state.words = Iterates(state.words.counts, state.words.counts)  # frees the older counts before the sweep
        statistics = self.backend.sweep(request)
        counts, weights = statistics.by_word, request.word_weights
        self.run(lambda rows: np.multiply(counts[rows], weights[rows], out=counts[rows]), row_chunks(counts))
        state.words, state.topic_tokens = state.words.then(counts), statistics.topic_tokens
        if self.pseudo_counts is not None:
            counts += self.pseudo_counts
            state.topic_tokens += self.pseudo_tokens
        _learn_priors(state, statistics)
        state.iteration += 1
        state.momentum_steps += 1
        return statistics.log_likelihood


def unigram_log_likelihood(word_tokens: Array, training_tokens: Array) -> float:
    """The log-likelihood of `word_tokens` under the word frequencies of the training corpus."""
    present = word_tokens > 0
    return float(word_tokens[present] @ np.log(training_tokens[present] / training_tokens.sum()))


def _learn_priors(state: State, statistics: Statistics) -> None:
    if state.stage.learn_doc_prior and state.doc_prior is not None:
        state.doc_prior = next_doc_prior(state.doc_prior, Evidence(statistics.prior_above, statistics.prior_below))
    if state.stage.learn_word_prior:
        state.word_prior = next_word_prior(state.word_prior, state.words.counts, state.topic_tokens)
