"""A job as the methods see it: the counts that shape the topics, and what else draws them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plsa_cli.data.corpus import column_names
from plsa_cli.data.counts import Counts, StoredCounts
from plsa_cli.data.model import Model
from plsa_cli.data.settings import FitSettings
from plsa_cli.em.start import clustered_start
from plsa_cli.em.tiles import Block
from plsa_cli.fitting.across import doc_groups, thinned
from plsa_cli.fitting.job import Job
from plsa_cli.fitting.seed_words import SeedTopic, seed_counts, seeded_start
from plsa_cli.fitting.warm_start import Past, continued_start, past_of
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError, plural
from plsa_cli.runtime.notes import notify
from plsa_cli.runtime.threads import Map


@dataclass(frozen=True, eq=False)
class Problem:
    settings: FitSettings
    counts: StoredCounts  # without the documents that are too short, and thinned for --across
    vocabulary: list[str]
    seeds: tuple[SeedTopic, ...]
    earlier: Model | None  # as it was fitted, before any edit
    past: Past
    word_weights: Array | None

    @classmethod
    def of(cls, job: Job) -> "Problem":
        corpus, settings, earlier = job.corpus, job.settings, job.earlier and job.earlier.fitted
        counts, past, weights = corpus.counts, past_of(job), None
        if settings.min_tokens:
            counts = _without_short(counts, settings.min_tokens)
        if settings.across is not None:
            kept = None if past.carried is None or earlier is None else earlier.word_weights
            counts, weights = thinned(counts, doc_groups(corpus, settings.across, kept is None), settings, kept)
        if not counts.indptr[-1]:
            raise PlsaError("no document is left to shape the topics. Lower --min-tokens, or leave out --across.")
        return cls(
            settings, counts, corpus.vocabulary or column_names(counts.n_words), job.seeds, earlier, past, weights
        )

    @cached_property
    def pseudo_counts(self) -> Array | None:
        """Words x topics, added in every iteration."""
        return (
            seed_counts(self.seeds, self.counts.word_tokens, self.settings.n_topics)
            if self.seeds
            else self.past.carried
        )

    @cached_property
    def word_tokens(self) -> Array:
        """With those of the earlier documents that the corpus lacks."""
        carried = self.past.carried
        return self.counts.word_tokens if carried is None else self.counts.word_tokens + carried.sum(axis=1)

    @property
    def carried_tokens(self) -> float:
        return float(self.word_tokens.sum() - self.counts.word_tokens.sum())

    @property
    def inherits(self) -> Model | None:
        """The earlier model, if most of the evidence is its own. A few documents must not overrule what it learned."""
        return self.earlier if self.carried_tokens > self.counts.word_tokens.sum() else None

    def first_counts(self, sample: Counts, block: Block, n_topics: int, seed: int, run: Map) -> Array:
        """Words x `n_topics`, as many tokens as the corpus: the earlier topics, or the clusters of the `sample`."""
        sizes = np.full(n_topics, self.word_tokens.sum() / n_topics, np.float32)
        if earlier := self.earlier:
            word_topic = continued_start(earlier, self.vocabulary, self.word_tokens, sample, n_topics, seed, run)
            if earlier.shares is not None:
                sizes[: earlier.n_topics] *= earlier.n_topics * earlier.shares.clip(1e-6)
        else:
            word_topic = clustered_start(block, self.word_tokens, n_topics, seed, run)
            if self.seeds:
                word_topic = seeded_start(word_topic, block, self.seeds, self.word_tokens, run)
        word_topic *= sizes
        return word_topic


def _without_short(counts: StoredCounts, least: int) -> StoredCounts:
    if n_short := np.count_nonzero((counts.doc_tokens < least) & (counts.lengths > 0)):
        notify(f"Under {plural(least, 'token')}, and so shaping no topic: {plural(int(n_short), 'document')}.")
    pieces = (piece.with_values(piece.data * (piece.doc_tokens >= least)[piece.docs]) for _, piece in counts.pieces())
    return StoredCounts.stack(pieces, counts.n_words)
