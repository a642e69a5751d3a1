"""Count sources in the vocabulary of a model, a batch at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from plsa_cli.data.corpus import Batch, Corpus, columns_of, rows_of
from plsa_cli.data.counts import Counts
from plsa_cli.data.model import Model
from plsa_cli.data.text_options import Tokenisation
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError, UsageError, plural
from plsa_cli.runtime.threads import Map
from plsa_cli.sources.reader import Piece
from plsa_cli.text.chunks import PARENT, POSITION, passages, prepared
from plsa_cli.text.lexicon import Lexicon
from plsa_cli.text.words import word_key

BATCH_ENTRIES = 1 << 20
BATCH_SHARES = 1 << 19  # documents x topics


def count_batches(
    pieces: Iterable[Piece], model: Model, chunk_words: int | None, run: Map, roll_up: bool = False
) -> Iterator[Batch]:
    """Words that the model has never seen in use are unknown, even if it has a column for them.

    With `roll_up`, a batch's rows are whole documents, and it carries their chunks.
    """
    tokenisation = model.tokenisation or Tokenisation()
    if chunk_words is not None:
        tokenisation = replace(tokenisation, chunk_words=chunk_words)
    most_rows = max(1, BATCH_SHARES // model.n_topics)
    lexicon = None
    for piece in pieces:
        if isinstance(piece, Corpus):
            if chunk_words not in (None, (piece.tokenisation or model.tokenisation or Tokenisation()).chunk_words):
                raise UsageError("--chunk-words needs text, and the source is already counts.")
            batches = _matrix_batches(piece, model, most_rows, run)
            yield from [_rejoined(list(batches))] if roll_up and PARENT in piece.metadata else batches
            continue
        if piece.documents and not model.has_words:
            raise PlsaError(
                "the model was fitted on a matrix without words, so it cannot read text. Fit it with --vocab."
            )
        documents = prepared(piece.documents, replace(tokenisation, chunk_words=0) if roll_up else tokenisation)
        for first in range(0, len(documents), most_rows):
            lexicon = lexicon or Lexicon(model.vocabulary, model.tokenisation, run)
            ids, texts, fields = map(list, zip(*documents[first : first + most_rows], strict=True))
            if roll_up and tokenisation.chunk_words:
                cut = [passages(text, tokenisation) or [""] for text in texts]
                parents = np.repeat(np.arange(len(cut)), list(map(len, cut)))
                chunks = _known_counts(lexicon, model, list(chain.from_iterable(cut)))
                yield _rolled_up(Batch(*chunks, ids, fields, texts, piece.layout), parents)
            else:
                yield Batch(*_known_counts(lexicon, model, texts), ids, fields, texts, piece.layout)


def aligned_columns(corpus: Corpus, model: Model, run: Map) -> Array:
    """The model's column for each of the corpus's, or -1."""
    if corpus.vocabulary is not None and model.has_words:
        check_stemmed_alike(corpus, model)
        key = word_key(model.tokenisation) if model.tokenisation and not model.tokenisation.from_counts else str
        return columns_of(list(map(key, corpus.vocabulary)), list(map(key, model.vocabulary)))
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


def check_stemmed_alike(corpus: Corpus, model: Model) -> None:
    """Words can be stemmed later, but a stem's counts cannot be given back to its words."""
    own, its = corpus.tokenisation, model.tokenisation
    if own and its and own.stem and not (its.stem or its.from_counts):
        raise PlsaError("the corpus is stemmed, and the model is not. Vectorize its text without --stem.")


def _known_counts(lexicon: Lexicon, model: Model, texts: list[str]) -> tuple[Counts, Array]:
    counts, unknown = lexicon.count(texts)
    seen = model.known_columns
    known = counts if seen.min() >= 0 else counts.map_words(seen, len(seen))
    return known, unknown + counts.doc_tokens - known.doc_tokens


def _matrix_batches(corpus: Corpus, model: Model, most_rows: int, run: Map) -> Iterator[Batch]:
    columns = aligned_columns(corpus, model, run)
    if model.tokenisation and model.tokenisation.drop_words:
        columns[np.isin(columns, columns_of(model.tokenisation.drop_words, model.vocabulary))] = -1
    columns = np.where(columns < 0, -1, model.known_columns[columns])
    for first, part in corpus.counts.pieces(BATCH_ENTRIES, max(16, BATCH_ENTRIES // most_rows)):
        counts, stop = part.map_words(columns, len(model.vocabulary)), first + part.n_documents
        unknown = part.doc_tokens - counts.doc_tokens
        yield Batch(counts, unknown, list(corpus.ids[first:stop]), rows_of(corpus.metadata, first, stop), None)


def _rejoined(batches: list[Batch]) -> Batch:
    """The whole documents of a corpus that was saved in chunks."""
    ids: list[str] = []
    rows, parents = [], []
    for batch in batches:
        for name, fields in zip(batch.ids, batch.fields, strict=True):
            is_chunk = name == f"{fields.get(PARENT)}#{fields.get(POSITION)}"
            if not (is_chunk and fields[POSITION] != "1" and ids[-1:] == [fields[PARENT]]):
                ids.append(fields[PARENT] if is_chunk else name)
                rows.append({key: cell for key, cell in fields.items() if not (is_chunk and key in (PARENT, POSITION))})
            parents.append(len(ids) - 1)
    chunks = Counts.stack([batch.counts for batch in batches], batches[0].counts.n_words)
    unknown = np.concatenate([batch.unknown_tokens for batch in batches])
    return _rolled_up(Batch(chunks, unknown, ids, rows, None), np.array(parents))


def _rolled_up(batch: Batch, parents: Array) -> Batch:
    """`batch` has the ids of whole documents, and still the counts of their chunks."""
    chunks = batch.counts
    counts = Counts.from_entries(parents[chunks.docs], chunks.indices, chunks.data, (len(batch.ids), chunks.n_words))
    unknown = np.bincount(parents, batch.unknown_tokens)
    return replace(batch, counts=counts, unknown_tokens=unknown, chunks=(chunks, parents))
