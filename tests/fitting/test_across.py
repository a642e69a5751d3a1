"""`--across` and `--min-tokens`, which change what shapes the topics."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import plsa_cli
from plsa_cli.data.settings import METHODS
from tests.driver import ARTICLES, error


def passages(n_books=6, first=0, n=40):
    """Each has one of three themes, and as many words again that are its own book's names."""
    rng = np.random.default_rng(first)
    return [
        {
            "book": f"title{book}",
            "theme": theme,
            "text": " ".join(
                [
                    *rng.choice([f"{theme}{w}" for w in range(40)], 20),
                    *rng.choice([f"name{book}x{w}" for w in range(4)], 20),
                ]
            ),
        }
        for book in range(first, first + n_books)
        for theme in rng.choice(["sea", "war", "love"], n).tolist()
    ]


def agreement(model, rows):
    pairs = Counter((row["theme"], found["topic"]) for row, found in zip(rows, model.infer(rows), strict=True))
    return sum(times for _, times in pairs.most_common(3)) / len(rows)


@pytest.mark.parametrize("method", [method for method in METHODS if method != "em"])
def test_themes_are_found_across_books_and_in_a_new_one(method):
    rows = passages()
    model = plsa_cli.fit(rows, 3, across="book", method=method, output="m.npz")
    assert not [one for row in model.topics() for one in row["words"] if one["word"].startswith("name")]
    assert agreement(model, rows) == agreement(plsa_cli.load("m.npz"), passages(1, 9)) == 1
    np.testing.assert_allclose([row["mixture"] for row in model.infer(rows)], model.doc_topic, atol=1e-5)
    assert "title0".encode("utf-32-le") not in Path("m.npz").read_bytes()


def test_without_it_the_books_are_the_topics():
    assert agreement(plsa_cli.fit(passages(), 3), passages()) < 0.7


def test_select_counts_the_themes_and_not_the_books():
    def suggested(**options):
        return next(row["k"] for row in plsa_cli.select(passages(), [2, 3, 6, 9], **options) if row["suggested"])

    assert suggested(across="book") == 3 < suggested()


def test_a_continued_fit_keeps_out_a_new_books_names():
    model = plsa_cli.fit(passages(1, 9), from_=plsa_cli.fit(passages(), 3, across="book"))
    assert not [one for row in model.topics() for one in row["words"] if one["word"].startswith("name")]


def test_thousands_of_small_groups_leave_the_themes():
    rows = passages(1000, n=2)
    assert agreement(plsa_cli.fit(rows, 3, across="book"), rows) == 1


def test_refusals():
    assert "--chunk-words" in error("fit", ARTICLES, "--across", "parent", code=2)
    assert "the same folder" in error("fit", ARTICLES, "--across", "folder")
    assert "takes no --across" in error("fit", ARTICLES, "--across", "folder", "--method", "em", code=2)
    assert "Lower --min-tokens" in error("fit", ARTICLES, "--min-tokens", 9999)


@pytest.mark.parametrize("method", ["auto", "plsa"])
def test_short_documents_keep_their_rows_and_shape_no_topic(method):
    texts = ["comet orbit planet rocket", "butter flour onion pepper"] * 10 + ["thanks bye"] * 200 + ["comet thanks"]
    model = plsa_cli.fit(texts, 2, min_tokens=3, method=method, max_df=1.0)
    assert not {"thanks", "bye"} & {one["word"] for row in model.topics(top_words=4) for one in row["words"]}
    topics = [row["topic"] for row in model.infer()]
    assert (len(topics), topics[20], topics[-1]) == (221, None, topics[0])
    assert topics == [row["topic"] for row in model.infer(texts)]
