"""Stop lists, and the choice among them."""

from collections.abc import Mapping, Sequence
from functools import cache

from plsa_cli.runtime.errors import UsageError
from plsa_cli.text import function_words, stop_lists
from plsa_cli.text.forms import normalise
from plsa_cli.text.korean import HANGUL

# A list is used if the words that only it adds make up this share of the text.
MIN_COVERAGE = 0.07
MIN_KOREAN = 0.15  # of the tokens; below it, a few Korean rows would stop a corpus for want of the extra

NAMES = {
    pair[:2]: pair[3:]
    for pair in """af=Afrikaans ar=Arabic bg=Bulgarian bn=Bengali br=Breton ca=Catalan cs=Czech da=Danish de=German
    el=Greek en=English eo=Esperanto es=Spanish et=Estonian eu=Basque fa=Persian fi=Finnish fr=French ga=Irish
    gl=Galician gu=Gujarati ha=Hausa he=Hebrew hi=Hindi hr=Croatian hu=Hungarian hy=Armenian id=Indonesian it=Italian
    ja=Japanese ko=Korean ku=Kurdish la=Latin lt=Lithuanian lv=Latvian mr=Marathi ms=Malay ne=Nepali nl=Dutch
    no=Norwegian sr=Serbian ta=Tamil yi=Yiddish
    pl=Polish pt=Portuguese ro=Romanian ru=Russian sk=Slovak sl=Slovenian so=Somali st=Sesotho sv=Swedish sw=Swahili
    th=Thai tl=Tagalog tr=Turkish uk=Ukrainian ur=Urdu vi=Vietnamese yo=Yoruba zh=Chinese zu=Zulu""".split()
}


def language_code(name: str) -> str:
    """`de`, `de-AT` and `German` all give `de`."""
    wanted = name.strip().lower().replace("_", "-").partition("-")[0]
    for code, full in NAMES.items():
        if wanted in (code, full.lower()):
            return code
    raise UsageError(
        f"--language {name}: not known. Choose from {', '.join(sorted(NAMES))}, or pass --stop-words FILE."
    )


def language_names(codes: Sequence[str]) -> str:
    return " and ".join(NAMES.get(code, code) for code in codes)


@cache
def stop_words(code: str) -> frozenset[str]:
    if code == "en":
        return frozenset(stop_lists.ENGLISH.split())
    import stopwordsiso

    words = set() if code in stop_lists.REPLACED else stopwordsiso.stopwords(code)
    if code == "lt":
        # That list was saved in the Baltic code page, and read as Latin-1.
        words = {word.encode("latin-1", "ignore").decode("cp1257", "ignore") for word in words}
    words = words.union(function_words.MISSING.get(code, "").split()).difference(
        stop_lists.CONTENT.get(code, "").split()
    )
    return frozenset(normalise("\n".join(words)).split("\n"))


def default_stop_words(codes: Sequence[str]) -> frozenset[str]:
    stray = set(stop_lists.STRAY.split()).difference(*(stop_lists.CONTENT.get(code, "").split() for code in codes))
    return frozenset(stray).union(*map(stop_words, codes))


def detect_languages(form_tokens: Mapping[str, float], total_tokens: float) -> tuple[str, ...]:
    """The list that covers most of the text, then any that cover much of the rest; English if none does."""
    remaining = {form: tokens for form, tokens in form_tokens.items() if len(form) > 1 or not form.isascii()}
    needed = MIN_COVERAGE * total_tokens
    # Korean writes its function words as parts of others, but has a script of its own.
    korean = [form for form in remaining if HANGUL.match(form)]
    found = ["ko"] if sum(map(remaining.pop, korean)) > MIN_KOREAN * total_tokens else []
    while True:
        # A long list meets a few words of any text by chance, but a language shows many.
        covered = {code: [remaining[word] for word in stop_words(code) & remaining.keys()] for code in NAMES}
        best = max(covered, key=lambda code: (sum(covered[code]), code == "en"))
        if sum(covered[best]) <= needed or len(covered[best]) < (10 if found else 3):
            return tuple(found) or ("en",)
        found.append(best)
        for word in stop_words(best):
            remaining.pop(word, None)
