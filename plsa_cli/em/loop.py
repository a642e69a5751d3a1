"""Iterate until the objective stops rising."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from plsa_cli.em.distance import hellinger
from plsa_cli.em.priors import Evidence, next_doc_prior, next_word_prior
from plsa_cli.em.step import Request, Statistics, Sweeper
from plsa_cli.em.tiles import row_chunks
from plsa_cli.em.weights import (
    WORD_FLOOR,
    Iterates,
    Rule,
    balance,
    column_sums,
    momentum,
    word_information,
    word_weights,
)
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map

# Iterations that must all gain too little, since momentum makes a single gain erratic. Tempering steadies it.
WINDOW, BALANCED_WINDOW = 3, 2
PLAIN_STEPS = 4  # after annealing, before the topics' momentum builds up again
# Annealing ends early once this share of the topics are this near another, judged by the commonest words.
MERGING_SHARE, MERGING_DISTANCE, MERGING_WORDS = 0.15, 0.07, 1000
ROUNDING = 2e-7  # per token, float32 sums blur the log-likelihood by about this much
EAGER_POWER, FULL_MOMENTUM_STEPS = 0.95, 100
LEAST_SIZE = 1e-3  # of the mean, so that no topic is impossible


@dataclass(frozen=True)
class Stage:
    """A stretch of iterations under one rule."""

    max_iter: int
    tol: float = 0.0
    momentum: float = 0.0  # the most that it reaches
    power: float = 1.0  # of the mixtures
    word_power: float = 1.0
    mixture_sweeps: int = 0  # that fit new mixtures to the topics, before the topics may move
    # The first iterations, in which the stage does not stop, and may have both powers lowered.
    annealing: int = 0
    annealing_power: float | None = None
    # Tempering toward the topics' sizes, and not toward even ones.
    balanced: bool = False
    exploring: bool = False  # the balance follows the sizes; otherwise it stays as the stage found it
    one_topic: bool = False
    short_texts: bool = False
    blocks: int = 0  # if not 0, the topics are updated after each of so many: see `online.py`
    # LDA.
    variational: bool = False
    learn_doc_prior: bool = False
    learn_word_prior: bool = False
    parts: int = 1  # rows that each document is cut into

    @property
    def is_eager(self) -> bool:
        """Mixtures hold a fit back, so they get the whole momentum at once.

        Not so where they would settle too soon, and blur the topics: in short texts, or under little tempering.
        """
        return self.balanced and self.word_power < EAGER_POWER and not self.short_texts


@dataclass(eq=False)
class State:
    """All of a fit in progress but the documents' iterates, which the back end holds."""

    words: Iterates
    topic_tokens: Array  # with any pseudo-counts
    stage: Stage
    doc_prior: Array | None = None
    word_prior: float = 0.0
    balance: Array | None = None
    iteration: int = 0
    blocks_done: int = 0  # in this iteration
    momentum_steps: int = 0  # iterations since the momentum was last zero
    history: list[float] = field(default_factory=list)  # the objective after each iteration
    converged: bool = False
    chosen: dict[str, Any] = field(default_factory=dict)  # what the method decided before the stage, as plain values
    documents: Iterates | None = None  # to start from, for those that are not empty, until the back end takes them

    @classmethod
    def of(cls, word_counts: Array, stage: Stage, **more: Any) -> "State":
        return cls(Iterates(word_counts, word_counts), column_sums(word_counts), stage, **more)

    @property
    def sizes(self) -> Array:
        tokens = self.topic_tokens + LEAST_SIZE * self.topic_tokens.mean()
        sizes: Array = (tokens / tokens.sum()).astype(np.float32)
        return sizes

    @property
    def place(self) -> str:
        """What was done last, in words."""
        if self.blocks_done:
            return f"block {self.blocks_done} of {self.stage.blocks} in iteration {self.iteration + 1}"
        return f"iteration {self.iteration}"

    def plain_rule(self) -> Rule:
        """The rule under which weights are probabilities."""
        return Rule(doc_prior=self.doc_prior, word_prior=self.word_prior)

    def next_rule(self) -> Rule:
        stage, word_steps = self.stage, self.momentum_steps
        doc_steps = FULL_MOMENTUM_STEPS if stage.is_eager and word_steps else min(word_steps, self.iteration)
        powers = stage.power, stage.word_power
        if stage.annealing_power and self.iteration < stage.annealing:
            powers = stage.annealing_power, stage.annealing_power
        elif stage.annealing_power:
            # The rise in power sharpens the topics at once. Carrying that on would fit noise.
            word_steps = min(word_steps, self.iteration - stage.annealing - PLAIN_STEPS)
        return replace(
            self.plain_rule(),
            doc_momentum=momentum(doc_steps, stage.momentum),
            word_momentum=momentum(word_steps, stage.momentum),
            power=powers[0],
            word_power=powers[1],
            one_topic=stage.one_topic,
            variational=stage.variational,
        )


@dataclass(frozen=True, eq=False)
class Loop:
    """A sweep measures the objective of the weights that it starts from, so the history runs one iteration behind."""

    backend: Sweeper
    run: Map
    word_tokens: Array  # of the documents that are swept
    pseudo_counts: Array | None  # words x topics, added in every iteration
    after_iteration: Callable[[State], None]

    def fit_mixtures(self, state: State) -> None:
        stage = state.stage
        if stage.mixture_sweeps:
            request = self._request(
                state, state.next_rule() if stage.balanced else state.plain_rule(), documents_only=True
            )
            for sweep in range(stage.mixture_sweeps):
                pace = stage.momentum if stage.balanced else momentum(sweep, 1)
                rule = replace(request.rule, doc_momentum=pace, variational=stage.variational)
                self.backend.sweep(replace(request, rule=rule, measure=False))

    def run_stage(self, state: State) -> None:
        stage, present = state.stage, self.word_tokens > 0
        baseline = float(self.word_tokens[present] @ self._log_frequencies[present])
        window = BALANCED_WINDOW if stage.balanced else WINDOW
        while state.iteration < stage.max_iter and not state.converged:
            objective = self._iterate(state)
            if state.iteration > 1:
                state.history.append(objective)
            if stage.annealing_power and state.iteration < stage.annealing and self._topics_are_merging(state):
                stage = state.stage = replace(stage, annealing=state.iteration)
            recent = state.history[stage.annealing :][-window - 1 :]
            # A fall means an overshoot only where the history is bound to rise.
            if len(recent) > 1 and recent[-1] < recent[-2] and not (stage.exploring or stage.variational):
                state.momentum_steps = 0
            if stage.tol and len(recent) > window:
                allowed = max(stage.tol * (recent[-1] - baseline), ROUNDING * self.word_tokens.sum())
                # Over two iterations, since the updates for short documents may alternate.
                state.converged = bool(np.abs(np.subtract(recent[2:], recent[:-2])).max() <= 2 * allowed)
            self.after_iteration(state)

    @cached_property
    def _pseudo_tokens(self) -> Array:
        assert self.pseudo_counts is not None
        return column_sums(self.pseudo_counts)

    @cached_property
    def _all_word_tokens(self) -> Array:
        return self.word_tokens + (0 if self.pseudo_counts is None else self.pseudo_counts.sum(axis=1))

    @cached_property
    def _frequencies(self) -> Array:
        tokens = self._all_word_tokens
        frequencies: Array = (tokens / tokens.sum()).clip(WORD_FLOOR).astype(np.float32)
        return frequencies

    @cached_property
    def _log_frequencies(self) -> Array:
        logs: Array = np.log(self._frequencies, dtype=np.float64)
        return logs

    @cached_property
    def _common_words(self) -> Array:
        return np.argsort(-self.word_tokens, kind="stable")[:MERGING_WORDS]

    def _topics_are_merging(self, state: State) -> bool:
        """A low power draws overlapping topics together, and EM cannot part two that have become equal."""
        topic_word = state.words.counts[self._common_words].T + 1e-30
        topic_word /= topic_word.sum(axis=1, keepdims=True)
        near = np.count_nonzero(hellinger(topic_word, topic_word, np.float32) < MERGING_DISTANCE, axis=1)
        return bool(np.mean(near > 1) > MERGING_SHARE)

    def _request(self, state: State, rule: Rule, **flags: Any) -> Request:
        weights, sums = word_weights(state.words, rule, self.run)
        if state.stage.balanced:
            if state.balance is None or state.stage.exploring:
                state.balance = (
                    state.sizes if rule.one_topic else balance(state.sizes, weights, self._frequencies, rule)
                )
            rule = replace(rule, balance=state.balance)
        if rule.one_topic:
            # Words that say little of the topic, such as a question's "how", would otherwise shape the clusters.
            information = word_information(weights, state.sizes, self._frequencies) if state.stage.exploring else 1
            np.log(weights, out=weights)
            weights *= information
        return Request(weights, sums, rule, measure=not state.stage.exploring, **flags)

    def _rest_of_objective(self, request: Request) -> float:
        """What the stage raises besides the sweep's sum. Topics that are the corpus's word frequencies add nothing."""
        rule, log_frequencies, rest = request.rule, self._log_frequencies, 0.0
        word_prior = 0.0 if rule.variational else rule.word_prior
        if rule.balance is not None:
            rest += (1 - rule.word_power) * float(self.word_tokens @ log_frequencies)
        if word_prior or self.pseudo_counts is not None:
            lift = request.word_weights if rule.one_topic else np.log(request.word_weights)
            lift = lift - (rule.word_power * log_frequencies).astype(np.float32)[:, None]
            rest += float(
                column_sums(lift * (word_prior + (0 if self.pseudo_counts is None else self.pseudo_counts))).sum()
            )
        return rest

    def _iterate(self, state: State) -> float:
        request = self._request(state, state.next_rule(), learn_doc_prior=state.stage.learn_doc_prior)
        state.words = Iterates(state.words.counts, state.words.counts)  # frees the older counts before the sweep
        statistics = self.backend.sweep(request)
        counts, weights = statistics.by_word, request.word_weights
        if not state.stage.one_topic:
            self.run(lambda rows: np.multiply(counts[rows], weights[rows], out=counts[rows]), row_chunks(counts))
        state.words, state.topic_tokens = state.words.then(counts), statistics.topic_tokens
        if self.pseudo_counts is not None:
            counts += self.pseudo_counts
            state.topic_tokens += self._pseudo_tokens
        _learn_priors(state, statistics)
        state.iteration += 1
        state.momentum_steps += 1
        return statistics.log_likelihood + (0 if state.stage.exploring else self._rest_of_objective(request))


def _learn_priors(state: State, statistics: Statistics) -> None:
    if state.stage.learn_doc_prior and state.doc_prior is not None:
        state.doc_prior = next_doc_prior(state.doc_prior, Evidence(statistics.prior_above, statistics.prior_below))
    if state.stage.learn_word_prior:
        state.word_prior = next_word_prior(state.word_prior, state.words.counts, state.topic_tokens)
