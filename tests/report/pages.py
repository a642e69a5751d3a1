"""Make reports as a user does, and read them back."""

import json
import re

import numpy as np

from tests.driver import plsa
from tests.planted import write_table

GROUPS = [f"Department of region {letter}" for letter in "ABCDEFGHIJK"]


def values_in(page):
    return json.loads(re.search(r'application/json">(.*?)</script>', page)[1])


def report(*arguments):
    return values_in(plsa("report", *arguments, "-o", "-").stdout)


def write_many_topics(n_topics=100):
    """Topics with three words of their own, of falling size, which all use "china" too. Gives `report`'s arguments."""
    own = [f"{stem}{chr(97 + topic // 26)}{chr(97 + topic % 26)}" for topic in range(n_topics) for stem in "kmp"]
    own = [f"{word}{word}" for word in own]
    np.savez("many.npz", topic_word=np.c_[np.eye(n_topics).repeat(3, 1), np.ones(n_topics)], vocabulary=[*own, "china"])
    rows = [
        (
            f"2024-{1 + row % 12:02}-15",
            GROUPS[row % 11],
            " ".join(own[3 * topic : 3 * topic + 3] * (1 + 20 // (topic + 1))),
        )
        for row, topic in enumerate([*range(n_topics)] * 3)
    ]
    return "many.npz", write_table([("date", "office", "text"), *rows], "many.csv")
