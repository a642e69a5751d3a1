"""The text of documents that are ZIP packages of XML: Word files and EPUB books."""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring

from plsa_cli.runtime.errors import PlsaError
from plsa_cli.sources.files import TEXT_GROWTH, File, UnreadableError, decode
from plsa_cli.sources.folders.web import declared_charset, html_text
from plsa_cli.sources.folders.xml_text import local_name

_WORD_BODY = re.compile(r"word/document\d*\.xml")
_WORD_BREAKS = {"p": "\n", "br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# The copy of a text box for older programs, tracked changes that are gone, and the reading aids above Japanese.
_WORD_UNSEEN = frozenset(("Fallback", "del", "moveFrom", "rt", "pPr"))


def docx_text(data: bytes, file: File) -> str:
    with _opened(data, file, "a Word document") as (names, read):
        notes = [name for name in ("word/footnotes.xml", "word/endnotes.xml") if name in names]
        parts = [min(filter(_WORD_BODY.fullmatch, names)), *notes]
        return "".join(piece for name in parts for piece in _word_pieces(fromstring(read(name)))).strip()


def epub_text(data: bytes, file: File) -> str:
    """The chapters in reading order."""
    with _opened(data, file, "an EPUB book") as (names, read):
        index = fromstring(read("META-INF/container.xml")).findall(".//{*}rootfile")[0].attrib["full-path"]
        package = fromstring(read(index))
        places = {item.get("id"): unquote(item.attrib["href"]) for item in package.iterfind(".//{*}item")}
        spine = (places[item.get("idref")] for item in package.iterfind(".//{*}itemref"))
        paths = [posixpath.normpath(posixpath.join(posixpath.dirname(index), place)) for place in spine]
        if "META-INF/encryption.xml" in names and paths[-1].encode() in read("META-INF/encryption.xml"):
            raise UnreadableError(f"{file.name}: the book is locked against copying.")
        return "\n\n".join(html_text(decode(page, file, None, declared_charset(page))) for page in map(read, paths))


@contextmanager
def _opened(data: bytes, file: File, what: str) -> Iterator[tuple[list[str], Callable[[str], bytes]]]:
    """The names of a package's parts, and a function that reads one while their total is within the limits."""
    total = 0

    def read(name: str) -> bytes:
        nonlocal total
        total += package.getinfo(name).file_size
        file.check_room("an unpacked text", total, TEXT_GROWTH)
        return package.read(name)

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            yield package.namelist(), read
    except PlsaError:
        raise
    except Exception as error:  # zipfile, zlib and expat each have their own
        raise UnreadableError(f"{file.name}: not {what}, or it is damaged or needs a password.") from error


def _word_pieces(element: Element) -> Iterator[str]:
    for child in element:
        name = local_name(child)  # Word's strict format has other namespaces
        if name == "t":
            yield child.text or ""
        elif name not in _WORD_UNSEEN and not (name == "r" and _is_hidden(child)):
            yield _WORD_BREAKS.get(name, "")
            yield from _word_pieces(child)
            if name == "p":
                yield "\n"


def _is_hidden(run: Element) -> bool:
    mark = run.find("{*}rPr/{*}vanish")
    return mark is not None and not {"0", "false", "off"} & set(mark.attrib.values())
