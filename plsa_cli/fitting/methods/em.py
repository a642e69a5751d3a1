"""The textbook algorithm, from a random start. The likelihood never falls."""

from dataclasses import replace

from plsa_cli.em.loop import Stage
from plsa_cli.fitting.methods.base import Method


class TextbookEM(Method):
    description = "probabilistic latent semantic analysis, with plain expectation maximisation from a random start"
    default_max_iter = 1000
    default_tol = 5e-5
    takes_priors = False
    starts_at_random = True
    keeps_last_iterate = True

    def first_stage(self) -> Stage:
        return replace(self.final_stage(), momentum=0.0)


METHOD = TextbookEM
