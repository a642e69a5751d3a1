"""The user's choices, as plain values. Standard library only, so that `--help` is quick."""

from dataclasses import dataclass

from plsa_cli.errors import UsageError

TABLE_FORMATS = ("csv", "tsv", "json", "jsonl", "xlsx", "parquet")
DOCUMENT_FORMATS = ("text", "markdown", "html", "pdf", "docx", "eml")
MATRIX_FORMATS = ("npz", "mtx", "uci", "ldac", "svmlight", "dtm")
INPUT_FORMATS = ("lines", *DOCUMENT_FORMATS, *TABLE_FORMATS, *MATRIX_FORMATS)
MAIL_PARTS = ("headers", "quotes", "footers")
METHODS = ("plsa", "em", "tempered", "lda")
RANKINGS = ("probability", "relevance", "frex")

CONCENTRATIONS = 1e-6, 1e6
MAX_TOPICS = 10_000
MAX_WORDS = 20_000_000
MAX_COUNT = 1e15
MAX_NAME_LENGTH = 2_000  # characters in an id, a label or a word of a vocabulary file


@dataclass(frozen=True)
class ReadOptions:
    """How sources become documents or counts. None leaves the choice to the reader."""

    input_format: str | None = None
    encoding: str | None = None
    text_columns: tuple[str, ...] = ()
    id_column: str | None = None
    header: bool | None = None
    delimiter: str | None = None
    quote: str | None = None  # empty: cells are never quoted
    metadata: str | None = None
    vocab: str | None = None
    transpose: bool = False
    index_base: int | None = None
    memory: int | None = None  # bytes, for the whole process


@dataclass(frozen=True)
class Frequency:
    """A number of documents, or a share of them."""

    value: float
    is_share: bool

    def of(self, n_documents: int) -> float:
        return round(self.value * n_documents, 6) if self.is_share else self.value

    def __str__(self) -> str:
        return f"{100 * self.value:g}%" if self.is_share else f"{self.value:g}"


@dataclass(frozen=True)
class TextOptions:
    """How documents become a vocabulary. None leaves the choice to the corpus."""

    languages: tuple[str, ...] = ()
    stop_words: str | None = None  # a file, or "none"
    stem: bool = False
    phrases: bool = False
    strip: tuple[str, ...] | None = None
    chunk_words: int | None = None
    min_length: int | None = None
    keep_numbers: bool = False
    min_df: Frequency | None = None
    max_df: Frequency | None = None
    max_features: int | None = None


@dataclass(frozen=True)
class Analysis:
    """How a corpus's text was analysed, in full, so that later text is treated the same."""

    languages: tuple[str, ...] = ("en",)
    stop_words: tuple[str, ...] = ()
    stem: bool = False
    phrases: tuple[str, ...] = ()  # strongest first
    strip: tuple[str, ...] = ("headers",)
    chunk_words: int = 0
    min_length: int = 2
    keep_numbers: bool = False
    text_columns: tuple[str, ...] = ()
    id_column: str = ""


@dataclass(frozen=True)
class FitSettings:
    """Everything besides the counts that decides a model. None means the method's own default."""

    n_topics: int = 10
    method: str = "plsa"
    max_iter: int | None = None
    tol: float | None = None
    seed: int = 0
    alpha: float | None = None
    beta: float | None = None
    restarts: int = 1

    def __post_init__(self) -> None:
        if self.method == "em" and (self.alpha or self.beta):
            raise UsageError("--method em is the textbook algorithm, without priors. Use --method plsa or lda.")


@dataclass(frozen=True)
class Resources:
    """What a fit may use. None of it changes the model, but for rounding on a cluster."""

    threads: int | None = None
    cluster: str | None = None
