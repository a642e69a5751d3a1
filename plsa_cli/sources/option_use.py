"""Which formats each option for sources applies to. One that applies to no source is refused."""

from collections.abc import Collection, Iterable

from plsa_cli.data.corpus import Layout
from plsa_cli.data.read_options import DOCUMENT_FORMATS, INPUT_FORMATS, TABLE_FORMATS, ReadOptions
from plsa_cli.runtime.errors import UsageError, flag

# Beside the formats of files: what a caller in Python passes, and the table of `--metadata`.
STRINGS, ROWS, MATRIX, METADATA = "strings", "rows", "matrix", "metadata"

_MATRICES = ("npz", "mtx", "uci", "ldac", "svmlight", "dtm", MATRIX)
_USES: dict[str, tuple[str, Collection[str]]] = {
    "input_format": ("a file", INPUT_FORMATS),
    "encoding": ("a text file", {*INPUT_FORMATS, METADATA} - {"xlsx", "parquet", "npz", "pdf", "docx", "epub", "dtm"}),
    "text_column": ("a table", (*TABLE_FORMATS, ROWS)),
    "id_column": ("a table", (*TABLE_FORMATS, ROWS, METADATA)),
    "header": ("CSV, TSV or a spreadsheet", ("csv", "tsv", "xlsx", METADATA)),
    "delimiter": ("CSV or TSV", ("csv", "tsv", METADATA)),
    "quote": ("CSV or TSV", ("csv", "tsv", METADATA)),
    "sheet": ("a workbook", ("xlsx",)),
    "split_on": ("a file of text", DOCUMENT_FORMATS),
    "line_pattern": ("a file of text", DOCUMENT_FORMATS),
    "vocab": ("a count matrix", _MATRICES),
    "transpose": ("a count matrix", _MATRICES),
    "index_base": ("SVMlight or LDA-C", ("svmlight", "ldac")),
}


def refuse_unused(options: ReadOptions, formats: set[str], layouts: Iterable[Layout]) -> None:
    """The columns that a model or a saved corpus was read by, its `layouts`, may always be named again."""
    formats, agreed = formats | ({METADATA} if options.metadata else set()), set()
    for layout in layouts:
        if [name.casefold() for name in options.text_column] == [name.casefold() for name in layout.text_columns]:
            agreed.add("text_column")
        if (options.id_column or "").casefold() == (layout.id_column.casefold() or "none"):
            agreed.add("id_column")
    if options.input_format == "lines" and STRINGS in formats:
        agreed.add("input_format")
    # These are true of any file that has no choice in the matter.
    if options.encoding == "utf-8":
        agreed.add("encoding")
    if options.header and not formats.isdisjoint((*TABLE_FORMATS, ROWS)):
        agreed.add("header")
    if options.index_base == 1 and not formats.isdisjoint(("mtx", "uci")):
        agreed.add("index_base")
    for name, (what, fitting) in _USES.items():
        if getattr(options, name) != getattr(ReadOptions, name) and name not in agreed and formats.isdisjoint(fitting):
            remedy = "" if name == "input_format" else ", or name the right --input-format"
            raise UsageError(f"{flag(name)} is for {what}, and no source is read as one. Leave it out{remedy}.")
