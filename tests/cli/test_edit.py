import numpy as np
import pytest

import plsa_cli
from plsa_cli.data.settings import METHODS
from tests.driver import ARTICLES, error, plsa, records

LINES = "the moon and butter in the oven\nguitar songs of the band\ngoal in the football match and money in the bank\n"


def mixtures(model, *source, stdin=None):
    return np.array([row["mixture"] for row in records("infer", model, *source, stdin=stdin)])


def topic_of(model, text):
    return records("infer", model, "-", stdin=text)[0]["topic"]


@pytest.mark.parametrize("method", METHODS)
def test_a_merged_topic_has_the_sum_of_its_parts_in_every_document(method):
    plsa("fit", ARTICLES, "-k", 6, "--method", method, "-o", "m.npz")
    plsa("label", "m.npz", "1=One, two", "4=Four", "5=Five")
    changes = records("edit", "m.npz", "--merge", "four,1", "-o", "e.npz")
    assert [(row["old_topic"], row["topic"], row["change"]) for row in changes[3:]] == [
        (3, 3, "kept"), (4, 1, "merged"), (5, 4, "renumbered")
    ]  # fmt: skip
    assert plsa_cli.load("e.npz").labels == [None, "One, two + Four", None, None, "Five"]
    for source in (), ("-",):
        before, after = (mixtures(model, *source, stdin=LINES) for model in ("m.npz", "e.npz"))
        before[:, 1] += before[:, 4]
        np.testing.assert_allclose(after, np.delete(before, 4, axis=1), atol=1e-6)
    old, new = ([row["share"] for row in records("topics", model)] for model in ("m.npz", "e.npz"))
    assert new[1] == pytest.approx(old[1] + old[4])
    assert records("perplexity", "e.npz", ARTICLES) == records("perplexity", "m.npz", ARTICLES)


def test_a_dropped_topics_tokens_go_to_no_other(model):
    sky, food = topic_of(model, "moon telescope stars"), topic_of(model, "butter oven salt")
    plsa("edit", model, "--drop", sky, "-o", "e.npz")
    stars = "moon telescope stars sky planet " * 4
    gone, mixed = records("infer", "e.npz", "-", stdin=f"{stars}\nmoon telescope {'butter oven salt ' * 5}\n")
    assert (gone["topic"], gone["tokens"], gone["dropped_share"] > 0.8) == (None, 20, True)
    assert mixed["topic"] == food - (food > sky)
    before, after = records("infer", model), records("infer", "e.npz")
    assert [row["topic"] is None for row in after] == [row["topic"] == sky for row in before]
    for old, new in zip(before, after, strict=True):
        np.testing.assert_allclose(
            np.multiply(new["mixture"], 1 - new["dropped_share"]), np.delete(old["mixture"], sky), atol=1e-5
        )
    np.testing.assert_allclose(np.load("e.npz")["doc_topic"].sum(axis=1), 1, atol=1e-5)
    assert "telescope" not in plsa("documents", "e.npz", ARTICLES, "--topic", "all", "-n", 3).stdout


def test_a_split_parts_two_themes_and_leaves_the_other_topics():
    themes = [[f"{name}{n}" for n in range(12)] for name in ("cat", "dog", "tax")]
    rng = np.random.default_rng(0)
    texts = [" ".join(rng.choice(themes[n % 3], 20)) for n in range(90)]
    np.savez("m.npz", topic_word=[[1] * 24 + [0] * 12, [0] * 24 + [1] * 12], vocabulary=np.ravel(themes))
    model = plsa_cli.load("m.npz").label({0: "Pets"})
    split = model.edit(texts, split="Pets", output="s.npz")
    found = [{one["word"][:3] for one in row["words"]} for row in records("topics", "s.npz")]
    assert (found[1], sorted([*found[0], *found[2]]), split.labels) == ({"tax"}, ["cat", "dog"], ["Pets", None, None])
    assert [(row["old_topic"], row["topic"]) for row in split.changes] == [(0, 0), (0, 2), (1, 1)]
    assert len({(n % 3, row["topic"]) for n, row in enumerate(split.infer())}) == 3


def test_a_split_undoes_a_merge(model):
    plsa("edit", model, "--merge", "4,5", "-o", "e.npz")
    plsa("edit", "e.npz", ARTICLES, "--split", 4, "-o", "e.npz")
    np.testing.assert_allclose(mixtures("e.npz"), mixtures(model, ARTICLES), atol=1e-5)


def test_edits_hold_when_the_model_is_continued(model):
    plsa("edit", model, "--merge", "0,1", "--drop", 2, "-o", model)
    before = records("label", model, "0=Both")
    after = records("fit", ARTICLES, "--from", model, "-o", model)
    assert [row["label"] for row in after] == ["Both", None, None, None]
    assert [row["share"] for row in after] == pytest.approx([row["share"] for row in before], abs=0.03)
    assert len(records("fit", ARTICLES, "--from", model, "-k", 5)) == 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "say what to change"),
        (["--merge", "1"], "two or more"),
        (["--merge", "1,2", "--drop", "2"], "two different changes"),
        (["--drop", "0,1,2,3,4,5"], "no topic"),
        (["--split", "1"], "needs the SOURCE"),
        (["--drop", "9"], "0 to 5"),
    ],
)
def test_refusals(arguments, cause, model):
    assert cause in error("edit", model, *arguments, "-o", "e.npz", code=2)
