import io
import json
import os
import zipfile
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse

from tests.driver import ARTICLES, error, plsa, records

VERSION_1, VERSION_2 = (Path(__file__).parent / f"version_{number}" for number in (1, 2))


def changed(model, **members):
    with np.load(model) as saved:
        np.savez("changed.npz", **{name: value for name, value in {**saved, **members}.items() if value is not None})
    return "changed.npz"


def test_the_model_opens_in_numpy_and_holds_no_path():
    plsa("fit", ARTICLES, "-k", 6, "--metadata", ARTICLES.parent / "articles.csv", "-o", "m.npz")
    with np.load("m.npz", allow_pickle=False) as saved:
        members = dict(saved)
    assert members["topic_word"].shape == (6, len(members["vocabulary"]))
    assert members["doc_topic"].shape == (120, 6)
    assert members["ids"].tolist() == sorted(os.listdir(ARTICLES))
    np.testing.assert_allclose(members["topic_word"].sum(axis=1), 1, rtol=1e-6)
    written = Path("m.npz").read_bytes() + Path("m.summary.json").read_bytes()
    for private in str(ARTICLES.parent), "2025-":
        assert private.encode() not in written
        assert private.encode("utf-32-le") not in written
    summary = json.loads(Path("m.summary.json").read_text("utf-8"))
    assert summary["converged"] is True
    assert [entry["log_likelihood"] for entry in summary["history"]] == members["history"].tolist()
    assert summary["topics"] == records("topics", "m.npz")


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"format_version": 3}, "Upgrade"),
        ({"topic_word": np.full((6, 3), np.nan)}, "NaN"),
        ({"topic_word": np.zeros((6, 3))}, "all zero"),
        ({"topic_word": np.ones(3)}, "shape"),
        ({"topic_word": None}, "not a model"),
        ({"vocabulary": np.array(["one"])}, "vocabulary has the shape"),
        ({"vocabulary": np.array([print], object)}, "pickled"),
        ({"shares": -np.ones(6)}, "negative"),
        ({"history": np.array([np.inf])}, "infinite"),
        ({"power": 0.0}, "power"),
        ({"doc_prior": None}, "prior"),
        ({"settings": np.frombuffer(b"[1", np.uint8)}, "not JSON"),
        ({"analysis": np.frombuffer(b'{"min_length": "2"}', np.uint8)}, "min_length"),
    ],
)
def test_a_damaged_model_is_refused(model, members, cause):
    assert cause in error("topics", changed(model, **members))


def test_a_claim_of_petabytes_and_a_cut_file_are_refused(model):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<f8", "fortran_order": False, "shape": (10**8, 10**8)})
    with zipfile.ZipFile("huge.npz", "w") as archive:
        archive.writestr("topic_word.npy", header.getvalue())
    assert "does not hold" in error("topics", "huge.npz")
    assert "cut short" in error("topics", "-", stdin=Path(model).read_bytes()[:5000])


def test_flipped_bytes_never_crash(model):
    whole, rng = Path(model).read_bytes(), np.random.default_rng(0)
    expected = plsa("topics", model).stdout
    for place in [*rng.integers(0, 600, 40), *rng.integers(len(whole) - 2500, len(whole), 80)]:
        damaged = bytearray(whole)
        damaged[place] ^= 1 << rng.integers(8)
        try:
            assert plsa("topics", "-", stdin=bytes(damaged)).stdout == expected
        except AssertionError:
            assert "standard input" in error("topics", "-", stdin=bytes(damaged))


def test_another_tools_topics_can_be_listed_and_scored():
    np.savez("other.npz", topic_word=np.array([[6, 2, 0, 0], [0, 1, 3, 0]]), vocabulary=["Moon", "star", "oven", "zzz"])
    first = records("topics", "other.npz", "-n", 2)[0]
    words = [{"word": "Moon", "probability": 0.75}, {"word": "star", "probability": 0.25}]
    assert first == {"topic": 0, "label": None, "share": None, "coherence": None, "words": words}
    assert -1 < records("topics", "other.npz", ARTICLES)[0]["coherence"] < 0
    result = records("perplexity", "other.npz", "-", "--mode", "fold-in", stdin="moon moon moon star zzz\n")
    assert (result["tokens"], result["unknown_tokens"], result["unigram_perplexity"]) == (4, 1, None)
    assert result["perplexity"] == pytest.approx(0.75**-0.75 * 0.25**-0.25, rel=1e-3)


def test_files_of_format_version_1_open_whole():
    model, corpus = VERSION_1 / "model.npz", VERSION_1 / "corpus.npz"
    topics = records("topics", model)
    assert topics == json.loads((VERSION_1 / "model.summary.json").read_text("utf-8"))["topics"]
    pets = next(row["topic"] for row in topics if row["label"] == "Pets")
    new = records("infer", model, "-", stdin="The cat chased them\nsocial security\n")
    assert [(row["topic"] == pets, row["tokens"]) for row in new] == [(True, 2), (False, 1)]
    assert records("documents", model, "--topic", pets)[0]["id"].startswith("p")
    assert [row["id"] for row in records("infer", model, corpus)][:2] == ["p0", "m0"]
    assert {row["group"] for row in records("trends", model, corpus, "--by", "desk")} == {"home", "money"}
    assert scipy.sparse.load_npz(corpus).shape == (24, len(np.load(corpus)["vocabulary"]))


def test_files_of_format_version_2_open_whole():
    """The model was fitted across a column, continued, labelled and edited, so it has every kind of member."""
    model, corpus = VERSION_2 / "model.npz", VERSION_2 / "corpus.npz"
    assert records("topics", model) == json.loads((VERSION_2 / "model.summary.json").read_text("utf-8"))["topics"]
    stored = records("infer", model)
    np.testing.assert_allclose([row["mixture"] for row in stored], np.load(model)["doc_topic"], atol=1e-6)
    for old, new in zip(stored, records("infer", model, corpus), strict=True):
        assert (new["id"], new["label"]) == (old["id"], old["label"])
        assert [new["dropped_share"], *new["mixture"]] == pytest.approx(
            [old["dropped_share"], *old["mixture"]], abs=1e-4
        )
    assert records("infer", model, "-", stdin="The cat chased a kitten\n")[0]["label"] == "Pets"
    assert {row["group"] for row in records("trends", model, corpus, "--by", "desk")} == {"north", "south"}
    plsa("fit", corpus, "--from", model, "-o", "later.npz")
    assert [row["label"] for row in records("topics", "later.npz")] == [
        row["label"] for row in records("topics", model)
    ]
