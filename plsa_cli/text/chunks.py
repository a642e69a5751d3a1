"""Prepare documents for counting: strip them, and cut long ones into passages."""

import re
from collections.abc import Iterator

from plsa_cli.data.corpus import Document
from plsa_cli.data.text_options import Tokenisation
from plsa_cli.text.boilerplate import key_array, removed_lines
from plsa_cli.text.line_keys import lines_of
from plsa_cli.text.mail import strip_mail
from plsa_cli.text.unspaced import is_unspaced, word_segments

PARENT, POSITION = "parent", "chunk"


def chunk_document(document: Document, tokenisation: Tokenisation) -> Iterator[Document]:
    """Passage 2 of `a.txt` has the id `a.txt#2`. An empty document still gives one passage."""
    own = {f"source.{name}" if name in (PARENT, POSITION) else name: cell for name, cell in document.fields.items()}
    for position, text in enumerate(passages(document.text, tokenisation) or [""], 1):
        fields = {**own, PARENT: document.id, POSITION: str(position)}
        yield Document(f"{document.id}#{position}", text, fields)


def passages(text: str, tokenisation: Tokenisation) -> list[str]:
    n_words = tokenisation.chunk_words
    if not is_unspaced(text):
        # A word that is broken at a line end stays in one passage.
        rest = r"(?:(?<=\w[-¬\u00ad])[ \t]*\r?\n\s*+\S++)*+" if tokenisation.rules > 1 and "\n" in text else ""
        return re.findall(rf"(?:\S++{rest}\s*+){{1,{n_words}}}", text)
    parts: list[list[str]] = [[]]
    count = 0
    for segment in word_segments(text):
        if segment[0].isalnum():
            if count and count % n_words == 0:
                parts.append([])
            count += 1
        parts[-1].append(segment)
    return list(map("".join, parts))


def prepared(documents: list[Document], tokenisation: Tokenisation) -> list[Document]:
    """Stripped and cut, ready to be counted."""
    documents = without_mail_parts(documents, tokenisation)
    if tokenisation.boilerplate:
        lines = lines_of([document.text for document in documents])
        documents = without_lines(documents, removed_lines(lines, key_array(tokenisation.boilerplate)))
    return chunked(documents, tokenisation)


def without_mail_parts(documents: list[Document], tokenisation: Tokenisation) -> list[Document]:
    parts = tokenisation.strip
    # Only a quotation can be a single line.
    return [
        Document(one.id, strip_mail(one.text, parts), one.fields) if "\n" in one.text or "quotes" in parts else one
        for one in documents
    ]


def without_lines(documents: list[Document], removed: dict[int, list[int]]) -> list[Document]:
    """`removed` has the numbers of lines, by the place of their document."""
    documents = documents.copy()
    for place, numbers in removed.items():
        lines = documents[place].text.split("\n")
        for number in numbers:
            lines[number] = ""
        documents[place] = documents[place]._replace(text="\n".join(lines))
    return documents


def chunked(documents: list[Document], tokenisation: Tokenisation) -> list[Document]:
    if not tokenisation.chunk_words:
        return documents
    return [chunk for document in documents for chunk in chunk_document(document, tokenisation)]
