"""Make the report's page, for `report` and for `fit --report`."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from plsa_cli import __version__
from plsa_cli.analysis.trends import Grouping, holds_dates, trend
from plsa_cli.cli import notes
from plsa_cli.corpus import Corpus
from plsa_cli.counts import Counts
from plsa_cli.errors import PlsaError, examples
from plsa_cli.loading import load_batches
from plsa_cli.model import Model
from plsa_cli.parallel import Map
from plsa_cli.reading.collection import Collection, collect
from plsa_cli.reading.groups import group, grouping_column, telling_groupings
from plsa_cli.report.page import render
from plsa_cli.report.values import page_values
from plsa_cli.settings import ReadOptions, TextOptions
from plsa_cli.sources.folders import printable_name
from plsa_cli.sources.reader import Reader
from plsa_cli.store.atomic import is_stream

PASSAGES = 8
MAX_GROUPS = 500


@dataclass(frozen=True)
class ReportOptions:
    title: str | None = None
    n_passages: int | None = None
    by: Sequence[str] = ()
    period: str | None = None
    day_first: bool | None = None


def report_page(
    model: Model, collection: Collection | None, sources: Sequence[str], options: ReportOptions, run: Map
) -> bytes:
    trends = []
    if collection is not None:
        if not collection.mixtures.doc_tokens.any():
            raise PlsaError("the model knows no word of these documents. Check that it is the right model for them.")
        trends = [trend(grouping, collection.mixtures) for grouping in _groupings(collection, options)]
    names = [printable_name(os.path.basename(os.path.abspath(source))) for source in sources if not is_stream(source)]
    title = options.title or (f"Topics in {examples(names)}" if names else "Topics")
    n_passages = PASSAGES if options.n_passages is None else options.n_passages
    return render(page_values(model, collection, trends, title, n_passages, run) | {"version": __version__})


def fitted_report_page(
    model: Model, corpus: Corpus, sources: Sequence[str], read: ReadOptions, text: TextOptions, run: Map
) -> bytes:
    """The page of a model that was just fitted to `corpus`. A corpus keeps no text, so the sources are read again."""
    assert model.training is not None
    training = replace(model.training, doc_topic=np.asarray(model.training.doc_topic))
    model = replace(model, training=training)
    collection = None
    if corpus.analysis is not None and not any(map(is_stream, sources)):
        try:
            reader = Reader(sources, read, lambda message: None, model.analysis, [text.stop_words])
            collection = collect(model, reader, load_batches(reader, model, None, run), run)
        except (PlsaError, OSError) as error:
            notes.note(f"The report has no passages: {error}")
    elif corpus.analysis is not None:
        notes.note("The report has no passages: a pipe cannot be read twice. Fit from a file to have them.")
    if collection is None:
        columns = corpus.metadata
        collection = Collection(
            training,
            Counts.stack([corpus.counts], corpus.counts.n_words),
            columns,
            list(columns),
            [None] * len(corpus.ids),
        )
    return report_page(model, collection, sources, ReportOptions(), run)


def _groupings(collection: Collection, options: ReportOptions) -> list[Grouping]:
    groupings = (
        [] if options.by else telling_groupings(collection.columns, options.period, options.day_first, notes.note)
    )
    for column in dict.fromkeys(grouping_column(wanted, collection) for wanted in options.by):
        cells = collection.columns[column]
        period = options.period if holds_dates(column, cells) else None
        groupings.append(group(column, cells, period, options.day_first, notes.note))
    for grouping in groupings:
        if len(grouping.names) > MAX_GROUPS:
            remedy = "Choose a longer --period" if grouping.period else "`plsa trends` lists them all"
            notes.note(f"No trend for column {grouping.column}: it has over {MAX_GROUPS} groups. {remedy}.")
    return [grouping for grouping in groupings if len(grouping.names) <= MAX_GROUPS]
