"""What a method decides: where its stage starts, how that runs, and what the model keeps of it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from plsa_cli import __version__
from plsa_cli.data.model import Model
from plsa_cli.data.settings import FitRecord
from plsa_cli.em.loop import Stage, State
from plsa_cli.em.weights import word_weights
from plsa_cli.fitting.problem import Problem
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map

MOMENTUM = 0.95  # nearer to 1, it overshoots and has to start again more often than it gains
WARM_START_SWEEPS = 6  # to fit new mixtures to topics that are already good, so that even mixtures do not blur them


class Method(ABC):
    description: ClassVar[str]  # completes "topics were fitted by …"
    default_max_iter: ClassVar[int] = 300
    default_tol: ClassVar[float]
    refuses: ClassVar[tuple[str, ...]] = ()  # settings
    explores: ClassVar[bool] = True
    most_parts: ClassVar[int] = 1  # rows that its stage cuts a document into
    starts_at_random: ClassVar[bool] = False  # the mixtures too
    keeps_last_iterate: ClassVar[bool] = False  # as the training documents' mixtures, in place of inferring them

    def __init__(self, problem: Problem, run: Map) -> None:
        self.problem, self.settings, self.run = problem, problem.settings, run

    @abstractmethod
    def first_state(self, seed: int) -> State: ...

    def model(self, state: State) -> Model:
        """The topics that the stage ended with, and how to infer mixtures under them."""
        word_topic, sums = word_weights(state.words, state.plain_rule(), self.run)
        word_topic /= sums.astype(np.float32)
        return Model(
            np.ascontiguousarray(word_topic.T),
            self.problem.vocabulary,
            [],
            record=self.record(state, word_prior=state.word_prior),
            doc_prior=state.doc_prior,
            variational=state.stage.variational,
        )

    @staticmethod
    def remarks(model: Model) -> Iterator[str]:
        """What the method learned or chose besides the topics."""
        return iter(())

    def stage(self, momentum: float = MOMENTUM, **more: Any) -> Stage:
        settings = self.settings
        # A continued fit picks up the slow tail at which the earlier one stopped, and need not repeat it.
        tol = self.default_tol * (2 if self.problem.earlier else 1) if settings.tol is None else settings.tol
        return Stage(settings.max_iter or self.default_max_iter, tol, momentum, **more)

    def given_doc_prior(self) -> Array | None:
        return np.full(self.settings.n_topics, self.settings.alpha, np.float32) if self.settings.alpha else None

    def record(self, state: State, **more: Any) -> FitRecord:
        stage = state.stage
        applied = self.settings if stage.blocks else replace(self.settings, max_iter=stage.max_iter, tol=stage.tol)
        return FitRecord(applied, __version__, **more)
