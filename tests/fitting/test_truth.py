"""Small versions of the benchmarks of mixtures and sizes."""

import numpy as np
import pytest

import plsa_cli
from benchmarks import truth
from tests.driver import records


def topics(n_topics=8, shared=0.3):
    """Each has words of its own, and all share some common ones."""
    common = 1 / np.arange(3, 1203)
    return shared * common / common.sum() + (1 - shared) * np.random.default_rng(0).dirichlet(
        np.full(1200, 0.03), n_topics
    )


@pytest.mark.parametrize("method", ["auto", "lda", "tempered"])
@pytest.mark.parametrize("even", [False, True])
@pytest.mark.parametrize(("shape", "most_error"), [((800, 100, 1.5), 0.15), ((4000, 10, 0.3), 0.25)])
def test_planted_topics_keep_their_sizes(method, even, shape, most_error):
    planted = truth.planted(topics(), *shape, even, seed=0)
    model = plsa_cli.fit(planted.counts, 8, method=method)
    found, size_error, mixture_error = truth.recovery(planted, model.doc_topic, model.topic_word)
    assert (found, size_error < (0.06 if method == "auto" else 0.12), mixture_error < most_error) == (8, True, True)


@pytest.mark.parametrize(("concentration", "kind"), [(0.01, "one topic a document"), (3, "mixed topics")])
def test_auto_says_which_kind_the_documents_chose(concentration, kind):
    model = plsa_cli.fit(
        truth.planted(topics(), 3000, 25 if concentration > 1 else 8, concentration, True, 0).counts, 8
    )
    assert f"chose {kind}" in " ".join(model.remarks())
    assert model.data.record.one_topic == (concentration < 1)


@pytest.mark.parametrize("method", ["auto", "mixture", "lda", "tempered"])
def test_short_texts_mixtures_predict_their_own_documents(method):
    shown, hidden = truth.hide_a_fifth(truth.planted(topics(), 3000, 7, 0.5, False, 0).counts)
    model = plsa_cli.fit(shown, 8, method=method)
    plain = truth.own_perplexity(shown, hidden, np.ones((3000, 1)), shown.sum(axis=0)[None] / shown.sum())
    assert truth.own_perplexity(shown, hidden, model.doc_topic, model.topic_word) < 0.8 * plain


def test_one_word_does_not_make_a_mixture_certain(model):
    one, many = records("infer", model, "-", stdin="telescope\n" + "telescope moon stars planet " * 10)
    assert one["topic"] == many["topic"]
    assert one["share"] < 0.9 < many["share"]


@pytest.mark.parametrize("shape", [(4000, 40, 2.0), (8000, 8, 0.5)])
def test_confidence_is_calibrated(shape):
    planted = truth.planted(topics(10, 0.45), *shape, False, seed=1)
    model = plsa_cli.fit(planted.counts, 10)
    true_topic = (np.sqrt(model.topic_word) @ np.sqrt(planted.topic_word.T)).argmax(axis=1)
    rows = model.infer(planted.counts)
    is_right = true_topic[[row["topic"] for row in rows]] == planted.doc_topic.argmax(axis=1)
    confidence = np.array([row["confidence"] for row in rows])
    for level, allowed in (0.6, 0.1), (0.9, 0.05):
        assert is_right[np.abs(confidence - level) < 0.06].mean() == pytest.approx(level, abs=allowed)


def test_a_text_on_another_subject_is_doubtful_and_unexplained(model):
    stray = "A ferry capsized off the island in the night, and rescuers searched the water for survivors"
    lines = f"The telescope showed the moon and two planets\n{stray}\nButter and salt go in the oven\n"
    rows = records("infer", model, "-", "--min-confidence", 0.7, stdin=lines)
    assert [row["topic"] is None for row in rows] == [False, True, False]
    assert records("documents", model, "-", "--unexplained", "-n", 1, stdin=lines)[0]["id"] == "2"
    assert len(records("documents", model, "--unexplained", "-n", 3)) == 3


def test_select_suggests_five_for_a_survey_of_five_themes_whatever_the_seed():
    rng = np.random.default_rng(0)
    answers = [
        " ".join(f"t{theme}w{word}" for word in rng.integers(0, 15, rng.integers(3, 8)))
        for theme in rng.integers(0, 5, 200)
    ]
    for seed in range(3):
        rows = plsa_cli.select(answers, [2, 5, 10, 40], seed=seed)
        assert [row["k"] for row in rows if row["suggested"]] == [5]
        assert all(row["perplexity_low"] < row["perplexity"] < row["perplexity_high"] for row in rows)
