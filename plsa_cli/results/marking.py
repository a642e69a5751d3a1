"""Widen a passage's marks to words as a reader sees them.

The segmenter cuts Japanese finer than that: a loanword into its parts, and a verb between its stem and its ending.
"""

import re
from itertools import accumulate, pairwise

_KANJI, _HIRAGANA, _KATAKANA = "[\u3005\u3400-\u9fff]", "[\u3041-\u3096]", "[\u30a1-\u30fa\u30fc]"
_PARTICLE = "[はがをにへとでのもやかだな]"
_HONORIFIC = f"[おご]{_KANJI}"  # it starts the next word
_LOANWORD = re.compile(f"{_KATAKANA}+")
# A stem, perhaps the second of a compound verb, with its ending up to the kana that closes it or to a particle.
_INFLECTED = re.compile(
    f"(?:(?<!{_KANJI}){_KANJI}[りきしみちびけれえめ])?(?<!{_KANJI}){_KANJI}(?:{_KANJI}(?=っ))?(?!{_PARTICLE}|{_HONORIFIC})"
    f"{_HIRAGANA}+?(?:(?<=[たてだでるうくすむぶ])(?![らり])|(?<![っん])(?={_PARTICLE})|(?={_HONORIFIC})|(?!{_HIRAGANA}))"
)
_COMPOUND = re.compile(f"{_KANJI}+")


def whole_words_marked(parts: list[str]) -> list[str]:
    """`parts` are plain and marked by turns, as is the result. Marks that touch become one."""
    text = "".join(parts)
    if not re.search(f"{_HIRAGANA}|{_KATAKANA}", text):
        return parts
    ends = list(accumulate(map(len, parts)))
    loanwords, inflected, compounds = (
        [match.span() for match in pattern.finditer(text)] for pattern in (_LOANWORD, _INFLECTED, _COMPOUND)
    )
    cuts: list[int] = []
    for first, stop in zip(ends[:-1:2], ends[1::2], strict=True):
        # Two kanji or more are a word even inside a longer compound.
        words = loanwords + inflected + (compounds if stop - first == 1 else [])
        starts, stops = zip((first, stop), *((a, b) for a, b in words if a < stop and first < b), strict=True)
        if cuts and min(starts) <= cuts[-1]:
            cuts[-1] = max(cuts[-1], *stops)
        else:
            cuts += [min(starts), max(stops)]
    return [text[a:b] for a, b in pairwise([0, *cuts, len(text)])]
