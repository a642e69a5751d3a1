"""Count new text in a model's vocabulary, analysed as its training text was."""

from dataclasses import replace
from itertools import accumulate

import numpy as np

from plsa_cli.data.counts import Counts
from plsa_cli.data.text_options import Tokenisation
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map
from plsa_cli.text.forms import Cutter
from plsa_cli.text.languages import stop_words
from plsa_cli.text.numbering import Numbering
from plsa_cli.text.phrases import join_phrases
from plsa_cli.text.words import Dropped, word_key, word_rule

UNKNOWN = -1
MAX_REMEMBERED_FORMS = 500_000


class Lexicon:
    """Without a `tokenisation` the vocabulary came from elsewhere, and is matched whatever its case."""

    def __init__(self, vocabulary: list[str], tokenisation: Tokenisation | None, run: Map) -> None:
        self._n_words = len(vocabulary)
        tokenisation = tokenisation or Tokenisation(from_counts=True)
        self._is_foreign = tokenisation.from_counts
        if self._is_foreign:
            tokenisation = replace(tokenisation, stop_words=(*tokenisation.stop_words, *stop_words("en")))
        self._rule, self._key = word_rule(tokenisation), word_key(tokenisation)
        self._columns = {self._key(word): column for column, word in reversed(list(enumerate(vocabulary)))}
        for word in tokenisation.drop_words:
            self._columns.pop(self._key(word), None)

        # Tokens are numbered by what they may become: first the phrases, then the words that phrases
        # are made of, then the other columns, and last any unknown word.
        parts = dict.fromkeys(word for phrase in tokenisation.phrases for word in phrase.split(" "))
        self._parts = {word: number for number, word in enumerate(parts, len(tokenisation.phrases))}
        pairs = [[self._parts[word] for word in phrase.split(" ")] for phrase in tokenisation.phrases]
        self._phrases = np.array(pairs, np.int64).reshape(-1, 2)
        special = np.array(list(map(self._column, [*tokenisation.phrases, *parts])), np.int32)
        self._first_plain = len(special)
        self._column_of_token = np.concatenate([special, np.arange(self._n_words), [UNKNOWN]], dtype=np.int32)
        self._numbering = Numbering(lambda forms: map(self._token, forms), run)
        self._cut = Cutter(tokenisation, with_breaks=bool(pairs))

    def count(self, texts: list[str]) -> tuple[Counts, Array]:
        """The counts, and each text's tokens that are words but not in the vocabulary."""
        docs, columns = self.columns(texts)
        known = columns != UNKNOWN
        counts = Counts.from_entries(docs[known], columns[known], None, (len(texts), self._n_words))
        return counts, np.bincount(docs[~known], minlength=len(texts))

    def columns(self, texts: list[str]) -> tuple[Array, Array]:
        """The text and the column of each token that is a word, in order."""
        if len(self._numbering.known) > MAX_REMEMBERED_FORMS:
            self._numbering.known.clear()
        runs = self._numbering.tokens(texts, self._cut)
        firsts = accumulate((run.n_documents for run in runs), initial=0)
        docs = np.concatenate([run.docs + first for run, first in zip(runs, firsts, strict=False)])
        tokens = join_phrases(docs, np.concatenate([run.numbers for run in runs]), self._phrases, 0)
        return docs[tokens >= 0], self._column_of_token.take(tokens[tokens >= 0])

    def _column(self, word: str) -> int:
        return self._columns.get(self._key(word), UNKNOWN)

    def _token(self, form: str) -> int:
        word = form if self._is_foreign and form in self._columns else self._rule(form)
        if isinstance(word, Dropped):
            return -1
        if word in self._parts:
            return self._parts[word]
        column = self._column(word)
        return self._first_plain + (self._n_words if column == UNKNOWN else column)
