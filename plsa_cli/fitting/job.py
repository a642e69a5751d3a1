"""What a fit is asked to do."""

import hashlib
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from plsa_cli import __version__
from plsa_cli.analysis.fingerprint import fingerprint
from plsa_cli.corpus import Corpus
from plsa_cli.em.start import MAX_SPARE_CLUSTERS, MERGE_WORDS
from plsa_cli.em.tiles import BLOCK_ENTRIES, TILE_FLOATS
from plsa_cli.errors import PlsaError, UsageError, plural
from plsa_cli.fitting.guides import SeedTopic
from plsa_cli.fitting.layout import row_weight
from plsa_cli.model import Model
from plsa_cli.settings import FitSettings


@dataclass(frozen=True, eq=False)
class Job:
    corpus: Corpus
    settings: FitSettings
    seeds: tuple[SeedTopic, ...] = ()
    earlier: Model | None = None

    def __post_init__(self) -> None:
        settings = self.settings
        if not self.corpus.counts.indptr[-1]:
            raise PlsaError("every count is zero, so there is nothing to fit.")
        if len(self.seeds) > settings.n_topics:
            raise UsageError(f"there are seed words for {plural(len(self.seeds), 'topic')}. Raise -k to at least that.")

    @property
    def mixture_bytes(self) -> int:
        return 4 * self.corpus.counts.n_documents * self.settings.n_topics

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.corpus.counts)

    def identity(self) -> dict[str, Any]:
        """All that decides the result. The keys are worded for a message."""
        return {
            "another release of plsa": __version__,
            "other documents": self.fingerprint,
            "other words": hashlib.sha256(
                ascii(self.corpus.vocabulary or self.corpus.counts.n_words).encode()
            ).hexdigest(),
            "other options": asdict(self.settings),
            "other seed words": repr(self.seeds),
            "another --from model": self.earlier and hashlib.sha256(self.earlier.topic_word.tobytes()).hexdigest(),
        }

    def working_bytes(self, threads: int, word_copies: int = 0) -> float:
        """The most that the fit holds at once, besides the corpus and the blocks that are not being swept."""
        counts, n_topics, restarts = self.corpus.counts, self.settings.n_topics, self.settings.restarts
        word_copies += 4 + (restarts + 1 if restarts > 1 else 0) + (2 if self.earlier or self.seeds else 0)
        words = counts.n_words * (4 * (n_topics + 10) * word_copies + 300)
        longest = int(counts.lengths.max())
        weight = int(counts.indptr[-1]) + row_weight(n_topics) * counts.n_documents
        part = min(1.0, BLOCK_ENTRIES / weight)
        entries, rows = part * int(counts.indptr[-1]) + longest, part * counts.n_documents
        if self.settings.method == "lda":
            rows = max(rows, min(4 * counts.n_documents, entries, BLOCK_ENTRIES / row_weight(n_topics)))
        block = 60 * entries + 24 * (n_topics + 10) * rows
        tiles = 8 * threads * max(TILE_FLOATS, (n_topics + 10) * max(longest, rows))
        n_clusters = min(n_topics + MAX_SPARE_CLUSTERS, 4 * n_topics, counts.n_documents)
        start = 32 * n_clusters * (n_clusters + min(MERGE_WORDS, counts.n_words)) + 32 * n_topics**2
        return float(words + block + tiles + start + 24 * counts.n_documents)
