import subprocess
import sys
from pathlib import Path

import pytest

from plsa_cli.analysis.fingerprint import fingerprint
from plsa_cli.cli.inputs import new_reader
from plsa_cli.loading import load_batches
from plsa_cli.parallel import thread_map
from plsa_cli.reading.collection import collect
from plsa_cli.settings import ReadOptions, TextOptions
from plsa_cli.store.models import load_model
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
    Path("a.txt").write_text("\n".join(lines))
    Path("b.txt").write_text("\n".join(reversed(lines)))
    plsa("fit", "a.txt", "--lines", "-k", 2, "-o", "m.npz")
    fitted = load_model("m.npz", training=True)

    def collected(name):
        with thread_map(1) as run:
            reader = new_reader([name], ReadOptions(input_format="lines"), TextOptions())
            return collect(fitted, reader, load_batches(reader, fitted, None, run), run)

    fitted.settings["fingerprint"] = fingerprint(collected("a.txt").counts)
    stored = fitted.training.doc_topic
    assert collected("a.txt").mixtures.doc_topic is stored
    assert collected("b.txt").mixtures.doc_topic.argmax(axis=1).tolist() == stored.argmax(axis=1).tolist()[::-1]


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
    assert "plsa_cli.analysis.ranking" in imports
    assert not [name for name in ("scipy", "plsa_cli.sources", "plsa_cli.text", "rich") if f" {name}" in imports]


def test_the_table_fits_the_screen(model, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lines = plsa("documents", model, ARTICLES, "--topic", 0, "--format", "table").stdout.splitlines()
    assert 70 < max(map(len, lines)) <= 80
