"""Open a file, compressed or not, as bytes or as text."""

import codecs
import importlib
import io
import lzma
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import accumulate
from types import ModuleType
from typing import BinaryIO, NamedTuple, TextIO, cast

from plsa_cli.runtime.errors import PlsaError, missing_extra
from plsa_cli.runtime.memory import budget

COMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
BLOCK_BYTES = 1 << 20
HEAD_BYTES = 1 << 16
# What is held in memory whole: a document, a line, a JSON array, a workbook.
MAX_WHOLE_BYTES = 1 << 31
TEXT_GROWTH = 12  # bytes of memory that counting takes, for each byte of a text
# The detector is shown lines with this many bytes outside ASCII. More would take longer, and tell no more.
TELLING_BYTES = 400

_ASCII = bytes(range(128))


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
        self.lines_before = self._n_lines = 0  # before the latest read, and with it

    def readable(self) -> bool:
        return True

    def read1(self, size: int = -1, /) -> bytes:
        data = self._stream.read(size)
        self.lines_before, self._n_lines = self._n_lines, self._n_lines + data.count(b"\n")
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


def read_head(file: File) -> tuple[bytes, bool]:
    """A file's first bytes, and whether they are all of it. A folder of small files spends most of its time here."""
    if _compressor(file.path):
        with open_bytes(file) as stream:
            return stream.read(HEAD_BYTES), not stream.read(1)
    try:
        descriptor = os.open(file.path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        try:
            return os.read(descriptor, HEAD_BYTES), not os.read(descriptor, 1)
        finally:
            os.close(descriptor)
    except OSError as error:
        raise UnreadableError(f"{file.name}: {error.strerror}.") from error


def read_bytes(file: File, growth: int = 2) -> bytes:
    """`growth` is how many times their size the bytes will take, once they are parsed."""
    blocks: list[bytes] = []
    with open_bytes(file, buffered=False) as stream:
        while block := stream.read(1 << 16):
            blocks.append(block)
            if len(blocks) % 16 == 0:
                file.check_room("a file", max(len(blocks) << 16, os.path.getsize(file.path)), growth)
    return b"".join(blocks)


def decode(data: bytes, file: File, encoding: str | None, declared: str | None = None, errors: str = "strict") -> str:
    """The user's `encoding` overrules the one that the file has `declared`, which is taken as browsers take it."""
    encoding = encoding or _detect([data], file, declared)
    try:
        return data.decode(*codec_of(encoding, "replace" if declared else errors)).removeprefix("\ufeff")
    except UnicodeError as error:
        raise wrong_encoding(file, encoding, error) from error


@contextmanager
def open_text(file: File, encoding: str | None) -> Iterator[TextIO]:
    """Stream a file's text, with every kind of line end as a newline."""
    if encoding is None:
        with open_bytes(file) as stream:
            encoding = _detect(iter(lambda: stream.read(BLOCK_BYTES) + stream.readline(BLOCK_BYTES), b""), file)
    with open_bytes(file) as stream:
        guard = _LineGuard(stream, file)
        try:
            yield io.TextIOWrapper(cast(BinaryIO, guard), *codec_of(encoding))
        except UnicodeError as error:
            raise wrong_encoding(file, encoding, error, guard.lines_before) from error


def codec_of(encoding: str, errors: str = "strict") -> tuple[str, str]:
    """The codec and the error handler of `utf-8` or `utf-8:replace`."""
    name, _, handler = encoding.partition(":")
    return "utf-8-sig" if name == "utf-8" else name, handler or errors


def read_word_list(path: str) -> list[str]:
    """A word a line, trimmed. The file is read once, since it may be a pipe."""
    file = File(path, path)
    lines = io.StringIO(decode(read_bytes(file, TEXT_GROWTH), file, None), newline=None)
    return [line.strip() for line in lines]


def wrong_encoding(file: File, encoding: str, error: UnicodeError, lines_before: int = 0) -> PlsaError:
    line = lines_before + getattr(error, "object", b"").count(b"\n", 0, getattr(error, "start", 0)) + 1
    name = codecs.lookup(encoding.partition(":")[0]).name.removesuffix("-sig")
    return PlsaError(
        f"{file.name}, line {line}: not valid {name} text. Mend the line, or pass --encoding {name}:replace to read "
        "past such bytes. If the whole file is in another encoding, name that."
    )


def import_extra(module: str, extra: str, file: File) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise missing_extra(f"{file.name}: reading this", extra, module.partition(".")[0]) from error


def _compressor(path: str) -> str | None:
    return COMPRESSORS.get(path[path.rfind(".") :].lower())


def _detect(blocks: Iterable[bytes], file: File, declared: str | None = None) -> str:
    # Plain ASCII says nothing about an encoding, so the detector gets the first block that is not.
    block = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
    encoding = _encoding_of(_telling_lines(block))
    # A page that was saved again as Unicode still declares its old encoding.
    if declared and not (block and (encoding or "").lower().startswith("utf")):
        import webencodings

        known = None if "ascii" in declared.lower() else webencodings.lookup(declared)
        if known and not known.name.startswith(("utf", "replacement", "x-user")):
            return "gb18030" if known.name == "gbk" else str(known.codec_info.name)
    if encoding is None:
        raise UnreadableError(f"{file.name}: binary data, not text. If it is text, name its --encoding.")
    return encoding


def _telling_lines(block: bytes) -> bytes:
    """Those with the most bytes outside ASCII, and at most half of them, so that one odd line cannot decide."""
    if b"\0" in block:  # binary data, UTF-16 or UTF-32
        return block
    lines = [(len(line.translate(None, _ASCII)), line) for line in block.splitlines(True) if not line.isascii()]
    if len(lines) < 3:
        return block
    lines.sort(reverse=True)
    n_needed = 1 + sum(total < TELLING_BYTES for total in accumulate(size for size, _ in lines))
    return b"".join(line for _, line in lines[: min(n_needed, (len(lines) + 1) // 2)])


@lru_cache(maxsize=2)
def _encoding_of(sample: bytes) -> str | None:
    if not sample:
        return "utf-8"
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(sample, max_bytes=len(sample) + 1, encoding_era=era, prefer_superset=True)["encoding"]
