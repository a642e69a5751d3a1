"""The text of one file: plain, Markdown, HTML, PDF, Word or e-mail."""

import io
import re
import zipfile
from collections.abc import Callable

from plsa_cli.runtime.errors import PlsaError
from plsa_cli.sources.files import TEXT_GROWTH, File, UnreadableError, decode, import_extra, read_bytes

_NOT_CONTENT = ["script", "style", "noscript", "template", "svg", "nav", "iframe", "select", "rt", "body > footer"]
_INLINE = "a abbr b big cite code em font i mark q ruby s small span strong u wbr".split()
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n((?:[\w-]+ *[:=].*\n)(?:.*\n){0,200}?)\1[ \t]*\r?\n")
_TITLE = re.compile(r"^title *[:=] *(.*)", re.MULTILINE)
_WORD_BODY = re.compile(r"word/document\d*\.xml")
_WORD_BREAKS = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}


def document_bytes(file: File, file_format: str) -> bytes:
    # Most of a large PDF, Word file or message is pictures and attachments, which are not counted.
    return read_bytes(file) if file_format in _BINARY_READERS else read_bytes(file, TEXT_GROWTH)


def document_text(data: bytes, file: File, file_format: str, encoding: str | None) -> str:
    if file_format in _BINARY_READERS:
        return _BINARY_READERS[file_format](data, file)
    if b"\0" in data and encoding and not encoding.startswith(("utf-16", "utf-32")):
        raise UnreadableError(f"{file.name}: binary data, not {encoding} text.")
    text = decode(data, file, encoding)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if file_format == "markdown":
        return _markdown_text(text)
    return html_text(text) if file_format == "html" else text


def html_text(html: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(html)
    for node in reversed(tree.css(", ".join(_NOT_CONTENT))):
        node.decompose()
    # Inline tags may cut a word, while any other tag ends one.
    tree.unwrap_tags(_INLINE)
    tree.merge_text_nodes()
    return tree.root.text(separator="\n\n", strip=True) if tree.root else ""


def _markdown_text(text: str) -> str:
    import pyromark

    text = _FRONT_MATTER.sub(lambda match: "".join(_TITLE.findall(match[2])) + "\n\n", text)
    return html_text(pyromark.html(text, options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES))


def _pdf_text(data: bytes, file: File) -> str:
    pdfium = import_extra("pypdfium2", "pdf", file)
    try:
        with pdfium.PdfDocument(data) as pdf:
            text = "\n".join(page.get_textpage().get_text_bounded() for page in pdf)
    except pdfium.PdfiumError as error:
        raise UnreadableError(f"{file.name}: the PDF is damaged or needs a password.") from error
    # PDFium marks a word that was hyphenated at a line end.
    return text.replace("\x02", "").replace("\ufffe", "").replace("\r\n", "\n")


def _docx_text(data: bytes, file: File) -> str:
    from xml.etree import ElementTree

    pieces = []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            bodies = list(filter(_WORD_BODY.fullmatch, package.namelist()))
            notes = [name for name in ("word/footnotes.xml", "word/endnotes.xml") if name in package.namelist()]
            for name in [bodies[0], *notes]:
                file.check_room("an unpacked text", package.getinfo(name).file_size, TEXT_GROWTH)
                root = ElementTree.fromstring(package.read(name))
                # Word stores each text box twice, the second time for older programs.
                for copy in list(root.iterfind(".//{*}Fallback")):
                    copy.clear()
                for node in root.iter():
                    tag = node.tag.rpartition("}")[2]  # Word's strict format has other namespaces
                    pieces.append(node.text or "" if tag == "t" else _WORD_BREAKS.get(tag, ""))
    except PlsaError:
        raise
    except Exception as error:  # zipfile, zlib and expat each have their own
        raise UnreadableError(f"{file.name}: not a Word document, or it is damaged or needs a password.") from error
    return "".join(pieces).strip()


def _eml_text(data: bytes, file: File) -> str:
    from email import message_from_bytes, policy

    try:
        message = message_from_bytes(data, policy=policy.default)
        body = message.get_body(("plain", "html"))
        text = body.get_content() if body else ""
    except (LookupError, ValueError) as error:
        raise UnreadableError(f"{file.name}: the message cannot be decoded ({error}).") from error
    if body and body.get_content_subtype() == "html":
        text = html_text(text)
    return f"{message.get('subject', '')}\n\n{text}".replace("\r\n", "\n")


_BINARY_READERS: dict[str, Callable[[bytes, File], str]] = {"pdf": _pdf_text, "docx": _docx_text, "eml": _eml_text}
