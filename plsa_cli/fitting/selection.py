"""How many topics? Fit several numbers of them, and score each on the same held-out documents."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from plsa_cli.data.corpus import Corpus, RowNumbers, column_names
from plsa_cli.data.counts import Counts
from plsa_cli.data.model import Model
from plsa_cli.data.settings import FitSettings
from plsa_cli.fitting.job import Job
from plsa_cli.fitting.problem import Problem
from plsa_cli.results.coherence import TOP_WORDS
from plsa_cli.results.perplexity import Score, score
from plsa_cli.results.topics import top_columns
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.runtime.threads import Map

N_FOLDS = 5
MAX_TEST_DOCUMENTS = 5000
ENOUGH_TEST_DOCUMENTS = 1500  # a smaller corpus has more of its folds scored, since there noise costs more than time
NORMAL_QUANTILE = 1.96


@dataclass(frozen=True)
class Candidate:
    k: int
    perplexity: float
    perplexity_low: float
    perplexity_high: float
    unigram_perplexity: float
    coherence: float
    diversity: float
    stability: float | None


class Fold(NamedTuple):
    training: Corpus
    test: Counts
    unigram: Score


def try_sizes(
    corpus: Corpus, sizes: Sequence[int], settings: FitSettings, fit: Callable[[Job], Model], run: Map
) -> list[Candidate]:
    if settings.across is not None:
        # Thinned once, for the middle size, since perplexities compare only on the same tokens.
        counts = Problem.of(Job(corpus, replace(settings, n_topics=sizes[len(sizes) // 2]))).counts
        corpus, settings = replace(corpus, counts=counts), replace(settings, across=None, min_tokens=None)
    folds, candidates = list(_folds(corpus, settings.seed, run)), []
    unigram, tokens = (
        np.concatenate([getattr(fold.unigram, name) for fold in folds])
        for name in ("doc_log_likelihoods", "doc_tokens")
    )
    for size in sizes:
        # The first fold's restarts are enough to measure stability.
        jobs = [
            Job(fold.training, replace(settings, n_topics=size, restarts=1 if n else settings.restarts))
            for n, fold in enumerate(folds)
        ]
        logs, coherences, diversities, stability = [], [], [], None
        for job, fold in zip(jobs, folds, strict=True):
            model = fit(job)
            logs.append(score(model, [(fold.test, 0)], "completion", settings.seed, run).doc_log_likelihoods)
            top = top_columns(model.topic_word, TOP_WORDS)
            diversities.append(len(set(top.flat)) / top.size)
            coherences.append(0 if model.coherence is None else np.nan_to_num(model.coherence).mean())
            if model.found_in is not None:
                # The best fit always holds its own topics, so only the other restarts count.
                stability = float(model.found_in.mean() - 1) / (settings.restarts - 1)
        perplexities = _perplexities(np.concatenate(logs), unigram, tokens)
        candidates.append(
            Candidate(size, *perplexities, float(np.mean(coherences)), float(np.mean(diversities)), stability)
        )
    return candidates


def suggest(candidates: Sequence[Candidate]) -> tuple[int, str]:
    """The smallest number whose perplexity lies within the interval of the best, and why. Candidates ascend."""
    best = min(candidates, key=lambda one: one.perplexity)
    tied = [one.k for one in candidates if one.perplexity <= best.perplexity_high]
    if len(candidates) == 1:
        return best.k, "Only one number of topics was tried. List several, such as -k 10,20,40."
    if best.perplexity_high >= best.unigram_perplexity:
        return candidates[0].k, "Nothing stands out: no model clearly predicts better than plain word frequencies."
    if len(tied) > 1:
        reason = f"From {tied[0]} to {tied[-1]}, the predictions cannot be told from the best, which is at {best.k}."
    else:
        reason = "It predicts held-out documents clearly better than the others."
    more = " Perplexity still falls there, so larger numbers are worth a try." if tied[0] == candidates[-1].k else ""
    fewer = " Fewer are worth a try." if tied[0] == candidates[0].k > 2 else ""
    return tied[0], f"Suggested: {tied[0]} topics. {reason}{more}{fewer}"


def _folds(corpus: Corpus, seed: int, run: Map) -> Iterator[Fold]:
    counts = corpus.counts
    usable = np.random.default_rng([seed, 4]).permutation(np.flatnonzero(counts.doc_tokens >= 2))
    if len(usable) < 2 * N_FOLDS:
        raise PlsaError("there are too few documents to hold some out. Use more, or cut long ones with --chunk-words.")
    parts = np.array_split(usable, N_FOLDS)
    for part in parts[: -(-ENOUGH_TEST_DOCUMENTS // len(parts[0]))]:
        held = np.sort(part[:MAX_TEST_DOCUMENTS])
        train = counts.take(np.delete(np.arange(counts.n_documents), held))
        frequencies = (train.word_tokens / train.word_tokens.sum()).astype(np.float32)
        plain = Model(frequencies[None], column_names(counts.n_words), [None], word_tokens=train.word_tokens)
        test = counts.take(held).map_words(plain.known_columns, counts.n_words).in_memory()
        training = Corpus(train, corpus.vocabulary, RowNumbers(train.n_documents))
        yield Fold(training, test, score(plain, [(test, 0)], "completion", seed, run))


def _perplexities(logs: Array, unigram_logs: Array, tokens: Array) -> tuple[float, float, float, float]:
    """The model's, its 95% interval, and that of plain word frequencies.

    The interval is that of the gain over those, so that it leaves out how hard the test documents happen to be.
    """
    gains, total = logs - unigram_logs, tokens.sum()
    error = np.sqrt(((gains - gains.sum() / total * tokens) ** 2).sum() * len(tokens) / max(len(tokens) - 1, 1)) / total
    mean, half = -logs.sum() / total, NORMAL_QUANTILE * error
    return math.exp(mean), math.exp(mean - half), math.exp(mean + half), math.exp(-unigram_logs.sum() / total)
