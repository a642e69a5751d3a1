"""Latent Dirichlet allocation, with learned priors."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from plsa_cli.data.model import Model
from plsa_cli.data.settings import FitRecord
from plsa_cli.em.loop import State
from plsa_cli.fitting.exploration import Exploration
from plsa_cli.fitting.methods.base import WARM_START_SWEEPS, Method

MOMENTUM = 0.85  # the priors move under it, so it must be lower than elsewhere
MIN_ITERATIONS = 5  # for the priors to be learned, which at first lowers the likelihood
FIRST_WORD_PRIOR = 0.02  # about what the benchmark corpora learn
SHORT_TOKENS = 30  # in documents shorter than this on average, a token's vote for its own topic matters
SHORT_PARTS = 4  # each costs a row, and a part still sees three quarters of its document


class LDA(Method):
    description = "latent Dirichlet allocation, with variational inference"
    default_tol = 1.5e-3
    most_parts = SHORT_PARTS

    def first_state(self, seed: int) -> State:
        problem, settings = self.problem, self.settings
        exploration = Exploration(problem, seed, self.run)
        trial = exploration.best_trial(False if problem.earlier else None)
        doc_prior = self.given_doc_prior()
        if doc_prior is None:
            doc_prior = exploration.judge(trial, [1.0]).concentration * trial.state.sizes
            if problem.earlier and problem.earlier.variational:
                doc_prior[: problem.earlier.n_topics] = problem.earlier.doc_prior
        is_short = problem.counts.word_tokens.sum() < SHORT_TOKENS * np.count_nonzero(problem.counts.lengths)
        stage = self.stage(
            MOMENTUM,
            annealing=0 if problem.earlier else MIN_ITERATIONS,
            mixture_sweeps=WARM_START_SWEEPS if problem.earlier else 2,
            variational=True,
            learn_doc_prior=settings.alpha is None and not problem.inherits,
            learn_word_prior=settings.beta is None,
            parts=SHORT_PARTS if is_short else 1,
        )
        return State.of(
            exploration.word_counts(trial), stage, doc_prior=doc_prior, word_prior=settings.beta or FIRST_WORD_PRIOR
        )

    def record(self, state: State, **more: Any) -> FitRecord:
        note = "The log-likelihood may fall while LDA learns its priors. The fit ends when it is level."
        return super().record(state, curve_note=note, **more)

    @staticmethod
    def remarks(model: Model) -> Iterator[str]:
        if model.doc_prior is not None and model.record is not None:
            low, high = np.min(model.doc_prior), np.max(model.doc_prior)
            alpha = f"{low:.3g}" if low == high else f"{low:.3g} to {high:.3g}"
            yield f"Priors: alpha {alpha}, beta {model.record.word_prior:.3g}."


METHOD = LDA
