"""Choose what a report shows."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from plsa_cli import __version__
from plsa_cli.data.corpus import Corpus
from plsa_cli.data.model import Model
from plsa_cli.report.page import render
from plsa_cli.report.values import page_values
from plsa_cli.results.groups import Grouping, clusters, named_groupings, telling_groupings
from plsa_cli.results.inference import corpus_mixtures
from plsa_cli.results.trends import trend
from plsa_cli.runtime.errors import PlsaError, examples
from plsa_cli.runtime.notes import notify
from plsa_cli.runtime.threads import Map
from plsa_cli.sources.folders.walk import printable_name
from plsa_cli.store.atomic import is_stream

MAX_GROUPS = 500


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
    documents, trends = model.training, []
    if corpus is not None:
        documents = corpus_mixtures(model, corpus, run)
        if not documents.doc_tokens.any():
            raise PlsaError("the model knows no word of these documents. Check that it is the right model for them.")
        doc_cluster = clusters(corpus, options.cluster_by)
        trends = [trend(grouping, documents, doc_cluster=doc_cluster) for grouping in _groupings(corpus, options)]
    names = [printable_name(os.path.basename(os.path.abspath(path))) for path in paths if not is_stream(path)]
    title = options.title or (f"Topics in {examples(names)}" if names else "Topics")
    values = page_values(model, documents, corpus.texts if corpus else None, trends, title, options.passages, run)
    return render(values | {"version": __version__})


def _groupings(corpus: Corpus, options: ReportOptions) -> list[Grouping]:
    groupings = []
    if options.passages and not options.by:
        groupings = telling_groupings(corpus, options.period, options.day_first)
        if chosen := [grouping.column for grouping in groupings]:
            notify(f"The report shows trends by {examples(chosen, 6)}, with their values. --by chooses other columns.")
    elif options.by and list(options.by) != ["none"]:
        groupings = named_groupings(corpus, options.by, options.period, options.day_first)
    for grouping in groupings:
        if len(grouping.names) > MAX_GROUPS:
            remedy = "Choose a longer --period" if grouping.period else "`plsa trends` lists them all"
            notify(f"No trend for column {grouping.column}: it has over {MAX_GROUPS} groups. {remedy}.")
    return [grouping for grouping in groupings if len(grouping.names) <= MAX_GROUPS]
