"""Open a file, compressed or not, as bytes or as text."""

import importlib
import io
import lzma
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import ModuleType
from typing import BinaryIO, NamedTuple, TextIO, cast

from plsa_cli.runtime.errors import PlsaError, missing_extra
from plsa_cli.runtime.memory import budget

COMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
BLOCK_BYTES = 1 << 20
# What is held in memory whole: a document, a line, a JSON array, a workbook.
MAX_WHOLE_BYTES = 1 << 31
TEXT_GROWTH = 12  # bytes of memory that counting takes, for each byte of a text


class UnreadableError(PlsaError):
    """This one file holds no text that can be read. A folder goes on without it."""


class File(NamedTuple):
    path: str
    name: str  # for messages

    def check_room(self, what: str, size: int, growth: int) -> None:
        """Refuse to hold `size` bytes of this file at once, if they are over the limit or grow past the budget."""
        remedy = "split it into documents, such as a line or a row each"
        if size > MAX_WHOLE_BYTES:
            raise PlsaError(f"{self.name}: {what} is over the limit of {MAX_WHOLE_BYTES >> 30} GB, so {remedy}.")
        if size > BLOCK_BYTES:
            budget().require(size * growth, f"{self.name}: {what} of {size >> 20:,} MB or more", remedy)


class _LineGuard(io.BufferedIOBase):
    """Passes a stream on, and stops at a line that is too long to hold."""

    def __init__(self, stream: BinaryIO, file: File) -> None:
        self._stream, self._file, self._line_bytes = stream, file, 0

    def readable(self) -> bool:
        return True

    def read1(self, size: int = -1, /) -> bytes:
        data = self._stream.read(size)
        self._line_bytes = 0 if b"\n" in data or b"\r" in data else self._line_bytes + len(data)
        if self._line_bytes % BLOCK_BYTES < len(data):
            self._file.check_room("a line", self._line_bytes, TEXT_GROWTH)
        return data


def plain_name(path: str) -> str:
    """The file's name without its folder or compression suffix."""
    name = os.path.basename(path)
    return name.rpartition(".")[0] if _compressor(name) else name


def suffix_of(path: str) -> str:
    return os.path.splitext(plain_name(path))[1][1:].lower() if "." in path else ""


@contextmanager
def open_bytes(file: File, buffered: bool = True) -> Iterator[BinaryIO]:
    compressor = _compressor(file.path)
    opener = importlib.import_module(compressor).open if compressor else open if buffered else io.FileIO
    try:
        with opener(file.path, "rb") as stream:
            yield stream
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None) or "the compressed data is damaged or cut short"
        raise UnreadableError(f"{file.name}: {cause}.") from error


def read_bytes(file: File, growth: int = 2) -> bytes:
    """`growth` is how many times their size the bytes will take, once they are parsed."""
    blocks: list[bytes] = []
    with open_bytes(file, buffered=False) as stream:
        while block := stream.read(1 << 16):
            blocks.append(block)
            if len(blocks) % 16 == 0:
                file.check_room("a file", max(len(blocks) << 16, os.path.getsize(file.path)), growth)
    return b"".join(blocks)


def decode(data: bytes, file: File, encoding: str | None) -> str:
    encoding = encoding or _detect([data], file)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise wrong_encoding(f"{file.name}, line {line}", encoding) from error


@contextmanager
def open_text(file: File, encoding: str | None) -> Iterator[TextIO]:
    """Stream a file's text, with every kind of line end as a newline."""
    if encoding is None:
        with open_bytes(file) as stream:
            encoding = _detect(iter(lambda: stream.read(BLOCK_BYTES) + stream.readline(BLOCK_BYTES), b""), file)
    with open_bytes(file) as stream:
        try:
            yield io.TextIOWrapper(
                cast(BinaryIO, _LineGuard(stream, file)), "utf-8-sig" if encoding == "utf-8" else encoding
            )
        except UnicodeError as error:
            raise wrong_encoding(file.name, encoding) from error


def read_word_list(path: str) -> list[str]:
    """A word a line, trimmed."""
    with open_text(File(path, path), None) as lines:
        return [line.strip() for line in lines]


def wrong_encoding(place: str, encoding: str) -> PlsaError:
    return PlsaError(f"{place}: not valid {encoding} text. Name the right encoding with --encoding.")


def import_extra(module: str, extra: str, file: File) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise missing_extra(f"{file.name}: reading this", extra, module.partition(".")[0]) from error


def _compressor(path: str) -> str | None:
    return COMPRESSORS.get(path[path.rfind(".") :].lower())


def _detect(blocks: Iterable[bytes], file: File) -> str:
    # Plain ASCII says nothing about an encoding, so the detector gets the first block that is not.
    encoding = _encoding_of(next((block for block in blocks if not block.isascii() or b"\0" in block), b""))
    if encoding is None:
        raise UnreadableError(f"{file.name}: binary data, not text. If it is text, name its --encoding.")
    return encoding


@lru_cache(maxsize=2)
def _encoding_of(sample: bytes) -> str | None:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(sample, max_bytes=len(sample) + 1, encoding_era=era, prefer_superset=True)["encoding"]
