"""Names for topics that nobody has labelled."""

import math

from plsa_cli.data.model import Model
from plsa_cli.results.topics import RELEVANCE_WEIGHT, top_columns, word_scores

NAME_WORDS = 3
CANDIDATES = 8
# A word that one topic has to itself counts about this many times as much as one that all share. It was set by eye,
# on 25 topics of speeches and 100 of newsgroups: more lets rare surnames into the names, and less "people" and "new".
OWN_WORD_BOOST = 3.6


def name_columns(model: Model) -> list[list[int]]:
    """Each topic's most relevant words, one form of each. Its commonest are often those of every other topic too."""
    names, words = [], model.vocabulary
    weight = max(RELEVANCE_WEIGHT, 1 - math.log(OWN_WORD_BOOST, max(model.n_topics, 2)))
    candidates = top_columns(word_scores(model, "relevance", weight), CANDIDATES).tolist()
    for columns, chances in zip(candidates, model.topic_word, strict=True):
        name: list[int] = []
        for column in columns:
            if chances[column] > 0 and not any(_are_forms(words[column], words[other]) for other in name):
                name.append(column)
        names.append(name[:NAME_WORDS])
    return names


def _are_forms(one: str, other: str) -> bool:
    """Whether two words differ only in a short ending, as do tax and taxes, or atheist and atheism."""
    shorter, longer = sorted((len(one), len(other)))
    stem = next((place for place in range(shorter) if one[place] != other[place]), shorter)
    return (one + other).isalpha() and longer - stem <= 3 and stem >= (3 if stem == shorter else 5)
