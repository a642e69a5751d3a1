"""Draw models and documents."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from plsa_cli.data.corpus import Corpus, RowNumbers, column_names
from plsa_cli.data.counts import Counts, StoredCounts
from plsa_cli.data.model import Mixtures, Model
from plsa_cli.runtime.disk import Array, ArrayBuilder

BATCH_TOKENS = 1 << 20


def random_model(n_topics: int, n_words: int, beta: float, rng: np.random.Generator) -> Model:
    topic_word = rng.dirichlet(np.full(n_words, beta), n_topics).astype(np.float32)
    return Model(topic_word, column_names(n_words), [None] * n_topics)


class Sampler:
    """Draws documents once, as text or as counts.

    Mixtures come from a Dirichlet of concentration `alpha` or, without it, from the model.
    """

    def __init__(
        self,
        model: Model,
        n_documents: int,
        lengths: tuple[int, int],
        alpha: float | None,
        rng: np.random.Generator,
        remember: bool,
    ) -> None:
        self._model, self._n_documents, self._lengths, self._alpha, self._rng = model, n_documents, lengths, alpha, rng
        self._remember = remember
        self._doc_topic, self._doc_tokens = ArrayBuilder(np.float32, (model.n_topics,)), ArrayBuilder(np.float64)
        self._topic_tokens = np.full(model.n_topics, 1e-9)

    def lines(self) -> Iterator[bytes]:
        # Another tool's vocabulary may hold line ends or terminal escapes.
        shown = [
            "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in word)
            for word in self._model.vocabulary
        ]
        vocabulary = np.array(shown, object)
        for words, lengths in self._batches():
            tokens = vocabulary.take(words).tolist()
            yield "".join([" ".join(tokens[a:b]) + "\n" for a, b in pairwise([0, *lengths.cumsum().tolist()])]).encode()

    def corpus(self) -> Corpus:
        model, n_words = self._model, len(self._model.vocabulary)
        parts = (
            Counts.from_entries(np.repeat(np.arange(len(lengths)), lengths), words, None, (len(lengths), n_words))
            for words, lengths in self._batches()
        )
        vocabulary = model.vocabulary if model.has_words else None
        return Corpus(
            StoredCounts.stack(parts, n_words),
            vocabulary,
            RowNumbers(self._n_documents),
            tokenisation=model.tokenisation,
        )

    def truth(self) -> Model:
        """The model with the mixtures that were drawn and remembered."""
        return Model(
            self._model.topic_word,
            self._model.vocabulary,
            self._model.labels,
            self._model.has_words,
            word_tokens=(self._topic_tokens.astype(np.float32) @ self._model.topic_word).astype(np.float64),
            shares=self._topic_tokens / self._topic_tokens.sum(),
            training=Mixtures(RowNumbers(self._n_documents), self._doc_topic.finish(), self._doc_tokens.finish()[:]),
            tokenisation=self._model.tokenisation,
        )

    def _batches(self) -> Iterator[tuple[Array, Array]]:
        """Some documents at a time: every token's word, and each document's length."""
        model, rng = self._model, self._rng
        cumulative = model.topic_word.cumsum(axis=1, dtype=np.float64)
        batch_size = max(1, BATCH_TOKENS // max(self._lengths[1], model.n_topics))
        for first in range(0, self._n_documents, batch_size):
            doc_topic = _mixtures(model, min(batch_size, self._n_documents - first), self._alpha, rng)
            lengths = rng.integers(*self._lengths, len(doc_topic), endpoint=True)
            topic_doc = rng.multinomial(lengths, doc_topic).T
            words = np.concatenate(
                [_draw(row, n, rng) for row, n in zip(cumulative, topic_doc.sum(axis=1), strict=True)]
            )
            docs = np.repeat(np.tile(np.arange(len(doc_topic)), model.n_topics), topic_doc.ravel())
            # One sort brings each document's tokens together and shuffles them: the key is document, noise, word.
            keys = docs << 43 | rng.integers(0, 1 << 18, len(docs)) << 25 | words
            keys.sort()
            if self._remember:
                self._doc_topic.append(doc_topic.astype(np.float32))
                self._doc_tokens.append(lengths)
                self._topic_tokens += lengths @ doc_topic
            yield keys & (1 << 25) - 1, lengths


def _mixtures(model: Model, size: int, alpha: float | None, rng: np.random.Generator) -> Array:
    if alpha is None and model.variational and model.doc_prior is not None:
        return rng.dirichlet(model.doc_prior, size)
    if alpha is None and model.training is not None and model.training.doc_tokens.any():
        # The training documents' mixtures also show which topics go together, which no prior does.
        chosen = rng.choice(np.flatnonzero(model.training.doc_tokens), size)
        doc_topic: Array = model.training.doc_topic[chosen].astype(np.float64)
        doc_topic /= doc_topic.sum(axis=1, keepdims=True)
        return doc_topic
    return rng.dirichlet(np.full(model.n_topics, alpha or 0.5), size)


def _draw(cumulative: Array, size: int, rng: np.random.Generator) -> Array:
    # Searching for sorted numbers stays in cache.
    words: Array = cumulative.searchsorted(np.sort(rng.random(size)) * cumulative[-1], side="right")
    rng.shuffle(words)
    return words
