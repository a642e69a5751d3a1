"""Open what a command reads, and check what it will write. Imported inside command bodies."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import click

from plsa_cli.cli import notes
from plsa_cli.corpus import Batch, Corpus
from plsa_cli.errors import PlsaError, UsageError, check_one_standard_input, plural
from plsa_cli.loading import load_batches, load_corpus
from plsa_cli.memory import Budget
from plsa_cli.model import Model
from plsa_cli.parallel import Map, thread_map
from plsa_cli.settings import ReadOptions, TextOptions
from plsa_cli.sources.reader import Reader
from plsa_cli.store.atomic import check_writable
from plsa_cli.store.models import load_model
from plsa_cli.text.account import Account


def workers(threads: int | None) -> Map:
    """Threads that last until the command ends."""
    return click.get_current_context().with_resource(thread_map(threads))


def new_reader(
    sources: Sequence[str],
    read: ReadOptions,
    text: TextOptions,
    own_paths: Iterable[str | None] = (),
    earlier: Model | None = None,
) -> Reader:
    stop_file = None if text.stop_words == "none" else text.stop_words
    return Reader(sources, read, notes.note, earlier.analysis if earlier else None, [stop_file, *own_paths])


def check_outputs(
    paths: Sequence[str], reader: Reader | None, inputs: Sequence[str | None] = (), binary: bool = True
) -> None:
    if binary and "-" in paths and sys.stdout.isatty():
        raise UsageError("the output is binary, and standard output is a terminal. Name a file with -o, or add a pipe.")

    def is_input(path: str) -> bool:
        named = any(other and os.path.exists(other) and os.path.samefile(path, other) for other in inputs)
        return named or (reader is not None and reader.reads(path))

    check_writable(paths, is_input)


def read_corpus(reader: Reader, text: TextOptions, run: Map, earlier: Model | None = None) -> tuple[Corpus, Account]:
    with notes.progress("Reading") as report:
        reader.progress = lambda n_documents: report(plural(n_documents, "document"))
        corpus, account = load_corpus(reader, text, run, earlier)
    for line in account.lines(corpus, sum(map(len, reader.skipped.values()))):
        notes.note(line)
    return corpus, account


def read_training_corpus(reader: Reader, text: TextOptions, run: Map, earlier: Model | None = None) -> Corpus:
    filters_only = TextOptions(
        chunk_words=text.chunk_words, min_df=text.min_df, max_df=text.max_df, max_features=text.max_features
    )
    if earlier and earlier.analysis and text != filters_only:
        notes.note("Text is analysed as it was for the --from model. Of the options for words, only the filters apply.")
    corpus = read_corpus(reader, text, run, earlier)[0]
    if len(corpus.ids) == 1 and corpus.analysis is not None:
        raise PlsaError(
            "the source is one document, and topics come from comparing many. "
            "Pass --lines if each line is a document, or --chunk-words 200 to cut it into passages."
        )
    return corpus


def open_model(
    model_path: str, sources: Sequence[str], read: ReadOptions, text: TextOptions, run: Map, training: bool = False
) -> tuple[Model, Reader, Iterator[Batch]]:
    """A model, and its sources counted in its vocabulary."""
    check_one_standard_input(model_path, *sources)
    budget = Budget.of(read.memory)
    model = load_model(model_path, training=training, budget=budget)
    if replace(text, chunk_words=None) != TextOptions():
        notes.note("The model analyses text as it did when it was fitted, so the options for words are ignored.")
    reader = Reader(sources, read, notes.note, model.analysis, [model_path])
    return model, reader, load_batches(reader, model, text.chunk_words, run)
