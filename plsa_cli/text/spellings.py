"""Words that can be spelt in two ways.

A word that is broken at a line end may have a hyphen of its own, and a Turkish I may be a foreign i. Such a form
takes the spelling that the rest of the corpus uses. Letters that a language writes in two ways are folded into one.
"""

import re
from collections.abc import Callable

from plsa_cli.data.text_options import Tokenisation

EDGES = "'-_\u200c\u200d"

MANY_FORMS = 20_000

_MARKS = {"P": "+", "S": "#", "D": "."}
_OTHER = str.maketrans(_MARKS | {"H": "-", "I": "i"})
_CAPITAL = re.compile("[A-Z]")

_VOWEL_POINTS = dict.fromkeys(map(chr, [*range(0x64B, 0x653), 0x670]), "")
_PERSIAN = _VOWEL_POINTS | {"ي": "ی", "ى": "ی", "ك": "ک"}
_HEBREW = dict.fromkeys(map(chr, [*range(0x591, 0x5BE), 0x5BF, 0x5C1, 0x5C2, 0x5C7]), "")
_DEVANAGARI = {"\u093c": "", "\u0901": "\u0902"}
_FOLDS = {
    "ar": _VOWEL_POINTS | dict.fromkeys("أإآٱ", "ا") | {"ک": "ك", "ی": "ي"},
    "fa": _PERSIAN | {"ة": "ه", "ۀ": "ه"},
    "fr": {"œ": "oe", "æ": "ae"},
    "he": _HEBREW,
    "hi": _DEVANAGARI,
    "ku": _PERSIAN,
    "ne": _DEVANAGARI,
    "ro": {"ş": "ș", "ţ": "ț", "ã": "ă"},
    "ru": {"ё": "е", "\u0301": ""},
    "tr": {"ș": "ş"},
    "uk": {"\u0301": ""},
    "ur": _PERSIAN | {"ه": "ہ"},
    "yi": _HEBREW | {"װ": "וו", "ױ": "וי", "ײ": "יי"},
}


def letter_folding(tokenisation: Tokenisation) -> Callable[[str], str]:
    """It is `str` if the languages have no such letters. Where two disagree, the main one decides."""
    folds: dict[str, str] = {}
    for code in tokenisation.languages if tokenisation.rules > 1 else ():
        folds |= {old: new for old, new in _FOLDS.get(code, {}).items() if old not in (*folds, *folds.values())}
    table = str.maketrans(folds)
    return (lambda word: word.translate(table)) if folds else str


def speller(tokenisation: Tokenisation) -> Callable[[str], str]:
    """Gives a form as it is spelt, without the capitals that `forms` uses as marks."""
    usual, preferred = _usual(tokenisation), frozenset(tokenisation.spellings)

    def spelt(form: str) -> str:
        if form.islower() or not _CAPITAL.search(form):
            return form
        other = form.translate(_OTHER)
        return other if _base(other) in preferred else form.translate(usual)

    return spelt


def preferred_spellings(forms: list[str], tokens: list[float], tokenisation: Tokenisation) -> dict[str, str]:
    """Each spelling with a hyphen or a dotted i that this corpus prefers, and the usual one that it replaces."""
    usual, is_turkish = _usual(tokenisation), "tr" in tokenisation.languages
    counts = dict(zip(forms, tokens, strict=True))
    marked = [form for form in forms if "H" in form or "I" in form or "-" in form]
    # Only a foreign name has I for i. Inside a word in capitals, I is always ı.
    doubtful = [form for form in marked if "H" in form or (is_turkish and form.rfind("I") == 0)]
    for form in [form for form in marked if "I" in form and not is_turkish]:
        lower = form.replace("I", "i")
        counts[lower] = counts.get(lower, 0) + counts[form]
    # In a large corpus, a word that occurs once will not be in the vocabulary.
    least = len(forms) > MANY_FORMS
    hyphenated = (form.replace("I", "i") for form in marked if "-" in form and counts[form] > least and "H" not in form)
    joined = {word: word.replace("-", "") for word in hyphenated}
    preferred = {word: rival for word, rival in joined.items() if counts.get(word, 0) > counts.get(rival, 0)}
    for form in doubtful:
        other, rival = _base(form.translate(_OTHER)), _base(form.translate(usual))
        # If the corpus has neither, two words make a compound, and a word and an ending do not.
        is_compound = "H" in form and all(len(part) > 2 and part in counts for part in other.split("-"))
        if counts.get(other, 0) > counts.get(rival, 0) or (is_compound and rival not in counts):
            preferred[other] = rival
    return preferred


def _usual(tokenisation: Tokenisation) -> dict[int, str]:
    return str.maketrans(_MARKS | {"H": "", "I": "ı" if "tr" in tokenisation.languages else "i"})


def _base(form: str) -> str:
    """Without quotation marks, or a clitic such as 's or l'."""
    return max(form.strip(EDGES).split("'"), key=len)
