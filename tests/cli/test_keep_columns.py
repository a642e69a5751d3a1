import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest

from tests.driver import ARTICLES, error, plsa, records
from tests.planted import FOOD, SKY, write_model, write_table


def kept(*arguments, **options):
    output = plsa("infer", write_model(), *arguments, "--keep-columns", "--format", "csv", **options).stdout
    header, *rows = csv.reader(io.StringIO(output))
    assert len(set(header)) == len(header)
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_rows_come_back_with_their_topic_and_deciding_words():
    rows = [("ticket", "text", "sum"), ("007", 'Onion, "onion"\nand flour; a comet', "=1+1"), ("008", "", "-2")]
    first, empty = kept(write_table(rows))
    assert list(first)[:8] == ["id", "ticket", "text", "sum", "topic", "label", "share", "words"]
    assert (first["ticket"], first["text"], first["sum"]) == ("007", rows[1][1], "'=1+1")
    assert (first["topic"], first["words"]) == ("1", "onion, flour")
    assert float(first["share"]) == pytest.approx(0.75, abs=1e-3)
    assert (empty["sum"], empty["topic"], empty["words"], empty["tokens"]) == ("-2", "", "", "0")


def test_clashing_columns_are_kept():
    names = ["id", "topic", "plsa_topic", "Label", "topic_1", "parent", "chunk", "mixture"]
    table = write_table([[*names, "text"], [*(f"my {name}" for name in names), f"{FOOD} {FOOD}"]])
    [row] = kept(table, "--chunk-words", 4)
    assert [row[name] for name in names] == [f"my {name}" for name in names]
    assert (row["plsa_plsa_topic"], row["plsa_label"]) == ("1", "")
    assert float(row["plsa_topic_1"]) > 0.99


def test_a_column_that_appears_late_is_in_the_header():
    Path("a.jsonl").write_text(json.dumps({"text": SKY}))
    Path("b.jsonl").write_text(json.dumps({"text": FOOD, "late": "x"}))
    assert [row["late"] for row in kept("a.jsonl", "b.jsonl")] == ["", "x"]


def test_a_pipe_stops_at_a_column_that_it_would_lose():
    lines = [{"text": SKY * 50}] * 2000 + [{"text": FOOD, "late": "x"}]
    piped = "\n".join(map(json.dumps, lines))
    assert "late" in error("infer", write_model(), "-", "--input-format", "jsonl", "--keep-columns", stdin=piped)


def test_piped_lines_keep_their_text():
    assert [(row["text"], row["topic"]) for row in kept("-", stdin=f"{SKY}\n{FOOD}\n")] == [(SKY, "0"), (FOOD, "1")]


@pytest.mark.parametrize("source", [ARTICLES, "chunks.npz"])
def test_a_parent_is_the_mean_of_its_chunks_by_tokens(source):
    plsa("vectorize", ARTICLES, "--chunk-words", 30, "-o", "chunks.npz")
    plsa("fit", "chunks.npz", "-k", 3, "-o", "m.npz")
    chunks, parents = records("infer", "m.npz", source), records("infer", "m.npz", source, "--roll-up")
    assert [row["id"] for row in parents] == sorted(path.name for path in ARTICLES.iterdir())
    for parent in parents:
        own = [row for row in chunks if row["id"].startswith(parent["id"] + "#")]
        tokens = [row["tokens"] for row in own]
        assert parent["tokens"] == sum(tokens)
        expected = np.average([row["mixture"] for row in own], axis=0, weights=tokens)
        np.testing.assert_allclose(parent["mixture"], expected, atol=1e-5)
