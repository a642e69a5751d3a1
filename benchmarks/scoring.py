"""One rule for any tool's topics. It uses nothing from plsa, so that plsa does not mark its own work."""

from itertools import combinations, product
from pathlib import Path

import numpy as np
import scipy.sparse as sp


def load_split(folder: Path) -> tuple[sp.csr_array, sp.csr_array]:
    return sp.csr_array(sp.load_npz(folder / "train.npz")), sp.csr_array(sp.load_npz(folder / "test.npz"))


def held_out_perplexity(topic_word: np.ndarray, train: sp.csr_array, test: sp.csr_array) -> float:
    """Document completion, under whichever of six smoothings suits the topics best."""
    shown = test.copy()
    shown.data = np.random.default_rng(0).binomial(test.data.astype(np.int64), 0.5)
    hidden = test - shown
    shown.eliminate_zeros()
    frequencies = train.sum(axis=0) / train.sum()
    n_topics, results = len(topic_word), []
    for corpus_share, prior_tokens in product([1e-4, 1e-2, 5e-2], [2.5, 5]):
        word_topic = ((1 - corpus_share) * topic_word + corpus_share * frequencies).T.astype(np.float32, order="C")
        doc_topic = np.full((test.shape[0], n_topics), 1 / n_topics, np.float32)
        surprise = shown.astype(np.float32)
        for _ in range(20):
            surprise.data[:] = shown.data / _chances(shown, doc_topic, word_topic)
            doc_topic = doc_topic * (surprise @ word_topic) + prior_tokens / n_topics
            doc_topic /= doc_topic.sum(axis=1)[:, None]
        results.append(perplexity(hidden, doc_topic, word_topic))
    return float(min(results))


def perplexity(counts: sp.csr_array, doc_topic: np.ndarray, word_topic: np.ndarray) -> float:
    logs = np.log(_chances(counts, doc_topic, word_topic).astype(np.float64))
    return float(np.exp(-np.average(logs, weights=counts.data)))


def npmi(topic_word: np.ndarray, train: sp.csr_array) -> float:
    """The mean over all pairs of each topic's ten likeliest words, counted by training document."""
    by_word, values = train.tocsc(), []
    for top in np.argsort(-topic_word, axis=1)[:, :10]:
        for one, other in combinations(by_word[:, top].toarray().T > 0, 2):
            both, first, second = (column.mean() + 1e-12 for column in (one & other, one, other))
            values.append(np.log(first * second) / np.log(both) - 1)
    return float(np.mean(values))


def normalised(topic_word: np.ndarray) -> np.ndarray:
    return topic_word / topic_word.sum(axis=1, keepdims=True, dtype=np.float64).clip(1e-300)


def _chances(counts: sp.csr_array, doc_topic: np.ndarray, word_topic: np.ndarray) -> np.ndarray:
    docs, words = counts.tocoo().coords
    spans = (slice(first, first + 1000) for first in range(0, len(docs), 1000))
    return np.concatenate([np.vecdot(doc_topic.take(docs[at], 0), word_topic.take(words[at], 0)) for at in spans])
