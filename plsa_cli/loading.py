"""From sources to a corpus with a vocabulary of its own, or to batches in a model's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain

import numpy as np

from plsa_cli.corpus import Batch, Columns, Corpus, Document, RowNumbers, append_rows, columns_of, more_ids, rows_of
from plsa_cli.counts import Array
from plsa_cli.errors import Notify, PlsaError, examples, plural
from plsa_cli.model import Model
from plsa_cli.parallel import Map
from plsa_cli.settings import Analysis, TextOptions
from plsa_cli.sources.files import read_word_list
from plsa_cli.sources.reader import Piece, Reader
from plsa_cli.sources.stacking import stacked
from plsa_cli.text.account import Account
from plsa_cli.text.chunks import chunk_document
from plsa_cli.text.forms import normalise
from plsa_cli.text.lexicon import Lexicon
from plsa_cli.text.mail import strip_mail
from plsa_cli.text.matrix_filters import filter_matrix
from plsa_cli.text.vectorizer import Vectorizer

BATCH_ENTRIES = 1 << 20
BATCH_SHARES = 1 << 19  # documents x topics

_MIXED = "text and count matrices cannot be fitted together. Turn the text into counts with `plsa vectorize` first."


def load_corpus(reader: Reader, options: TextOptions, run: Map, earlier: Model | None = None) -> tuple[Corpus, Account]:
    """With an `earlier` model, text is analysed as its was, and the vocabulary is its words and then the new ones."""
    own_stop_words = _read_stop_words(options.stop_words)
    pieces = reader.pieces()
    first = next(pieces)
    if isinstance(first, Corpus):
        corpus, account = filter_matrix(
            stacked([first, *map(_as_matrix, pieces)], reader.budget.room), options, own_stop_words
        )
    else:
        corpus, account = _from_text(chain([first], pieces), reader, options, own_stop_words, run, earlier)
    if earlier is not None:
        corpus = _after_words_of(earlier, corpus, run)
    _report_repeats(corpus.ids, reader.notify)
    return corpus, account


def load_batches(reader: Reader, model: Model, chunk_words: int | None, run: Map) -> Iterator[Batch]:
    """Words that the model has never seen in use are unknown, even if it has a column for them."""
    analysis = model.analysis or Analysis()
    if chunk_words is not None:
        analysis = replace(analysis, chunk_words=chunk_words)
    seen, most_rows = model.known_columns, max(1, BATCH_SHARES // model.n_topics)
    reader.bare_width = len(seen)
    lexicon = None
    for piece in reader.pieces():
        if isinstance(piece, Corpus):
            columns = _aligned_columns(piece, model, run)
            columns = np.where(columns < 0, -1, seen[columns])
            for first, part in piece.counts.pieces(BATCH_ENTRIES, max(16, BATCH_ENTRIES // most_rows)):
                counts, stop = part.map_words(columns, len(seen)), first + part.n_documents
                unknown = part.doc_tokens - counts.doc_tokens
                yield Batch(counts, unknown, list(piece.ids[first:stop]), rows_of(piece.metadata, first, stop), None)
            continue
        if not model.has_words:
            raise PlsaError(
                "the model was fitted on a matrix without words, so it cannot read text. Fit it with --vocab."
            )
        lexicon = lexicon or Lexicon(model.vocabulary, model.analysis, run)
        documents = _prepared(piece, analysis)
        for first in range(0, len(documents), most_rows):
            ids, texts, fields = map(list, zip(*documents[first : first + most_rows], strict=True))
            part, unknown = lexicon.count(texts)
            counts = part if seen.min() >= 0 else part.map_words(seen, len(seen))
            yield Batch(counts, unknown + part.doc_tokens - counts.doc_tokens, ids, fields, texts)


def _prepared(documents: list[Document], analysis: Analysis) -> list[Document]:
    if analysis.strip:
        documents = [Document(name, strip_mail(text, analysis.strip), fields) for name, text, fields in documents]
    if analysis.chunk_words:
        documents = [chunk for document in documents for chunk in chunk_document(document, analysis.chunk_words)]
    return documents


def _from_text(
    pieces: Iterator[Piece],
    reader: Reader,
    options: TextOptions,
    own_stop_words: list[str] | None,
    run: Map,
    earlier: Model | None,
) -> tuple[Corpus, Account]:
    defaults = Analysis()
    analysis = Analysis(
        stem=options.stem,
        strip=defaults.strip if options.strip is None else options.strip,
        chunk_words=options.chunk_words or 0,
        min_length=options.min_length or defaults.min_length,
        keep_numbers=options.keep_numbers,
    )
    if earlier is not None and earlier.analysis is not None:
        chunk_words = earlier.analysis.chunk_words if options.chunk_words is None else options.chunk_words
        analysis = replace(earlier.analysis, chunk_words=chunk_words)
    ids: Sequence[str] = RowNumbers(0)
    metadata: Columns = {}
    with ExitStack() as stack:
        spool = None
        if analysis.phrases if earlier and earlier.analysis else options.phrases:
            import tempfile

            spool = stack.enter_context(tempfile.TemporaryFile())
        vectorizer = Vectorizer(options, own_stop_words, spool, run, reader.budget.room, earlier)
        for piece in pieces:
            if isinstance(piece, Corpus):
                raise PlsaError(_MIXED)
            new_ids, texts, fields = zip(*_prepared(piece, analysis), strict=True)
            vectorizer.add(list(texts))
            append_rows(metadata, len(ids), fields, without=[*reader.text_columns, reader.id_column])
            ids = more_ids(ids, new_ids)
        analysis = replace(analysis, text_columns=reader.text_columns, id_column=reader.id_column)
        counts, vocabulary, analysis, account = vectorizer.finish(analysis)
    metadata = {name: cells for name, cells in metadata.items() if len(cells) == len(ids)}
    return Corpus(counts, vocabulary, ids, metadata, analysis), account


def _after_words_of(earlier: Model, corpus: Corpus, run: Map) -> Corpus:
    columns = _aligned_columns(corpus, earlier, run)
    if corpus.vocabulary is None:
        return corpus
    new = np.flatnonzero(columns < 0)
    columns[new] = len(earlier.vocabulary) + np.arange(len(new))
    vocabulary = earlier.vocabulary + [corpus.vocabulary[word] for word in new]
    counts = corpus.counts.map_words(columns, len(vocabulary))
    return replace(corpus, counts=counts, vocabulary=vocabulary, analysis=corpus.analysis or earlier.analysis)


def _as_matrix(piece: Piece) -> Corpus:
    if not isinstance(piece, Corpus):
        raise PlsaError(_MIXED)
    return piece


def _aligned_columns(corpus: Corpus, model: Model, run: Map) -> Array:
    """The model's column for each of the corpus's, or -1."""
    if corpus.vocabulary is not None and model.has_words:
        if model.analysis and model.analysis.stem:
            return Lexicon(model.vocabulary, model.analysis, run).word_columns(corpus.vocabulary)
        return columns_of(corpus.vocabulary, model.vocabulary)
    if model.has_words:
        raise PlsaError(
            "the matrix has no words to match with the model's. Name them with --vocab FILE, a word a line."
        )
    if corpus.vocabulary is not None:
        raise PlsaError(
            "the model has no words to match with the matrix's. Pass --vocab none to match columns by position."
        )
    if corpus.counts.n_words != len(model.vocabulary):
        raise PlsaError(
            f"the matrix has {plural(corpus.counts.n_words, 'column')}, but the model has {len(model.vocabulary):,}."
        )
    return np.arange(corpus.counts.n_words, dtype=np.int32)


def _read_stop_words(path: str | None) -> list[str] | None:
    if path is None:
        return None
    if path == "none":
        return []
    entries = " ".join(line.partition("#")[0].partition("|")[0] for line in read_word_list(path))
    return [word.strip('"') for word in normalise(entries).replace(",", " ").replace(";", " ").split()]


def _report_repeats(ids: Sequence[str], notify: Notify) -> None:
    if not isinstance(ids, RowNumbers) and len(set(ids)) < len(ids):
        repeated = [name or "(empty)" for name, times in Counter(ids).items() if times > 1]
        notify(f"Repeated ids: {len(repeated):,} ({examples(repeated)}). Every row is kept.")
