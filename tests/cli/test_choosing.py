"""`select`, `compare` and `--restarts`."""

import json

import numpy as np
import pytest

from plsa_cli.data.settings import METHODS
from tests.driver import ARTICLES, error, plsa, records


def planted(n_topics, *more):
    plsa("generate", "-k", n_topics, "--words", 400, "--docs", 800, "-o", "c.npz", "--truth", "truth.npz", *more)
    return "c.npz"


@pytest.mark.parametrize(("true", "beta"), [(3, 0.5), (5, 0.05), (8, 0.1), (12, 0.05)])
def test_select_suggests_the_planted_number(true, beta):
    rows = records("select", planted(true, "--beta", beta), "-k", "2,3,4,5,6,8,12")
    assert [row["k"] for row in rows if row["suggested"]] == [true]
    assert next(row for row in rows if row["suggested"])["stability"] == 1


@pytest.mark.parametrize("method", [method for method in METHODS if method != "mixture"])
def test_select_works_with_every_method(method):
    rows = records("select", planted(4, "--beta", 0.05), "-k", "2,4,8", "--method", method)
    assert [row["suggested"] for row in rows] == [False, True, False]
    assert rows[1]["diversity"] > rows[2]["diversity"]


def test_select_says_when_nothing_stands_out():
    assert "Nothing stands out" in plsa("select", planted(1), "-k", "2,4,6").stderr
    assert "too few documents" in error("select", "-", stdin="cats purr\ndogs bark\n")


def test_compare_matches_by_word_across_vocabularies_and_sizes():
    np.savez("a.npz", topic_word=[[0.5, 0.5, 0], [0, 0, 1], [0.9, 0.1, 0]], vocabulary=["x", "y", "z"])
    np.savez("b.npz", topic_word=[[0.64, 0, 0, 0.36], [0, 0.5, 0.5, 0]], vocabulary=["z", "y", "x", "new"])
    rows = records("compare", "a.npz", "b.npz")
    assert [row["match"] for row in rows] == [1, 0, None]
    assert [row["distance"] for row in rows] == [0, pytest.approx(0.2**0.5), None]
    assert "of the first model that have no match: 2" in plsa("compare", "a.npz", "b.npz").stderr
    assert "of the second model that have no match: 2" in plsa("compare", "b.npz", "a.npz").stderr


def test_compare_finds_the_best_matching_where_greed_would_not():
    np.savez("a.npz", topic_word=[[0.5, 0.5], [0.2, 0.8]], vocabulary=["x", "y"])
    np.savez("b.npz", topic_word=[[0.4, 0.6], [0.8, 0.2]], vocabulary=["x", "y"])
    assert [row["match"] for row in records("compare", "a.npz", "b.npz")] == [1, 0]


def test_topics_from_generate_are_recovered():
    plsa("fit", planted(5, "--beta", 0.05), "-k", 5, "-o", "m.npz")
    assert max(row["distance"] for row in records("compare", "truth.npz", "m.npz")) < 0.15


def test_restarts_keep_the_best_and_tell_real_topics_from_chance_ones():
    def perplexity(*more):
        plsa("fit", ARTICLES, "-k", 14, "-o", "m.npz", *more)
        with open("m.summary.json") as summary:
            return json.load(summary)["history"][-1]["perplexity"]

    assert perplexity("--method", "em", "--restarts", 6) < perplexity("--method", "em")
    perplexity("--restarts", 4)
    assert min(row["found_in"] for row in records("topics", "m.npz")) < 3
    assert [row["stability"] for row in records("fit", ARTICLES, "-k", 6, "--restarts", 4)] == [1] * 6


def test_repeated_topics_are_pointed_out():
    assert "Near-duplicate" in plsa("fit", "-", "-k", 3, "--method", "plsa", stdin="cats purr\ndogs bark\n" * 20).stderr
    assert "Near-duplicate" not in plsa("fit", ARTICLES, "-k", 6).stderr


def test_dead_topics_are_pointed_out():
    lines = "cats purr\ndogs bark\n" * 300 + "owls hoot\n"
    assert "Almost unused: topic 2" in plsa("fit", "-", "-k", 3, "--min-df", 1, stdin=lines).stderr


def test_a_few_long_texts_get_the_advice_to_cut_them():
    books = plsa("generate", "--docs", 10, "--length", 3000).stdout
    assert "--chunk-words" in plsa("fit", "-", "-k", 3, stdin=books).stderr
    assert "--chunk-words" not in plsa("fit", "-", "-k", 3, "--chunk-words", 200, stdin=books).stderr
    assert "--chunk-words" not in plsa("fit", "-", "-k", 3, stdin=plsa("generate", "--docs", 10).stdout).stderr


def test_blank_lines_change_no_topic_and_no_figure():
    lines = plsa("generate", "--docs", 60).stdout
    assert records("fit", "-", "-k", 3, stdin=lines + "\n \n") == records("fit", "-", "-k", 3, stdin=lines)
