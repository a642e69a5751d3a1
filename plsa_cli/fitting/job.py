"""What a fit is asked to do."""

import hashlib
from dataclasses import asdict, dataclass
from typing import Any

from plsa_cli import __version__
from plsa_cli.data.corpus import Corpus
from plsa_cli.data.model import Model
from plsa_cli.data.settings import FitSettings
from plsa_cli.fitting.seed_words import SeedTopic
from plsa_cli.runtime.errors import PlsaError, UsageError, plural

OTHER_OPTIONS = "other options"


@dataclass(frozen=True, eq=False)
class Job:
    corpus: Corpus
    settings: FitSettings
    seeds: tuple[SeedTopic, ...] = ()
    earlier: Model | None = None
    forget: bool = False  # the documents that the earlier model saw and the corpus lacks

    def __post_init__(self) -> None:
        settings = self.settings
        if not self.corpus.counts.indptr[-1]:
            raise PlsaError("every count is zero, so there is nothing to fit.")
        if len(self.seeds) > settings.n_topics:
            raise UsageError(f"there are seed words for {plural(len(self.seeds), 'topic')}. Raise -k to at least that.")

    def identity(self) -> dict[str, Any]:
        """All that decides the result. The keys are worded for a message."""
        return {
            "another release of plsa": __version__,
            "other documents": self.corpus.counts.fingerprint,
            "other words": hashlib.sha256(
                ascii(self.corpus.vocabulary or self.corpus.counts.n_words).encode()
            ).hexdigest(),
            "other seed words": repr(self.seeds),
            "another --from model": self.earlier and hashlib.sha256(self.earlier.topic_word.tobytes()).hexdigest(),
            OTHER_OPTIONS: asdict(self.settings) | {"forget": self.forget},
        }
