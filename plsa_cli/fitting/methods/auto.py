"""The default. Hidden tokens choose one topic a document or mixed topics, and how sure a mixture may be."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

import numpy as np

from plsa_cli.data.model import Model
from plsa_cli.em.loop import State
from plsa_cli.fitting.blocks import online_plan
from plsa_cli.fitting.exploration import MOMENTUM, Exploration, Trial, smoothed_topics, smoothing
from plsa_cli.fitting.methods.base import Method

MIXTURE_SWEEPS = 3  # fewer than for a warm start, since tempered mixtures come to rest sooner


class Auto(Method):
    description = (
        "tempered expectation maximisation, from surplus topics that were merged down, with posterior mean mixtures"
    )
    default_tol = 2e-3
    momentum: ClassVar[float] = MOMENTUM
    one_topic: ClassVar[bool | None] = None

    def first_state(self, seed: int) -> State:
        one_topic, record = self.one_topic, self.problem.earlier and self.problem.earlier.record
        if one_topic is None and record and (record.powers or self.problem.inherits):
            one_topic = record.one_topic  # the other kind would move every topic
        exploration = Exploration(self.problem, seed, self.run)
        return self.state_after(exploration, exploration.best_trial(one_topic))

    def state_after(self, exploration: Exploration, trial: Trial) -> State:
        """The trial's kind of stage over the whole corpus."""
        explored, earlier = trial.state.stage, self.problem.inherits
        if earlier and earlier.posterior and earlier.doc_prior is not None:
            power, concentration = earlier.power, float(earlier.doc_prior.sum())
        else:
            _, power, concentration = exploration.judge(trial)
        kind = {name: getattr(explored, name) for name in ("power", "word_power", "one_topic", "short_texts")}
        stage, documents = self.stage(0.0 if explored.one_topic else self.momentum, balanced=True, **kind), None
        if plan := self._online_plan():
            stage = replace(stage, blocks=plan[0], max_iter=plan[1])
        elif not explored.one_topic:
            documents = exploration.documents(trial) if stage.is_eager else None
            stage = replace(stage, mixture_sweeps=MIXTURE_SWEEPS if documents is None else 0)
        return State.of(
            exploration.word_counts(trial),
            stage,
            documents=documents,
            momentum_steps=0 if stage.blocks else trial.state.momentum_steps,
            doc_prior=self.given_doc_prior(),
            word_prior=self.settings.beta or trial.state.word_prior,
            chosen={"power": power, "concentration": concentration},
        )

    def _online_plan(self) -> tuple[int, int] | None:
        """Whoever says when to stop asks for iterations over the whole corpus."""
        if self.settings.max_iter is None and self.settings.tol is None:
            return online_plan(self.problem.counts, self.settings.n_topics)
        return None

    def model(self, state: State) -> Model:
        stage, word_tokens = state.stage, self.problem.word_tokens
        record = self.record(
            state,
            one_topic=stage.one_topic,
            blocks=stage.blocks,
            powers=[stage.power, stage.word_power],
            trials=state.chosen.get("trials", []),
            curve_note="The curve is of the tempered objective that the fit raises. "
            "Only its last point is the log-likelihood of the saved model.",
        )
        if self.settings.beta:
            topic_word, record = super().model(state).topic_word, replace(record, word_prior=self.settings.beta)
        else:
            topic_word = np.ascontiguousarray(smoothed_topics(state.words.counts, word_tokens).T)
            record = replace(record, smoothing=smoothing(word_tokens, len(topic_word)))
        prior = state.chosen["concentration"] * state.sizes if state.doc_prior is None else state.doc_prior
        return Model(
            topic_word,
            self.problem.vocabulary,
            [],
            record=record,
            doc_prior=prior,
            posterior=True,
            power=state.chosen["power"],
        )

    @staticmethod
    def remarks(model: Model) -> Iterator[str]:
        if model.record and model.doc_prior is not None:
            kind = "one topic a document" if model.record.one_topic else "mixed topics"
            yield f"The fit chose {kind}, and a prior worth {model.doc_prior.sum():.2g} tokens for each mixture."


METHOD = Auto
