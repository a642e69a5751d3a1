"""Tell a file's format from its name or, failing that, from its first bytes."""

import re
from collections.abc import Iterable
from itertools import islice

from plsa_cli.data.read_options import ReadOptions
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.sources.files import File, open_bytes, open_text, plain_name, suffix_of
from plsa_cli.sources.tables.columns import has_header
from plsa_cli.sources.tables.delimited import guess_dialect, sample_rows
from plsa_cli.sources.tables.records import parse_json_lines

_SUFFIXES = {
    "markdown": "md markdown mdown",
    "html": "html htm xhtml",
    "pdf": "pdf",
    "docx": "docx",
    "eml": "eml",
    "csv": "csv",
    "tsv": "tsv tab",
    "json": "json",
    "jsonl": "jsonl ndjson",
    "xlsx": "xlsx xlsm xls ods",
    "parquet": "parquet pq",
    "npz": "npz",
    "mtx": "mtx mm",
    "uci": "uci",
    "ldac": "ldac lda-c blei",
    "svmlight": "svmlight libsvm svm",
    "archive": "zip tar tgz tbz2 txz 7z rar",
    "unsupported": "doc rtf odt ppt pptx odp epub pages msg",
    "binary": "png jpg jpeg gif bmp ico svg webp tif tiff heic mp3 mp4 wav mov avi ogg "
    "exe dll so pyc db sqlite npy pkl woff woff2 ttf css js",
}
FORMAT_OF_SUFFIX = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}

_UCI = re.compile(rb"(\d+\s*\n){3}\s*\d+[ \t]+\d+[ \t]+[\d.]+\s")
_PAIRS = re.compile(rb"\s*([-+\d.,eE]*)((?:\s+(?:\d+|qid):[-+\d.eE]+)*)\s*")


def format_by_name(path: str) -> str | None:
    return FORMAT_OF_SUFFIX.get(suffix_of(path))


def format_of(file: File, options: ReadOptions) -> str:
    """The format of a file that the user named."""
    found = format_by_name(file.path) or _format_by_content(file)
    if found == "archive":
        raise PlsaError(f"{file.name}: an archive. Unpack it, and name the folder.")
    if found in ("unsupported", "binary"):
        raise PlsaError(
            f"{file.name}: .{suffix_of(file.path)} files are not read. "
            "Save it as text, .docx or PDF, or name its --input-format."
        )
    if found == "text" and options.text_column:
        # Spreadsheets also save tables as .txt.
        with open_text(file, options.encoding) as lines:
            return table_format(lines) or found
    return found


def table_format(text_lines: Iterable[str]) -> str | None:
    """The format of lines that look like a table or a matrix rather than prose."""
    lines = [line.removesuffix("\n") + "\n" for line in islice(text_lines, 200) if line.strip()]
    start = "".join("".join(lines[:2]).split())
    if start.lower().startswith("%%matrixmarket"):
        return "mtx"
    if start.startswith(("[{", '["')):
        return "json"
    if start.startswith('{"'):
        try:
            list(parse_json_lines(lines[:3], ""))
        except PlsaError:
            return "json"
        return "jsonl"
    guess = guess_dialect(lines, ",", ReadOptions())
    rows = sample_rows(lines, guess.dialect)
    if guess.width < 2 or guess.agreement < 0.9 or len(rows) < 2:
        return None
    if guess.dialect.delimiter == "\t":
        return "tsv" if any(row[0] for row in rows) else None
    # Prose has a space after a comma, and programs that write tables put none.
    tight = all(guess.dialect.delimiter + " " not in line or guess.dialect.quote in line for line in lines)
    return "csv" if tight and has_header(rows[0], rows[1:]) is not None else None


def _format_by_content(file: File) -> str:
    with open_bytes(file) as stream:
        head = stream.read(1 << 16)
    start = head.removeprefix(b"\xef\xbb\xbf").lstrip()
    if head.startswith(b"PK\x03\x04") and b".npy" in head[:100]:
        return "npz"
    if head.startswith(b"%PDF-"):
        return "pdf"
    if start[:14].lower() == b"%%matrixmarket":
        return "mtx"
    if plain_name(file.path).startswith("docword.") or _UCI.match(start):
        return "uci"
    if len(head) == 1 << 16:
        start = start.rpartition(b"\n")[0]
    rows = [_PAIRS.fullmatch(line.partition(b"#")[0]) for line in start.splitlines()[:50]]
    pairs = [row.groups() for row in rows if row and row[0].strip()]
    if all(rows) and any(rest for _, rest in pairs):
        counted = all(first == b"%d" % rest.count(b":") for first, rest in pairs)
        # A file that is wrong in one line is still LDA-C, and gets that format's error.
        return "ldac" if counted or pairs[0][0] == b"%d" % pairs[0][1].count(b":") != b"1" else "svmlight"
    return "text"
