"""`topics`."""

from dataclasses import replace
from typing import Any

import numpy as np

from plsa_cli.api.applying import applied
from plsa_cli.api.calls import Call
from plsa_cli.data import values
from plsa_cli.data.model import Model
from plsa_cli.data.rows import RANKINGS, Row
from plsa_cli.data.values import checked
from plsa_cli.results.topics import RELEVANCE_WEIGHT, topic_rows
from plsa_cli.runtime.errors import UsageError, examples
from plsa_cli.runtime.notes import notify


def topics(
    model: Model,
    source: Any,
    call: Call,
    top_words: int,
    rank: str,
    weight: float | None,
    diagnose: bool,
    by: str | None,
) -> list[Row]:
    n_words, rank = checked("top_words", values.whole(1), top_words), checked("rank", values.one_of(RANKINGS), rank)
    weight = None if weight is None else checked("weight", values.number(0, 1), weight)
    if weight not in (None, 1) and rank == "probability":
        raise UsageError("--weight goes with --rank relevance or frex.")
    if by is not None:
        if source is None or diagnose or rank == "frex":
            raise UsageError("--by needs a SOURCE, and goes with neither --diagnose nor --rank frex.")
        from plsa_cli.results.groups import named_groupings
        from plsa_cli.results.wording import wording_rows

        corpus, documents = applied(model, source, call)
        (grouping,) = named_groupings(corpus, [str(by)], None, None)
        weight = 1.0 if rank == "probability" else RELEVANCE_WEIGHT if weight is None else weight
        return wording_rows(model, corpus.counts, documents, grouping, n_words, weight, call.run)

    mixtures, are_chunks = model.training, model.has_chunks
    if source is None:
        call.refuse_source_options()
    else:
        from plsa_cli.results.coherence import chance_coherence, coherence

        if diagnose:
            corpus, mixtures = applied(model, source, call)
            model = replace(model, chance_coherence=chance_coherence(model.topic_word, corpus.counts))
            are_chunks = are_chunks if call.text.chunk_words is None else call.text.chunk_words > 0
        parts = [corpus.counts] if diagnose else (one.counts for one in call.batches(call.reader(source, model), model))
        scores = coherence(model.topic_word, parts)
        if lacking := [str(topic) for topic in np.flatnonzero(np.isnan(scores))]:
            notify(f"No coherence for topic {examples(lacking, 10)}: the source lacks its top words.")
        model = replace(model, coherence=scores)
    rows = topic_rows(model, n_words, rank, weight)
    if diagnose:
        from plsa_cli.results.diagnosis import diagnosis_rows

        rows = [row | more for row, more in zip(rows, diagnosis_rows(model, mixtures, are_chunks), strict=True)]
    return rows
