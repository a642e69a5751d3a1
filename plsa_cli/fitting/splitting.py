"""Split a topic in two, and leave the others as they are."""

from dataclasses import replace

import numpy as np

from plsa_cli.data.corpus import Corpus, RowNumbers
from plsa_cli.data.counts import Counts, StoredCounts
from plsa_cli.data.model import Model, Parts
from plsa_cli.data.settings import FitSettings
from plsa_cli.fitting.fit import fit_model
from plsa_cli.fitting.job import Job
from plsa_cli.results.inference import Inference
from plsa_cli.results.regrouping import regrouped
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.runtime.threads import Map

# A token that the topic is less likely to have supplied is left out of its split: such traces would outnumber the rest.
LEAST_RESPONSIBILITY = 0.2


def with_topic_split(model: Model, topic: int, corpus: Corpus, seed: int, run: Map) -> Model:
    """The larger half keeps the number and the label, and the other is the last topic. It holds no documents.

    A topic that was merged comes apart again: its smallest part leaves.
    """
    fitted = model.fitted
    arrays = {name: array.copy() for name, array in fitted.fitted_arrays.items()}
    part_topics = np.arange(model.n_topics) if model.parts is None else model.parts.topics.copy()
    own = np.flatnonzero(part_topics == topic)
    if len(own) > 1:
        part_topics[own[-1 if fitted.shares is None else fitted.shares[own].argmin()]] = model.n_topics
    else:
        halves = _halves(fitted, int(own[0]), corpus, seed, run)
        if halves is None or halves.shares is None:
            raise PlsaError(
                f"the source has too little of topic {topic} to split it. Name the documents that it came from."
            )
        for name, array in arrays.items():
            first, second = _shared_out(array[own[0]], halves) if array.ndim > 1 else array[own[0]] * halves.shares
            array[own[0]] = first
            arrays[name] = np.concatenate([array, np.array([second], array.dtype)])
        part_topics = np.append(part_topics, model.n_topics)
    longer = replace(
        model,
        labels=[*model.labels, None],
        training=None,
        coherence=None,
        chance_coherence=None,
        found_in=None,
        drift=None,
        parts=Parts(arrays, part_topics),
        topic_word=np.vstack([model.topic_word, model.topic_word[topic]]),
    )
    return regrouped(longer, np.arange(longer.n_topics))


def _halves(fitted: Model, part: int, corpus: Corpus, seed: int, run: Map) -> Model | None:
    """Two topics, fitted to the tokens that this one is expected to have supplied."""
    inference = Inference.describing(fitted, run)

    def supplied(piece: Counts) -> Counts:
        doc_topic = inference.mixtures(piece)
        chances = np.concatenate(
            [
                np.einsum("ek,ek->e", doc_topic[docs], inference.word_topic[words])
                for docs, words in zip(
                    *(np.array_split(one, 1 + len(one) // 4096) for one in (piece.docs, piece.indices)), strict=True
                )
            ]
        )
        part_of = doc_topic[piece.docs, part] * inference.word_topic[piece.indices, part] / chances.clip(1e-30)
        return piece.with_values(piece.data * part_of * (part_of >= LEAST_RESPONSIBILITY))

    counts = StoredCounts.stack((supplied(piece) for _, piece in corpus.counts.pieces()), corpus.counts.n_words)
    counts = counts.take(np.flatnonzero(counts.lengths))
    if counts.n_documents < 2:
        return None
    return fit_model(
        Job(Corpus(counts, None, RowNumbers(counts.n_documents)), FitSettings(2, seed=seed, restarts=3)), run
    )


def _shared_out(words: Array, halves: Model) -> Array:
    """Each word of the topic goes to the halves as its tokens did, so together they are still the topic."""
    assert halves.shares is not None
    parts = halves.topic_word * halves.shares[:, None] + 1e-12
    parts *= words / parts.sum(axis=0)
    distributions: Array = parts / parts.sum(axis=1, keepdims=True)
    return distributions
