"""A model beside its documents: `infer` and `documents`."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from plsa_cli.api.calls import Call
from plsa_cli.data import values
from plsa_cli.data.corpus import Batch, Corpus
from plsa_cli.data.model import Mixtures, Model
from plsa_cli.data.rows import Row
from plsa_cli.data.values import checked
from plsa_cli.results.labels import find_topics
from plsa_cli.runtime.errors import PlsaError, UsageError
from plsa_cli.runtime.notes import notify
from plsa_cli.store.atomic import is_stream

if TYPE_CHECKING:
    from plsa_cli.store.row_files import RowFile


def training_documents(model: Model, call: Call | None = None) -> Mixtures:
    """For a call that was given no source."""
    if call is not None:
        call.refuse_source_options()
    if model.training is None:
        raise PlsaError("the model holds no documents. Name a SOURCE.")
    return model.training


def applied(model: Model, source: Any, call: Call) -> tuple[Corpus, Mixtures]:
    from plsa_cli.results.inference import corpus_mixtures

    corpus = call.corpus(call.reader(source, model), model, keep_texts=False)
    return corpus, corpus_mixtures(model, corpus, call.run)


def infer(
    model: Model,
    source: Any,
    call: Call,
    keep_columns: bool,
    roll_up: bool,
    with_text: bool,
    min_confidence: float,
    file: "RowFile | None",
) -> Iterator[list[Row]]:
    from plsa_cli.results import mixtures

    min_confidence = checked("min_confidence", values.number(0, 1), min_confidence)
    if source is None:
        if keep_columns or roll_up:
            raise UsageError("--keep-columns and --roll-up need a SOURCE: a model holds no columns.")
        documents = training_documents(model, call)
        if file is not None:
            file.check_size(len(documents.ids))
        yield from mixtures.training_rows(model, documents, min_confidence)
        return
    reader = call.reader(source, model)
    batches: Iterable[Batch] = call.batches(reader, model, roll_up or keep_columns)
    if keep_columns or (file is not None and file.format == "xlsx"):
        batches = ahead = mixtures.ReadAhead(iter(batches), is_piped=file is None and any(map(is_stream, reader.paths)))
        if file is not None:
            file.check_size(ahead.n_documents, model.n_topics + keep_columns * len(ahead.columns))
    results = mixtures.mixture_batches(model, batches, call.run, keep_columns or with_text, min_confidence)
    if keep_columns:
        yield from mixtures.with_own_columns(results, ahead.columns, model.n_topics)
        return
    for batch, rows in results:
        if with_text:
            for row, text in zip(rows, batch.texts or (), strict=False):
                row["text"] = text
        yield rows


def documents(
    model: Model,
    source: Any,
    call: Call,
    topic: int | str | None,
    like: str | None,
    query: str | None,
    unexplained: bool,
    top: int,
    keep_columns: bool,
) -> list[Row]:
    from plsa_cli.results import search

    if [topic, like, query, unexplained or None].count(None) != 3:
        raise UsageError("choose one of --topic, --like, --query and --unexplained.")
    if keep_columns and source is None:
        raise UsageError("--keep-columns needs a SOURCE: a model holds no columns.")
    topics = [] if topic is None else range(model.n_topics) if topic == "all" else find_topics(topic, model.labels)
    columns = None if query is None else search.query_columns(model, query, call.run)
    corpus, unknown = None, []
    if source is None:
        found = training_documents(model, call)
    else:
        from plsa_cli.results.inference import corpus_mixtures
        from plsa_cli.text.assembly import corpus_of_batches

        def batches() -> Iterator[Batch]:
            for batch in call.batches(call.reader(source, model), model):
                unknown.append(batch.unknown_tokens)
                yield batch

        corpus = corpus_of_batches(batches(), model, keep_texts=True)
        found = corpus_mixtures(model, corpus, call.run, with_gains=unexplained)

    searches: Iterable[tuple[search.Ranking, int | None]]
    if columns is not None:
        searches = [(search.by_query(model, found, corpus.counts if corpus else None, columns), None)]
    elif unexplained:
        searches = [(search.by_misfit(found, np.concatenate(unknown) if unknown else 0 * found.doc_tokens), None)]
    elif like is not None:
        searches = [(search.by_example(found, str(like)), None)]
    else:
        is_list = topic == "all" or len(topics) > 1
        searches = ((search.by_topic(found, number), number if is_list else None) for number in topics)
    quoter, rows = None if corpus is None else search.Quoter(model, corpus, keep_columns, call.run), []
    for ranking, listed in searches:
        places = ranking.best(found.doc_tokens, top)
        matches = search.match_rows(model, found, ranking, places, listed)
        if quoter:
            quoter.add_to(matches, places, ranking)
        rows += matches
    if not rows:
        notify("No document matches: there is no other with a word that the model knows.")
    return rows
