import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import plsa_cli
from plsa_cli.data.settings import METHODS
from tests.driver import ARTICLES, error, listening, plsa, records
from tests.fitting.test_seed_words import top


def summary(stem):
    return json.loads(Path(f"{stem}.summary.json").read_text())


@pytest.mark.parametrize("method", METHODS)
def test_from_keeps_numbers_and_labels_and_adds_a_topic_for_what_is_new(method):
    old = plsa("generate", "-k", 4, "--words", 300, "--beta", 0.05, "--alpha", 0.2, "--docs", 500).stdout
    new = plsa("generate", "-k", 1, "--words", 40, "--docs", 200, "--seed", 1).stdout.replace("w", "new")
    before = records("fit", "-", "-k", 4, "--method", method, "--restarts", 2, "-o", "m.npz", stdin=old)
    old_words = np.load("m.npz")["vocabulary"].tolist()
    plsa("label", "m.npz", "2=Third")
    after = records("fit", "-", "--from", "m.npz", "-k", 5, "-o", "m.npz", stdin=old + new)
    for earlier, later in zip(before, after, strict=False):
        assert len(top(earlier) & top(later)) >= 9
        assert later["drift"] < 0.15
    assert [row["label"] for row in after] == [None, None, "Third", None, None]
    assert all(word.startswith("new") for word in top(after[4]))
    assert [row["drift"] for row in summary("m")["topics"]] == [*(row["drift"] for row in after[:4]), None]
    assert summary("m")["settings"]["method"] == method
    assert np.load("m.npz")["vocabulary"].tolist()[: len(old_words)] == old_words
    assert "-k" in error("fit", "-", "--from", "m.npz", "-k", 3, stdin=old, code=2)


def test_from_needs_half_the_iterations_on_a_corpus_that_grew_by_a_tenth():
    lines = plsa("generate", "-k", 8, "--beta", 0.05, "--alpha", 0.2, "--docs", 1100).stdout.splitlines(True)
    plsa("fit", "-", "-k", 8, "--method", "plsa", "-o", "old.npz", stdin="".join(lines[:1000]))
    plsa("fit", "-", "-k", 8, "--method", "plsa", "-o", "fresh.npz", stdin="".join(lines))
    plsa("fit", "-", "--from", "old.npz", "-o", "continued.npz", stdin="".join(lines))
    fresh, continued = summary("fresh"), summary("continued")
    assert 2 * continued["iterations"] <= fresh["iterations"]
    assert continued["history"][-1]["perplexity"] < 1.005 * fresh["history"][-1]["perplexity"]


def test_from_analyses_text_as_before_and_keeps_words_that_are_now_rare():
    old = "social security payments rise\ncats chase mice\n" * 15
    plsa("fit", "-", "-k", 2, "--stem", "--phrases", "-o", "m.npz", stdin=old)
    old_words = np.load("m.npz")["vocabulary"].tolist()
    new = "social security payment\n" + "dogs bark\nthe dog barked\ndogs dig\n" * 10
    plsa("fit", "-", "--from", "m.npz", "--forget", "-o", "n.npz", stdin=new)
    saved = np.load("n.npz")
    tokens = dict(zip(saved["vocabulary"].tolist(), saved["word_tokens"].tolist(), strict=True))
    assert list(tokens)[: len(old_words)] == old_words
    assert (tokens["social security"], tokens["dogs"], "dog" in tokens) == (1, 30, False)


def test_from_says_when_a_new_theme_takes_over_a_topic():
    old = plsa("generate", "-k", 3, "--words", 100, "--beta", 0.05, "--alpha", 0.2, "--docs", 200).stdout
    new = plsa("generate", "-k", 1, "--words", 40, "--docs", 200, "--seed", 1).stdout.replace("w", "new")
    assert "Leave out --from" in error("fit", "-", "--from", "m.npz", stdin=old)
    plsa("fit", "-", "-k", 3, "-o", "m.npz", stdin=old)
    assert "theme may have changed" in plsa("fit", "-", "--from", "m.npz", stdin=old + new).stderr
    assert "theme may have changed" not in plsa("fit", "-", "--from", "m.npz", "-k", 4, stdin=old + new).stderr


def themes(n_documents, seed=0):
    return plsa_cli.generate(n_topics=4, words=300, beta=0.05, alpha=0.2, docs=n_documents, seed=seed)


@pytest.mark.parametrize("method", METHODS)
def test_a_few_new_documents_move_the_topics_only_a_little(method):
    texts = themes(604)
    first = plsa_cli.fit(texts[:600], 4, method=method, restarts=2).label({0: "First"})
    later = plsa_cli.fit(texts[600:], from_=first)
    for before, after in zip(first.topics(), later.topics(), strict=True):
        assert after["drift"] < 0.08
        assert (after["share"], after["coherence"]) == pytest.approx((before["share"], before["coherence"]), abs=0.02)
    assert later.labels[0] == "First"
    assert later.data.word_tokens.sum() == pytest.approx(len(" ".join(texts).split()), rel=0.002)
    assert min(row["drift"] for row in plsa_cli.fit(texts[600:], from_=first, forget=True).topics()) > 0.15


@pytest.mark.parametrize("method", ["plsa", "lda"])
def test_night_by_night_comes_to_the_same_as_all_at_once(method):
    texts = themes(900)
    model = plsa_cli.fit(texts[:300], 4, method=method)
    for first in range(300, 900, 30):
        model = plsa_cli.fit(texts[first : first + 30], from_=model)
    assert max(row["distance"] for row in model.compare(plsa_cli.fit(texts, 4, method=method))) < 0.08


@pytest.mark.parametrize("keeps_hashes", [True, False])
def test_a_document_that_is_passed_again_counts_once(keeps_hashes):
    texts = themes(300)
    model = plsa_cli.fit(texts[:200], 4)
    if not keeps_hashes:
        model.data = replace(model.data, seen=None)
    for source in texts[:250], texts[:150:-1], texts, texts[100:]:
        model = plsa_cli.fit(source, from_=model)
    assert model.data.word_tokens.sum() == pytest.approx(len(" ".join(texts).split()), rel=1e-4)


def test_documents_are_known_again_after_a_filter_has_changed_their_counts():
    texts = themes(300)
    model = plsa_cli.fit(texts, 4)
    common = model.vocabulary[model.data.word_tokens.argsort()[-20]]
    later = plsa_cli.fit([text.replace(common, "") for text in texts], from_=model)
    assert later.data.word_tokens.sum() < 1.03 * model.data.word_tokens.sum()


def test_a_label_that_its_topic_has_left_by_small_steps_is_marked_everywhere():
    def night(share, seed):
        rng = np.random.default_rng(seed)
        first = [f"union{n}" if rng.random() < share else f"car{n}" for n in rng.integers(0, 9, 20)]
        return [" ".join(first)] * 10 + [" ".join(f"food{n}" for n in rng.integers(0, 9, 20))] * 10

    model = plsa_cli.fit(night(0, 0), 2, min_df=1, max_df=1.0)
    cars = model.infer("car1 car2 car3")[0]["topic"]
    model.label({cars: "Cars", 1 - cars: "Food"}).save("m.npz")
    for seed in range(1, 26):
        model = plsa_cli.fit(night(min(1, seed / 10), seed), from_="m.npz", output="m.npz")
        assert model.topics()[cars]["drift"] < 0.35
    line = "union1 union2 union3"
    assert records("topics", "m.npz")[cars]["label"] == "Cars (?)"
    assert records("topics", "m.npz")[1 - cars]["label"] == "Food"
    assert records("infer", "m.npz", "-", stdin=line)[0]["label"] == "Cars (?)"
    assert records("documents", "m.npz", "--topic", "Cars")[0]["label"] == "Cars (?)"
    assert "Cars (?)" in plsa("report", "m.npz", "-o", "-").stdout
    assert records("label", "m.npz", "Cars=Cars")[cars]["label"] == "Cars"
    assert plsa_cli.fit(night(1, 99), from_="m.npz").labels[cars] == "Cars"


def test_a_label_that_is_set_during_a_fit_is_kept(model):
    with listening(progress=lambda task, _: "Fitting" in task and plsa_cli.label(model, {2: "Meanwhile"})):
        plsa_cli.fit(ARTICLES, from_=model, output=model)
    assert records("topics", model)[2]["label"] == "Meanwhile"


def test_of_two_fits_of_one_model_neither_is_lost_silently(model):
    other = plsa_cli.fit(ARTICLES, 3)
    with listening(progress=lambda *_: other.save(model)), pytest.raises(plsa_cli.PlsaError, match="another fit"):
        plsa_cli.fit(ARTICLES, from_=model, output=model)
    assert len(records("topics", model)) == 3


def test_labels_that_are_set_at_once_are_all_kept(model):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda topic: plsa_cli.label(model, {topic: f"T{topic}"}), range(6)))
    assert plsa_cli.load(model).labels == [f"T{topic}" for topic in range(6)]


def test_a_word_that_is_dropped_on_the_way_leaves_the_topics(model):
    later = plsa_cli.fit(["The moon and the stars"] * 3, from_=model, drop_words=["telescope"])
    assert "telescope" not in {one["word"] for row in later.topics(top_words=100) for one in row["words"]}
