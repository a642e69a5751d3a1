"""Standard input and other pipes, which can be read only once."""

import codecs
import io
import os
import select
from collections.abc import Iterator

from plsa_cli.runtime.errors import PlsaError
from plsa_cli.sources.files import BLOCK_BYTES, TEXT_GROWTH, File, wrong_encoding
from plsa_cli.sources.formats import table_format

PATIENCE_SECONDS = 0.02


def arrivals(stream: io.BufferedReader) -> Iterator[bytes]:
    """What has come so far, each time the writer pauses or a block is full."""
    while data := stream.read1(BLOCK_BYTES):
        while len(data) < 2 * BLOCK_BYTES and _has_more(stream) and (more := stream.read1(BLOCK_BYTES)):
            data += more
        yield data


def line_batches(blocks: Iterator[bytes], file: File, encoding: str | None) -> Iterator[list[str]]:
    """The whole lines of each block, without their ends."""
    encoding = encoding or "utf-8"
    decoder = codecs.getincrementaldecoder("utf-8-sig" if encoding == "utf-8" else encoding)()
    newlines = io.IncrementalNewlineDecoder(decoder, translate=True)
    n_lines = 0
    rest = io.StringIO()  # the line that has not ended
    try:
        for block in blocks:
            text = newlines.decode(block)
            if "\0" in text:
                raise PlsaError(f"{file.name}: not {encoding} text. Name its --input-format or --encoding.")
            *lines, unended = text.split("\n")
            if lines:
                lines[0], rest = rest.getvalue() + lines[0], io.StringIO()
                n_lines += len(lines)
                yield lines
            rest.write(unended)
            file.check_room("a line", rest.tell(), TEXT_GROWTH)
        if last := rest.getvalue() + newlines.decode(b"", final=True):
            yield [last.removesuffix("\n")]
    except UnicodeError as error:
        n_lines += getattr(error, "object", b"").count(b"\n", 0, getattr(error, "start", 0))
        raise wrong_encoding(f"{file.name}, line {n_lines + 1}", encoding) from error


def refuse_tables(lines: list[str], name: str) -> None:
    """Read as lines, a table would turn its column names and other cells into words."""
    if found := table_format(lines):
        raise PlsaError(
            f"{name} looks like a {'matrix' if found == 'mtx' else 'table'}. "
            f"Pass --input-format {found} to read it as one, or --lines if each line is a document."
        )


def _has_more(stream: io.BufferedReader) -> bool:
    try:
        return os.name == "posix" and bool(select.select([stream], [], [], PATIENCE_SECONDS)[0])
    except (OSError, ValueError):  # not a real file
        return False
