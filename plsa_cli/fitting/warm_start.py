"""Continue from an earlier model."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from plsa_cli.data.corpus import columns_of
from plsa_cli.data.counts import Counts
from plsa_cli.data.model import Model
from plsa_cli.data.settings import FitSettings
from plsa_cli.em.fold_in import frozen_weights
from plsa_cli.em.start import clustered_start
from plsa_cli.em.tiles import tile_block
from plsa_cli.em.weights import Rule
from plsa_cli.results.inference import Inference
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import UsageError
from plsa_cli.runtime.threads import Map

# The corpus's word frequencies in a continued topic, so that new words can enter it.
REFRESH_SHARE = 0.02


def continued_settings(given: Mapping[str, Any], earlier: Model) -> FitSettings:
    """The earlier model's number of topics, method and fixed priors, unless others are `given`."""
    inherited: dict[str, Any] = {"n_topics": earlier.n_topics}
    if earlier.record and given.get("method") in (None, earlier.record.settings.method):
        inherited |= {name: getattr(earlier.record.settings, name) for name in ("method", "alpha", "beta")}
    settings = FitSettings.among(inherited | {name: value for name, value in given.items() if value is not None})
    if settings.n_topics < earlier.n_topics:
        raise UsageError(f"the earlier model has {earlier.n_topics} topics, which are kept, so -k can only add more.")
    return settings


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
    gains = inference.doc_log_likelihoods(sample, inference.mixtures(sample))
    gains -= np.bincount(sample.docs, sample.data * np.log(unigram[sample.indices]), sample.n_documents)
    # Per token, but a very short document says little either way.
    worst = np.argsort(gains / (sample.doc_tokens + 10), kind="stable")
    chosen = np.sort(worst[: max(2 * n_new, len(worst) * n_new // n_topics // 2)])
    return np.hstack(
        [word_topic, clustered_start(tile_block(sample.take(chosen), n_new), word_tokens, n_new, seed, run)]
    )
