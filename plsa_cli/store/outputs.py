"""Check outputs before the work. None may replace an input or a file of another kind, or belie its own suffix."""

import json
import os
import sys
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from plsa_cli.runtime.errors import PlsaError, UsageError
from plsa_cli.store.atomic import check_writable, is_stream

REPORT_MARK = b'<meta name="generator" content="plsa">'

# Suffixes that promise a format. An output may have its own kind's, or one that promises nothing.
_PROMISES = """npz npy mtx mm html htm xhtml txt text md csv tsv tab json jsonl ndjson xml xls xlsx ods parquet pdf
doc docx odt rtf ppt pptx epub eml png jpg jpeg svg gif zip tar gz bz2 xz pkl pickle joblib h5 rds db sqlite
uci ldac svmlight py sh""".split()


class Kind(NamedTuple):
    name: str  # for a message
    suffixes: tuple[str, ...]
    holds: Callable[[str], bool]  # whether the existing file at a path is of this kind


def check_outputs(outputs: Iterable[tuple[str | None, Kind]], is_input: Callable[[str], bool] | None = None) -> None:
    """Fail now if a path cannot or must not be written. An empty file, as `mktemp` makes, holds nothing to lose."""
    seen = set()
    for path, kind in outputs:
        if path == "-" and "npz" in kind.suffixes and sys.stdout.isatty():
            raise UsageError(
                "the output is binary, and standard output is a terminal. Name a file with -o, or add a pipe."
            )
        if path is None or is_stream(path):
            continue
        if os.path.isdir(path) or not os.path.basename(path):
            raise PlsaError(f"{path or repr(path)}: the output must be a file, not a folder.")
        if os.path.realpath(path) in seen:
            raise PlsaError(f"{path}: two outputs have this name. Give each its own.")
        seen.add(os.path.realpath(path))
        if os.path.exists(path):
            if is_input and is_input(path):
                raise PlsaError(f"{path}: this command reads that file, and would replace it. Choose another output.")
            if os.path.getsize(path) and not kind.holds(path):
                raise PlsaError(
                    f"{path}: {kind.name} would replace this file, which is something else. "
                    "Choose another output, or move the file."
                )
        suffix = os.path.splitext(path)[1][1:].lower()
        if suffix in _PROMISES and suffix not in kind.suffixes:
            raise UsageError(f"{path}: {kind.name} is not written as .{suffix}. End the name in .{kind.suffixes[0]}.")
        check_writable(path)


def is_report(data: bytes) -> bool:
    return REPORT_MARK in data[:300]


def read_summary(path: str) -> dict[str, Any] | None:
    """None if there is no file, or it is someone else's."""
    with suppress(OSError, ValueError, RecursionError), open(path, "rb") as stream:
        summary = json.load(stream)
        if isinstance(summary, dict) and "plsa_summary" in summary:
            return summary
    return None


def _head(path: str) -> bytes:
    with open(path, "rb") as stream:
        return stream.read(1 << 12)


def _archive_with(*members: str) -> Callable[[str], bool]:
    def holds(path: str) -> bool:
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            return {f"{member}.npy" for member in members} <= set(archive.namelist())
        return False

    return holds


def _is_plain_text(path: str) -> bool:
    return b"\0" not in _head(path) and not _head(path).lstrip().startswith((b"<", b"{", b"[", b"%"))


MODEL = Kind("a model", ("npz",), _archive_with("topic_word"))
CORPUS = Kind("a corpus", ("npz",), _archive_with("format_version", "indptr"))
CHECKPOINT = Kind("the fit's checkpoint", ("npz",), _archive_with("checkpoint"))
SUMMARY = Kind("the model's summary", ("json",), lambda path: read_summary(path) is not None)
REPORT = Kind("a report", ("html", "htm"), lambda path: is_report(_head(path)))
MATRIX = Kind("a matrix", ("mtx",), lambda path: _head(path).startswith(b"%%MatrixMarket"))
# A list of words could be anyone's, unless it stands beside the matrix that is being replaced.
VOCABULARY = Kind(
    "the matrix's vocabulary", ("txt",), lambda path: os.path.exists(path.removesuffix("vocab.txt") + "mtx")
)
TEXT = Kind("generated text", ("txt", "text"), _is_plain_text)
