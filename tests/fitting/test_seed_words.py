import json
from pathlib import Path

import numpy as np
import pytest

import plsa_cli
from plsa_cli.data.settings import METHODS
from tests.driver import ARTICLES, error, plsa, records


def top(row):
    return {word["word"] for word in row["words"]}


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


def test_a_seeded_topic_takes_the_whole_of_a_large_theme():
    rng = np.random.default_rng(0)
    words = {"calls": ["hold", "phone", "agent"] * 3, **{name: [f"{name}{n}" for n in range(9)] for name in "abxyz"}}
    kinds = [["calls", "a"], ["calls", "b"]] * 2 + [["x"], ["y"], ["z"]]
    texts = [" ".join(rng.choice([word for name in kind for word in words[name]], 12)) for kind in kinds * 60]
    model = plsa_cli.fit(texts, 4, seed_words={"Calls": ["hold", "phone", "agent"]}, max_df=1.0)
    labels = [row["label"] for row in model.infer()]
    assert (
        np.mean([(label == "Calls") == ("calls" in kind) for label, kind in zip(labels, kinds * 60, strict=True)]) > 0.9
    )
