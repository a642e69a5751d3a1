"""What decides a fit, what it may use, and the record that a model keeps of it."""

import math
from dataclasses import dataclass, field

from plsa_cli.data import values
from plsa_cli.data.limits import MAX_TOPICS
from plsa_cli.data.options import Options, option

# The table of methods. Each is the module of that name in `fitting/methods/`, and the first is the default.
METHODS = ("auto", "mixture", "lda", "tempered", "plsa", "em")

topic_count = values.whole(1, MAX_TOPICS)
concentration = values.number(1e-6, 1e6)


@dataclass(frozen=True)
class FitSettings(Options):
    """Everything besides the counts that decides a model. None means the method's own default."""

    n_topics: int = option(10, topic_count, "K", "The number of topics.  [default: 10]")
    method: str = option(
        METHODS[0], values.one_of(METHODS), "METHOD", f"{', '.join(METHODS)}.  [default: {METHODS[0]}]", choices=METHODS
    )
    alpha: float | None = option(
        None, concentration, "X", "Pseudo-counts of each topic in a document.  [default: learned; plsa: none]"
    )
    beta: float | None = option(
        None, concentration, "X", "Pseudo-counts of each word in a topic.  [default: learned; plsa: none]"
    )
    max_iter: int | None = option(None, values.whole(1), "N", "The most iterations.  [default: 300; plsa and em: 1000]")
    tol: float | None = option(
        None,
        values.number(0, 1),
        "X",
        "Stop when an iteration adds less than this part of the gain so far.  [default: by method]",
    )
    restarts: int = option(
        1, values.whole(1, 1000), "N", "Keep the best of N fits, and measure stability.  [default: 1; select: 2]"
    )
    across: str | None = option(
        None, values.text, "COLUMN", "Find themes that run across this column's groups; parent for chunks."
    )
    min_tokens: int | None = option(
        None, values.whole(0), "N", "Shorter documents keep their rows, but shape no topic."
    )
    seed: int = option(0, values.whole(0, math.inf), "N", "For random choices.  [default: 0]")


@dataclass(frozen=True)
class Resources(Options):
    """Neither changes a result."""

    threads: int | None = option(None, values.whole(1, 1024), "N", "[default: all usable cores]")
    memory: int | None = option(
        None, values.size_in_bytes, "SIZE", "Stay within this, such as 2G.  [default: 3/4 of what is free]"
    )


@dataclass(frozen=True)
class FitRecord:
    """How a model was made. Files hold it as the member `settings`."""

    settings: FitSettings  # as they applied, with the method's defaults filled in
    release: str | None = None  # None if it was 0.2.0 or earlier
    options: list[str] | None = None  # those that the user chose, as words for a shell
    defaults: dict[str, str] = field(default_factory=dict)  # the value that applied for each of the others
    fingerprint: str | None = None  # of the training counts
    word_prior: float = 0.0  # pseudo-counts of each word in each saved topic
    smoothing: float = 0.0  # and the part of each word's corpus count that is added to every topic
    one_topic: bool = False  # the fit gave each document a single topic
    powers: list[float] = field(default_factory=list)  # of mixtures and of words, if the fit was tempered
    blocks: int = 0  # if not 0, each iteration updated the topics after each of so many
    curve_note: str | None = None  # what the history is of, where that is not the plain log-likelihood
    trials: list[list[float]] = field(default_factory=list)  # each power tried, and its validation perplexity
    carried_tokens: float = 0.0  # of an earlier model's documents that the source lacked
    mixtures_are_inferred: bool = False  # those in the file are what `infer` gives, and not the fit's last iterate
    edits: list[str] = field(default_factory=list)  # the options of each `edit` since the fit
