"""EM at a power below 1, which is chosen on held-out documents."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from plsa_cli.data.model import Model
from plsa_cli.em.loop import Stage, State
from plsa_cli.fitting.methods.base import MOMENTUM, Method

TRIAL_STEP = 0.05
TRIAL_ITERATIONS = 8
TRIAL_SLACK = 1.003  # a trial this little worse than the best may be noise, so the search goes on
LOWEST_POWER = 0.5
MIN_ITERATIONS = 55


class Tempered(Method):
    description = "probabilistic latent semantic analysis with tempered expectation maximisation"
    default_tol = 2e-3

    def first_stage(self) -> Stage:
        if self.inherits:
            return replace(self.final_stage(), power=self.inherits.power, first_power=self.inherits.power)
        return Stage(
            2 * TRIAL_ITERATIONS, 0, MOMENTUM, mixture_sweeps=self.final_stage().mixture_sweeps, validates=True
        )

    def advance(self, state: State, validate: Callable[[], float]) -> bool:
        """Lower the power while held-out perplexity falls; then start again on every document, at the best."""
        if not state.stage.validates:
            return False
        state.trials.append([state.stage.power, validate()])
        powers, scores = np.array(state.trials).T
        best = int(scores.argmin())
        if 0 < scores[-1] <= TRIAL_SLACK * scores[best] and powers[-1] > LOWEST_POWER + 1e-9:
            step = TRIAL_STEP * (2 if len(scores) == 1 else 1)
            state.enter(Stage(TRIAL_ITERATIONS, 0, MOMENTUM, round(float(powers[-1]) - step, 2), validates=True))
            return True
        power = float(powers[best])
        if 0 < best < len(scores) - 1:
            curve = np.polyfit(powers[best - 1 : best + 2], scores[best - 1 : best + 2], 2)
            power = round(float(-curve[1] / (2 * curve[0])), 3) if curve[0] > 0 else power
        # The last trial may have blurred the topics, and its history is of fewer documents.
        state.iteration, state.history, state.momentum_steps = 0, [], 0
        final = replace(self.final_stage(), power=power, first_power=power)
        state.enter(final if self.earlier else replace(final, annealing=MIN_ITERATIONS))
        return True

    def restart_score(self, state: State, log_likelihood: float) -> float:
        # Likelihoods at different temperatures cannot be compared.
        return -min(score for _, score in state.trials) if state.trials else log_likelihood

    @staticmethod
    def remarks(model: Model) -> Iterator[str]:
        yield f"Held-out documents chose the power {model.power:g}."


METHOD = Tempered
