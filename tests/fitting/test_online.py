"""A large corpus is fitted in a few passes. Smaller blocks let a small corpus stand for one."""

import numpy as np
import pytest

import plsa_cli
from benchmarks import truth
from plsa_cli.data.settings import FitSettings
from plsa_cli.fitting import blocks, exploration
from plsa_cli.fitting.fit import fit_model
from plsa_cli.fitting.job import Job
from tests.fitting.test_resume import interrupted
from tests.fitting.test_truth import topics
from tests.matrices import corpus_of, counts_of, drawn, serial


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "LEAST_BLOCK_ENTRIES", 500)
    monkeypatch.setattr(blocks, "ENTRIES_PER_WORD", 1)
    monkeypatch.setattr(exploration, "SAMPLE_ENTRIES", (30_000, 30_000))


def in_order_of_subject(*shape):
    planted = truth.planted(topics(), *shape, even=False, seed=0)
    order = planted.doc_topic.argmax(axis=1).argsort(kind="stable")
    return planted._replace(counts=planted.counts[order], doc_topic=planted.doc_topic[order])


@pytest.mark.parametrize(("shape", "passes"), [((10_000, 60, 1.5), 1), ((4000, 60, 1.5), 3), ((12_000, 10, 0.1), 1)])
def test_a_sorted_corpus_is_fitted_as_well_as_by_whole_iterations(shape, passes):
    planted = in_order_of_subject(*shape)
    online, whole = (plsa_cli.fit(planted.counts, 8, tol=tol) for tol in (None, 0.002))
    assert (len(online.data.history), whole.data.record.blocks) == (passes, 0)
    (found, size_error, mixture_error), (_, _, least_error) = (
        truth.recovery(planted, model.doc_topic, model.topic_word) for model in (online, whole)
    )
    assert (found, size_error < 0.04, mixture_error < least_error + 0.01) == (8, True, True)
    # The entries before the last are of the tempered objective. A block left out of one would move it by a fifth.
    assert online.data.perplexities[:-1] == pytest.approx([whole.data.perplexities[-2]] * (passes - 1), rel=0.05)
    assert online.data.perplexities[-1] == pytest.approx(whole.data.perplexities[-1], rel=0.01)


def test_a_word_that_the_sample_lacks_finds_its_topic(monkeypatch):
    planted = in_order_of_subject(10_000, 60, 0.5)
    counts, holders = np.pad(planted.counts.toarray(), [(0, 0), (0, 1)]), np.argsort(-planted.doc_topic[:, 5])[:6]
    counts[holders, -1] = 1
    sample = exploration.sample_documents
    monkeypatch.setattr(exploration, "sample_documents", lambda *given: sample(*given[:-1], holders))
    model = plsa_cli.fit(counts, 8)
    word_counts = model.topic_word[:, -1] * model.data.shares
    assert word_counts[model.doc_topic[holders[0]].argmax()] > 0.9 * word_counts.sum()


def test_every_document_is_in_one_block():
    dense = drawn(700)[0]
    dense[::9] = 0
    dealt = list(blocks.dealt_blocks(counts_of(dense), 4, 5, serial, 0))
    assert sorted(np.concatenate([block.documents.tokens for block in dealt])) == sorted(
        filter(None, dense.sum(axis=1))
    )


def test_threads_and_a_budget_change_nothing():
    counts = in_order_of_subject(10_000, 30, 1).counts
    first, second = plsa_cli.fit(counts, 8, threads=1), plsa_cli.fit(counts, 8, threads=3, memory="2G")
    np.testing.assert_array_equal(first.topic_word, second.topic_word)
    np.testing.assert_array_equal(first.doc_topic, second.doc_topic)


def test_a_fit_that_is_stopped_between_blocks_resumes_to_the_same_model():
    job = Job(corpus_of(drawn(2000)[0]), FitSettings(4, restarts=2))
    unbroken, (resumed, stops) = fit_model(job, serial), interrupted(job, 25)
    assert (unbroken.record.blocks, stops) == (25, 6)
    assert resumed.history == unbroken.history
    np.testing.assert_array_equal(resumed.topic_word, unbroken.topic_word)


def test_a_continued_fit_keeps_its_topics_and_the_tokens_of_earlier_documents():
    counts = truth.planted(topics(), 12_000, 60, 1.5, False, 0).counts
    earlier = plsa_cli.fit(counts[:6000], 8, output="earlier.npz")
    assert "after each of 37 blocks" in " ".join(plsa_cli.load("earlier.npz").remarks())
    later = plsa_cli.fit(counts[6000:], from_=earlier)
    assert later.data.record.blocks
    assert later.data.drift.max() < 0.1
    assert later.data.topic_tokens.sum() == pytest.approx(counts.sum(), rel=1e-3)
