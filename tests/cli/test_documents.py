import subprocess
import sys

import numpy as np
import pytest

from tests.driver import ARTICLES, error, plsa, records
from tests.planted import FOOD, SKY, write_model, write_table

FILLER = "It was so, and then it was not. " * 30


@pytest.fixture
def planted():
    rows = {
        "short": "comet orbit planet",
        "long": f"{SKY} " * 12 + FOOD,
        "empty": "",
        "cook": f"{FOOD} " * 10,
        "buried": f"{FOOD}. {FILLER}The Rocket reached its orbit. {FILLER}",
        "twin": f"{FOOD} " * 3,
    }
    return write_model(), write_table([("id", "text"), *rows.items()]), "--id-column", "id"


def ids(*arguments):
    return [row["id"] for row in records("documents", *arguments)]


def test_a_short_document_is_not_typical_and_an_empty_one_never_matches(planted):
    found = ids(*planted, "--topic", 0)
    assert found[0] == "long"
    assert set(found) == {"short", "long", "cook", "buried", "twin"}


def test_like_leaves_the_example_out(planted):
    assert ids(*planted, "--like", "twin", "-n", 2) == ["cook", "buried"]


def test_the_excerpt_carries_the_match(planted):
    for search in (("--query", "rocket"), ("--topic", 0)):
        excerpt = next(row["excerpt"] for row in records("documents", *planted, *search) if row["id"] == "buried")
        assert "The Rocket reached its orbit." in excerpt
        assert len(excerpt) < 300


def test_one_word_of_the_query_outweighs_a_passage_full_of_its_topic(model):
    text = "".join(path.read_text("utf-8") for path in sorted(ARTICLES.iterdir())).replace("telescope", "glass")
    [row] = records(
        "documents", model, write_table([["text"], [f"{text} {FILLER} a telescope"]]), "--query", "telescope"
    )
    assert "telescope" in row["excerpt"]


def test_a_query_prefers_the_word_itself_and_then_its_topic():
    table = write_table([["text"], [FOOD], ["orbit planet orbit planet"], ["orbit planet orbit comet"]])
    assert ids(write_model(), table, "--query", "Comet") == ["3", "2", "1"]


def test_stored_mixtures_serve_without_a_source(model):
    [best] = records("documents", model, "--query", "telescope", "-n", 1)
    assert "excerpt" not in best
    assert "telescope" in [word["word"] for word in records("topics", model, "-n", 30)[best["topic"]]["words"]]
    plsa("label", model, f"{best['topic']}=Sky")
    assert {row["label"] for row in records("documents", model, "--topic", "sky", "-n", 5)} == {"Sky"}


def test_reordered_rows_are_not_paired_with_stored_mixtures():
    lines = [SKY] * 6 + [FOOD] * 6
    plsa("fit", "-", "-k", 2, "-o", "m.npz", stdin="\n".join(lines))
    for order in lines, lines[::-1]:
        found = records("documents", "m.npz", "-", "--query", "comet", "-n", 6, stdin="\n".join(order))
        assert [order[int(row["id"]) - 1] for row in found] == [SKY] * 6
        assert {row["topic"] for row in found} == {np.load("m.npz")["doc_topic"][0].argmax()}


def test_a_parent_stands_for_its_chunks():
    table = write_table([["text"], [f"{SKY} {SKY}"], [FOOD], [SKY]])
    assert ids(write_model(), table, "--chunk-words", 4, "--like", 1) == ["3#1", "2#1"]


def test_refusals(planted):
    assert "choose one" in error("documents", *planted, code=2)
    assert "choose one" in error("documents", *planted, "--topic", 0, "--like", "cook", code=2)
    assert "0 to 1" in error("documents", *planted, "--topic", 2, code=2)
    assert "no document has the id" in error("documents", *planted, "--like", "nobody")
    assert "no word" in error("documents", *planted, "--like", "empty")
    assert "no word" in error("documents", *planted, "--query", "zebra")
    assert "Name a SOURCE" in error("documents", planted[0], "--topic", 0)


def test_a_topic_search_imports_no_reader(model):
    command = [sys.executable, "-X", "importtime", "-m", "plsa_cli", "documents", model, "--topic", "0"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "plsa_cli.results.search" in imports
    assert not [name for name in ("scipy", "plsa_cli.sources", "plsa_cli.text", "rich") if f" {name}" in imports]


def test_the_table_fits_the_screen(model, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lines = plsa("documents", model, ARTICLES, "--topic", 0, "--format", "table").stdout.splitlines()
    assert 70 < max(map(len, lines)) <= 80


def test_every_topics_quotations_come_with_their_columns():
    table = write_table([("who", "Topic", "text"), ("Ann", "x", SKY), ("Bob", "y", FOOD)])
    rows = records("documents", write_model(), table, "--topic", "all", "--keep-columns", "-n", 1)
    assert [(row["topic"], row["who"], row["source.Topic"], row["excerpt"]) for row in rows] == [
        (0, "Ann", "x", SKY), (1, "Bob", "y", FOOD)
    ]  # fmt: skip


def test_a_label_that_two_topics_share_stands_for_both(model):
    assert "merges them" in plsa("label", model, "1=Twin", "4=Twin").stderr
    assert [row["topic"] for row in records("documents", model, "--topic", "twin", "-n", 2)] == [1, 1, 4, 4]
    assert [row["topic"] for row in records("label", model, "Twin=Pair") if row["label"] == "Pair"] == [1, 4]
