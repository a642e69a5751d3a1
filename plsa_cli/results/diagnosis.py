"""Reasons to doubt a topic: words that are no more coherent than chance, or a single source."""

from operator import ne
from typing import NamedTuple

import numpy as np

from plsa_cli.data.counts import even_runs
from plsa_cli.data.model import Mixtures, Model
from plsa_cli.data.rows import Row, figure
from plsa_cli.runtime.disk import CHUNK_BYTES, Array

# Topics are mostly single sources if over half of them draw over half of their tokens from one.
SINGLE_SOURCE_SHARE = 0.5


class TopSources(NamedTuple):
    """For each topic, the document or parent of chunks that supplies most of its tokens."""

    names: list[str]
    shares: Array


def top_sources(documents: Mixtures, are_chunks: bool) -> TopSources:
    ids, topics = documents.ids, np.arange(documents.doc_topic.shape[1])
    names = [name.rpartition("#")[0] or name for name in ids] if are_chunks else ids
    # The chunks of one parent stand together.
    starts = np.arange(len(ids))
    if are_chunks:
        starts = np.flatnonzero([True, *map(ne, names, names[1:])])
    best, most, totals = np.zeros(len(topics), np.intp), np.zeros(len(topics)), np.zeros(len(topics))
    ends = np.append(starts, len(ids))
    for first, stop in even_runs(ends, CHUNK_BYTES // 8 // len(topics) + 1, 1):
        span = slice(ends[first], ends[stop])
        tokens = documents.doc_topic[span] * documents.doc_tokens[span, None]
        tokens = np.add.reduceat(tokens, starts[first:stop] - span.start) if are_chunks else tokens
        rows = tokens.argmax(axis=0)
        best = np.where(tokens[rows, topics] > most, starts[first + rows], best)
        most, totals = np.maximum(most, tokens[rows, topics]), totals + tokens.sum(axis=0)
    return TopSources([names[row] for row in best.tolist()], most / totals.clip(1e-30))


def diagnosis_rows(model: Model, documents: Mixtures | None, are_chunks: bool) -> list[Row]:
    sources = None if documents is None else top_sources(documents, are_chunks)
    return [
        {
            "chance_coherence": figure(model.chance_coherence, topic),
            "top_source": sources.names[topic] if sources else None,
            "top_source_share": figure(sources.shares, topic) if sources else None,
        }
        for topic in range(model.n_topics)
    ]
