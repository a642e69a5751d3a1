"""Find and read the words of a count matrix."""

import os
from typing import NamedTuple

from plsa_cli.runtime.errors import PlsaError, plural
from plsa_cli.runtime.notes import notify
from plsa_cli.sources.files import plain_name, read_word_list


class WordList(NamedTuple):
    path: str
    words: list[str]
    is_guess: bool  # found under a name that does not tie it to this matrix


def vocabulary_path(matrix_path: str, named: str | tuple[str, ...] | None) -> str | None:
    if named is not None:
        return named if isinstance(named, str) and named != "none" else None
    name = plain_name(matrix_path)
    stem = os.path.splitext(name)[0]
    usual = [f"{stem}.vocab.txt", f"{name}.vocab", f"{stem}.vocab", name.replace("docword", "vocab", 1), "vocab.txt"]
    paths = (os.path.join(os.path.dirname(matrix_path), other) for other in usual if other != name)
    return next(filter(os.path.isfile, paths), None)


def read_vocabulary(matrix_path: str, named: str | tuple[str, ...] | None) -> WordList | None:
    if isinstance(named, tuple):
        return WordList("--vocab", list(named), is_guess=False)
    path = vocabulary_path(matrix_path, named)
    if path is None:
        return None
    words = [word for word in read_word_list(path) if word]
    return WordList(path, words, named is None and os.path.basename(path) == "vocab.txt")


def fitted_words(
    found: WordList, name: str, shape: tuple[int, int], may_be_longer: bool, by_document: bool
) -> list[str] | None:
    """The words, if they fit a matrix of this shape.

    Some formats do not declare unused last columns. Those that go `by_document` are never words x documents.
    """
    size = len(found.words)
    if size == shape[1] or (may_be_longer and size > shape[1] and (size != shape[0] or by_document)):
        notify(f"{name}: words from {found.path}.")
        return found.words
    mismatch = f"{found.path} has {plural(size, 'word')}, but {name} has {plural(shape[1], 'column')}"
    if size == shape[0]:
        raise PlsaError(
            f"{mismatch}. It fits the rows: a words x documents matrix needs --transpose, and no other does."
        )
    if not found.is_guess:
        raise PlsaError(f"{mismatch}. Name the right --vocab, with a word a line, or pass --vocab none.")
    notify(f"{mismatch}, so it is not used.")
    return None
