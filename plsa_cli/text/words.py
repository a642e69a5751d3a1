"""Decide what word a form is, or why it is none."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum

from plsa_cli.data.text_options import Tokenisation
from plsa_cli.runtime.errors import UsageError
from plsa_cli.text.forms import Cutter, normalise
from plsa_cli.text.korean import korean_rule
from plsa_cli.text.languages import NAMES, language_names
from plsa_cli.text.spellings import EDGES, letter_folding, speller
from plsa_cli.text.unspaced import is_unspaced

MAX_WORD_LENGTH = 64

_CLITICS = {
    "en": r"'(?:s|ll|ve|d|re|m)$",
    "fr": r"^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu)'",
    "it": r"^(?:[cdlmnst]|un|all|dall|dell|nell|sull|quest|quell)'",
    "ca": r"^[dlmnst]'",
    "tr": r"'.*",
}
_HIRAGANA = re.compile("[\u3041-\u309f\u30fc]+")


class Dropped(Enum):
    """Why a form is not in the vocabulary. Each value completes "lost to …"."""

    PUNCTUATION = "punctuation"
    STOP_WORD = "stop words"
    BY_NAME = "--drop-words"
    NUMBER = "numbers"
    SHORT = "--min-length"
    LONG = f"words over {MAX_WORD_LENGTH} characters"
    MIN_DF = "--min-df"
    MAX_DF = "--max-df"
    MAX_FEATURES = "--max-features"

    __hash__ = object.__hash__  # Enum's own is written in Python, and each distinct form of a corpus may ask for it


def word_rule(tokenisation: Tokenisation) -> Callable[[str], str | Dropped]:
    rule = _listed_rule(tokenisation)
    if not (tokenisation.drop_words or tokenisation.keep_words):
        return rule
    key, bare = word_key(tokenisation), bare_rule(tokenisation)
    dropped, kept = set(map(key, tokenisation.drop_words)), frozenset(tokenisation.keep_words)

    def word_of(form: str) -> str | Dropped:
        word = bare(form)
        if isinstance(word, Dropped) or word in kept:
            return word
        return Dropped.BY_NAME if key(word) in dropped else rule(form)

    return word_of


def typed_words(entries: Sequence[str], tokenisation: Tokenisation) -> list[list[str]]:
    """The words of each entry, cut as a text's are, whether or not they would be counted."""
    bare, cutter = bare_rule(tokenisation), Cutter(replace(tokenisation, strip=()))
    cut = (map(bare, cutter.forms(entry)) for entry in entries)
    return [[word for word in words if isinstance(word, str)] for words in cut]


def word_key(tokenisation: Tokenisation) -> Callable[[str], str]:
    """Words with one key are counted together. It is `str` if all words are their own."""
    if tokenisation.from_counts:
        return normalise
    fold = letter_folding(tokenisation)
    if not tokenisation.stem:
        return fold
    stem = stemmer(tokenisation.languages)
    return lambda word: stem(fold(word))


def commonest_spellings(words: list[str], tokens: list[float], key: Callable[[str], str]) -> list[str]:
    """For each word, the commonest of those that have its key."""
    keys = list(map(key, words))
    shown: dict[str, str] = {}
    for _, word, its_key in sorted(zip((-count for count in tokens), words, keys, strict=True)):
        shown.setdefault(its_key, word)
    return [shown[its_key] for its_key in keys]


def bare_rule(tokenisation: Tokenisation) -> Callable[[str], str | Dropped]:
    """Takes off a form's punctuation and clitics, and drops no word."""
    return _listed_rule(replace(tokenisation, stop_words=(), min_length=1, keep_numbers=True))


def _listed_rule(tokenisation: Tokenisation) -> Callable[[str], str | Dropped]:
    fold, spelt = letter_folding(tokenisation), speller(tokenisation)
    stop_words = frozenset(map(fold, tokenisation.stop_words))
    head_of = korean_rule() if "ko" in tokenisation.languages and tokenisation.rules > 1 else None
    clitics = re.compile("|".join(_CLITICS.get(code, _CLITICS["en"]) for code in tokenisation.languages))
    # Japanese writes its particles and endings in hiragana, and the segmenter cuts them into more
    # pieces than any list holds.
    drop_hiragana = "ja" in tokenisation.languages and "の" in stop_words

    # Most forms of most languages need only be looked up.
    is_plain, min_length = fold is str and head_of is None, tokenisation.min_length

    def word_of(form: str) -> str | Dropped:
        if is_plain and form.isalpha() and form.islower() and min_length <= len(form) <= MAX_WORD_LENGTH:
            return Dropped.STOP_WORD if form in stop_words else form
        word = spelt(form)
        if head_of and word not in stop_words:
            # With no stop list, a function word stays as it is.
            word = head_of(word.strip(EDGES) or word) or ("" if stop_words else word)
            if not word:
                return Dropped.STOP_WORD
        if not word.isalpha():
            word = word.strip(EDGES)
            if "'" in word and word not in stop_words:
                word = clitics.sub("", word).strip(EDGES)
            if not word[:1].isalpha() and not any(map(str.isalpha, word)):
                if not any(map(str.isalnum, word)):
                    return Dropped.PUNCTUATION
                return (
                    Dropped.STOP_WORD if word in stop_words else word if tokenisation.keep_numbers else Dropped.NUMBER
                )
            if "-" in word and stop_words.issuperset(word.split("-")):
                return Dropped.STOP_WORD
        if fold(word) in stop_words or (drop_hiragana and _HIRAGANA.fullmatch(word)):
            return Dropped.STOP_WORD
        if len(word) < min_length and not _stands_alone(word, min_length):
            return Dropped.SHORT
        return word if len(word) <= MAX_WORD_LENGTH else Dropped.LONG

    return word_of


def stemmer(languages: tuple[str, ...]) -> Callable[[str], str]:
    """Snowball for the main language. A phrase is stemmed word by word."""
    import Stemmer

    # Snowball's Serbian is written for Croatian too.
    algorithm = NAMES.get("sr" if languages[0] == "hr" else languages[0], "").lower()
    if algorithm not in Stemmer.algorithms():
        raise UsageError(
            f"--stem: there is no stemmer for {language_names(languages[:1])}. Leave it out, or name the --language."
        )
    stem_words = Stemmer.Stemmer(algorithm, 0).stemWords
    return lambda word: " ".join(stem_words(word.split(" ")))


def _stands_alone(word: str, min_length: int) -> bool:
    """One Chinese character or Korean syllable can be a word."""
    whole_word = (is_unspaced(word) and "CJK" in unicodedata.name(word[0], "")) or "\uac00" <= word <= "\ud7a3"
    return whole_word and min_length <= 2
