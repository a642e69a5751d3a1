"""How documents become words: what the user asks for, and what a corpus or model remembers."""

from dataclasses import dataclass
from typing import Any

from plsa_cli.data import values
from plsa_cli.data.options import Options, option, switch
from plsa_cli.data.values import Frequency, WordList

STRIP_PARTS = ("headers", "quotes", "footers", "mentions", "boilerplate")
DEFAULT_STRIP = ("headers", "mentions", "boilerplate")
# The edition of the rules that cut text into words. The first, which release 0.2.0 had, cuts at underscores and at
# line-end hyphens, and knows neither C++, nor Korean particles, nor letters with two spellings.
RULES = 2
FILTERS = ("min_df", "max_df", "max_features")


def _strip_parts(value: Any) -> tuple[str, ...]:
    parts = {part.lower() for part in values.several(values.text, ",")(value)}
    if parts != {"none"} and not parts <= set(STRIP_PARTS):
        raise ValueError(f"expected none, or any of {','.join(STRIP_PARTS)}")
    return tuple(part for part in STRIP_PARTS if part in parts)


@dataclass(frozen=True)
class TextOptions(Options):
    """None leaves the choice to the corpus."""

    language: tuple[str, ...] = option(
        (), values.several(values.text, ","), "CODES", "Such as de, or de,en.  [default: from the text]", repeats=True
    )
    stop_words: WordList | None = option(
        None, values.stop_list, "FILE|none", "A stop list, in place of the language's; repeatable.", repeats=True
    )
    drop_words: WordList | None = option(
        None, values.words_or_files, "WORDS|FILE", "Also drop these, such as hon,friend; repeatable.", repeats=True
    )
    keep_words: WordList | None = option(
        None, values.words_or_files, "WORDS|FILE", "Keep these, whatever the stop list and filters say.", repeats=True
    )
    min_df: Frequency | None = option(
        None, values.frequency, "N|SHARE", "Drop words in fewer documents.  [default: 1 to 5, by size]"
    )
    max_df: Frequency | None = option(
        None, values.upper_frequency, "N|SHARE", "Drop words in more documents.  [default: 50%, if few are]"
    )
    max_features: int | None = option(None, values.whole(1), "N", "Keep only the N commonest words.")
    min_length: int | None = option(None, values.whole(1), "N", "Drop shorter words.  [default: 2]")
    keep_numbers: bool = switch("Count numbers as words.")
    stem: bool = switch("Count a word's forms together, under the commonest.")
    phrases: bool = switch('Count pairs such as "social security" as one word.')
    strip: tuple[str, ...] | None = option(
        None,
        _strip_parts,
        "PARTS",
        f"Any of {','.join(STRIP_PARTS)}, or none.  [default: {','.join(DEFAULT_STRIP)}]",
        repeats=True,
    )
    chunk_words: int | None = option(None, values.whole(0, 10**9), "N", "Cut texts into passages of N words.")


@dataclass(frozen=True)
class Tokenisation:
    """How a corpus's text became words, in full, so that later text is treated the same.

    Files hold it as the member `analysis`. A setting that a file lacks has its default here, so new ones are off.
    """

    languages: tuple[str, ...] = ("en",)
    stop_words: tuple[str, ...] = ()  # with the dropped words, and without the kept ones
    stem: bool = False
    phrases: tuple[str, ...] = ()  # strongest first
    strip: tuple[str, ...] = ("headers",)
    chunk_words: int = 0
    min_length: int = 2
    keep_numbers: bool = False
    text_columns: tuple[str, ...] = ()
    id_column: str = ""
    with_phrases: bool = False  # they were asked for, even if none was found
    drop_words: tuple[str, ...] = ()  # as typed and, if an earlier model had them, as they stand in its vocabulary
    keep_words: tuple[str, ...] = ()
    # The filters as they applied, such as "5" and "50%". One that is empty or 0 did not.
    min_df: str = ""
    max_df: str = ""
    max_features: int = 0
    default_filters: tuple[str, ...] = ()  # those that the user left open
    n_documents: int = 0  # the most that the filters have judged at once
    common_words: tuple[str, ...] = ()  # those that `max_df` took
    rules: int = 1
    boilerplate: tuple[str, ...] = ()  # hashes of lines
    joined: tuple[str, ...] = ()  # pairs of pieces, such as "京 东"
    spellings: tuple[str, ...] = ()  # those with a hyphen or a dotted i that the corpus prefers
    from_counts: bool = False  # the words came with a matrix, so only the word lists and the filters are known

    @property
    def counts_phrases(self) -> bool:
        return self.with_phrases or bool(self.phrases)
