"""EM at one power below 1 for mixtures and words, which is chosen on held-out documents."""

from collections.abc import Iterator

import numpy as np

from plsa_cli.data.counts import StoredCounts
from plsa_cli.data.model import Model
from plsa_cli.em.loop import State
from plsa_cli.fitting.exploration import Exploration, Trial
from plsa_cli.fitting.methods.auto import Auto
from plsa_cli.fitting.methods.base import MOMENTUM
from plsa_cli.results.perplexity import score
from plsa_cli.runtime.disk import Array

HELD_OUT_SHARE, MAX_HELD_OUT = 0.1, 3000  # enough to tell neighbouring powers apart
POWERS = 1.0, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6, 0.55, 0.5
TRIAL_ITERATIONS = 8  # each trial starts from the one before, and so is soon near its own optimum
TRIAL_SLACK = 1.003  # a trial this little worse than the best may be noise, so the search goes on


class Tempered(Auto):
    description = "probabilistic latent semantic analysis with tempered expectation maximisation"
    default_tol = 3e-4
    momentum = MOMENTUM

    def first_state(self, seed: int) -> State:
        problem, earlier = self.problem, self.problem.inherits
        if earlier and earlier.record and earlier.record.powers and not earlier.record.one_topic:
            return super().first_state(seed)
        held = _held_out_documents(problem.counts, self.settings.seed)
        exploration = Exploration(problem, seed, self.run, held)
        explored = exploration.best_trial(False if problem.earlier else None)
        test, trial = problem.counts.take(held).in_memory(), explored
        trials: list[list[float]] = []
        for power in POWERS if len(held) else ():
            trial = _at_power(trial, power, TRIAL_ITERATIONS * (1 if trials else 2))
            model = Model(exploration.topics(trial).T, problem.vocabulary, [], word_tokens=problem.word_tokens)
            trials.append([power, score(model, [(test, 0)], "completion", self.settings.seed, self.run).perplexity])
            if trials[-1][1] > TRIAL_SLACK * min(perplexity for _, perplexity in trials):
                break
        # The last trial may have blurred the topics. And the whole corpus needs less tempering than its sample.
        power = 1 - (1 - _best_power(trials)) * exploration.share**0.25
        state = self.state_after(exploration, _at_power(explored, round(power, 3), TRIAL_ITERATIONS))
        state.chosen["trials"] = trials
        return state

    @staticmethod
    def remarks(model: Model) -> Iterator[str]:
        power = model.record.powers[0] if model.record and model.record.powers else model.power
        yield f"Held-out documents chose the power {power:g}."


def _at_power(trial: Trial, power: float, iterations: int) -> Trial:
    return trial.after(iterations, 0.0, one_topic=False, momentum=MOMENTUM, power=power, word_power=power)


def _best_power(trials: list[list[float]]) -> float:
    """Between its neighbours, by a parabola."""
    if not trials:
        return 1.0
    powers, scores = np.array(trials).T
    best = int(scores.argmin())
    if 0 < best < len(scores) - 1:
        curve = np.polyfit(powers[best - 1 : best + 2], scores[best - 1 : best + 2], 2)
        return float(-curve[1] / (2 * curve[0])) if curve[0] > 0 else float(powers[best])
    return float(powers[best])


def _held_out_documents(counts: StoredCounts, seed: int) -> Array:
    """Some documents with two tokens or more, in order."""
    usable = np.flatnonzero(counts.doc_tokens >= 2)
    # A small corpus gives up to twice the share, since a handful of documents measures nothing.
    size = int(min(max(HELD_OUT_SHARE * len(usable), min(2 * HELD_OUT_SHARE * len(usable), 100)), MAX_HELD_OUT))
    return np.sort(np.random.default_rng([seed, 3]).choice(usable, size, replace=False))


METHOD = Tempered
