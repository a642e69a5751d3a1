"""Small corpora, and fits of them through the library."""

from concurrent.futures import Executor

import numpy as np

from plsa_cli.data.corpus import Corpus, RowNumbers
from plsa_cli.data.counts import Counts
from plsa_cli.data.settings import FitSettings
from plsa_cli.fitting.fit import fit_model
from plsa_cli.fitting.job import Job
from plsa_cli.runtime.threads import Map

serial = Map(Executor(), helpers=0)


def counts_of(dense):
    dense = np.asarray(dense)
    docs, words = dense.nonzero()
    return Counts.from_entries(docs, words, dense[docs, words].astype(np.float64), dense.shape)


def dense_of(counts):
    dense = np.zeros(counts.shape)
    dense[counts.docs, counts.indices[:]] = counts.data[:]
    return dense


def corpus_of(dense):
    return Corpus(counts_of(dense), None, RowNumbers(len(dense)))


def drawn(n_documents=300, n_words=120, n_topics=4, lengths=(40, 80), alpha=0.3, beta=0.05, seed=0):
    """Counts with their true mixtures and topics, drawn without the product's own sampler."""
    rng = np.random.default_rng(seed)
    topic_word = rng.dirichlet(np.full(n_words, beta), n_topics)
    doc_topic = rng.dirichlet(np.broadcast_to(alpha, n_topics), n_documents)
    return rng.multinomial(rng.integers(*lengths, n_documents), doc_topic @ topic_word), doc_topic, topic_word


def fitted(dense, n_topics, backend=None, earlier=None, **settings):
    return fit_model(Job(corpus_of(dense), FitSettings(n_topics, **settings), earlier=earlier), serial, backend)


def log_likelihood(dense, doc_topic, topic_word):
    chances = np.asarray(doc_topic, np.float64) @ np.asarray(topic_word, np.float64)
    return float(dense[dense > 0] @ np.log(chances[dense > 0]))
