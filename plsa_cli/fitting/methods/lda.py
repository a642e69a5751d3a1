"""Latent Dirichlet allocation, with learned priors."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from plsa_cli.data.model import Model
from plsa_cli.em.loop import Stage, State
from plsa_cli.fitting.methods.base import MOMENTUM, WARM_START_SWEEPS, Method
from plsa_cli.fitting.methods.plsa import ANNEALING_POWER
from plsa_cli.runtime.disk import Array

WARM_UP_ITERATIONS = 18
MIN_ITERATIONS = 5
FIRST_PRIORS = 0.1, 0.02
SHORT_TOKENS = 30  # documents shorter than this on average are cut into parts
SHORT_PARTS = 4


class LDA(Method):
    description = "latent Dirichlet allocation, with variational inference"
    default_tol = 1.5e-3
    most_parts = SHORT_PARTS

    def first_stage(self) -> Stage:
        if self.earlier:
            return self._variational_stage(self.max_iter)
        # From even mixtures LDA would learn that mixtures are even, so pLSA goes first.
        warm_up = min(WARM_UP_ITERATIONS, self.max_iter // 2)
        return Stage(warm_up, 0, MOMENTUM, 1.0, ANNEALING_POWER, warm_up)

    def first_state(self, word_topic: Array) -> State:
        state, earlier = State(*self.even_counts(word_topic), self.first_stage()), self.earlier
        if earlier:
            self.set_priors(state, *FIRST_PRIORS)
            if earlier.doc_prior is not None and state.doc_prior is not None and self.given.alpha is None:
                state.doc_prior[: earlier.n_topics] = earlier.doc_prior
        return state

    def advance(self, state: State, validate: Callable[[], float]) -> bool:
        if state.stage.variational:
            return False
        self.set_priors(state, *FIRST_PRIORS)
        state.enter(self._variational_stage(self.max_iter - state.iteration))
        state.momentum_steps = 0
        return True

    @staticmethod
    def remarks(model: Model) -> Iterator[str]:
        if model.doc_prior is not None and model.record is not None:
            low, high = np.min(model.doc_prior), np.max(model.doc_prior)
            alpha = f"{low:.3g}" if low == high else f"{low:.3g} to {high:.3g}"
            yield f"Priors: alpha {alpha}, beta {model.record.word_prior:.3g}."

    def _variational_stage(self, max_iter: int) -> Stage:
        is_short = self.tokens < SHORT_TOKENS * np.count_nonzero(self.counts.lengths)
        return replace(
            self.final_stage(),
            max_iter=max_iter,
            momentum=0.85,
            annealing=0 if self.earlier else MIN_ITERATIONS,
            variational=True,
            learn_doc_prior=self.given.alpha is None and not self.inherits,
            learn_word_prior=self.given.beta is None,
            parts=SHORT_PARTS if is_short else 1,
            mixture_sweeps=WARM_START_SWEEPS if self.earlier else 2,
        )


METHOD = LDA
