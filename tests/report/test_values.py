import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.driver import ARTICLES, SAMPLE, error, plsa, records
from tests.planted import FOOD, SKY, write_model, write_table
from tests.report.pages import report, values_in


def marked(values):
    return {part for topic in values["topics"] for example in topic["examples"] for part in example["parts"][1::2]}


def test_shares_are_those_of_the_source():
    values = report(write_model(), write_table([["text"], [SKY], [f"{FOOD} " * 3]]))
    assert [topic["share"] for topic in values["topics"]] == pytest.approx([0.25, 0.75], abs=1e-3)


def test_trends_are_those_of_the_command(model):
    source = ARTICLES, "--metadata", SAMPLE / "articles.csv"
    trends = report(model, *source)["trends"]
    assert [trend["column"] for trend in trends] == ["date", "theme", "second_theme"]
    rows = records("trends", model, *source, "--by", "date")
    np.testing.assert_allclose(np.transpose(trends[0]["shares"]).ravel(), [row["share"] for row in rows], atol=1e-4)


def test_ambiguous_dates_cost_only_their_trend():
    arguments = write_model(), write_table([("date", "text"), ("01/02/2025", SKY), ("01/05/2025", FOOD)])
    result = plsa("report", *arguments, "-o", "-")
    assert "ambiguous" in result.stderr
    assert values_in(result.stdout)["trends"] == []
    assert report(*arguments, "--day-first")["trends"][0]["groups"] == ["2025-02", "2025-05"]


def test_stems_and_phrases_are_marked_as_written():
    Path("lines.txt").write_text("Black Holes were Orbiting; it orbits.\nOnions, and an onion.\n" * 8)
    plsa("fit", "lines.txt", "--lines", "--stem", "--phrases", "-k", 2, "--method", "plsa", "-o", "m.npz")
    values = report("m.npz", "lines.txt", "--lines")
    assert marked(values) == {"Black", "Holes", "Orbiting", "orbits", "Onions", "onion"}
    assert [len(topic["examples"]) for topic in values["topics"]] == [1, 1]


def test_words_are_marked_in_text_without_spaces():
    np.savez("m.npz", topic_word=np.eye(2), vocabulary=["映画", "料理"])
    values = report("m.npz", write_table([["text"], ["😀昨日は映画を見ました。"], ["料理が好きです。"]]))
    assert values["topics"][0]["examples"][0]["parts"] == ["😀昨日は", "映画", "を見ました。"]


def test_no_passages_means_no_text_and_no_ids(model):
    assert "onion-soup" in plsa("report", model, ARTICLES, "-o", "-", "--passages", 100).stdout
    page = plsa("report", model, ARTICLES, "-o", "-", "--passages", 0).stdout
    assert ".txt" not in page
    assert str(SAMPLE) not in page


PRIVATE = {
    "contact": ["ann@example.org", "bob@example.org"],
    "remark": ["Rang twice about her divorce.", "Owes us money, do not serve him"],
    "account": ["C-1002931", "C-1002932"],
    "home": ["12 High Street", "7 Mill Lane"],
    "customerId": ["ann", "bob"],
    "key": ["k1", "k2"],
}


@pytest.mark.parametrize("chunks", [[], ["--chunk-words", 1]])
def test_no_private_column_becomes_a_trend_unasked(chunks):
    cells = zip(*PRIVATE.values(), ["north", "south"], [SKY, FOOD], strict=True)
    rows = [(*row, f"name {number}") for number, row in enumerate([*cells] * 4)]
    source = write_model(), write_table([(*PRIVATE, "region", "text", "who"), *rows]), "--id-column", "key", *chunks
    result = plsa("report", *source, "-o", "-")
    assert [trend["column"] for trend in values_in(result.stdout)["trends"]] == ["region"]
    assert "trends by region" in result.stderr
    assert "north" not in json.dumps(report(*source, "--passages", 0))
    assert "north" in json.dumps(report(*source, "--passages", 0, "--by", "region"))
    assert report(*source, "--by", "none")["trends"] == []


def test_a_seed_file_in_the_folder_is_no_document():
    shutil.copytree(ARTICLES, "texts")
    Path("texts/seeds.txt").write_text("Sky: moon")
    assert (
        values_in(plsa("fit", "texts", "--seed-words", "texts/seeds.txt", "--report", "-").stdout)["documents"] == 120
    )


def test_a_report_in_its_source_folder_is_no_document(model):
    shutil.copytree(ARTICLES, "texts")
    for _ in range(2):
        plsa("report", model, "texts", "-o", "texts/report.html")
    assert values_in(Path("texts/report.html").read_text("utf-8"))["documents"] == 120


def test_refusals(model):
    table = write_table([["text"], ["zzz"]])
    assert "would replace" in error("report", model, table, "-o", model)
    assert "would replace" in error("report", model, table, "-o", table)
    assert "knows no word" in error("report", model, table, "-o", "r.html")
    assert "needs a SOURCE" in error("report", model, "--by", "date", "-o", "r.html", code=2)


def test_a_fit_reads_once_so_even_a_pipe_has_passages():
    Path("my list.txt").write_text("flour")
    page = plsa(
        "fit", "-", "-k", 2, "--stop-words", "my list.txt", "--report", "-", stdin=f"{SKY}\n{FOOD}\n" * 3
    ).stdout
    values = values_in(page)
    assert {"".join(topic["examples"][0]["parts"]) for topic in values["topics"]} == {SKY, FOOD}
    assert values["fit"]["command"] == "plsa fit SOURCE -k 2 --stop-words 'my list.txt'"


def test_a_fit_and_report_make_the_same_page():
    source = ARTICLES, "--metadata", SAMPLE / "articles.csv"
    plsa("fit", *source, "-k", 6, "-o", "m.npz", "--report", "r.html")
    assert values_in(Path("r.html").read_text("utf-8")) == report("m.npz", *source)
