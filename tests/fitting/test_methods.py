import numpy as np
import pytest
from scipy.special import digamma
from sklearn.decomposition import NMF, LatentDirichletAllocation

from plsa_cli.data.settings import METHODS
from plsa_cli.em.distance import hellinger
from plsa_cli.em.start import random_start
from plsa_cli.fitting import blocks
from plsa_cli.results.inference import Inference
from plsa_cli.results.matching import best_matches
from plsa_cli.results.perplexity import score
from tests.em.test_sweep import plain_e_step
from tests.matrices import counts_of, drawn, fitted, log_likelihood, serial

every_method = pytest.mark.parametrize("method", METHODS)


def distances(topic_word, model):
    return best_matches(hellinger(topic_word, model.topic_word)).distances


def held_out(model, dense):
    known = counts_of(dense).map_words(model.known_columns, dense.shape[1])
    return score(model, [(known, 0)], "completion", 0, serial).perplexity


def test_em_is_the_textbook_algorithm():
    dense = drawn(40, 30)[0]
    before, after = (fitted(dense, 3, method="em", max_iter=n, tol=0) for n in (4, 5))
    doc_counts, word_counts, _ = plain_e_step(dense, before.training.doc_topic.astype(float), before.topic_word)
    order = np.argsort(-word_counts.sum(axis=1))
    np.testing.assert_allclose(after.topic_word, (word_counts / word_counts.sum(axis=1)[:, None])[order], atol=1e-6)
    np.testing.assert_allclose(after.training.doc_topic, (doc_counts / dense.sum(axis=1)[:, None])[:, order], atol=1e-5)
    np.testing.assert_allclose(random_start(30, 3, 0).sum(axis=0), 1, rtol=1e-6)


def test_likelihood_never_falls_under_em():
    history = np.array(fitted(drawn()[0], 6, method="em", max_iter=150, tol=0).history)
    assert np.diff(history).min() > 1e-6 * history[-1]
    assert history[-1] > 0.9 * history[0]


@every_method
@pytest.mark.parametrize("n", [1, 2, 17])
def test_tol_zero_runs_exactly_the_iterations_asked_for(method, n):
    model = fitted(drawn(60)[0], 3, method=method, max_iter=n, tol=0)
    assert (len(model.history), model.converged) == (n, False)


@every_method
@pytest.mark.parametrize("lengths", [(40, 80), (3, 12)])
def test_the_last_likelihood_is_that_of_the_saved_model(method, lengths):
    dense = drawn(lengths=lengths)[0]
    model = fitted(dense, 4, method=method)
    assert model.converged
    assert model.history[-1] == pytest.approx(
        log_likelihood(dense, model.training.doc_topic, model.topic_word),
        rel=1e-5,
    )
    assert np.all(np.diff(model.shares) <= 0)


def test_scikit_learns_nmf_finds_the_same_optimum():
    dense = drawn()[0]
    nmf = NMF(4, beta_loss="kullback-leibler", solver="mu", init="nndsvda", max_iter=3000, tol=1e-8, random_state=0)
    doc_topic = nmf.fit_transform(dense.astype(float)) * nmf.components_.sum(axis=1)
    topic_word = nmf.components_ / nmf.components_.sum(axis=1, keepdims=True)
    theirs = log_likelihood(dense, doc_topic / doc_topic.sum(axis=1, keepdims=True), topic_word)
    model = fitted(dense, 4, method="plsa", tol=1e-6)
    assert model.history[-1] == pytest.approx(theirs, rel=1e-4)
    assert distances(topic_word, model).max() < 0.03


@pytest.mark.parametrize("method", ["plsa", "em", "tempered"])
def test_one_topic_is_the_word_frequencies(method):
    dense = drawn()[0]
    model = fitted(dense, 1, method=method)
    np.testing.assert_allclose(model.topic_word[0], dense.sum(axis=0) / dense.sum(), atol=1e-7)
    result = score(model, [(counts_of(dense), 0)], "completion", 0, serial)
    assert result.perplexity == pytest.approx(result.unigram_perplexity, rel=1e-5)


@pytest.mark.parametrize("method", [method for method in METHODS if method != "mixture"])
def test_planted_topics_are_recovered(method):
    dense, doc_topic, topic_word = drawn(600)
    model = fitted(dense, 4, method=method, restarts=3 if method == "em" else 1)
    matches = best_matches(hellinger(topic_word, model.topic_word))
    assert matches.distances.max() < 0.15
    assert np.abs(model.training.doc_topic[:, matches.topics] - doc_topic).mean() < 0.05


@pytest.mark.parametrize("method", ["plsa", "em"])
@pytest.mark.parametrize("seed", range(8))
def test_the_classic_toy_fits_at_least_as_well_as_the_truth(method, seed):
    dense, doc_topic, topic_word = drawn(1000, 6, 3, (100, 301), 0.5, 0.5 if seed % 2 else 2, seed)
    assert fitted(dense, 3, method=method).history[-1] >= log_likelihood(dense, doc_topic, topic_word)


def test_held_out_perplexity_falls_up_to_the_true_number_of_topics():
    dense = drawn(700, n_topics=5)[0]
    one, two, five = (held_out(fitted(dense[:500], k), dense[500:]) for k in (1, 2, 5))
    assert one > 1.1 * two > 1.3 * five


def test_tempering_predicts_better_where_maximum_likelihood_overfits():
    dense = drawn(700, 1500, 12, (20, 40), 0.2, 0.1)[0]
    tempered, plain = (fitted(dense[:500], 20, method=method) for method in ("tempered", "plsa"))
    assert tempered.power < 0.95
    assert held_out(tempered, dense[500:]) < 0.98 * held_out(plain, dense[500:])


@pytest.mark.parametrize("corpus", [(200, 40, 3, (2000, 3000)), (500, 1500, 12, (20, 40), 0.2, 0.1)])
def test_plsa_converges_only_near_the_maximum(corpus):
    dense = drawn(*corpus)[0]
    model, deep = (fitted(dense, corpus[2], method="plsa", tol=tol) for tol in (None, 1e-7))
    assert model.converged
    assert model.history[-1] == pytest.approx(deep.history[-1], rel=1e-3)


@pytest.mark.parametrize("method", ["auto", "mixture", "tempered"])
def test_the_history_is_of_what_the_fit_raises(method):
    history = np.array(fitted(drawn(400, 600, 8, (15, 60))[0], 8, method=method, max_iter=25, tol=0).history[:-1])
    assert np.diff(history).min() > 1e-4 * history[-1]
    assert history[-1] > history[0]


def test_lda_learns_an_uneven_prior():
    alpha = np.array([0.8, 0.4, 0.2, 0.1])
    model = fitted(drawn(1500, 200, 4, (80, 120), alpha)[0], 4, method="lda")
    np.testing.assert_allclose(model.doc_prior, alpha, rtol=0.3)
    assert 0.025 < model.record.word_prior < 0.1


def test_lda_keeps_priors_that_are_given():
    model = fitted(drawn()[0], 4, method="lda", alpha=0.25, beta=0.5)
    assert (model.doc_prior.tolist(), model.record.word_prior) == ([0.25] * 4, 0.5)


def test_lda_infers_as_scikit_learn_does():
    dense = drawn()[0]
    model = fitted(dense, 4, method="lda", alpha=0.3)
    oracle = LatentDirichletAllocation(
        4, doc_topic_prior=0.3, max_iter=1, mean_change_tol=1e-7, max_doc_update_iter=999
    )
    oracle.fit(dense)
    oracle.components_ = model.topic_word.astype(float) * 1e12
    oracle.exp_dirichlet_component_ = np.exp(digamma(oracle.components_) - digamma(1e12))
    ours = Inference.describing(model, serial).mixtures(counts_of(dense))
    errors = np.abs(ours - oracle.transform(dense)).max(axis=1)
    assert np.median(errors) < 1e-4
    assert errors.max() < 0.02  # a document may stop on a plateau


def test_lda_beats_maximum_likelihood_on_short_texts():
    dense = drawn(2500, 800, 15, (4, 9), 0.05, 0.05)[0]
    lda, plain = (held_out(fitted(dense[:2000], 15, method=method), dense[2000:]) for method in ("lda", "plsa"))
    assert lda < 0.99 * plain


def test_pseudo_counts_are_added():
    dense = drawn(50, 20)[0]
    totals = dense.sum(axis=0) + 3
    np.testing.assert_allclose(fitted(dense, 1, beta=3.0).topic_word[0], totals / totals.sum(), rtol=1e-5)
    least = fitted(dense, 4, alpha=5.0).training.doc_topic.min(axis=1)
    assert np.all(least >= 5 / (dense.sum(axis=1) + 20) - 1e-6)


ODD = {
    "more topics than documents or words": ([[1, 2, 0], [0, 1, 3]], 7),
    "identical documents": ([[2, 1, 4]] * 30, 3),
    "one document": ([[2, 1, 4]], 2),
    "one word": ([[3], [1], [8]], 2),
    "one token each": (np.eye(12), 3),
    "empty rows and columns": ([[0, 0, 0], [1, 0, 2], [0, 0, 0], [4, 0, 1]], 2),
    "a huge count and a rare word": (
        np.vstack([np.pad(drawn(40, 30)[0], [(0, 0), (0, 1)]), [1e9] + [0] * 29 + [1]]),
        60,
    ),
    "tiny weights": (drawn(30, 20)[0] * 1e-9, 3),
    "huge weights": (drawn(30, 20)[0] * 1e12, 3),
}


@every_method
@pytest.mark.parametrize("case", ODD)
def test_odd_corpora_give_finite_models(method, case):
    model = fitted(np.array(ODD[case][0]), ODD[case][1], method=method, max_iter=60)
    for rows in model.topic_word, model.training.doc_topic, model.shares[None]:
        assert rows.min() >= 0
        np.testing.assert_allclose(rows.sum(axis=1), 1, rtol=1e-5)
    assert np.isfinite([*model.perplexities, *model.coherence]).all()


def test_many_blocks_find_the_same_topics_as_one(monkeypatch):
    dense = drawn(600)[0]
    whole = fitted(dense, 4)
    monkeypatch.setattr(blocks, "BLOCK_ENTRIES", 2500)
    assert distances(whole.topic_word, fitted(dense, 4)).max() < 0.02
