import json
from pathlib import Path

import numpy as np
import pytest

from plsa_cli.data.settings import METHODS
from tests.driver import ARTICLES, error, plsa, records


def top(row):
    return {word["word"] for word in row["words"]}


def summary(stem):
    return json.loads(Path(f"{stem}.summary.json").read_text())


@pytest.mark.parametrize("method", METHODS)
def test_seed_words_steer_and_name_topics(method):
    Path("seeds.txt").write_bytes("\ufeffSky: Moon, telescope zzzz\r\n\r\nFood: oven butter\r\n".encode())
    result = plsa("fit", ARTICLES, "-k", 6, "--seed-words", "seeds.txt", "--method", method, "--format", "json")
    named = {row["label"]: top(row) for row in json.loads(result.stdout)}
    assert named.keys() == {"Sky", "Food", None}
    assert named["Sky"] >= {"moon", "stars"}
    assert named["Food"] >= {"oven", "salt"}
    assert "line 1: not in the vocabulary: zzzz" in result.stderr


def test_seed_words_split_a_theme_that_would_be_one_topic():
    Path("seeds.txt").write_text("Band: band guitar songs\nOrchestra: orchestra conductor symphony\n")
    named = {row["label"]: top(row) for row in records("fit", ARTICLES, "-k", 7, "--seed-words", "seeds.txt")}
    assert "songs" in named["Band"] - named["Orchestra"]
    assert "conductor" in named["Orchestra"] - named["Band"]


def test_unusable_seed_words_are_refused():
    Path("seeds.txt").write_text("A: moon\nB: zzzz\n")
    assert "line 2" in error("fit", ARTICLES, "--seed-words", "seeds.txt")
    Path("seeds.txt").write_text("A: moon\nB: oven\n")
    assert "-k" in error("fit", ARTICLES, "-k", 1, "--seed-words", "seeds.txt", code=2)
    assert "reads that file" in error("fit", ARTICLES, "--seed-words", "seeds.txt", "-o", "seeds.txt")


@pytest.mark.parametrize("method", METHODS)
def test_from_keeps_numbers_and_labels_and_adds_a_topic_for_what_is_new(method):
    old = plsa("generate", "-k", 4, "--words", 300, "--beta", 0.05, "--alpha", 0.2, "--docs", 500).stdout
    new = plsa("generate", "-k", 1, "--words", 40, "--docs", 200, "--seed", 1).stdout.replace("w", "new")
    before = records("fit", "-", "-k", 4, "--method", method, "--restarts", 2, "-o", "m.npz", stdin=old)
    old_words = np.load("m.npz")["vocabulary"].tolist()
    plsa("label", "m.npz", "2=Third")
    after = records("fit", "-", "--from", "m.npz", "-k", 5, "-o", "m.npz", stdin=old + new)
    for earlier, later in zip(before, after, strict=False):
        assert len(top(earlier) & top(later)) >= 9
        assert later["drift"] < 0.15
    assert [row["label"] for row in after] == [None, None, "Third", None, None]
    assert all(word.startswith("new") for word in top(after[4]))
    assert [row["drift"] for row in summary("m")["topics"]] == [*(row["drift"] for row in after[:4]), None]
    assert summary("m")["settings"]["method"] == method
    assert np.load("m.npz")["vocabulary"].tolist()[: len(old_words)] == old_words
    assert "-k" in error("fit", "-", "--from", "m.npz", "-k", 3, stdin=old, code=2)


def test_from_needs_half_the_iterations_on_a_corpus_that_grew_by_a_tenth():
    lines = plsa("generate", "-k", 8, "--beta", 0.05, "--alpha", 0.2, "--docs", 1100).stdout.splitlines(True)
    plsa("fit", "-", "-k", 8, "-o", "old.npz", stdin="".join(lines[:1000]))
    plsa("fit", "-", "-k", 8, "-o", "fresh.npz", stdin="".join(lines))
    plsa("fit", "-", "--from", "old.npz", "-o", "continued.npz", stdin="".join(lines))
    fresh, continued = summary("fresh"), summary("continued")
    assert 2 * continued["iterations"] <= fresh["iterations"]
    assert continued["history"][-1]["perplexity"] < 1.005 * fresh["history"][-1]["perplexity"]


def test_from_analyses_text_as_before_and_keeps_words_that_are_now_rare():
    old = "social security payments rise\ncats chase mice\n" * 15
    plsa("fit", "-", "-k", 2, "--stem", "--phrases", "-o", "m.npz", stdin=old)
    old_words = np.load("m.npz")["vocabulary"].tolist()
    new = "social security payment\n" + "dogs bark\nthe dog barked\ndogs dig\n" * 10
    plsa("fit", "-", "--from", "m.npz", "-o", "n.npz", stdin=new)
    saved = np.load("n.npz")
    tokens = dict(zip(saved["vocabulary"].tolist(), saved["word_tokens"].tolist(), strict=True))
    assert list(tokens)[: len(old_words)] == old_words
    assert (tokens["social security"], tokens["dogs"], "dog" in tokens) == (1, 30, False)


def test_from_says_when_a_new_theme_takes_over_a_topic():
    old = plsa("generate", "-k", 3, "--words", 100, "--beta", 0.05, "--alpha", 0.2, "--docs", 200).stdout
    new = plsa("generate", "-k", 1, "--words", 40, "--docs", 200, "--seed", 1).stdout.replace("w", "new")
    assert "Leave out --from" in error("fit", "-", "--from", "m.npz", stdin=old)
    plsa("fit", "-", "-k", 3, "-o", "m.npz", stdin=old)
    assert "theme may have changed" in plsa("fit", "-", "--from", "m.npz", stdin=old + new).stderr
    assert "theme may have changed" not in plsa("fit", "-", "--from", "m.npz", "-k", 4, stdin=old + new).stderr
