import numpy as np
import pytest

from tests.driver import ARTICLES, plsa, records
from tests.planted import FOOD, SKY, write_model, write_table


def test_long_has_a_row_for_each_topic_and_word(model):
    rows = records("topics", model, "--long", "-n", 3)
    expected = [
        (row["topic"], rank, *word.values())
        for row in records("topics", model, "-n", 3)
        for rank, word in enumerate(row["words"], 1)
    ]
    assert [(row["topic"], row["rank"], row["word"], row["probability"]) for row in rows] == expected


def test_each_group_words_a_topic_in_its_own_way():
    table = write_table([("side", "text"), ("a", "comet comet orbit onion"), ("b", "rocket rocket rocket planet")])
    rows = records("topics", write_model(), table, "--by", "side")
    assert [(row["topic"], row["group"], row["tokens"], [one["word"] for one in row["words"]]) for row in rows] == [
        (0, "a", 3, ["comet", "orbit"]), (0, "b", 4, ["rocket", "planet"]), (1, "a", 1, ["onion"]), (1, "b", 0, [])
    ]  # fmt: skip


def test_diagnosis_names_the_source_of_most_of_a_topic():
    table = write_table([("id", "text"), ("one", SKY), ("speech", f"{SKY} " * 3), ("x", FOOD), ("y", FOOD)])
    source = table, "--id-column", "id", "--chunk-words", 4
    sky, food = records("topics", write_model(), *source, "--diagnose")
    assert (sky["top_source"], sky["top_source_share"], food["top_source_share"]) == (
        "speech", pytest.approx(0.75, abs=1e-3), pytest.approx(0.5, abs=1e-3)
    )  # fmt: skip


def test_chance_explains_the_coherence_of_topics_in_noise_but_not_of_real_ones(model):
    rng = np.random.default_rng(0)
    chances = 1 / np.arange(5, 505)
    noise = [rng.choice(500, int(length), p=chances / chances.sum()) for length in rng.lognormal(3, 1.2, 1500)]
    plsa("fit", "-", "-k", 3, "-o", "m.npz", stdin="\n".join(" ".join(f"w{word}" for word in line) for line in noise))
    for row in records("topics", "m.npz", "--diagnose"):
        assert 0.15 < row["chance_coherence"] == pytest.approx(row["coherence"], abs=0.08)
    rows = records("topics", model, "--diagnose")
    assert all(row["coherence"] > row["chance_coherence"] + 0.3 for row in rows)
    assert [row["top_source"] for row in rows] == [
        row["top_source"] for row in records("topics", model, ARTICLES, "--diagnose")
    ]


def test_fit_says_when_topics_are_single_sources():
    books = "\n".join(f"{text} " * 40 for text in (SKY, FOOD))
    assert "--across parent" in plsa("fit", "-", "-k", 2, "--chunk-words", 8, stdin=books).stderr
    assert "--across" not in plsa("fit", ARTICLES, "-k", 6, "--chunk-words", 40).stderr
