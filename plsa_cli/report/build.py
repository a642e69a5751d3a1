"""Choose what a report shows."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from plsa_cli import __version__
from plsa_cli.data.corpus import Corpus
from plsa_cli.data.model import Model
from plsa_cli.report.columns import report_groupings
from plsa_cli.report.page import render, room_beside
from plsa_cli.report.quoting import Quoted, quoted_topics
from plsa_cli.report.trend_values import trend_values
from plsa_cli.report.values import page_values
from plsa_cli.report.vocabulary import word_values
from plsa_cli.results.groups import Grouping, clusters
from plsa_cli.results.inference import corpus_mixtures
from plsa_cli.runtime.errors import PlsaError, examples
from plsa_cli.runtime.threads import Map
from plsa_cli.sources.folders.walk import printable_name
from plsa_cli.store.atomic import is_stream
from plsa_cli.text.chunks import PARENT, POSITION


@dataclass(frozen=True)
class ReportOptions:
    title: str | None = None
    passages: int = 8
    by: Sequence[str] = ()
    period: str | None = None
    day_first: bool | None = None
    cluster_by: str | None = None


def report_page(model: Model, corpus: Corpus | None, paths: Sequence[str], options: ReportOptions, run: Map) -> bytes:
    """`corpus` is in the model's vocabulary, and was read from `paths`."""
    documents, are_chunks = model.training, model.has_chunks
    groupings: list[Grouping] = []
    trends, omissions = [], list[str]()
    if corpus is not None:
        documents, are_chunks = corpus_mixtures(model, corpus, run), {PARENT, POSITION} <= set(corpus.metadata)
        if not documents.doc_tokens.any():
            raise PlsaError("the model knows no word of these documents. Check that it is the right model for them.")
        doc_cluster = clusters(corpus, options.cluster_by)
        # Without passages, no cell is shown unless its column is asked for.
        if (options.passages or options.by) and list(options.by) != ["none"]:
            groupings, omissions = report_groupings(corpus, options.by, options.period, options.day_first)
        trends = [trend_values(model, documents, grouping, doc_cluster) for grouping in groupings]
    quoted = [Quoted([], [])] * model.n_topics
    if documents is not None and options.passages:
        texts = corpus.texts if corpus else None
        quoted = list(quoted_topics(model, documents, texts, groupings, options.passages, run))
    names = [printable_name(os.path.basename(os.path.abspath(path))) for path in paths if not is_stream(path)]
    values = page_values(model, documents, quoted, are_chunks, with_names=options.passages > 0) | {
        "title": options.title or (f"Topics in {examples(names)}" if names else "Topics"),
        "trends": [trend for trend in trends if trend["groups"]],
        "omissions": omissions,
        "version": __version__,
    }
    return render(values | {"words": word_values(model, room_beside(values))})
