"""Several count matrices as one, aligned by word."""

from collections import Counter
from dataclasses import replace
from itertools import chain

from plsa_cli.data.corpus import Columns, Corpus, append_rows, columns_of, rows_of
from plsa_cli.data.counts import StoredCounts
from plsa_cli.data.text_options import Tokenisation
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.text.words import commonest_spellings, word_key

# What each corpus found in its own text.
_FOUND = ("phrases", "common_words", "boilerplate", "joined", "spellings")


def stacked(corpora: list[Corpus]) -> Corpus:
    if len(corpora) == 1:
        return corpora[0]
    parts = [corpus.counts for corpus in corpora]
    vocabularies = [corpus.vocabulary for corpus in corpora if corpus.vocabulary is not None]
    own = [corpus.tokenisation or Tokenisation(from_counts=True) for corpus in corpora]
    if len({one.stem and one.languages[0] for one in own}) > 1:
        raise PlsaError("these corpora are not stemmed alike. Vectorize their text together.")
    tokenisation, vocabulary = merged(own), None
    if len(vocabularies) == len(corpora):
        if not tokenisation.from_counts:
            vocabularies = _spelt_alike(vocabularies, parts, tokenisation)
        vocabulary = list(dict.fromkeys(chain.from_iterable(vocabularies)))
        parts = [
            part.map_words(columns_of(words, vocabulary), len(vocabulary))
            for part, words in zip(parts, vocabularies, strict=True)
        ]
        tokenisation = replace(tokenisation, common_words=tuple(sorted({*tokenisation.common_words} - {*vocabulary})))
    elif vocabularies or len({part.n_words for part in parts}) > 1:
        raise PlsaError(
            "the matrices' columns cannot be matched. Give each its words, in a file beside it or with --vocab."
        )
    ids: list[str] = []
    metadata: Columns = {}
    for corpus in corpora:
        append_rows(metadata, len(ids), rows_of(corpus.metadata, 0, len(corpus.ids)))
        ids += corpus.ids
    known = tokenisation if any(corpus.tokenisation for corpus in corpora) else None
    return Corpus(StoredCounts.stack(parts, parts[0].n_words), vocabulary, ids, metadata, known)


def merged(tokenisations: list[Tokenisation]) -> Tokenisation:
    """The first that was made from text, with what all of them found. The first of all says what is dropped."""
    base = next((one for one in tokenisations if not one.from_counts), tokenisations[0])
    found = {
        name: tuple(dict.fromkeys(chain.from_iterable(getattr(one, name) for one in tokenisations))) for name in _FOUND
    }
    return replace(base, **found, drop_words=tokenisations[0].drop_words)  # type: ignore[arg-type]


def _spelt_alike(
    vocabularies: list[list[str]], parts: list[StoredCounts], tokenisation: Tokenisation
) -> list[list[str]]:
    """Each corpus shows a stem under the spelling that was commonest in its own text."""
    tokens: Counter[str] = Counter()
    for words, part in zip(vocabularies, parts, strict=True):
        tokens.update(dict(zip(words, part.word_tokens.tolist(), strict=True)))
    spellings = commonest_spellings(list(tokens), list(tokens.values()), word_key(tokenisation))
    shown = dict(zip(tokens, spellings, strict=True))
    return [[shown[word] for word in words] for words in vocabularies]
