"""The running text of an XML document, such as TEI or a journal article."""

from collections.abc import Iterator
from html.entities import entitydefs
from xml.etree.ElementTree import Element, ParseError, XMLParser

from plsa_cli.sources.folders.web import html_text

# Descriptions of the text, and what a reader of it does not see: deletions, variant readings and running heads.
_NOT_TEXT = frozenset(
    "teiHeader metadata meta header facsimile standOff binary script style del fw rdg figDesc rt tex-math".split()
)
_REPLACED = frozenset(("sic", "orig", "abbr"))  # in a choice, by the editor's reading
_INLINE = frozenset(
    """hi emph seg c g pc choice corr reg expan ex add supplied unclear subst app lem damage sic orig abbr anchor
    i b u em strong span italic bold sc underline emphasis""".split()
)
# These end a word even amid text. Any other tag does so only where it has no text beside it.
_BLOCKS = frozenset("p para l line br item li head title note fn cell td div ab speaker stage xref list table".split())
_BREAKS = frozenset(("lb", "pb", "cb"))
_GLUE = "\0"  # XML cannot hold it


def xml_text(text: str) -> str:
    """The body, if the document has one. No entity is fetched from elsewhere."""
    parser = XMLParser()
    parser.entity.update(entitydefs)
    try:
        parser.feed(text.lstrip())
        root = parser.close()
        if local_name(root) == "html":
            return html_text(text)
        joined = "\n\n".join("".join(_pieces(body)) for body in list(_bodies(root)) or [root])
    except (ParseError, RecursionError):
        # Much that is called XML is not well formed, and HTML's rules read anything.
        return html_text(text)
    *parts, last = joined.split(_GLUE)
    return "".join([*(part.strip().removesuffix("-") for part in parts), last.lstrip()]).strip()


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _bodies(element: Element) -> Iterator[Element]:
    if local_name(element).lower() == "body":
        yield element
    elif local_name(element) not in _NOT_TEXT:
        for child in element:
            yield from _bodies(child)


def _pieces(element: Element) -> Iterator[str]:
    is_mixed = any(text and not text.isspace() for text in (element.text, *(child.tail for child in element)))
    has_choice = local_name(element) == "choice" and any(local_name(child) not in _REPLACED for child in element)
    yield "" if has_choice else element.text or ""
    for child in element:
        name = local_name(child)
        if name in _BREAKS:
            yield _GLUE if child.get("break") == "no" else "\n"
        elif name not in _NOT_TEXT and not (has_choice and name in _REPLACED):
            edge = "" if name in _INLINE or (is_mixed and name not in _BLOCKS) else " " if name == "w" else "\n\n"
            yield from (edge, *_pieces(child), edge)
        yield "" if has_choice else child.tail or ""
