"""Apply the options for words to a corpus that is already counts."""

from dataclasses import replace

import numpy as np

from plsa_cli.data.corpus import Corpus, columns_of
from plsa_cli.data.model import Model
from plsa_cli.data.text_options import FILTERS, TextOptions, Tokenisation
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError, UsageError, examples, flag
from plsa_cli.text.account import Account
from plsa_cli.text.batches import check_stemmed_alike
from plsa_cli.text.filters import Candidates, select_words
from plsa_cli.text.forms import normalise
from plsa_cli.text.languages import language_code, stop_words
from plsa_cli.text.settling import FIXED, contradiction, remembered, with_filters
from plsa_cli.text.stacking import merged
from plsa_cli.text.word_lists import OwnWords, report_absent, with_own_words
from plsa_cli.text.words import Dropped, word_key

_FILTER_FIELDS = (*FILTERS, "default_filters", "n_documents", "common_words")


def filter_matrix(corpus: Corpus, options: TextOptions, own: OwnWords, earlier: Model | None) -> tuple[Corpus, Account]:
    """A matrix keeps its columns, in order, but for the filters that were asked for, now or of an `earlier` model."""
    counts, vocabulary, account = corpus.counts, corpus.vocabulary, Account()
    _refuse_options_for_text(options, corpus.tokenisation)
    if not counts.n_words:
        raise PlsaError("the matrix has no columns.")
    if vocabulary is None:
        if options.language or any(own) or any(getattr(options, name) for name in FILTERS):
            raise UsageError("filtering a matrix without words would renumber its columns. Name them with --vocab.")
        return corpus, account
    tokenisation = _with_word_lists(corpus, options, own, earlier)
    report_absent(own, tokenisation, [*vocabulary, *(corpus.tokenisation.drop_words if corpus.tokenisation else ())])
    columns = _unlisted_columns(corpus, tokenisation, account)
    if np.any((columns >= 0) & (columns != np.arange(len(columns)))):
        counts = counts.map_words(columns, counts.n_words)
    listed = np.flatnonzero(columns == np.arange(len(columns)))
    words = [vocabulary[column] for column in listed.tolist()]
    n_documents = int(np.count_nonzero(counts.lengths))
    candidates = Candidates(words, counts.word_documents[listed], counts.word_tokens[listed], n_documents)
    # A saved corpus has been through its own filters already.
    asked = _with_filters_of(remembered(earlier) if earlier else Tokenisation(), tokenisation)
    selection = select_words(candidates, with_filters(asked, options), earlier)
    account.record(candidates, selection)
    kept = listed[selection.kept]
    if len(kept) < counts.n_words:
        columns = np.full(counts.n_words, -1, np.int32)
        columns[kept] = np.arange(len(kept))
        counts, vocabulary = counts.map_words(columns, len(kept)), [vocabulary[column] for column in kept]
    applied = selection.tokenisation
    if earlier is None:
        common_words = tuple(sorted({*tokenisation.common_words, *applied.common_words}))
        applied = replace(with_filters(tokenisation, options), n_documents=n_documents, common_words=common_words)
    is_untouched = replace(applied, n_documents=0) == Tokenisation(from_counts=True)
    return replace(
        corpus, counts=counts, vocabulary=vocabulary, tokenisation=None if is_untouched else applied
    ), account


def _refuse_options_for_text(options: TextOptions, tokenisation: Tokenisation | None) -> None:
    names = tuple(name for name in (*FIXED, "chunk_words") if name != "language")
    if tokenisation is None or tokenisation.from_counts:
        tokenisation = Tokenisation(min_length=0, strip=())
    if name := contradiction(options, tokenisation, names):
        raise UsageError(f"{flag(name)} needs text, and the source is already counts.")


def _with_word_lists(corpus: Corpus, options: TextOptions, own: OwnWords, earlier: Model | None) -> Tokenisation:
    tokenisation = corpus.tokenisation or Tokenisation(from_counts=True)
    if lost := [word for word in own.keep if word in (*tokenisation.stop_words, *tokenisation.common_words)]:
        raise UsageError(
            f"--keep-words: the corpus was saved without {examples(lost)}. Pass the option to `plsa vectorize`."
        )
    if earlier and earlier.tokenisation:
        check_stemmed_alike(corpus, earlier)
        tokenisation = merged([earlier.tokenisation, tokenisation])
    languages = tuple(map(language_code, options.language))
    if languages and tokenisation.from_counts:
        tokenisation = replace(tokenisation, languages=languages)
    if own.stop is None and languages and (tokenisation.from_counts or set(languages) != set(tokenisation.languages)):
        own = own._replace(stop=sorted(frozenset().union(*map(stop_words, languages))))
    if own.stop is not None:
        # The words that a corpus has lost cannot come back, so its list can only grow.
        own = own._replace(stop=[*own.stop, *tokenisation.stop_words])
    return with_own_words(tokenisation, own, earlier.vocabulary if earlier else ())


def _unlisted_columns(corpus: Corpus, tokenisation: Tokenisation, account: Account) -> Array:
    """Each word's own column, or -1 if it is a stop word or dropped. A phrase with one such word goes to the other."""
    vocabulary = corpus.vocabulary or []
    columns = np.arange(len(vocabulary), dtype=np.int32)
    stops = set(tokenisation.stop_words).difference(corpus.tokenisation.stop_words if corpus.tokenisation else ())
    if not (stops or tokenisation.drop_words):
        return columns
    key = word_key(tokenisation)
    dropped = set(map(key, tokenisation.drop_words))

    def word_of(word: str) -> str | Dropped:
        return Dropped.BY_NAME if key(word) in dropped else Dropped.STOP_WORD if normalise(word) in stops else word

    account.word_of, rests = word_of, {}
    for column, word in enumerate(vocabulary):
        results = list(map(word_of, word.split(" "))) if " " in word and not tokenisation.from_counts else []
        left = [result for result in results if isinstance(result, str)]
        if reason := next((result for result in (word_of(word), *results) if isinstance(result, Dropped)), None):
            account.lost[reason] += corpus.counts.word_tokens[column]
            columns[column] = -1
            if len(left) == 1:
                rests[column] = key(left[0])
    columns[list(rests)] = columns_of(list(rests.values()), list(map(key, vocabulary)))
    return columns


def _with_filters_of(other: Tokenisation, tokenisation: Tokenisation) -> Tokenisation:
    return replace(tokenisation, **{name: getattr(other, name) for name in _FILTER_FIELDS})
