"""Continue from an earlier model: its settings, its topics as a start, its counts as evidence, and its labels."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from plsa_cli.data.corpus import columns_of
from plsa_cli.data.counts import Counts
from plsa_cli.data.model import Model, SeenDocuments
from plsa_cli.data.settings import FitSettings
from plsa_cli.em.distance import hellinger
from plsa_cli.em.fold_in import frozen_weights
from plsa_cli.em.start import clustered_start
from plsa_cli.em.tiles import tile_block
from plsa_cli.em.weights import WORD_FLOOR, Rule
from plsa_cli.fitting.job import Job
from plsa_cli.fitting.seen import overlap, seen_documents
from plsa_cli.results.inference import Inference
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import UsageError
from plsa_cli.runtime.threads import Map

# The corpus's word frequencies in a continued topic, so that new words can enter it.
REFRESH_SHARE = 0.02


class Past(NamedTuple):
    seen: SeenDocuments  # the corpus's documents, and the earlier ones that it lacks
    carried: Array | None  # words x topics: the expected counts of those that it lacks


def continued_settings(given: Mapping[str, Any], earlier: Model) -> FitSettings:
    """The earlier model's number of topics, method and fixed priors, unless others are `given`."""
    inherited: dict[str, Any] = {"n_topics": earlier.n_topics}
    if earlier.record and given.get("method") in (None, earlier.record.settings.method):
        inherited |= {name: getattr(earlier.record.settings, name) for name in ("method", "alpha", "beta")}
    if earlier.record:
        inherited |= {name: getattr(earlier.record.settings, name) for name in ("across", "min_tokens")}
    settings = FitSettings.among(inherited | {name: value for name, value in given.items() if value is not None})
    if settings.n_topics < earlier.n_topics:
        raise UsageError(f"the earlier model has {earlier.n_topics} topics, which are kept, so -k can only add more.")
    # The topics that were merged or dropped are fitted too, so that the edits hold.
    return replace(settings, n_topics=settings.n_topics + earlier.fitted.n_topics - earlier.n_topics)


def continued_start(
    earlier: Model, vocabulary: list[str], word_tokens: Array, sample: Counts, n_topics: int, seed: int, run: Map
) -> Array:
    """The earlier topics, then new ones from the documents that those explain worst."""
    unigram = (word_tokens / word_tokens.sum()).astype(np.float32)
    topic_word = np.tile(REFRESH_SHARE * unigram, (earlier.n_topics, 1))
    columns = columns_of(earlier.vocabulary, vocabulary)
    topic_word[:, columns[columns >= 0]] += (1 - REFRESH_SHARE) * earlier.topic_word[:, columns >= 0]
    word_topic = frozen_weights(topic_word / topic_word.sum(axis=1, keepdims=True))
    n_new = n_topics - earlier.n_topics
    if not n_new:
        return word_topic
    inference = Inference(word_topic, Rule(), run)
    gains = inference.doc_log_likelihoods(sample, inference.mixtures(sample), unigram.clip(WORD_FLOOR))
    # Per token, but a very short document says little either way.
    worst = np.argsort(gains / (sample.doc_tokens + 10), kind="stable")
    chosen = np.sort(worst[: max(2 * n_new, len(worst) * n_new // n_topics // 2)])
    return np.hstack(
        [word_topic, clustered_start(tile_block(sample.take(chosen), n_new), word_tokens, n_new, seed, run)]
    )


def past_of(job: Job) -> Past:
    """The earlier model's counts stand in for the documents that the corpus lacks, so topics move with the evidence."""
    corpus, earlier = job.corpus, job.earlier and job.earlier.fitted
    if earlier is None or job.forget or earlier.word_tokens is None:
        return Past(seen_documents(corpus, corpus.counts.n_words), None)
    seen = seen_documents(corpus, earlier.seen.n_words if earlier.seen else corpus.counts.n_words)
    repeats, is_absent = overlap(earlier, corpus, seen)
    n_words = len(earlier.vocabulary)
    repeated = corpus.counts.take(repeats).word_tokens[:n_words] * (
        1 if earlier.word_weights is None else earlier.word_weights
    )
    absent_tokens = (earlier.word_tokens - repeated).clip(0)
    if corpus.tokenisation and corpus.tokenisation.drop_words:
        dropped = columns_of(corpus.tokenisation.drop_words, earlier.vocabulary)
        absent_tokens[dropped[dropped >= 0]] = 0
    if not (is_absent.any() and absent_tokens.any()):
        return Past(seen, None)
    if earlier.seen:
        seen = seen._replace(keys=np.concatenate([earlier.seen.keys[is_absent], seen.keys]))
    carried = np.zeros((corpus.counts.n_words, job.settings.n_topics), np.float32)
    counts = expected_counts(earlier)
    carried[:n_words, : earlier.n_topics] = counts * (absent_tokens / counts.sum(axis=1))[:, None]
    return Past(seen, carried)


def expected_counts(model: Model) -> Array:
    """Words x topics, without the smoothing, which would pile up from fit to fit. No row is zero."""
    assert model.word_tokens is not None
    sizes = model.topic_tokens
    if sizes is None:
        sizes = model.word_tokens.sum() * (
            np.full(model.n_topics, 1 / model.n_topics) if model.shares is None else model.shares
        )
    record = model.record
    added = (record.word_prior + record.smoothing * model.word_tokens if record else 0 * model.word_tokens).astype(
        np.float32
    )
    counts: Array = model.topic_word.T * (sizes + added.sum()).astype(np.float32) - added[:, None]
    return counts.clip(1e-12)


def with_labels_of(earlier: Model, model: Model) -> Model:
    """`model` continues `earlier`. Give it those labels, and measure each topic from where it was labelled."""
    labelled_as = {}
    for topic, label in enumerate(earlier.labels):
        if label:
            row = earlier.labelled_as.get(topic, earlier.topic_word[topic])
            labelled_as[topic] = np.pad(row, (0, len(model.vocabulary) - len(row)))
    # A drift of zero would say that the label was set on the topic as it now is.
    drift = {
        topic: max(float(hellinger(row[None], model.topic_word[[topic]])[0, 0]), 1e-9)
        for topic, row in labelled_as.items()
    }
    labels = earlier.labels + [None] * (model.n_topics - earlier.n_topics)
    return replace(model, labels=labels, labelled_as=labelled_as, label_drift=drift)
