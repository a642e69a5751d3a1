"""Open what a command reads, and check what it will write. Imported inside command bodies."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from plsa_cli.cli import notes
from plsa_cli.corpus import Batch, Corpus
from plsa_cli.errors import PlsaError, UsageError, plural
from plsa_cli.loading import load_batches, load_corpus
from plsa_cli.model import Model
from plsa_cli.settings import ReadOptions, TextOptions
from plsa_cli.sources.reader import Reader
from plsa_cli.store.atomic import check_writable
from plsa_cli.text.account import Account


def new_reader(
    sources: Sequence[str], read: ReadOptions, text: TextOptions, own_paths: Iterable[str | None] = ()
) -> Reader:
    stop_file = None if text.stop_words == "none" else text.stop_words
    return Reader(sources, read, notes.note, None, [stop_file, *own_paths])


def model_reader(model: Model, model_path: str, sources: Sequence[str], read: ReadOptions, text: TextOptions) -> Reader:
    if replace(text, chunk_words=None) != TextOptions():
        notes.note("The model analyses text as it did when it was fitted, so the options for words are ignored.")
    return Reader(sources, read, notes.note, model.analysis, [model_path])


def check_one_standard_input(*paths: str | None) -> None:
    if paths.count("-") > 1:
        raise UsageError("standard input (-) can be named only once.")


def check_outputs(
    paths: Sequence[str], reader: Reader | None, inputs: Sequence[str | None] = (), binary: bool = True
) -> None:
    if binary and "-" in paths and sys.stdout.isatty():
        raise UsageError("the output is binary, and standard output is a terminal. Name a file with -o, or add a pipe.")

    def is_input(path: str) -> bool:
        named = any(other and os.path.exists(other) and os.path.samefile(path, other) for other in inputs)
        return named or (reader is not None and reader.reads(path))

    check_writable(paths, is_input)


def read_corpus(reader: Reader, text: TextOptions) -> tuple[Corpus, Account]:
    with notes.progress("Reading") as report:
        reader.progress = lambda n_documents: report(plural(n_documents, "document"))
        corpus, account = load_corpus(reader, text)
    for line in account.lines(corpus, sum(map(len, reader.skipped.values()))):
        notes.note(line)
    return corpus, account


def read_training_corpus(reader: Reader, text: TextOptions) -> Corpus:
    corpus = read_corpus(reader, text)[0]
    if len(corpus.ids) == 1 and corpus.analysis is not None:
        raise PlsaError(
            "the source is one document, and topics come from comparing many. "
            "Pass --lines if each line is a document, or --chunk-words 200 to cut it into passages."
        )
    return corpus


def read_batches(reader: Reader, model: Model, text: TextOptions) -> Iterator[Batch]:
    return load_batches(reader, model, text.chunk_words)
