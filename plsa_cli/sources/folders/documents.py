"""The text of a file that is one document."""

import re

from plsa_cli.sources.files import TEXT_GROWTH, File, UnreadableError, decode, import_extra, read_bytes
from plsa_cli.sources.folders.web import declared_charset, html_text, markdown_text

# Stands where a PDF broke a word at a line end with a hyphen. It is invisible, so unless it is looked for, it joins.
PDF_HYPHEN = "\u2063"

Parsed = tuple[str, dict[str, str]]  # a text, and any columns that it has

_PACKED = ("pdf", "docx", "epub", "eml")
_CUE = re.compile(r"^[ \t]*[\d:.,]+ *--> *[\d:.,]+.*((?:\n(?![ \t]*\d+[ \t]*\n.*-->|.*-->).+)*)", re.MULTILINE)
_NOT_SPOKEN = re.compile(r"<[^<>]*>|\{\\[^{}]*\}|\[[^\[\]]*\]")


def document_bytes(file: File, file_format: str) -> bytes:
    # Most of a large PDF, Word file or message is pictures and attachments, which are not counted.
    return read_bytes(file) if file_format in _PACKED else read_bytes(file, TEXT_GROWTH)


def read_document(data: bytes, file: File, file_format: str, encoding: str | None) -> Parsed:
    """A reader is imported only for its own format, to start quickly."""
    if file_format == "eml":
        from plsa_cli.sources.folders.messages import read_message

        return read_message(data, file, encoding)
    if file_format in ("docx", "epub"):
        from plsa_cli.sources.folders.packages import docx_text, epub_text

        return (docx_text if file_format == "docx" else epub_text)(data, file), {}
    return _pdf_text(data, file) if file_format == "pdf" else _written_text(data, file, file_format, encoding), {}


def _written_text(data: bytes, file: File, file_format: str, encoding: str | None) -> str:
    if b"\0" in data and encoding and not encoding.startswith(("utf-16", "utf-32")):
        raise UnreadableError(f"{file.name}: binary data, not {encoding} text.")
    text = decode(data, file, encoding, declared_charset(data) if file_format in ("html", "xml") else None)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if file_format == "xml":
        from plsa_cli.sources.folders.xml_text import xml_text

        return xml_text(text)
    return {"markdown": markdown_text, "html": html_text, "subtitles": _spoken_text}.get(file_format, str)(text)


def _spoken_text(subtitles: str) -> str:
    """WebVTT and SubRip. Automatic captions roll, so that each line stands in up to three cues."""
    spoken: list[str] = []
    for cue in _CUE.findall(subtitles):
        lines = [line for line in map(str.strip, _NOT_SPOKEN.sub("", cue).split("\n")) if line]
        shown = max(count for count in range(len(lines) + 1) if not count or lines[:count] == spoken[-count:])
        spoken += lines[shown:]
    return " ".join(spoken)


def _pdf_text(data: bytes, file: File) -> str:
    pdfium = import_extra("pypdfium2", "pdf", file)
    pages, size = [], 0
    try:
        with pdfium.PdfDocument(data) as pdf:
            for page in pdf:
                layer = page.get_textpage()
                size += layer.count_chars()
                file.check_room("an unpacked text", size, TEXT_GROWTH)
                pages.append(layer.get_text_bounded())
                page.close()
    except pdfium.PdfiumError as error:
        raise UnreadableError(f"{file.name}: the PDF is damaged or needs a password.") from error
    return "\n".join(pages).replace("\x02", PDF_HYPHEN).replace("\ufffe", PDF_HYPHEN).replace("\r\n", "\n")
