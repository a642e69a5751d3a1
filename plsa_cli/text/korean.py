"""Take the particles and endings off a Korean word."""

import re
from collections.abc import Callable
from functools import cache
from itertools import takewhile
from typing import Any

from plsa_cli.runtime.errors import missing_extra

HANGUL = re.compile("[\uac00-\ud7a3]")

# Kiwi's tags for nouns, roots, prefixes, foreign words and numbers; and for verbs and adjectives.
_NOUN_LIKE = ("NNG", "NNP", "XR", "XPN", "SL", "SH", "SN")
_VERB_LIKE = ("VV", "VA")


def korean_rule() -> Callable[[str], str]:
    """Gives the noun that a form starts with, or its verb as dictionaries list it, or nothing for a function word."""
    tokenize = _analyser().tokenize

    def head_of(form: str) -> str:
        if not HANGUL.search(form):
            return form
        morphemes = tokenize(form)
        if morphemes and morphemes[0].tag.startswith(_VERB_LIKE):
            return f"{morphemes[0].form}다"
        nouns = takewhile(lambda morpheme: morpheme.tag in _NOUN_LIKE, morphemes)
        return "".join(morpheme.form for morpheme in nouns)

    return head_of


@cache
def _analyser() -> Any:
    try:
        from kiwipiepy import Kiwi
    except ImportError as error:
        raise missing_extra("Korean text", "korean", "kiwipiepy") from error
    return Kiwi(num_workers=1, load_multi_dict=False, load_typo_dict=False)
