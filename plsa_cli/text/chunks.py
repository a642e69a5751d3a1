"""Cut long documents into passages."""

import re
from collections.abc import Iterator

from plsa_cli.data.corpus import Document
from plsa_cli.data.text_options import Tokenisation
from plsa_cli.text.forms import is_unspaced, word_segments
from plsa_cli.text.mail import strip_mail

PARENT, POSITION = "parent", "chunk"


def chunk_document(document: Document, n_words: int) -> Iterator[Document]:
    """Passage 2 of `a.txt` has the id `a.txt#2`. An empty document still gives one passage."""
    own = {f"source.{name}" if name in (PARENT, POSITION) else name: cell for name, cell in document.fields.items()}
    for position, text in enumerate(passages(document.text, n_words) or [""], 1):
        fields = {**own, PARENT: document.id, POSITION: str(position)}
        yield Document(f"{document.id}#{position}", text, fields)


def passages(text: str, n_words: int) -> list[str]:
    if not is_unspaced(text):
        return re.findall(rf"(?:\S++\s*+){{1,{n_words}}}", text)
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
    if tokenisation.strip:
        documents = [Document(name, strip_mail(text, tokenisation.strip), fields) for name, text, fields in documents]
    if tokenisation.chunk_words:
        documents = [chunk for document in documents for chunk in chunk_document(document, tokenisation.chunk_words)]
    return documents
