"""A file of seed words: a topic a line, such as `Billing: invoice refund charge`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from plsa_cli.data import values
from plsa_cli.data.corpus import Corpus
from plsa_cli.data.values import checked
from plsa_cli.em.distance import hellinger
from plsa_cli.em.start import group_topics
from plsa_cli.em.tiles import Block
from plsa_cli.em.weights import column_sums
from plsa_cli.results.matching import best_matches
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError, examples
from plsa_cli.runtime.notes import notify
from plsa_cli.runtime.threads import Map
from plsa_cli.sources.files import read_word_list
from plsa_cli.text.lexicon import Lexicon

# As pseudo-counts, a seed word gets this share of its own count, and its line shares this much of an even topic.
OWN_SHARE = 0.5
TOPIC_SHARE = 0.05
# A topic that uses most of a line's words at least this much more than the corpus does is about that line's theme,
# unless it uses them under this part as much as the seeded topic does, pseudo-counts and all.
TWIN_LIFT, TWIN_SHARE = 1.5, 0.15


class SeedTopic(NamedTuple):
    label: str | None
    columns: tuple[int, ...]


class SeedLine(NamedTuple):
    place: str
    label: str | None
    words: str


def _read_seed_lines(path: str) -> list[SeedLine]:
    lines = []
    for number, line in enumerate(read_word_list(path), 1):
        if line and not line.startswith("#"):
            label, _, words = line.replace("：", ":").rpartition(":")
            lines.append(SeedLine(f"{path}, line {number}", label.strip() or None, words))
    if not lines:
        raise PlsaError(f"{path}: no seed words. Write a topic a line, such as `Billing: invoice refund charge`.")
    return lines


def seed_lines(seed_words: Any) -> list[SeedLine]:
    """From the path of a file or, in Python, from a mapping of labels to their words."""
    if not isinstance(seed_words, Mapping):
        return _read_seed_lines(checked("seed_words", values.path, seed_words))
    words = (checked("seed_words", values.several(values.text), one) for one in seed_words.values())
    return [
        SeedLine(f"topic {label}", str(label), ", ".join(one)) for label, one in zip(seed_words, words, strict=True)
    ]


def seed_topics(lines: list[SeedLine], corpus: Corpus, run: Map) -> tuple[SeedTopic, ...]:
    """Seed words are tokenised like the corpus, so their case and endings need not match."""
    if corpus.vocabulary is None:
        raise PlsaError("--seed-words needs the matrix's words. Name them with --vocab.")
    lexicon, word_tokens = Lexicon(corpus.vocabulary, corpus.tokenisation, run), corpus.counts.word_tokens
    topics = []
    for place, label, text in lines:
        typed = re.findall(r"[^\s,;、，]+", text)
        # The whole line comes last, for its phrases.
        places, columns = lexicon.columns([*typed, text])
        known = (columns >= 0) & (word_tokens[columns] > 0)
        found = sorted(set(columns[known].tolist()))
        if not found:
            raise PlsaError(
                f"{place}: none of these seed words is in the vocabulary. `plsa vectorize --explain WORD` says why."
            )
        covered = {part for column in found for part in corpus.vocabulary[column].split()}
        if missing := [word for n, word in enumerate(typed) if n not in places[known] and word.lower() not in covered]:
            notify(f"{place}: not in the vocabulary: {examples(missing, 10)}.")
        topics.append(SeedTopic(label, tuple(found)))
    return tuple(topics)


def seed_counts(seeds: Sequence[SeedTopic], word_tokens: Array, n_topics: int) -> Array:
    """Pseudo-counts, words x topics. Seed line i steers topic i."""
    counts = np.zeros((len(word_tokens), n_topics), np.float32)
    for topic, seed in enumerate(seeds):
        words = list(seed.columns)
        counts[words, topic] = OWN_SHARE * word_tokens[words] + TOPIC_SHARE * word_tokens.sum() / n_topics / len(words)
    return counts


def seeded_start(word_topic: Array, sample: Block, seeds: Sequence[SeedTopic], word_tokens: Array, run: Map) -> Array:
    """Start the first topics from the documents that use their seeds, in place of the nearest of `word_topic`."""
    documents = sample.documents
    votes = np.zeros((sample.n_words, len(seeds)), np.float32)
    for topic, seed in enumerate(seeds):
        votes[seed.columns, topic] = 1 / np.sqrt(word_tokens[list(seed.columns)])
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


def twins_joined(word_counts: Array, word_tokens: Array, seeds: Sequence[SeedTopic], most: int) -> Array:
    """Each topic's new number, once up to `most` unseeded ones have joined the seeded topic whose theme they share.

    A large theme is often fitted as several topics, and its label would then go to only one part of its documents.
    """
    sizes = column_sums(word_counts).clip(1e-30) / word_tokens.sum()
    lifts = np.array(
        [np.median(word_counts[list(seed.columns)] / word_tokens[list(seed.columns), None], axis=0) for seed in seeds]
    )
    lifts /= sizes
    lifts[lifts < TWIN_SHARE * lifts.diagonal()[:, None]] = 0
    lifts[:, : len(seeds)] = 0
    twins = np.argsort(-lifts.max(axis=0), kind="stable")[:most]
    twins = twins[lifts.max(axis=0)[twins] >= TWIN_LIFT]
    owners = np.arange(len(sizes))
    owners[twins] = lifts.argmax(axis=0)[twins]
    numbers: Array = np.unique(owners, return_inverse=True)[1]
    return numbers
