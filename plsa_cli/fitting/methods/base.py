"""What a method decides: its start, its stages, and when it stops. One loop runs them all."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import ClassVar

import numpy as np

from plsa_cli.data.counts import StoredCounts
from plsa_cli.data.model import Model
from plsa_cli.data.settings import FitSettings
from plsa_cli.em.loop import Stage, State
from plsa_cli.em.weights import Iterates
from plsa_cli.runtime.disk import Array

MOMENTUM = 0.95
# New mixtures are fitted to the topics of a warm start in this many sweeps, before those may move.
WARM_START_SWEEPS = 6


class Method:
    description: ClassVar[str]  # completes "topics were fitted by …"
    default_max_iter: ClassVar[int] = 300
    default_tol: ClassVar[float]
    most_parts: ClassVar[int] = 1  # rows that a stage cuts a document into
    takes_priors: ClassVar[bool] = True
    starts_at_random: ClassVar[bool] = False
    keeps_last_iterate: ClassVar[bool] = False  # as the training documents' mixtures, in place of inferring them

    def __init__(
        self, settings: FitSettings, counts: StoredCounts, earlier: Model | None, carried_tokens: float
    ) -> None:
        self.counts, self.earlier, self.tokens = counts, earlier, float(counts.word_tokens.sum())
        self.given, self.carried_tokens = settings, carried_tokens
        # A few new documents must not overrule what the earlier model learned about all of them.
        self.inherits = earlier if carried_tokens > self.tokens else None
        self.max_iter = settings.max_iter or self.default_max_iter
        # A continued fit picks up the slow tail at which the earlier one stopped, and need not repeat it.
        self.tol = self.default_tol * (2 if earlier else 1) if settings.tol is None else settings.tol

    def applied_settings(self, state: State) -> FitSettings:
        """With the defaults that applied to the fit that ended in `state`."""
        return replace(self.given, max_iter=self.max_iter, tol=state.stage.tol)

    def first_stage(self) -> Stage:
        return self.final_stage()

    def first_state(self, word_topic: Array) -> State:
        """`word_topic` is used up."""
        state = State(*self.even_counts(word_topic), self.first_stage())
        self.set_priors(state)
        return state

    def advance(self, state: State, validate: Callable[[], float]) -> bool:
        """Enter the stage after the one that has ended, if there is one. `validate` gives a held-out perplexity."""
        return False

    def restart_score(self, state: State, log_likelihood: float) -> float:
        """Of several restarts, the one with the highest is kept."""
        return log_likelihood

    @staticmethod
    def remarks(model: Model) -> Iterator[str]:
        """What the method learned besides the topics."""
        return iter(())

    def final_stage(self) -> Stage:
        return Stage(self.max_iter, self.tol, MOMENTUM, mixture_sweeps=WARM_START_SWEEPS if self.earlier else 0)

    def even_counts(self, word_topic: Array) -> tuple[Iterates, Array]:
        """A start (words x topics, which is used up) as the counts of topics of equal size, and those sizes."""
        share = (self.tokens + self.carried_tokens) / self.given.n_topics
        word_topic *= share
        return Iterates(word_topic, word_topic), np.full(self.given.n_topics, share)

    def set_priors(self, state: State, usual_alpha: float = 0.0, usual_beta: float = 0.0) -> None:
        alpha = self.given.alpha or usual_alpha
        state.doc_prior = np.full(self.given.n_topics, alpha, np.float32) if alpha else None
        state.word_prior = self.given.beta or usual_beta
