"""How many topics? Fit several numbers of them on one split."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from plsa_cli.data.corpus import Corpus, RowNumbers
from plsa_cli.data.model import Model
from plsa_cli.data.settings import FitSettings
from plsa_cli.fitting.blocks import held_out_documents
from plsa_cli.fitting.job import Job
from plsa_cli.results.coherence import TOP_WORDS
from plsa_cli.results.perplexity import score
from plsa_cli.results.topics import top_columns
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.runtime.threads import Map

TEST_SHARE = 0.2
MAX_TEST_DOCUMENTS = 5000
# Gains in log perplexity over the unigram model: within this share of the best is a tie,
TIE = 0.01
# and under this is no structure at all.
NO_GAIN = 0.005
STABLE_ENOUGH = 0.7  # of the most stable


@dataclass(frozen=True)
class Candidate:
    k: int
    perplexity: float
    unigram_perplexity: float
    coherence: float
    diversity: float
    stability: float | None


def try_sizes(
    corpus: Corpus, sizes: Sequence[int], settings: FitSettings, fit: Callable[[Job], Model], run: Map
) -> list[Candidate]:
    counts = corpus.counts
    held = held_out_documents(counts, settings.seed + 1, TEST_SHARE, MAX_TEST_DOCUMENTS)
    if len(held) < 2:
        raise PlsaError("there are too few documents to hold some out. Use more, or cut long ones with --chunk-words.")
    train = counts.take(np.delete(np.arange(counts.n_documents), held))
    seen = np.where(train.word_tokens > 0, np.arange(counts.n_words, dtype=np.int32), -1)
    test = counts.take(held).map_words(seen, counts.n_words).in_memory()
    training = Corpus(train, corpus.vocabulary, RowNumbers(train.n_documents))
    candidates = []
    for size in sizes:
        model = fit(Job(training, replace(settings, n_topics=size)))
        result = score(model, [(test, 0)], "completion", settings.seed, run)
        assert model.coherence is not None
        assert result.unigram_perplexity is not None
        top = top_columns(model.topic_word, TOP_WORDS)
        # The best fit always holds its own topics, so only the other restarts count.
        stability = None if model.found_in is None else float(model.found_in.mean() - 1) / (settings.restarts - 1)
        diversity = len(set(top.flat)) / top.size
        candidates.append(
            Candidate(
                size,
                result.perplexity,
                result.unigram_perplexity,
                float(np.nan_to_num(model.coherence).mean()),
                diversity,
                stability,
            )
        )
    return candidates


def suggest(candidates: Sequence[Candidate]) -> tuple[int, str]:
    """The suggested number of topics and the reason, from candidates in rising order."""
    gains = {one.k: float(np.log(one.unigram_perplexity / one.perplexity)) for one in candidates}
    best = max(gains.values())
    if len(gains) == 1:
        return candidates[0].k, "Only one number of topics was tried. List several, such as -k 10,20,40."
    if best < NO_GAIN:
        return candidates[0].k, "Nothing stands out: no model predicts better than plain word frequencies."
    tied = [k for k, gain in gains.items() if gain >= (1 - TIE) * best]
    if len(tied) == len(gains):
        return tied[0], f"Nothing stands out: all predict about equally well, and {tied[0]} is the fewest."
    if tied[0] < candidates[-1].k:
        lower = " Try fewer as well." if tied[0] == candidates[0].k > 2 else ""
        return tied[0], f"Suggested: {tied[0]} topics. More than that predict held-out documents no better.{lower}"
    steadiest = max((one.stability or 0 for one in candidates if one.k > 1), default=0)
    k = max(one.k for one in candidates if (one.stability or 0) >= STABLE_ENOUGH * steadiest)
    return k, (
        f"Nothing stands out: perplexity still falls at {candidates[-1].k} topics, so larger numbers are worth a try. "
        f"Suggested: {k}, the most that are about as stable as any."
    )
