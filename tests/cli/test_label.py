import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from tests.driver import ARTICLES, error, plsa, records


def labels(model):
    return [row["label"] for row in records("topics", model)]


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_labels_are_set_renamed_and_cleared(model):
    plsa("label", model, "0=Space = flight", "2=宇宙", "3=x")
    plsa("label", model, "3=", "宇宙=Sky")
    assert labels(model) == ["Space = flight", None, "Sky", None, None, None]
    assert {row["label"] for row in records("infer", model, ARTICLES) if row["topic"] == 2} == {"Sky"}


def test_every_other_member_is_kept(model):
    with zipfile.ZipFile(model, "a") as archive:
        archive.writestr("notes.txt", "mine")
    before = members(model)
    plsa("label", model, "1=One")
    after = members(model)
    assert after.pop("labels.npy") != before.pop("labels.npy")
    assert after == before


def test_another_tools_labels_member_is_not_ours():
    np.savez_compressed("other.npz", topic_word=np.eye(2), vocabulary=["a", "b"], labels=[5, 6, 7])
    plsa("label", "other.npz", "1=Bee")
    assert labels("other.npz") == [None, "Bee"]
    with np.load("other.npz") as archive:
        assert archive["labels"].tolist() == [5, 6, 7]


def test_only_the_labels_of_the_summary_change():
    plsa("fit", ARTICLES, "-k", 2, "-n", 4, "-o", "m.npz")
    expected = json.loads(Path("m.summary.json").read_text())
    expected["topics"][1]["label"] = "One"
    plsa("label", "m.npz", "1=One")
    assert json.loads(Path("m.summary.json").read_text()) == expected


def test_someone_elses_summary_is_left(model):
    Path("articles.summary.json").write_text("[1]")
    plsa("label", model, "1=One")
    assert Path("articles.summary.json").read_text() == "[1]"


@pytest.mark.parametrize(
    ("wrong", "cause", "code"),
    [("6=x", "0 to 5", 2), ("flight", "TOPIC=LABEL", 2), ("0=Other", "two labels", 2), ("1=" + "x" * 3000, "limit", 1)],
    ids=["number", "unquoted", "twice", "long"],
)
def test_a_refusal_changes_nothing(model, wrong, cause, code):
    before = Path(model).read_bytes()
    assert cause in error("label", model, "0=Fine", wrong, code=code)
    assert Path(model).read_bytes() == before
    assert [path.name for path in Path().iterdir()] == [model]


def test_a_label_stays_text(model):
    plsa("label", model, "0==cmd\x1b[31m[bold]x")
    assert "=cmd\\x1b[31m[bold]x" in plsa("topics", model, "--format", "table").stdout
    assert "'=cmd" in plsa("topics", model, "--format", "csv").stdout
