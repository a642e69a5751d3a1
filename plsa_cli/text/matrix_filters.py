"""Apply the options for words to a corpus that is already counts."""

from dataclasses import replace

import numpy as np

from plsa_cli.data.corpus import Corpus
from plsa_cli.data.text_options import TextOptions
from plsa_cli.runtime.errors import PlsaError, UsageError
from plsa_cli.text.account import Account
from plsa_cli.text.filters import select_words
from plsa_cli.text.forms import normalise
from plsa_cli.text.languages import language_code, stop_words
from plsa_cli.text.words import Dropped


def filter_matrix(corpus: Corpus, options: TextOptions, own_stop_words: list[str] | None) -> tuple[Corpus, Account]:
    """A matrix keeps its columns, in order, but for the filters that were asked for."""
    for name in ("stem", "phrases", "strip", "chunk_words", "min_length"):
        if getattr(options, name):
            raise UsageError(f"--{name.replace('_', '-')} needs text, and the source is already counts.")
    counts, vocabulary, account = corpus.counts, corpus.vocabulary, Account()
    stops = set(own_stop_words or ())
    if own_stop_words is None:
        stops = stops.union(*(stop_words(language_code(name)) for name in options.language))
    if vocabulary is None and (stops or options.min_df or options.max_df or options.max_features):
        raise UsageError("filtering a matrix without words would renumber its columns. Name them with --vocab.")
    if not counts.n_words:
        raise PlsaError("the matrix has no columns.")
    if vocabulary is None:
        return corpus, account
    candidates = np.arange(counts.n_words)
    if stops:
        is_stop = np.array([normalise(word) in stops for word in vocabulary])
        account.lost[Dropped.STOP_WORD] += counts.word_tokens[is_stop].sum()
        account.word_of = lambda form: Dropped.STOP_WORD if form in stops else form
        candidates = candidates[~is_stop]
    words = [vocabulary[column] for column in candidates.tolist()]
    documents, tokens = counts.word_documents[candidates], counts.word_tokens[candidates]
    selection = select_words(
        words, documents, tokens, int(np.count_nonzero(counts.lengths)), options, with_defaults=False
    )
    account.record(words, documents, tokens, selection)
    kept = candidates[selection.kept]
    if len(kept) == counts.n_words:
        return corpus, account
    columns = np.full(counts.n_words, -1, np.int32)
    columns[kept] = np.arange(len(kept))
    return replace(
        corpus, counts=counts.map_words(columns, len(kept)), vocabulary=[vocabulary[column] for column in kept]
    ), account
