"""`topics`, `infer`, `perplexity` and `generate`."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import scipy.stats

from plsa_cli.data.settings import METHODS
from plsa_cli.results.coherence import coherence
from plsa_cli.results.perplexity import dealers, split_tokens
from tests.driver import ARTICLES, SAMPLE, error, plsa, records
from tests.matrices import counts_of, dense_of, drawn
from tests.planted import write_model, write_table


def test_the_sample_articles_fall_into_their_themes(model):
    with open(SAMPLE / "articles.csv", encoding="utf-8") as table:
        themes = {row["id"]: row["theme"] for row in csv.DictReader(table) if not row["second_theme"]}
    pairs = {(themes[row["id"]], row["topic"]) for row in records("infer", model, ARTICLES) if row["id"] in themes}
    assert len(pairs) == len(dict(pairs)) == len({topic for _, topic in pairs}) == 6


@pytest.mark.parametrize(("rank", "first"), [("probability", "common"), ("relevance", "left"), ("frex", "left")])
def test_rankings_favour_words_that_set_a_topic_apart(rank, first):
    topic_word = [[0.4, 0.35, 0.0, 0.2, 0.05], [0.4, 0.0, 0.35, 0.2, 0.05]]
    np.savez("m.npz", topic_word=topic_word, vocabulary=["common", "left", "right", "shared", "rare"])
    assert (
        records("topics", "m.npz", "--rank", rank, *(["--weight", 0.4] if rank != "probability" else []))[0]["words"][
            0
        ]["word"]
        == first
    )


def test_coherence_is_npmi_by_document():
    dense, _, topic_word = drawn(200, 40, beta=0.5, lengths=(5, 15))
    present, expected = dense > 0, []
    for top in np.argsort(-topic_word)[:, :10]:
        chances = [
            (present[:, [a, b]].all(axis=1).mean() + 1e-12, *present[:, [a, b]].mean(axis=0))
            for a in top
            for b in top
            if a < b
        ]
        expected.append(np.mean([np.log(both / a / b) / -np.log(both) for both, a, b in chances]))
    np.testing.assert_allclose(
        coherence(topic_word, [counts_of(dense[:70]), counts_of(dense[70:])]), expected, atol=1e-9
    )


@pytest.mark.parametrize("method", METHODS)
def test_a_document_has_one_mixture_in_the_file_and_in_every_command(method):
    lines = plsa("generate", "--docs", 200, "--length", "1:120", "--beta", 0.05).stdout.splitlines(True)
    plsa("fit", "-", "-k", 7, "--method", method, "-o", "m.npz", stdin="".join(lines))
    batch = np.array([row["mixture"] for row in records("infer", "m.npz", "-", stdin="".join(lines))])
    for number in range(0, 200, 25):
        (alone,) = records("infer", "m.npz", "-", stdin=lines[number])
        np.testing.assert_allclose(alone["mixture"], batch[number], atol=1e-6)
    errors = np.abs(batch - np.load("m.npz")["doc_topic"]).sum(axis=1)
    # These two keep their last iterate, which is near.
    assert errors.mean() < 0.15 if method in ("em", "plsa") else errors.max() < 1e-3
    for more in [], [("b", "w001")]:
        table = write_table([("team", "text"), *(("a", line) for line in lines), *more])
        shares = [row["share"] for row in records("trends", "m.npz", table, "--by", "team")[:7]]
        np.testing.assert_allclose(shares, batch.mean(axis=0), atol=1e-5)


def test_perplexity_is_the_same_however_the_lines_are_filed(model):
    texts = [
        " ".join(path.read_text("utf-8").split() * (1 + 9 * (number % 3 == 0)))
        for number, path in enumerate(ARTICLES.iterdir())
    ]
    for name, part in ("all", texts), ("a", texts[:47]), ("b", texts[47:]):
        Path(name).write_text("\n".join(part), "utf-8")
    assert records("perplexity", model, "a", "b", "--lines") == records("perplexity", model, "all", "--lines")


def test_a_source_that_lacks_a_topics_words_gives_it_no_coherence():
    result = plsa("topics", write_model(), "-", "--format", "json", stdin="zebra\n")
    assert [row["coherence"] for row in json.loads(result.stdout)] == [None, None]
    assert "lacks its top words" in result.stderr


def test_tsv_keeps_every_row_for_pandas_and_for_cut():
    texts = ['"comet orbit', "onion", 'planet" she said', 'a 5" rocket\nand\tmore']
    output = plsa("infer", write_model(), write_table([["text"], *zip(texts)]), "--keep-columns").stdout
    assert list(pd.read_csv(io.StringIO(output), sep="\t")["text"]) == [*texts[:3], 'a 5" rocket\\nand\\tmore']
    assert [line.split("\t")[0] for line in output.splitlines()] == ["id", "1", "2", "3", "4"]
    assert all(cell.count('"') % 2 == 0 for line in output.splitlines() for cell in line.split("\t"))  # as R needs


def test_unknown_words_are_counted_and_give_no_topic(model):
    unknown, partly = records("infer", model, "-", stdin="zzz yyy the\nmoon zzz\n")
    assert (unknown["tokens"], unknown["unknown_tokens"], unknown["topic"]) == (0, 2, None)
    assert (partly["tokens"], partly["unknown_tokens"]) == (1, 1)
    assert sum(partly["mixture"]) == pytest.approx(1, abs=1e-5)


def test_fold_in_repeats_the_training_figure_and_flatters(model):
    fold_in, completion = (records("perplexity", model, ARTICLES, "--mode", mode) for mode in ("fold-in", "completion"))
    assert fold_in["log_likelihood"] == pytest.approx(np.load(model)["history"][-1], rel=1e-3)
    assert fold_in["perplexity"] == pytest.approx(np.exp(-fold_in["log_likelihood"] / fold_in["tokens"]))
    assert fold_in["perplexity"] < completion["perplexity"] < completion["unigram_perplexity"]
    assert 0.48 < completion["tokens"] / fold_in["tokens"] <= 0.5


def test_perplexity_says_what_it_left_out(model):
    result = plsa("perplexity", model, "-", stdin="moon\nmoon oven zzz\n\n")
    row = dict(zip(*(line.split("\t") for line in result.stdout.splitlines()), strict=True))
    assert (row["tokens"], row["unknown_tokens"], row["unscored_documents"]) == ("1", "1", "2")
    assert np.isfinite(float(row["perplexity"]))
    assert "Left out: 1 token" in result.stderr
    assert "nothing to score" in error("perplexity", model, "-", stdin="moon\n")


def test_completion_splits_each_document_in_half():
    dense = np.vstack([drawn(50, lengths=(0, 30))[0], [10**9, 10**9] + [0] * 118])
    seen, held = map(dense_of, split_tokens(counts_of(dense), 0.5, dealers(0)))
    np.testing.assert_array_equal(seen + held, dense)
    np.testing.assert_array_equal(held.sum(axis=1), dense.sum(axis=1) // 2)
    assert np.count_nonzero(seen[-1]) == np.count_nonzero(held[-1]) == 2


@pytest.mark.parametrize("tokens", [40, 4000])
def test_completion_deals_tokens_at_random(tokens):
    counts = counts_of(np.tile([tokens // 4, 3 * tokens // 4], (3000, 1)))
    held = dense_of(split_tokens(counts, 0.5, dealers(0))[1])[:, 0]
    expected = scipy.stats.hypergeom(tokens, tokens // 4, tokens // 2)
    assert (held.mean(), held.std()) == pytest.approx((expected.mean(), expected.std()), rel=0.05)


def test_generated_text_counts_and_truth_agree():
    arguments = "generate", "-k", 3, "--words", 12, "--docs", 2000, "--length", "90:110", "--seed", 3
    lines = plsa(*arguments).stdout.splitlines()
    plsa(*arguments, "-o", "c.npz", "--truth", "t.npz")
    counts, truth = scipy.sparse.load_npz("c.npz").toarray(), np.load("t.npz")
    assert counts.tolist() == [[line.split().count(word) for word in truth["vocabulary"]] for line in lines]
    assert (counts.sum(axis=1).min(), counts.sum(axis=1).max()) == (90, 110)
    expected = truth["doc_topic"] @ truth["topic_word"] * counts.sum(axis=1, keepdims=True)
    common = expected > 3
    assert 0.7 < np.mean((counts - expected)[common] ** 2 / expected[common]) < 1.05
    assert plsa(*arguments[:-1], 4).stdout.splitlines() != lines


def test_generate_draws_from_a_model_and_its_prior(model):
    assert records("perplexity", model, "-", stdin=plsa("generate", model).stdout)["unknown_tokens"] == 0
    purity = []
    for alpha in 0.01, 10:
        plsa("fit", ARTICLES, "-k", 6, "--method", "lda", "--alpha", alpha, "-o", "lda.npz")
        plsa("generate", "lda.npz", "--truth", "t.npz")
        purity.append(np.load("t.npz")["doc_topic"].max(axis=1).mean())
    assert purity[0] > 0.9 > 0.3 > purity[1]
    assert "MODEL" in error("generate", model, "--words", 5, code=2)
    assert "reads that file" in error("generate", model, "-o", model)
