"""Standard input and other pipes, which can be read only once."""

import codecs
import io
import os
import re
import select
from collections.abc import Iterator

from plsa_cli.data.read_options import ReadOptions
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.sources.files import BLOCK_BYTES, TEXT_GROWTH, File, codec_of, wrong_encoding
from plsa_cli.sources.formats import format_by_signature, table_format
from plsa_cli.sources.tables.columns import usual_names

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
    codec, errors = codec_of(encoding)
    decoder = codecs.getincrementaldecoder(codec)(errors)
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
        raise wrong_encoding(file, encoding, error, n_lines) from error


def opening(blocks: Iterator[bytes], options: ReadOptions) -> tuple[bytes, str]:
    """The first bytes, and the format that they show. Read as lines, a table's names and cells would become words."""
    start, encoding = next(blocks, b""), options.encoding
    if options.split_on is not None or options.line_pattern is not None:
        return start, format_by_signature(start) or "text"
    # A slow writer may so far have sent only a header, or only some of a quoted cell.
    while len(start) < BLOCK_BYTES and _may_be_a_table(_text_of(start, encoding)) and (more := next(blocks, b"")):
        start += more
    lines = io.StringIO(_text_of(start, encoding), newline=None)
    return start, format_by_signature(start) or table_format(lines, options.delimiter) or "lines"


def _text_of(start: bytes, encoding: str | None) -> str:
    is_wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return start.decode(codec_of(encoding or ("utf-16" if is_wide else "utf-8"))[0], "replace")


def _may_be_a_table(text: str) -> bool:
    header, _, rest = text.partition("\n")
    names = re.split("[,;\t|]", header.replace('"', ""))
    is_header = len(names) > 1 and usual_names(names) > (", " in header)
    return is_header and (not rest.endswith("\n") or rest.count('"') % 2 == 1)


def _has_more(stream: io.BufferedReader) -> bool:
    try:
        return os.name == "posix" and bool(select.select([stream], [], [], PATIENCE_SECONDS)[0])
    except (OSError, ValueError):  # not a real file
        return False
