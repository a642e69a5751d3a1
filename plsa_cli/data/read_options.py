"""How sources become documents or counts."""

from dataclasses import dataclass
from typing import Any

from plsa_cli.data import values
from plsa_cli.data.options import Options, option, switch
from plsa_cli.runtime.errors import UsageError

TABLE_FORMATS = ("csv", "tsv", "json", "jsonl", "xlsx", "parquet")
DOCUMENT_FORMATS = ("text", "markdown", "html", "pdf", "docx", "eml")
MATRIX_FORMATS = ("npz", "mtx", "uci", "ldac", "svmlight", "dtm")
INPUT_FORMATS = ("lines", *DOCUMENT_FORMATS, *TABLE_FORMATS, *MATRIX_FORMATS)


def _quote(value: Any) -> str:
    """An empty string says that cells are never quoted."""
    return "" if value in ("none", "") else values.character(value)


@dataclass(frozen=True)
class ReadOptions(Options):
    """None leaves the choice to the reader."""

    lines: bool = switch("Each line is a document.")
    input_format: str | None = option(
        None, values.one_of(INPUT_FORMATS), "FORMAT", ", ".join(INPUT_FORMATS) + ".", choices=INPUT_FORMATS
    )
    encoding: str | None = option(None, values.encoding, "NAME", "Such as utf-8 or cp1252.  [default: detected]")
    text_column: tuple[str, ...] = option(
        (), values.several(values.text), "COLUMN", "A name or number; repeatable.", repeats=True
    )
    id_column: str | None = option(None, values.text, "COLUMN", "A name or number.  [default: row numbers]")
    header: bool | None = switch("Whether a table's first row names its columns.", None)
    delimiter: str | None = option(None, values.character, "CHAR", "Between a table's cells.  [default: detected]")
    quote: str | None = option(None, _quote, "CHAR|none", "Around a table's cells.  [default: detected]")
    metadata: str | None = option(None, values.path, "FILE", "A table to join to the documents by id.")
    vocab: str | tuple[str, ...] | None = option(
        None, values.word_list, "FILE|none", "A matrix's words, one a line.  [default: found beside it]"
    )
    transpose: bool = switch("The matrix is words x documents.")
    index_base: int | None = option(None, values.whole(0, 1), "0|1", "The number of the first word in SVMlight.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.lines and self.input_format not in (None, "lines"):
            raise UsageError(f"--lines and --input-format {self.input_format} contradict each other.")
        if self.lines:
            object.__setattr__(self, "input_format", "lines")
