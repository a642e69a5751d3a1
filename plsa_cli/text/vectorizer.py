"""Count a corpus's text, and settle its vocabulary.

The text is read once and not kept. Only when all its forms are counted are the language, the stop
list and the filters decided, so the result does not depend on the order of the documents.
"""

import os
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import BinaryIO, cast

import numpy as np

from plsa_cli.data.corpus import columns_of
from plsa_cli.data.counts import Counts, StoredCounts
from plsa_cli.data.model import Model
from plsa_cli.data.text_options import TextOptions, Tokenisation
from plsa_cli.runtime.disk import Array, SpillingList
from plsa_cli.runtime.threads import Map
from plsa_cli.text.account import Account
from plsa_cli.text.filters import Candidates, select_words
from plsa_cli.text.forms import Cutter
from plsa_cli.text.languages import default_stop_words, detect_languages, language_code, language_names
from plsa_cli.text.numbering import Numbering, Tokens
from plsa_cli.text.phrases import find_phrases, join_phrases
from plsa_cli.text.spellings import preferred_spellings
from plsa_cli.text.word_lists import OwnWords, report_absent, with_own_words
from plsa_cli.text.words import Dropped, bare_rule, commonest_spellings, word_key, word_rule

LANGUAGE_FORMS = 3000


class Vectorizer:
    """With a `token_file`, tokens wait there in order, for the second look that finding phrases takes."""

    def __init__(
        self,
        options: TextOptions,
        own: OwnWords,
        token_file: BinaryIO | None,
        run: Map,
        earlier: Model | None,
    ) -> None:
        self._run, self._earlier = run, earlier
        self._options, self._own, self._token_file = options, own, token_file
        self._languages = tuple(map(language_code, options.language))
        self._forms: list[str] = []
        self._numbering = Numbering(self._number, run)
        self._parts: SpillingList[Counts] = SpillingList(lambda part: 8 * (len(part.data) + part.n_documents))
        self._fingerprints = array("q")

    def add(self, texts: list[str], tokenisation: Tokenisation) -> None:
        runs = self._numbering.tokens(texts, Cutter(tokenisation, with_breaks=self._token_file is not None))
        for part in self._run(self._counted, runs):
            self._parts.append(part)
        self._fingerprints.extend(map(hash, filter(None, map(str.strip, texts))))
        if self._token_file:
            for docs, forms, _ in runs:
                np.save(self._token_file, np.stack([docs, forms]))

    def finish(self, tokenisation: Tokenisation, account: Account) -> tuple[StoredCounts, list[str], Tokenisation]:
        """The counts, their vocabulary in sorted order, and `tokenisation` completed."""
        self._numbering.known.clear()
        account.duplicates = int(np.count_nonzero(np.diff(np.sort(self._fingerprints)) == 0))
        form_tokens = _totals(self._parts, len(self._forms))[1]
        earlier = self._earlier
        if earlier is None or earlier.tokenisation is None or earlier.tokenisation.from_counts:
            tokenisation = self._with_language(tokenisation, form_tokens, account)
        known_spellings, spellings = tokenisation.spellings, self._new_spellings(tokenisation, form_tokens)
        tokenisation = replace(tokenisation, spellings=(*known_spellings, *spellings))
        tokenisation = with_own_words(tokenisation, self._own, earlier.vocabulary if earlier else ())
        report_absent(self._own, tokenisation, map(bare_rule(tokenisation), self._forms))
        rule = word_rule(tokenisation)
        words, columns = _group(list(map(rule, self._forms)), form_tokens, account)
        if self._token_file:
            tokenisation = replace(tokenisation, phrases=self._count_with_phrases(words, columns, tokenisation.phrases))
            words += tokenisation.phrases
        else:
            self._move(columns, len(words))
        account.word_of = rule
        key = word_key(tokenisation)
        if key is not str:
            words = self._merge_spellings(words, key, account)
        if dropped := {key(word) for word in tokenisation.drop_words if " " in word}:
            results = [Dropped.BY_NAME if key(word) in dropped else word for word in words]
            words, columns = _group(results, _totals(self._parts, len(words))[1], account)
            self._move(columns, len(words))

        documents, tokens = _totals(self._parts, len(words))
        n_documents = sum(np.count_nonzero(part.lengths) for part in self._parts)
        candidates = Candidates(words, documents, tokens, int(n_documents))
        selection = select_words(candidates, tokenisation, earlier)
        account.record(candidates, selection)
        tokenisation = selection.tokenisation
        kept = sorted(np.flatnonzero(selection.kept & (tokens > 0)).tolist(), key=words.__getitem__)
        columns = np.full(len(words), -1, np.int32)
        columns[kept] = np.arange(len(kept))
        self._move(columns, len(kept))
        vocabulary = [words[word] for word in kept]
        if spellings:
            # A spelling that decides no count is a rare word of the text, which a model must not hold.
            counted = set(map(key, [*vocabulary, *" ".join(tokenisation.phrases).split()]))
            used = [word for word, rival in spellings.items() if key(word) in counted or key(rival) in counted]
            tokenisation = replace(tokenisation, spellings=tuple(sorted({*known_spellings, *used})))
        return StoredCounts.stack(self._parts, len(kept)), vocabulary, tokenisation

    def _new_spellings(self, tokenisation: Tokenisation, form_tokens: Array) -> dict[str, str]:
        """A word that an earlier model knows keeps its spelling."""
        if tokenisation.rules == 1:
            return {}
        known = set(self._earlier.vocabulary if self._earlier else ())
        spellings = preferred_spellings(self._forms, form_tokens.tolist(), tokenisation)
        return {word: rival for word, rival in spellings.items() if rival not in known}

    def _number(self, forms: list[str]) -> range:
        self._forms += forms
        return range(len(self._forms) - len(forms), len(self._forms))

    def _counted(self, tokens: Tokens) -> Counts:
        return Counts.from_entries(tokens.docs, tokens.numbers, None, (tokens.n_documents, len(self._forms)))

    def _move(self, columns: Array, n_words: int) -> None:
        def move(number: int) -> None:
            self._parts[number] = self._parts[number].map_words(columns, n_words)

        self._run(move, range(len(self._parts)))

    def _with_language(self, tokenisation: Tokenisation, form_tokens: Array, account: Account) -> Tokenisation:
        threshold = np.sort(form_tokens)[-LANGUAGE_FORMS:].min(initial=np.inf)
        commonest: defaultdict[str, float] = defaultdict(float)
        for form in np.flatnonzero(form_tokens >= threshold):
            commonest[self._forms[form].lower()] += float(form_tokens[form])
        languages = self._languages or detect_languages(commonest, float(form_tokens.sum()))
        if (own := self._options.stop_words) is None:
            stops = default_stop_words(languages).union(tokenisation.stop_words)
            account.stop_list = f"Stop words: {language_names(languages)}"
        else:
            stops = frozenset()
            named = ", ".join(map(os.path.basename, own.files)) or ("as given" if own.words else "none")
            account.stop_list = f"Language: {language_names(languages)}. Stop words: {named}"
        return replace(tokenisation, languages=languages, stop_words=tuple(sorted(stops)))

    def _count_with_phrases(self, words: list[str], columns: Array, known: tuple[str, ...]) -> tuple[str, ...]:
        """Join the `known` phrases or, without any, those that this text shows."""

        def batches() -> Iterator[tuple[Array, Array]]:
            assert self._token_file is not None
            self._token_file.seek(0)
            for _ in range(len(self._parts)):
                docs, forms = np.load(self._token_file)
                yield docs, columns.take(forms)

        if known:
            # A phrase that is absent today keeps its place, under words that never occur.
            parts = [word for phrase in known for word in phrase.split(" ")]
            words += sorted(set(parts) - set(words))
            pairs = columns_of(parts, words).reshape(-1, 2)
        else:
            pairs = find_phrases(batches(), words)
        for number, (docs, tokens) in enumerate(batches()):
            tokens = join_phrases(docs, tokens, pairs, len(words))
            shape = self._parts[number].n_documents, len(words) + len(pairs)
            self._parts[number] = Counts.from_entries(docs[tokens >= 0], tokens[tokens >= 0], None, shape)
        return tuple(f"{words[first]} {words[second]}" for first, second in pairs.tolist())

    def _merge_spellings(self, words: list[str], key: Callable[[str], str], account: Account) -> list[str]:
        """Count words with one key, such as a stem, together under their commonest spelling."""
        tokens = _totals(self._parts, len(words))[1]
        merged, columns = _group(commonest_spellings(words, tokens.tolist(), key), tokens, account)
        self._move(columns, len(merged))
        rule = account.word_of

        def word_of(form: str) -> str | Dropped:
            word = rule(form)
            return word if isinstance(word, Dropped) else next((one for one in merged if key(one) == key(word)), word)

        account.word_of = word_of
        return merged


def _group(results: Sequence[str | Dropped], tokens: Array, account: Account) -> tuple[list[str], Array]:
    """The distinct words among `results`, and the number of each result, negative if dropped."""
    reasons = list(Dropped)
    numbers: defaultdict[str | Dropped, int] = defaultdict(count().__next__, zip(reasons, count(-len(reasons))))
    columns = np.fromiter(map(numbers.__getitem__, results), np.int32, len(results))
    words = cast(list[str], list(numbers)[len(reasons) :])
    lost = np.bincount(columns[columns < 0] + len(reasons), tokens[columns < 0], len(reasons))
    account.lost.update({reason: total for reason, total in zip(reasons, lost.tolist(), strict=True) if total})
    return words, columns


def _totals(parts: SpillingList[Counts], n_words: int) -> tuple[Array, Array]:
    """The documents that hold each word, and its tokens."""
    documents, tokens = np.zeros(n_words, np.int64), np.zeros(n_words)
    for part in parts:
        words = part.indices.astype(np.intp)
        np.add.at(documents, words, 1)
        np.add.at(tokens, words, part.data.astype(np.float64))
    return documents, tokens
