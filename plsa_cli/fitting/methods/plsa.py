"""Maximum likelihood by a quick route: annealing, and then EM with momentum until it converges."""

from dataclasses import replace
from typing import Any

from plsa_cli.data.settings import FitRecord
from plsa_cli.em.loop import State
from plsa_cli.em.start import sample_documents
from plsa_cli.em.tiles import BLOCK_ENTRIES, tile_block
from plsa_cli.fitting.methods.base import WARM_START_SWEEPS, Method
from plsa_cli.runtime.disk import Array

# At this power words and documents move freely between topics. Much lower, overlapping topics fuse.
ANNEALING_POWER = 0.81
ANNEALING_ITERATIONS = 21  # later ones hardly changed the optimum that the benchmark corpora reach


class MaximumLikelihood(Method):
    description = "probabilistic latent semantic analysis, maximising the likelihood after annealing"
    default_max_iter = 1000
    default_tol = 1e-4
    explores = False
    keeps_last_iterate = True

    def first_state(self, seed: int) -> State:
        stage = self.stage(mixture_sweeps=WARM_START_SWEEPS if self.problem.earlier else 0)
        if not self.problem.earlier:
            annealing = min(ANNEALING_ITERATIONS, stage.max_iter * 3 // 4)
            stage = replace(stage, annealing=annealing, annealing_power=ANNEALING_POWER)
        return State.of(
            self.first_counts(seed), stage, doc_prior=self.given_doc_prior(), word_prior=self.settings.beta or 0.0
        )

    def first_counts(self, seed: int) -> Array:
        n_topics = self.settings.n_topics
        sample = sample_documents(self.problem.counts, n_topics, seed, BLOCK_ENTRIES)
        return self.problem.first_counts(sample, tile_block(sample, n_topics), n_topics, seed, self.run)

    def record(self, state: State, **more: Any) -> FitRecord:
        if annealing := state.stage.annealing:
            more["curve_note"] = (
                f"The first {annealing} iterations were annealed. The fit raises the likelihood only after them."
            )
        return super().record(state, **more)


METHOD = MaximumLikelihood
