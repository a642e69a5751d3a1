"""Choose the vocabulary by how many documents hold each word."""

import math
import re
from dataclasses import dataclass

import numpy as np

from plsa_cli.data.text_options import TextOptions
from plsa_cli.data.values import Frequency
from plsa_cli.runtime.disk import Array
from plsa_cli.text.words import Dropped

DEFAULT_MAX_DF = Frequency(0.5, is_share=True)
# The default limits give way where they would take more than these shares of the tokens, and of the words.
MIN_DF_MOST_TOKENS = 0.35
MAX_DF_MOST_WORDS = 0.01

_STAND_IN = re.compile(r"w\d+")


@dataclass(frozen=True)
class Selection:
    kept: Array  # for each word
    dropped: dict[Dropped, Array]  # for each filter, the words that it took
    limits: dict[Dropped, str]  # and its value

    def sparing(self, spared: Array) -> "Selection":
        return Selection(
            self.kept | spared, {name: taken & ~spared for name, taken in self.dropped.items()}, self.limits
        )


def select_words(
    words: list[str], documents: Array, tokens: Array, n_documents: int, options: TextOptions, with_defaults: bool
) -> Selection:
    """`documents` and `tokens` count each word."""
    min_df, max_df = options.min_df, options.max_df
    # Numbered stand-ins are the columns of a matrix, written out as text, and a matrix keeps its columns.
    with_defaults = with_defaults and not all(map(_STAND_IN.fullmatch, words))
    if with_defaults and min_df is None:
        min_df = _default_min_df(documents, tokens, n_documents)
    rare = documents < (min_df.of(n_documents) if min_df else 0)
    if with_defaults and max_df is None and n_documents >= 20:
        above = np.count_nonzero(documents > DEFAULT_MAX_DF.of(n_documents))
        max_df = DEFAULT_MAX_DF if above <= MAX_DF_MOST_WORDS * np.count_nonzero(~rare) else None
    common = ~rare & (documents > (max_df.of(n_documents) if max_df else math.inf))
    surplus = np.zeros(len(words), bool)
    if options.max_features is not None:
        # Ties go by spelling, so that the order of the documents does not matter.
        counts = tokens.tolist()
        ranked = sorted(np.flatnonzero(~rare & ~common).tolist(), key=lambda word: (-counts[word], words[word]))
        surplus[ranked[options.max_features :]] = True
    dropped = {Dropped.MIN_DF: rare, Dropped.MAX_DF: common, Dropped.MAX_FEATURES: surplus}
    limits = dict(zip(dropped, map(str, (min_df, max_df, options.max_features)), strict=True))
    return Selection(~(rare | common | surplus), dropped, limits)


def _default_min_df(documents: Array, tokens: Array, n_documents: int) -> Frequency:
    """Up to 5 documents, as the corpus can afford. A word in one document links nothing."""
    wanted = 1 if n_documents < 20 else 2 if n_documents < 500 else 3 if n_documents < 5000 else 5
    while wanted > 1 and tokens[documents < wanted].sum() > MIN_DF_MOST_TOKENS * tokens.sum():
        wanted -= 1
    return Frequency(wanted, is_share=False)
