"""Maximum likelihood by a quick route: annealing, and then EM with momentum."""

from dataclasses import replace

import numpy as np

from plsa_cli.data.counts import StoredCounts
from plsa_cli.data.model import Model
from plsa_cli.data.settings import FitSettings
from plsa_cli.em.loop import Stage
from plsa_cli.fitting.methods.base import Method

ANNEALING_POWER = 0.81
ANNEALING_ITERATIONS = 21
CONTINUED_ANNEALING_ITERATIONS = 6
OVERFITTING_PARAMETERS = 0.3  # to a token; with fewer, a continued fit gains nothing from annealing
TOL_PER_PARAMETER = 0.03
LOOSEST_TOL = 0.05


class MaximumLikelihood(Method):
    description = "probabilistic latent semantic analysis, maximising the likelihood after annealing"
    default_tol = 3e-4
    keeps_last_iterate = True

    def __init__(
        self, settings: FitSettings, counts: StoredCounts, earlier: Model | None, carried_tokens: float
    ) -> None:
        super().__init__(settings, counts, earlier, carried_tokens)
        parameters = settings.n_topics * (np.count_nonzero(counts.lengths) + np.count_nonzero(counts.word_tokens))
        self._parameters_per_token, self._strict_tol = parameters / self.tokens, self.tol
        if settings.tol is None:
            # The more parameters to a token, the sooner a rise in likelihood is only noise being fitted.
            self.tol = float(f"{np.clip(TOL_PER_PARAMETER * self._parameters_per_token, self.tol, LOOSEST_TOL):.2g}")

    def first_stage(self) -> Stage:
        final = self.final_stage()
        if self.earlier and self._parameters_per_token < OVERFITTING_PARAMETERS:
            return final
        most = CONTINUED_ANNEALING_ITERATIONS if self.earlier else ANNEALING_ITERATIONS
        annealing = min(most, final.max_iter * 3 // 4)
        return replace(final, first_power=ANNEALING_POWER, annealing=annealing, strict_tol=self._strict_tol)


METHOD = MaximumLikelihood
