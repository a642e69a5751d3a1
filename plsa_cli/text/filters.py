"""Choose the vocabulary by how many documents hold each word."""

import heapq
import math
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from plsa_cli.data.corpus import columns_of
from plsa_cli.data.model import Model
from plsa_cli.data.text_options import Tokenisation
from plsa_cli.data.values import Frequency, frequency
from plsa_cli.runtime.disk import Array
from plsa_cli.text.words import Dropped, word_key

DEFAULT_MAX_DF = Frequency(0.5, is_share=True)
# A default is relaxed where it would take more than these shares of the tokens, and of the words.
MIN_DF_MOST_TOKENS = 0.35
MAX_DF_MOST_WORDS = 0.01
FEW_DOCUMENTS = 20  # below this, how many of them hold a word says little

_STAND_IN = re.compile(r"w\d+")


class Candidates(NamedTuple):
    words: list[str]
    documents: Array  # that hold each word
    tokens: Array
    n_documents: int


@dataclass(frozen=True)
class Selection:
    kept: Array  # for each word
    dropped: dict[Dropped, Array]  # for each filter, the words that it took
    tokenisation: Tokenisation  # with the filters as they applied


def select_words(candidates: Candidates, tokenisation: Tokenisation, earlier: Model | None) -> Selection:
    """The words of an `earlier` model stay, and a new one must pass the filters as if among that model's documents."""
    words, documents, tokens, n_today = candidates
    n_documents = max(n_today, tokenisation.n_documents)
    min_df, max_df = (frequency(limit) if limit else None for limit in (tokenisation.min_df, tokenisation.max_df))
    # Numbered stand-ins are the columns of a matrix, written out as text, and a matrix keeps its columns.
    defaults = () if all(map(_STAND_IN.fullmatch, words)) else tokenisation.default_filters
    if "min_df" in defaults:
        min_df = Frequency(max(_default_min_df(candidates), min_df.value if min_df else 1), is_share=False)
    rare = documents < (min_df.of(n_documents) if min_df else 0)
    if "max_df" in defaults and n_today >= FEW_DOCUMENTS:
        above = np.count_nonzero(documents > DEFAULT_MAX_DF.of(n_documents))
        max_df = DEFAULT_MAX_DF if above <= MAX_DF_MOST_WORDS * np.count_nonzero(~rare) else None
    common = ~rare & (documents > (max_df.of(n_documents) if max_df else math.inf))

    key, earlier_words = word_key(tokenisation), earlier.vocabulary if earlier else []
    lists = earlier_words, tokenisation.keep_words, tokenisation.common_words
    keys = list(map(key, words)) if any(lists) else words
    places, wanted, once_common = (
        columns_of(keys, list(map(key, listed))) if listed else np.full(len(words), -1) for listed in lists
    )
    spared = (places >= 0) | (wanted >= 0)
    rare, common = rare & ~spared, (common | (~rare & (once_common >= 0))) & ~spared

    surplus = np.zeros(len(words), bool)
    if tokenisation.max_features:
        rivals = np.zeros(len(earlier_words))
        if earlier and earlier.word_tokens is not None:
            rivals += earlier.word_tokens
        np.maximum.at(rivals, places[places >= 0], tokens[places >= 0])
        new = np.flatnonzero(~(rare | common | spared)).tolist()
        # Ties go by spelling, so that the order of the documents does not matter.
        ranks = [(-count, words[word]) for word, count in zip(new, tokens[new].tolist(), strict=True)]
        everyone = [*ranks, *zip((-rivals).tolist(), earlier_words, strict=True)]
        best = set(heapq.nsmallest(tokenisation.max_features, everyone))
        surplus[new] = [rank not in best for rank in ranks]

    common_words = {*tokenisation.common_words, *(words[word] for word in np.flatnonzero(common))}
    applied = replace(
        tokenisation,
        min_df=str(min_df or ""),
        max_df=str(max_df or ""),
        n_documents=n_documents,
        common_words=tuple(sorted(common_words.difference(tokenisation.keep_words))),
    )
    dropped = {Dropped.MIN_DF: rare, Dropped.MAX_DF: common, Dropped.MAX_FEATURES: surplus}
    return Selection(~(rare | common | surplus), dropped, applied)


def usual_min_df(n_documents: int) -> int:
    """Up to 5 documents, as the corpus can afford. A word in one document links nothing."""
    return 1 if n_documents < FEW_DOCUMENTS else 2 if n_documents < 500 else 3 if n_documents < 5000 else 5


def _default_min_df(candidates: Candidates) -> int:
    _, documents, tokens, n_documents = candidates
    wanted = usual_min_df(n_documents)
    while wanted > 1 and tokens[documents < wanted].sum() > MIN_DF_MOST_TOKENS * tokens.sum():
        wanted -= 1
    return wanted
