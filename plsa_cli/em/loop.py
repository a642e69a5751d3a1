"""Iterate until the likelihood settles."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from plsa_cli.counts import Array
from plsa_cli.em.step import Backend, Request
from plsa_cli.em.tiles import row_chunks
from plsa_cli.em.weights import Rule, Trail, word_weights
from plsa_cli.parallel import Map

FIRST_POWER = 0.8
WINDOW = 3
# Per token, float32 sums blur the log-likelihood by about this much.
ROUNDING = 2e-7

# Called with the iteration and its perplexity.
Progress = Callable[[int, float], None]


@dataclass(frozen=True)
class Route:
    """The way to a fit."""

    max_iter: int
    tol: float
    ramp: int = 0  # iterations over which the power rises to 1
    momentum: float = 0.0  # the most that it reaches


@dataclass(eq=False)
class State:
    """The words' side of a fit in progress. The back end holds the documents' side."""

    words: Trail
    topic_tokens: Array
    iteration: int = 0
    run_up: int = 0  # iterations since the momentum was last zero
    history: list[float] = field(default_factory=list)  # the log-likelihood after each iteration
    converged: bool = False

    @classmethod
    def starting_from(cls, word_topic: Array, tokens: float) -> "State":
        share = tokens / word_topic.shape[1]
        word_topic *= share
        return cls(Trail(word_topic, word_topic), np.full(word_topic.shape[1], share))


def climb(state: State, route: Route, word_tokens: Array, backend: Backend, run: Map, progress: Progress) -> Array:
    """Advance `state` to the end of `route`; return the topics (words x topics, columns summing to 1).

    A sweep measures the likelihood of the weights that it starts from, so the history runs one
    iteration behind, and a last half sweep measures the result.
    """
    tokens = float(word_tokens.sum())
    baseline = unigram_log_likelihood(word_tokens, word_tokens)

    def record(log_likelihood: float) -> None:
        state.history.append(log_likelihood)
        progress(len(state.history), math.exp(-log_likelihood / tokens))

    while state.iteration < route.max_iter and not state.converged:
        log_likelihood = _iterate(state, _rule(state, route), backend, run)
        if state.iteration > 1:
            record(log_likelihood)
        recent = state.history[route.ramp :][-WINDOW - 1 :]
        if len(recent) > 1 and recent[-1] < recent[-2]:
            state.run_up = 0  # the extrapolation overshot
        if route.tol and len(recent) > WINDOW:
            allowed = max(route.tol * (recent[-1] - baseline), ROUNDING * tokens)
            state.converged = max(recent) - min(recent) <= WINDOW * allowed

    request = Request(*word_weights(state.words, state.topic_tokens, Rule(), run), Rule())
    record(backend.sweep(replace(request, measure_only=True)).log_likelihood)
    word_topic = request.word_weights
    word_topic /= request.word_weight_sums.astype(np.float32)
    return word_topic


def unigram_log_likelihood(word_tokens: Array, training_tokens: Array) -> float:
    """The log-likelihood of `word_tokens` under the word frequencies of the training corpus."""
    present = word_tokens > 0
    return float(word_tokens[present] @ np.log(training_tokens[present] / training_tokens.sum()))


def _rule(state: State, route: Route) -> Rule:
    risen = min(1.0, state.iteration / route.ramp) ** 2 if route.ramp else 1.0
    momentum = min(route.momentum, max(0, state.run_up - 1) / (state.run_up + 1))
    return Rule(momentum, 1 - (1 - FIRST_POWER) * (1 - risen))


def _iterate(state: State, rule: Rule, backend: Backend, run: Map) -> float:
    request = Request(*word_weights(state.words, state.topic_tokens, rule, run), rule)
    state.words = Trail(state.words.counts, state.words.counts)  # frees the older counts before the sweep
    statistics = backend.sweep(request)
    counts = statistics.by_word
    run(lambda rows: np.multiply(counts[rows], request.word_weights[rows], out=counts[rows]), row_chunks(counts))
    state.words = state.words.then(counts)
    state.topic_tokens = statistics.topic_tokens
    state.iteration += 1
    state.run_up += 1
    return statistics.log_likelihood
