import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.special import digamma as scipy_digamma

from plsa_cli.em import tiles
from plsa_cli.em.clusters import merge_clusters
from plsa_cli.em.special import digamma
from plsa_cli.em.step import Request, Statistics, step
from plsa_cli.em.weights import Iterates, Rule
from tests.matrices import counts_of, drawn, log_likelihood, serial


def swept(dense, doc_topic, topic_word, entries=10**9):
    """One E step through the product: the documents' and the words' expected counts, and the likelihood."""
    word_topic = np.ascontiguousarray(topic_word.T, np.float32)
    request = Request(word_topic, word_topic.sum(axis=0), Rule())
    total, doc_counts = Statistics.zeros(request), np.zeros(doc_topic.shape)
    for first, piece in counts_of(dense).pieces(entries):
        block = tiles.tile_block(piece, len(topic_word))
        rows = first + block.documents.side.rows
        start = (doc_topic[rows] * block.documents.tokens[:, None]).astype(np.float32)
        doc_counts[rows] = step(block, Iterates(start, start), request, total, serial).counts
    return doc_counts, (total.by_word * word_topic).T, total.log_likelihood


def plain_e_step(dense, doc_topic, topic_word):
    posterior = doc_topic[:, :, None] * topic_word[None]
    posterior /= posterior.sum(axis=1, keepdims=True)
    expected = posterior * dense[:, None, :]
    return expected.sum(axis=2), expected.sum(axis=0), log_likelihood(dense, doc_topic, topic_word)


def parameters(shape, n_topics, seed=1):
    rng = np.random.default_rng(seed)
    return rng.dirichlet(np.ones(n_topics), shape[0]), rng.dirichlet(np.ones(shape[1]), n_topics)


@pytest.mark.parametrize("entries", [10**9, 2000, 1])
@pytest.mark.parametrize("tile_floats", [tiles.TILE_FLOATS, 500])
def test_any_blocking_gives_the_counts_of_a_dense_e_step(entries, tile_floats, monkeypatch):
    monkeypatch.setattr(tiles, "TILE_FLOATS", tile_floats)
    dense = drawn(80, 200, lengths=(0, 400), beta=0.3)[0]
    dense[5] = dense[:, 7] = 0
    start = parameters(dense.shape, 5)
    for ours, plain in zip(swept(dense, *start, entries), plain_e_step(dense, *start), strict=True):
        np.testing.assert_allclose(ours, plain, rtol=2e-5)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=24), elements=st.sampled_from([0, 0, 1, 3, 0.25, 1e9])),
    st.integers(1, 9),
    st.integers(1, 400),
)
def test_every_token_is_counted_once_by_document_and_once_by_word(dense, n_topics, entries):
    doc_counts, word_counts, _ = swept(dense, *parameters(dense.shape, n_topics), entries)
    np.testing.assert_allclose(doc_counts.sum(axis=1), dense.sum(axis=1), rtol=1e-5)
    np.testing.assert_allclose(word_counts.sum(axis=0), dense.sum(axis=0), rtol=1e-5)
    np.testing.assert_allclose(doc_counts.sum(axis=0), word_counts.sum(axis=1), rtol=1e-5)


def test_digamma_agrees_with_scipy():
    x = np.geomspace(1e-6, 1e12, 500)
    np.testing.assert_allclose(digamma(x), scipy_digamma(x), rtol=1e-9, atol=3e-6)


def test_clusters_that_use_the_same_words_are_merged():
    table = np.array([[90, 10, 0, 0], [0, 0, 5, 45], [8, 2, 0, 0], [0, 50, 50, 0], [0, 1, 10, 80]], float)
    assert merge_clusters(table, 3).tolist() in ([0, 1, 0, 2, 1], [0, 2, 0, 1, 2], [1, 0, 1, 2, 0], [1, 2, 1, 0, 2])
