"""Look over a whole corpus before it is counted, for its boilerplate and for the pieces of words to join.

Text waits for this in memory or, past the budget, on disk. Lines in a script with spaces have neither, so a corpus
of them does not wait.
"""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from plsa_cli.data.corpus import Document
from plsa_cli.data.text_options import Tokenisation
from plsa_cli.runtime.disk import SpillingList
from plsa_cli.runtime.errors import plural
from plsa_cli.runtime.notes import progress
from plsa_cli.sources.reader import TextPiece
from plsa_cli.text.account import Account
from plsa_cli.text.boilerplate import find_boilerplate, key_array, removed_lines
from plsa_cli.text.chunks import chunked, without_lines, without_mail_parts
from plsa_cli.text.forms import normalise
from plsa_cli.text.line_keys import Lines, lines_of
from plsa_cli.text.unspaced import find_joins, is_unspaced

# Joins are found in a sample of about this many characters. More would find rarer names, and cut more text twice.
JOIN_SAMPLE = 600_000


def surveyed(
    pieces: Iterable[TextPiece], tokenisation: Tokenisation, account: Account
) -> Iterator[tuple[TextPiece, Tokenisation]]:
    """Each piece as `chunks.prepared` would give it under the last tokenisation, with one that will do for it."""
    waiting: SpillingList[TextPiece] = SpillingList(
        lambda piece: sum(4 * len(one.text) + 500 for one in piece.documents)
    )
    lines: SpillingList[Lines] = SpillingList(lambda batch: batch.n_bytes)
    n_unspaced = n_waiting = 0
    for piece in pieces:
        read, piece = piece.documents, piece._replace(documents=without_mail_parts(piece.documents, tokenisation))
        texts = [document.text for document in piece.documents]
        if tokenisation.rules > 1:
            n_unspaced += sum(map(len, filter(is_unspaced, texts)))
        has_lines = "boilerplate" in tokenisation.strip and any("\n" in text for text in texts)
        if waiting or n_unspaced or has_lines:
            waiting.append(piece)
            n_waiting += len(texts)
            progress("Surveying", plural(n_waiting, "document"))
            lines.append(_evidence(piece, read) if has_lines else lines_of([]))
        else:
            yield piece._replace(documents=chunked(piece.documents, tokenisation)), tokenisation
    boilerplate = {*tokenisation.boilerplate, *find_boilerplate(lines)}
    keys = key_array(boilerplate)
    for number, piece in enumerate(waiting if boilerplate else ()):
        texts = [document.text for document in piece.documents]
        removed = removed_lines(lines[number] if len(piece.layout.text_columns) < 2 else lines_of(texts), keys)
        account.record_boilerplate(texts, removed)
        waiting[number] = piece._replace(documents=without_lines(piece.documents, removed))
    joined = {*tokenisation.joined, *(find_joins(_sample(waiting, n_unspaced)) if n_unspaced else ())}
    tokenisation = replace(tokenisation, boilerplate=tuple(sorted(boilerplate)), joined=tuple(sorted(joined)))
    for number, piece in enumerate(waiting):
        waiting[number] = TextPiece([])
        yield piece._replace(documents=chunked(piece.documents, tokenisation)), tokenisation


def _evidence(piece: TextPiece, read: list[Document]) -> Lines:
    """Neither a common answer in a joined column nor the subject of a long thread is boilerplate."""
    columns = piece.layout.text_columns
    if len(columns) > 1:
        return lines_of([document.fields.get(column, "") for document in piece.documents for column in columns])
    lines = lines_of([document.text for document in piece.documents])
    is_mail = np.array(
        [
            (not columns and "sender" in one.fields) or one.text[:20] != before.text[:20]
            for one, before in zip(piece.documents, read, strict=True)
        ]
    )
    return lines._replace(is_quoted=lines.is_quoted | (is_mail[lines.docs] & (lines.numbers == 0)))


def _sample(pieces: Iterable[TextPiece], n_characters: int) -> Iterator[str]:
    """Lines are drawn by their hash, so that the order of the documents does not matter."""
    share = JOIN_SAMPLE / n_characters
    for piece in pieces:
        texts = filter(is_unspaced, (document.text for document in piece.documents))
        lines = (line for text in texts for line in text.replace("。", "\n").split("\n"))
        yield normalise(
            "\n".join(line for line in lines if zlib.crc32(line.encode("utf-8", "replace")) < share * 2**32)
        )
