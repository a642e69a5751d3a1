"""What the overview says of a topic: its name, its doubts and its trend."""

import json
from dataclasses import replace

import numpy as np
import pytest

from plsa_cli.report import page
from plsa_cli.report.doubts import topic_doubts
from plsa_cli.store.models import load_model
from tests.driver import plsa
from tests.planted import FOOD, SKY, write_model, write_table
from tests.report.pages import report, values_in


def dated(rows, *arguments):
    return report(write_model(), write_table([("date", "text"), *rows]), *arguments)["trends"][0]


def test_a_name_has_one_form_of_a_word():
    np.savez("m.npz", topic_word=[[6, 5, 4, 3, 2, 0], [0] * 5 + [1]], vocabulary="tax taxes credit cut pay war".split())
    assert [topic["nameWords"] for topic in report("m.npz")["topics"]] == [["tax", "credit", "cut"], ["war"]]


@pytest.mark.parametrize("chunks", [[], ["--chunk-words", 4]])
def test_a_topic_from_one_source_is_marked_and_its_source_named_only_with_passages(chunks):
    rows = [("secret-diary", f"{SKY} " * 9), *((f"recipe{number}", FOOD) for number in range(4))]
    source = write_model(), write_table([("id", "text"), *rows]), "--id-column", "id", *chunks
    [doubt], none = (topic["doubts"] for topic in report(*source)["topics"])
    assert (doubt["mark"], "(secret-diary)" in doubt["reason"], none) == ("one source", True, [])
    private = report(*source, "--passages", 0)
    assert private["topics"][0]["doubts"][0]["mark"] == "one source"
    assert "secret" not in json.dumps(private)


def test_unstable_drifted_and_incoherent_topics_are_marked(model):
    fitted = load_model(model)
    doubtful = replace(
        fitted,
        record=replace(fitted.record, settings=replace(fitted.record.settings, restarts=3)),
        found_in=np.array([1, 2, 3, 3, 3, 3]),
        drift=np.array([0, 0.1, 0.9, 0.1]),
        labels=[None, None, None, "Moved", "Kept", None],
        label_drift={3: 0.9},
        coherence=np.append(fitted.coherence[:5], -1),
    )
    marks = [[doubt["mark"] for doubt in doubts] for doubts in topic_doubts(doubtful, None, False, True)]
    assert marks == [["unstable"], [], ["drifted"], ["drifted"], [], ["loose words"]]


def test_a_few_early_documents_are_no_baseline():
    steady = [(f"2025-{month:02}-15", text) for month in range(7, 13) for text in [SKY, FOOD, FOOD, FOOD] * 5]
    trend = dated([(f"2025-0{month}-15", SKY) for month in (4, 5, 6)] + steady)
    assert trend["change"]["early"] == {"span": "2025-04 to 2025-08", "documents": 43}
    assert [topic["isClear"] for topic in trend["change"]["topics"]] == [False, False]
    assert (trend["tooSmall"][:4], trend["peaks"]) == ([True, True, True, False], [None, None])
    assert dated([("2025-01-15", SKY), ("2025-06-15", FOOD)] * 3)["change"] is None


def test_a_change_needs_independent_documents():
    rows = [(f"202{year}-01-15", [SKY, FOOD][year // 3]) for year in range(6)] * 20
    assert dated(rows)["change"]["topics"][1]["isClear"]
    assert dated(rows, "--cluster-by", "date")["change"] is None


def test_a_mistyped_year_does_not_squeeze_the_chart():
    trend = dated([("1925-03-15", SKY), ("", SKY)] + [(f"2025-0{1 + row % 6}-15", SKY) for row in range(200)])
    assert (trend["groups"][0], trend["leftOut"]) == ("2025-01", 2)


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (["01/02/2025", "01/05/2025"], "two orders"),
        (["2025-02-24 11:35", "2025-02-24 15:00"], "one day"),
        (["45/45/2025 x", "term 3 of 99"], "could not be read"),
    ],
)
def test_the_page_says_why_dates_have_no_chart(cells, reason):
    table = write_table([("created", "text"), *zip(cells, [SKY, FOOD], strict=True)])
    result = plsa("report", write_model(), table, "--text-column", "text", "-o", "-")
    [omission] = values_in(result.stdout)["omissions"]
    assert reason in omission
    assert reason in result.stderr


def test_rare_words_give_way_to_keep_the_page_small(monkeypatch):
    vocabulary = [f"word{number}" for number in range(12_000)]
    np.savez("m.npz", topic_word=np.random.default_rng(0).random((2, 12_000)), vocabulary=vocabulary)
    assert len(report("m.npz")["words"]["text"]) == 12_000
    monkeypatch.setattr(page, "MAX_VALUE_BYTES", 300_000)
    assert 200_000 < page.json_size(report("m.npz")) <= 300_000


def test_dates_with_a_time_are_drawn_by_day():
    trend = dated([(f"{day}-02-2015 11.35", SKY) for day in (22, 23, 24)])
    assert trend["groups"] == ["2015-02-22", "2015-02-23", "2015-02-24"]


def test_without_passages_the_fits_command_quotes_no_cell():
    table = write_table([("client", "text"), *[("Acme", SKY), ("Acme", FOOD), ("Other", SKY)] * 3])
    plsa("fit", table, "--where", "client=Acme", "-k", 2, "-o", "m.npz")
    assert "Acme" not in json.dumps(report("m.npz", "--passages", 0))


def test_a_group_stands_out_only_beyond_chance():
    groups = np.random.default_rng(0).integers(40, size=1200)
    rows = [(f"desk {group}", SKY if row % 25 == 0 else FOOD) for row, group in enumerate(groups)]
    assert report(write_model(), write_table([("desk", "text"), *rows]))["trends"][0]["peaks"] == [None, None]
    rows += [("night", SKY), ("night", FOOD)] * 10
    [trend] = report(write_model(), write_table([("desk", "text"), *rows]))["trends"]
    assert trend["groups"][trend["peaks"][0]] == "night"
