"""Starts that the user guides: seed words, and an earlier model."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from plsa_cli.analysis.inference import Inference
from plsa_cli.analysis.matching import best_matches
from plsa_cli.corpus import columns_of
from plsa_cli.counts import Array, Counts
from plsa_cli.em.distance import hellinger
from plsa_cli.em.fold_in import frozen_weights
from plsa_cli.em.loop import Pull
from plsa_cli.em.start import clustered_start, group_topics
from plsa_cli.em.tiles import Block, tile_block
from plsa_cli.em.weights import Rule
from plsa_cli.model import Model
from plsa_cli.parallel import Map

# A seed word gets this share of its own count as pseudo-counts, and its line shares this much of an even topic.
OWN_PULL = 0.5
TOPIC_PULL = 0.05
# The corpus's word frequencies in a continued topic, so that new words can enter it.
REFRESH_SHARE = 0.02


class SeedTopic(NamedTuple):
    label: str | None
    columns: tuple[int, ...]


def seed_pull(seeds: Sequence[SeedTopic], word_tokens: Array, n_topics: int) -> Pull:
    """Seed line i steers topic i."""
    words = np.concatenate([seed.columns for seed in seeds])
    sizes = np.array([len(seed.columns) for seed in seeds])
    topics = np.repeat(np.arange(len(seeds)), sizes)
    tokens = OWN_PULL * word_tokens[words] + TOPIC_PULL * word_tokens.sum() / n_topics / sizes[topics]
    return Pull(words, topics, tokens.astype(np.float32))


def seeded_start(word_topic: Array, sample: Block, pull: Pull, word_tokens: Array, run: Map) -> Array:
    """Start the first topics from the documents that use their seeds, in place of the nearest of `word_topic`."""
    documents = sample.documents
    votes = np.zeros((sample.n_words, pull.topics.max() + 1), np.float32)
    votes[pull.words, pull.topics] = 1 / np.sqrt(word_tokens[pull.words])
    membership = np.concatenate(
        [
            np.einsum("dw,dwk->dk", np.sqrt(tile.of(documents.counts)), votes[tile.columns])
            for tile in documents.side.tiles
        ]
    )
    membership *= (membership == membership.max(axis=1, keepdims=True)) / np.sqrt(documents.tokens)[:, None]
    seeded = group_topics(sample, membership, word_tokens, run)
    replaced = best_matches(hellinger(seeded.T, word_topic.T)).topics
    return np.hstack([seeded, np.delete(word_topic, replaced, axis=1)])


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
