"""The textbook algorithm, from a random start. The likelihood never falls."""

from plsa_cli.em.loop import State
from plsa_cli.em.start import random_start
from plsa_cli.fitting.methods.base import WARM_START_SWEEPS
from plsa_cli.fitting.methods.plsa import MaximumLikelihood


class TextbookEM(MaximumLikelihood):
    description = "probabilistic latent semantic analysis, with plain expectation maximisation from a random start"
    default_tol = 5e-5
    refuses = "alpha", "beta", "across"
    starts_at_random = True

    def first_state(self, seed: int) -> State:
        problem, n_topics = self.problem, self.settings.n_topics
        if problem.earlier or problem.seeds:
            counts = self.first_counts(seed)
        else:
            counts = random_start(problem.counts.n_words, n_topics, seed)
            counts *= float(problem.word_tokens.sum()) / n_topics
        return State.of(counts, self.stage(0.0, mixture_sweeps=WARM_START_SWEEPS if problem.earlier else 0))


METHOD = TextbookEM
