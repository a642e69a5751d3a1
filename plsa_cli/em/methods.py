"""Each method is a first stage, and a choice of the next."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from plsa_cli.counts import Array, Counts
from plsa_cli.em.loop import Stage, State
from plsa_cli.em.weights import Trail
from plsa_cli.settings import FitSettings

# Each method's default --max-iter and --tol.
STOPPING = {"plsa": (300, 3e-4), "em": (1000, 5e-5), "tempered": (300, 2e-3), "lda": (300, 1.5e-3)}
TOL_PER_PARAMETER = 0.03
LOOSEST_TOL = 0.05

MOMENTUM = 0.95
FIRST_POWER = 0.81
HOLD = 21
CONTINUED_HOLD = 6
OVERFITTING_PARAMETERS = 0.3  # to a token; with fewer, a continued fit gains nothing from a hold
SETTLE = 6

LDA_WARM_UP = 18
LDA_MIN_ITERATIONS = 5
LDA_FIRST_PRIORS = 0.1, 0.02
SHORT_TOKENS = 30  # documents shorter than this on average are cut into parts
SHORT_PARTS = 4

TRIAL_STEP = 0.05
TRIAL_ITERATIONS = 8
TRIAL_SLACK = 1.003  # a trial this little worse than the best may be noise, so the search goes on
LOWEST_POWER = 0.5
TEMPERED_MIN_ITERATIONS = 55


class Method:
    def __init__(self, settings: FitSettings, counts: Counts, continues: bool) -> None:
        """`continues` says that the first topics are already a fit."""
        self.tokens, self._continues = float(counts.word_tokens.sum()), continues
        n_documents = np.count_nonzero(counts.lengths)
        self._has_short_documents = self.tokens < SHORT_TOKENS * n_documents
        parameters = settings.n_topics * (n_documents + np.count_nonzero(counts.word_tokens))
        self._parameters_per_token = parameters / self.tokens
        max_iter, tol = STOPPING[settings.method]
        # A continued fit picks up the slow tail at which the earlier one stopped, and need not repeat it.
        tol *= 2 if continues else 1
        tol = self._strict_tol = tol if settings.tol is None else settings.tol
        if settings.method == "plsa" and settings.tol is None:
            # The more parameters to a token, the sooner a rise in likelihood is only noise being fitted.
            tol = float(f"{np.clip(TOL_PER_PARAMETER * self._parameters_per_token, tol, LOOSEST_TOL):.2g}")
        self.settings = replace(settings, max_iter=settings.max_iter or max_iter, tol=tol)

    def first_stage(self) -> Stage:
        name, final = self.settings.method, self._final_stage()
        if name == "em":
            return replace(final, momentum=0.0)
        if name == "tempered":
            return Stage(2 * TRIAL_ITERATIONS, 0, MOMENTUM, settle=final.settle, holds_out=True)
        if name == "lda" and self._continues:
            return self._lda_stage(final.max_iter)
        if name == "lda":
            # From even mixtures LDA would learn that mixtures are even, so pLSA goes first.
            warm_up = min(LDA_WARM_UP, final.max_iter // 2)
            return Stage(warm_up, 0, MOMENTUM, 1.0, FIRST_POWER, warm_up)
        if self._continues and self._parameters_per_token < OVERFITTING_PARAMETERS:
            return final
        hold = min(CONTINUED_HOLD if self._continues else HOLD, final.max_iter * 3 // 4)
        return replace(final, first_power=FIRST_POWER, hold=hold, strict_tol=self._strict_tol)

    def first_counts(self, word_topic: Array) -> tuple[Trail, Array]:
        """A start (words x topics, which is used up) as the counts of topics of equal size, and those sizes."""
        share = self.tokens / self.settings.n_topics
        word_topic *= share
        return Trail(word_topic, word_topic), np.full(self.settings.n_topics, share)

    def first_state(self, word_topic: Array) -> State:
        state = State(*self.first_counts(word_topic), self.first_stage())
        if self.settings.method != "lda" or state.stage.variational:
            self._set_priors(state)
        return state

    def advance(self, state: State, held_out_perplexity: Callable[[], float]) -> bool:
        """Enter the stage after the one that has ended, if there is one."""
        if self.settings.method == "lda" and not state.stage.variational:
            self._set_priors(state)
            state.enter(self._lda_stage(self._final_stage().max_iter - state.iteration))
            state.run_up = 0
            return True
        if state.stage.holds_out:
            state.trials.append([state.stage.power, held_out_perplexity()])
            self._next_trial(state)
            return True
        return False

    def _final_stage(self) -> Stage:
        assert self.settings.max_iter is not None
        return Stage(self.settings.max_iter, self.settings.tol or 0, MOMENTUM, settle=SETTLE if self._continues else 0)

    def _lda_stage(self, max_iter: int) -> Stage:
        return replace(
            self._final_stage(),
            max_iter=max_iter,
            momentum=0.85,
            hold=0 if self._continues else LDA_MIN_ITERATIONS,
            variational=True,
            learn_doc_prior=self.settings.alpha is None,
            learn_word_prior=self.settings.beta is None,
            parts=SHORT_PARTS if self._has_short_documents else 1,
            settle=SETTLE if self._continues else 2,
        )

    def _set_priors(self, state: State) -> None:
        usual_alpha, usual_beta = LDA_FIRST_PRIORS if self.settings.method == "lda" else (0.0, 0.0)
        alpha = self.settings.alpha or usual_alpha
        state.doc_prior = np.full(self.settings.n_topics, alpha, np.float32) if alpha else None
        state.word_prior = self.settings.beta or usual_beta

    def _next_trial(self, state: State) -> None:
        """Lower the power while held-out perplexity falls; then start again on every document, at the best."""
        powers, scores = np.array(state.trials).T
        best = int(scores.argmin())
        if 0 < scores[-1] <= TRIAL_SLACK * scores[best] and powers[-1] > LOWEST_POWER + 1e-9:
            step = TRIAL_STEP * (2 if len(scores) == 1 else 1)
            state.enter(Stage(TRIAL_ITERATIONS, 0, MOMENTUM, round(float(powers[-1]) - step, 2), holds_out=True))
            return
        power = float(powers[best])
        if 0 < best < len(scores) - 1:
            curve = np.polyfit(powers[best - 1 : best + 2], scores[best - 1 : best + 2], 2)
            power = round(float(-curve[1] / (2 * curve[0])), 3) if curve[0] > 0 else power
        # The last trial may have blurred the topics, and its history is of fewer documents.
        state.iteration, state.history, state.run_up = 0, [], 0
        final = replace(self._final_stage(), power=power, first_power=power)
        if not self._continues:
            final = replace(final, hold=TEMPERED_MIN_ITERATIONS)
        state.enter(final)
