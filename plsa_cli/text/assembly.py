"""Assemble a corpus from sources in one pass: with a vocabulary of its own, or in a model's."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain

import numpy as np

from plsa_cli.data.corpus import Batch, Columns, Corpus, Layout, RowNumbers, append_rows, more_ids
from plsa_cli.data.counts import Counts, StoredCounts
from plsa_cli.data.limits import MAX_NAME_LENGTH
from plsa_cli.data.model import Model
from plsa_cli.data.text_options import TextOptions, Tokenisation
from plsa_cli.runtime.disk import SpillingTexts
from plsa_cli.runtime.errors import PlsaError, examples, plural
from plsa_cli.runtime.notes import notify, progress
from plsa_cli.runtime.threads import Map
from plsa_cli.sources.reading import Piece, TextPiece
from plsa_cli.text.account import Account
from plsa_cli.text.batches import aligned_columns
from plsa_cli.text.matrix_filters import filter_matrix
from plsa_cli.text.settling import for_text
from plsa_cli.text.stacking import stacked
from plsa_cli.text.survey import surveyed
from plsa_cli.text.vectorizer import Vectorizer
from plsa_cli.text.word_lists import OwnWords, read_own_words

_MIXED = "text and count matrices cannot be fitted together. Turn the text into counts with `plsa vectorize` first."


class Assembler:
    """Gathers all of a corpus but its counts: ids, columns and, on request, texts."""

    def __init__(self, keep_texts: bool) -> None:
        self.layout = Layout()
        self._ids: Sequence[str] = RowNumbers(0)
        self._columns: Columns = {}
        self._order: dict[str, None] = {}
        self._texts = SpillingTexts() if keep_texts else None

    def add(
        self, ids: Sequence[str], texts: Sequence[str] | None, fields: Sequence[Mapping[str, str]], layout: Layout
    ) -> None:
        text_columns = tuple(dict.fromkeys([*self.layout.text_columns, *layout.text_columns]))
        self.layout = Layout(text_columns, layout.id_column if layout.text_columns else self.layout.id_column)
        self._order |= dict.fromkeys(chain.from_iterable(fields))
        append_rows(self._columns, len(self._ids), fields, without=text_columns)
        self._ids = more_ids(self._ids, ids)
        if self._texts is not None:
            self._texts.extend(texts or [None] * len(ids))
        progress("Reading", plural(len(self._ids), "document"))

    def corpus(self, counts: StoredCounts, vocabulary: list[str], tokenisation: Tokenisation | None) -> Corpus:
        # A column that a later table took for its text has stopped short.
        columns = {name: cells for name, cells in self._columns.items() if len(cells) == len(self._ids)}
        return Corpus(counts, vocabulary, self._ids, columns, tokenisation, self._texts, list(self._order))


def build_corpus(
    pieces: Iterator[Piece], options: TextOptions, run: Map, earlier: Model | None = None, keep_texts: bool = False
) -> tuple[Corpus, Account]:
    """With an `earlier` model, text becomes words as its did, and the vocabulary is its words and then the new ones."""
    own = read_own_words(options)
    first = next(pieces)
    if isinstance(first, Corpus):
        corpus, account = filter_matrix(stacked([first, *_matrices(pieces)]), options, own, earlier)
        _check_lengths(corpus.ids, "id")
        _check_lengths(corpus.vocabulary or (), "word")
    else:
        corpus, account = _from_text(chain([first], pieces), options, own, run, earlier, keep_texts)
    if earlier is not None:
        corpus = _after_words_of(earlier, corpus, run)
    _report_repeats(corpus.ids)
    for line in account.lines(corpus):
        notify(line)
    return corpus, account


def corpus_of_batches(batches: Iterable[Batch], model: Model, keep_texts: bool) -> Corpus:
    assembler = Assembler(keep_texts)

    def parts() -> Iterator[Counts]:
        for batch in batches:
            assembler.add(batch.ids, batch.texts, batch.fields, batch.layout)
            yield batch.counts

    return assembler.corpus(StoredCounts.stack(parts(), len(model.vocabulary)), model.vocabulary, model.tokenisation)


def _from_text(
    pieces: Iterator[Piece],
    options: TextOptions,
    own: OwnWords,
    run: Map,
    earlier: Model | None,
    keep_texts: bool,
) -> tuple[Corpus, Account]:
    tokenisation = for_text(options, earlier)
    assembler, account = Assembler(keep_texts), Account()
    with ExitStack() as stack:
        token_file = None
        if tokenisation.counts_phrases:
            import tempfile

            token_file = stack.enter_context(tempfile.TemporaryFile())
        vectorizer = Vectorizer(options, own, token_file, run, earlier)
        for piece, found in surveyed(_texts(pieces, account), tokenisation, account):
            ids, texts, fields = zip(*piece.documents, strict=True)
            vectorizer.add(list(texts), found)
            assembler.add(ids, texts, fields, piece.layout)
        layout = assembler.layout
        tokenisation = replace(found, text_columns=layout.text_columns, id_column=layout.id_column)
        counts, vocabulary, tokenisation = vectorizer.finish(tokenisation, account)
    return assembler.corpus(counts, vocabulary, tokenisation), account


def _texts(pieces: Iterator[Piece], account: Account) -> Iterator[TextPiece]:
    for piece in pieces:
        if isinstance(piece, Corpus):
            raise PlsaError(_MIXED)
        account.skipped_files += piece.skipped_files
        if piece.documents:
            _check_lengths([document.id for document in piece.documents], "id")
            yield piece


def _matrices(pieces: Iterator[Piece]) -> Iterator[Corpus]:
    for piece in pieces:
        if isinstance(piece, Corpus):
            yield piece
        elif piece.documents:
            raise PlsaError(_MIXED)


def _after_words_of(earlier: Model, corpus: Corpus, run: Map) -> Corpus:
    columns = aligned_columns(corpus, earlier, run)
    if corpus.vocabulary is None:
        return corpus
    new = np.flatnonzero(columns < 0)
    columns[new] = len(earlier.vocabulary) + np.arange(len(new))
    vocabulary = earlier.vocabulary + [corpus.vocabulary[word] for word in new]
    counts = corpus.counts.map_words(columns, len(vocabulary))
    return replace(
        corpus, counts=counts, vocabulary=vocabulary, tokenisation=corpus.tokenisation or earlier.tokenisation
    )


def _check_lengths(names: Sequence[str], what: str) -> None:
    """A file could not hold a longer one, and that must not come out only after the fit."""
    if not isinstance(names, RowNumbers) and len(longest := max(names, key=len, default="")) > MAX_NAME_LENGTH:
        remedy = "Name another --id-column" if what == "id" else "Name the right --vocab, with a word a line"
        raise PlsaError(
            f"the {what} {examples([longest])} has {len(longest):,} characters; "
            f"the limit is {MAX_NAME_LENGTH:,}. {remedy}."
        )


def _report_repeats(ids: Sequence[str]) -> None:
    if not isinstance(ids, RowNumbers) and len(set(ids)) < len(ids):
        repeated = [name or "(empty)" for name, times in Counter(ids).items() if times > 1]
        notify(f"Repeated ids: {len(repeated):,} ({examples(repeated)}). Every row is kept.")
