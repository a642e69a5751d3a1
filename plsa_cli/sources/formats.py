"""Tell a file's format from its name or, failing that, from its first bytes."""

import re
from collections.abc import Iterable
from itertools import islice

from plsa_cli.data.read_options import ReadOptions
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.sources.files import File, open_text, plain_name, read_head, suffix_of
from plsa_cli.sources.tables.columns import has_header, is_text_name, usual_names
from plsa_cli.sources.tables.delimited import guess_dialect, sample_rows
from plsa_cli.sources.tables.records import parse_json_lines

_SUFFIXES = {
    "markdown": "md markdown mdown",
    "html": "html htm xhtml",
    "xml": "xml tei nxml fb2",
    "pdf": "pdf",
    "epub": "epub",
    "subtitles": "vtt srt",
    "mbox": "mbox mbx",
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
    "archive": "zip tar tgz tbz2 txz",
    "other archive": "7z rar",
    "unsupported": "doc rtf odt ppt pptx odp pages msg",
    "binary": "png jpg jpeg gif bmp ico svg webp tif tiff heic mp3 mp4 wav mov avi ogg "
    "exe dll so pyc db sqlite npy pkl woff woff2 ttf css js",
}
FORMAT_OF_SUFFIX = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}

SNIFFED_LINES = 1000

MAILBOX_LINE = re.compile(rb"From \S.* \w{3} +\d\d? +\d\d?:\d\d.*\d{4}")
_MAILBOX = re.compile(MAILBOX_LINE.pattern + rb".*\n[\w-]+:")
_SEPARATED = re.compile(rb'\s*\[?\s*\{\s*"|[^\n]*(?:[^\s]\0?\t|[,;|]\0?[^\s\0])')
_UCI = re.compile(rb"(\d+\s*\n){3}\s*\d+[ \t]+\d+[ \t]+[\d.]+\s")
_PAIRS = re.compile(rb"\s*([-+\d.,eE]*)((?:\s+(?:\d+|qid):[-+\d.eE]+)*)\s*")


def format_by_name(path: str) -> str | None:
    return FORMAT_OF_SUFFIX.get(suffix_of(path))


def format_of(file: File, options: ReadOptions) -> str:
    """The format of a file that the user named."""
    found = options.input_format or format_by_name(file.path) or _format_by_content(file, options)
    if found == "other archive":
        raise PlsaError(f"{file.name}: only ZIP and tar archives are read. Unpack it, and name the folder.")
    if found in ("unsupported", "binary"):
        raise PlsaError(f"{file.name}: .{suffix_of(file.path)} files are not read. Save it as text, .docx or PDF.")
    return found


def format_by_signature(head: bytes) -> str | None:
    if head.startswith(b"PK\x03\x04") and b".npy" in head[:100]:
        return "npz"
    if head.startswith(b"%PDF-"):
        return "pdf"
    if head.startswith(b"PAR1\x15"):
        return "parquet"
    if head.startswith((b"<?xml ", b"\xef\xbb\xbf<?xml ")):
        return "xml"
    return "mbox" if head.startswith(b"From ") and _MAILBOX.match(head) else None


def export_format(head: bytes, file: File, options: ReadOptions) -> str | None:
    """The format of a table that was saved under a name such as .txt. Unless an option says so, it needs a header."""
    is_asked = bool(options.text_column or ((options.delimiter or options.header) and not options.metadata))
    if options.split_on is not None or options.line_pattern is not None or not (is_asked or _SEPARATED.match(head)):
        return None
    with open_text(file, options.encoding) as lines:
        return table_format(lines, options.delimiter, needs_header=not is_asked)


def table_format(text_lines: Iterable[str], delimiter: str | None = None, needs_header: bool = False) -> str | None:
    """The format of lines that look like a table or a matrix rather than prose."""
    lines = [line.removesuffix("\n") + "\n" for line in islice(text_lines, SNIFFED_LINES) if line.strip()]
    start = "".join("".join(lines[:2]).split())
    if start.lower().startswith("%%matrixmarket"):
        return "mtx"
    if re.match(r'\[\{|\["(?:[^"\\]|\\.)*+"(?:,|\]$)', start):
        return "json"
    if start.startswith('{"'):
        try:
            list(parse_json_lines(lines[:1], ""))
        except PlsaError:
            return "json"
        return "jsonl"
    if len(lines) > 1 and is_text_name(lines[0].strip('"\n')) and any(line.startswith('"') for line in lines):
        return "csv"
    guess = guess_dialect(lines, ",", ReadOptions(delimiter=delimiter))
    rows, (delimiter, quote, _) = sample_rows(lines, guess.dialect), guess.dialect
    if guess.width < 2 or guess.agreement < 0.9 or len(rows) < 2:
        return None
    header = has_header(rows[0], rows[1:])
    if needs_header and not (header and len(rows[0]) > 1):
        return None
    if delimiter == "\t":
        return "tsv" if any(row[0] for row in rows) else None
    # Prose has a space after a comma, and programs that write tables put none outside a cell's quotes.
    is_tight = not any(delimiter + " " in outside for outside in "".join(lines).split(quote or "\0")[::2])
    is_quoted = any("\n" in cell or delimiter in cell for row in rows for cell in row)
    return "csv" if usual_names(rows[0]) > 1 or (is_tight and (header is not None or is_quoted)) else None


def _format_by_content(file: File, options: ReadOptions) -> str:
    head, is_whole = read_head(file)
    start = head.removeprefix(b"\xef\xbb\xbf").lstrip()
    if found := format_by_signature(head):
        return found
    if start[:14].lower() == b"%%matrixmarket":
        return "mtx"
    if plain_name(file.path).startswith("docword.") or _UCI.match(start):
        return "uci"
    if not is_whole:
        start = start.rpartition(b"\n")[0]
    rows = [_PAIRS.fullmatch(line.partition(b"#")[0]) for line in start.splitlines()[:50]]
    pairs = [row.groups() for row in rows if row and row[0].strip()]
    if all(rows) and any(rest for _, rest in pairs):
        counted = all(first == b"%d" % rest.count(b":") for first, rest in pairs)
        # A file that is wrong in one line is still LDA-C, and gets that format's error.
        return "ldac" if counted or pairs[0][0] == b"%d" % pairs[0][1].count(b":") != b"1" else "svmlight"
    return export_format(head, file, options) or "text"
