"""Make a fit's choices on a sample in memory: which topics, and of which kind. The back end then runs one stage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from plsa_cli.data.counts import StoredCounts
from plsa_cli.em.clusters import merge_topics
from plsa_cli.em.loop import Loop, Stage, State
from plsa_cli.em.start import sample_documents
from plsa_cli.em.step import Request, Statistics, first_iterates, step
from plsa_cli.em.tiles import Block, tile_block
from plsa_cli.em.weights import WORD_FLOOR, Iterates, column_sums
from plsa_cli.fitting.problem import Problem
from plsa_cli.fitting.seed_words import SeedTopic, twins_joined
from plsa_cli.fitting.validation import POWERS, Verdict, hide_tokens
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import plural
from plsa_cli.runtime.notes import progress
from plsa_cli.runtime.threads import Map

# Exploring costs about 20 sweeps of the sample. With half the larger size, one of 50 close topics was lost.
SAMPLE_SHARE = 0.25
SAMPLE_ENTRIES = 1 << 21, 1 << 22
# Spare topics let small themes be found while large ones are still in pieces. Twice K gained nothing more.
SPARE_SHARE = 0.5
SPARE_TOPICS = 5, 100
MERGE_WORDS, MERGE_DOCUMENTS = 2000, 5000  # rarer words add only noise to a distance, and more documents only time

POWER, WORD_POWER = 0.87, 0.78  # on the benchmark corpora, hidden tokens cannot tell these from their neighbours
LONG_POWER = 0.85  # of mixtures that are not short. It makes up for the iterations that their momentum saves
MOMENTUM = 0.9
PATIENT_MOMENTUM = 0.6  # where there is time: two very close topics part only while the mixtures are still soft
WIDE_ITERATIONS = 7  # after fewer, blends of topics have not yet faded, and the merge errs
MERGED_ITERATIONS = 2  # for the sizes to come to rest, since the last stage holds on to them
CONTINUED_ITERATIONS = 4  # the same for an earlier model's topics, whose mixtures start even
COOLER = 0.15  # the rival powers have this part of the distance from 1
# They must gain this much a token, which is twice the noise. And a document's own hidden tokens reward topics that have
# learned its rare words by heart, so they must gain this much for each parameter that the topics have to a token.
COOLER_WORTH, PARAMETER_WORTH = 0.0025, 0.015
MOST_PARAMETERS = 0.6  # to a token. This only saves time: with more, the rival powers never gained at all

SHORT_TOKENS = 40  # only saves time: one topic a document lost wherever the mean was over 20
# Mixed topics must gain this much a token. On planted short texts, smaller gains came with much worse sizes.
MIXED_WORTH = 0.015
SHARED_ITERATIONS = 3  # with mixed topics, to free words from the start's clusters. More distort short texts' sizes
RACE_ITERATIONS = 3  # more that mixed topics get, before the two kinds are compared
ONE_TOPIC_MERGED_ITERATIONS = 8  # whole documents move at once, and take longer to come to rest
ONE_TOPIC_WORD_PRIOR = 0.2  # enough that a document's own rare words do not hold it in its topic
SMOOTHING = 0.02  # tokens that a saved topic gains, for each word of the vocabulary, so that no word is impossible


def sample_entries(counts: StoredCounts) -> int:
    return int(np.clip(SAMPLE_SHARE * counts.indptr[-1], *SAMPLE_ENTRIES))


def with_spare_topics(n_topics: int) -> int:
    return n_topics + int(np.clip(SPARE_SHARE * n_topics, *SPARE_TOPICS))


def smoothing(word_tokens: Array, n_topics: int) -> float:
    """The part of each word's count that every saved topic gains. In all, that is at most a tenth of the corpus."""
    return min(SMOOTHING * int(np.count_nonzero(word_tokens)) / float(word_tokens.sum()), 0.1 / n_topics)


def smoothed_topics(word_counts: Array, word_tokens: Array) -> Array:
    """Words x topics; columns sum to 1."""
    extra = smoothing(word_tokens, word_counts.shape[1]) * word_tokens
    word_topic: Array = word_counts + extra.astype(np.float32)[:, None]
    word_topic /= column_sums(word_topic).astype(np.float32)
    return word_topic


@dataclass(eq=False)
class Trial:
    """A fit of the sample. It is its own back end, of one block."""

    block: Block
    iterates: Iterates
    state: State
    word_tokens: Array
    pseudo_counts: Array | None
    run: Map

    def sweep(self, request: Request) -> Statistics:
        total = Statistics.zeros(request)
        self.iterates = step(self.block, self.iterates, request, total, self.run)
        return total

    def after(self, iterations: int, word_prior: float | None = None, **stage: Any) -> "Trial":
        """This trial is left as it is. `stage` names what changes."""
        old = self.state
        state = replace(old, stage=replace(old.stage, max_iter=iterations, **stage), iteration=0, history=[])
        if word_prior is not None:
            state.word_prior = word_prior
        trial, task = replace(self, state=state), f"Exploring {plural(len(old.topic_tokens), 'topic')}"
        loop = Loop(trial, self.run, self.word_tokens, self.pseudo_counts, lambda _: progress(task, "on a sample"))
        loop.run_stage(state)
        return trial

    def merged(self, n_topics: int, seeds: Sequence[SeedTopic]) -> "Trial":
        trial = self
        if seeds:
            n_spare = len(self.state.topic_tokens) - n_topics
            trial = self._regrouped(twins_joined(self.state.words.counts, self.word_tokens, seeds, n_spare))
        words, docs = trial.state.words.counts, trial.iterates.counts
        common = np.argsort(-self.word_tokens, kind="stable")[:MERGE_WORDS]
        stride = max(1, len(docs) // max(MERGE_DOCUMENTS, 20 * n_topics))
        return trial._regrouped(merge_topics(words[common], docs[::stride], n_topics, len(seeds)))

    def _regrouped(self, groups: Array) -> "Trial":
        membership = np.eye(groups.max() + 1, dtype=np.float32)[groups]
        *docs, words = self.run(lambda counts: counts @ membership, [*self.iterates, self.state.words.counts])
        state = State.of(words, self.state.stage, word_prior=self.state.word_prior, momentum_steps=1)
        pseudo_counts = None if self.pseudo_counts is None else self.pseudo_counts @ membership
        return replace(self, iterates=Iterates(*docs), state=state, pseudo_counts=pseudo_counts)


class Exploration:
    """Surplus topics are fitted briefly and merged, so that a large theme is one topic and a small one has its own."""

    def __init__(self, problem: Problem, seed: int, run: Map, left_out: Array | None = None) -> None:
        self._problem, self._seed, self._run = problem, seed, run
        counts, n_topics = problem.counts, problem.settings.n_topics
        sample = sample_documents(counts, n_topics, seed, sample_entries(counts), left_out)
        self._sample, self._hidden = hide_tokens(sample, n_topics, seed)
        self.share = float(self._sample.word_tokens.sum() / counts.word_tokens.sum())

    @property
    def effort(self) -> float:
        """From 1 to 2. Blends of close topics fade slowly, and waiting costs little beside a far larger corpus."""
        return float(np.clip(SAMPLE_SHARE / max(self.share, 1e-9), 1, 2))

    def best_trial(self, one_topic: bool | None) -> Trial:
        """With `one_topic` as None, the hidden tokens choose between one topic a document and mixed topics."""
        problem, sample = self._problem, self._sample
        trial, n_topics = self._first_trial(), problem.settings.n_topics
        prior = min(ONE_TOPIC_WORD_PRIOR, self.share * float(problem.word_tokens.sum()) / n_topics / sample.n_words)
        single: dict[str, Any] = {
            "word_prior": prior,
            "one_topic": True,
            "momentum": 0.0,
            "power": 1.0,
            "word_power": 1.0,
        }
        if one_topic is None and not trial.state.stage.short_texts:
            one_topic = False
        if problem.earlier and one_topic is not None:
            return trial.after(CONTINUED_ITERATIONS, **(single if one_topic else {}))
        trial, wide = trial.after(SHARED_ITERATIONS), round(self.effort * WIDE_ITERATIONS)
        if one_topic is not False:
            rival = trial.after(wide, **single)
            if one_topic is None:
                trial = trial.after(RACE_ITERATIONS)
            if one_topic or self._gain(trial, rival) < MIXED_WORTH:
                return rival.merged(n_topics, problem.seeds).after(ONE_TOPIC_MERGED_ITERATIONS)
            del rival  # a trial's arrays are the largest of the fit
        trial = trial.after(wide - SHARED_ITERATIONS)
        trial = trial.merged(n_topics, problem.seeds)
        return self._with_better_powers(trial)

    def judge(self, trial: Trial, powers: Sequence[float] = POWERS) -> Verdict:
        return self._hidden.judge(self.topics(trial), trial.state.sizes, self._run, powers)

    def topics(self, trial: Trial) -> Array:
        return smoothed_topics(trial.state.words.counts, self.share * self._problem.word_tokens).clip(WORD_FLOOR)

    def word_counts(self, trial: Trial) -> Array:
        """Words x topics, scaled up to the whole corpus."""
        counts: Array = trial.state.words.counts / np.float32(self.share)
        return counts

    def documents(self, trial: Trial) -> Iterates | None:
        """In input order, if the sample is every document that is not empty."""
        if self._sample.n_documents < np.count_nonzero(self._problem.counts.lengths):
            return None
        return trial.iterates.part(trial.block.documents.slots[:, 0])

    def _with_better_powers(self, trial: Trial) -> Trial:
        """Tempering has served its turn in the search. It stays unless it is now seen to cost more than it saves."""
        stage, word_tokens = trial.state.stage, self._problem.word_tokens
        parameters = len(trial.state.sizes) * np.count_nonzero(word_tokens) / word_tokens.sum()
        if parameters > MOST_PARAMETERS:
            return trial.after(MERGED_ITERATIONS)
        powers = {"power": 1 - COOLER * (1 - stage.power), "word_power": 1 - COOLER * (1 - stage.word_power)}
        cooler, trial = trial.after(MERGED_ITERATIONS, **powers), trial.after(MERGED_ITERATIONS)
        return cooler if self._gain(cooler, trial) > max(COOLER_WORTH, PARAMETER_WORTH * parameters) else trial

    def _gain(self, rival: Trial, trial: Trial) -> float:
        """In the log-likelihood of a hidden token."""
        first, second = (self.judge(one, [POWER]).log_likelihood for one in (rival, trial))
        return (first - second) / max(float(self._hidden.hidden.data.sum()), 1)

    def _first_trial(self) -> Trial:
        problem, n_topics = self._problem, self._problem.settings.n_topics
        width = n_topics if problem.earlier else with_spare_topics(n_topics)
        block = tile_block(self._sample, width)
        start = problem.first_counts(self._sample, block, width, self._seed, self._run)
        start *= self.share
        pseudo_counts = problem.pseudo_counts
        if pseudo_counts is not None:
            pseudo_counts = np.pad(self.share * pseudo_counts, [(0, 0), (0, width - n_topics)])
        momentum = float(np.interp(self.effort, [1, 2], [MOMENTUM, PATIENT_MOMENTUM]))
        is_short = bool(self._sample.doc_tokens.mean() < SHORT_TOKENS)
        stage = Stage(
            0,
            0,
            momentum,
            *self._powers(POWER if is_short else LONG_POWER),
            balanced=True,
            exploring=True,
            short_texts=is_short,
        )
        iterates = first_iterates(block.documents, width, None, 0)
        return Trial(
            block, iterates, State.of(start, stage), self.share * problem.counts.word_tokens, pseudo_counts, self._run
        )

    def _powers(self, doc_power: float) -> tuple[float, float]:
        """The powers of mixtures and of words.

        Powers a and b erase any contrast in which documents and words correlate by under √((1 - a)(1 - b) / ab). Chance
        alone gives correlations up to (√documents + √words) / √tokens. Stronger ones are real, and must be spared.
        """
        sample, earlier = self._sample, self._problem.earlier
        if earlier and earlier.record and earlier.record.powers and not earlier.record.one_topic:
            return earlier.record.powers[0], earlier.record.powers[1]
        # Blurred mixtures also bias the topics, so they are blurred less where the whole corpus will quell the noise.
        a, b = 1 - (1 - doc_power) * self.share**0.5, WORD_POWER
        noise = (sample.n_documents**0.5 + np.count_nonzero(sample.word_tokens) ** 0.5) ** 2 / sample.word_tokens.sum()
        heat = float(min(1, noise * a * b / (1 - a) / (1 - b)))
        return 1 - heat * (1 - a), 1 - heat * (1 - b)
