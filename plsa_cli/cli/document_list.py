"""The three searches of `documents`, and the list that it prints."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from plsa_cli.analysis.ranking import best_documents, likeness, query_lift, typicality
from plsa_cli.cli import notes
from plsa_cli.cli.output import Record, amount, print_records
from plsa_cli.counts import Array, Counts
from plsa_cli.errors import PlsaError, examples, plural
from plsa_cli.model import Mixtures, Model

if TYPE_CHECKING:
    from plsa_cli.parallel import Map

EXCERPT_LENGTH = 240
QUERY_WORD_WEIGHT = 1000  # against 1 for a topic's most telling word, so that no number of those outweighs it


class Matches(NamedTuple):
    rows: list[int]  # best first
    scores: Array  # of all documents
    mixture: Array  # the topics that were looked for
    columns: Sequence[int] = ()  # the words that were looked for


Search = Callable[[Mixtures, Counts | None, int], Matches]


def by_topic(model: Model, topic: int) -> Search:
    def search(documents: Mixtures, counts: Counts | None, n: int) -> Matches:
        scores = typicality(documents, topic)
        return Matches(best_documents(scores, documents.doc_tokens, n), scores, np.arange(model.n_topics) == topic)

    return search


def by_example(name: str) -> Search:
    def search(documents: Mixtures, counts: Counts | None, n: int) -> Matches:
        ids, tokens = documents.ids, documents.doc_tokens
        own = [row for row, other in enumerate(ids) if other == name]
        if len(own) > 1:
            notes.note(f"{plural(len(own), 'document')} have the id {name}. The first is the example.")
        # A document that was cut up stands for all of its chunks.
        own = own[:1] or [row for row, other in enumerate(ids) if "#" in other and other.rpartition("#")[0] == name]
        if not own:
            close = [other for other in ids if name.casefold() in other.casefold()]
            raise PlsaError(f"no document has the id {name}. Ids look like {examples(close or list(ids[:4]))}.")
        if not tokens[own].any():
            raise PlsaError(f"the document {name} has no word that the model knows, so nothing is like it.")
        mixture = np.average(documents.doc_topic[own], axis=0, weights=tokens[own]).astype(np.float32)
        scores, others = likeness(documents, mixture), tokens.copy()
        others[own] = 0
        return Matches(best_documents(scores, others, n), scores, mixture)

    return search


def by_query(model: Model, query: str) -> Search:
    from plsa_cli.parallel import thread_map
    from plsa_cli.text.lexicon import UNKNOWN, Lexicon

    with thread_map(1) as run:
        found = Lexicon(model.vocabulary, model.analysis, run).columns([query])[1]
    frequencies = model.word_frequencies
    is_known = (found != UNKNOWN) & (frequencies[found] > 0)
    columns = np.unique(found[is_known])
    if not len(columns):
        raise PlsaError("the model knows no word of the query. Try other words; `plsa topics` shows some.")
    if not is_known.all():
        known = examples([model.vocabulary[column] for column in columns], 10)
        notes.note(
            f"The model does not know {plural(len(found) - int(is_known.sum()), 'word')} of the query. Using: {known}."
        )
    chances = model.topic_word[:, columns] * (1 if model.shares is None else model.shares[:, None])
    mixture = (chances / chances.sum(axis=0).clip(1e-30)).mean(axis=1)

    def search(documents: Mixtures, counts: Counts | None, n: int) -> Matches:
        scores = query_lift(model, documents, counts, columns)
        return Matches(best_documents(scores, documents.doc_tokens, n), scores, mixture, columns.tolist())

    return search


def passages_of(model: Model, matches: Matches, texts: list[str | None], run: "Map") -> list[list[str] | None]:
    from plsa_cli.analysis.telling_words import marking_weights
    from plsa_cli.reading.passages import Passages

    main = np.where(matches.mixture >= matches.mixture.max() / 3, matches.mixture, 0)
    weights = main @ marking_weights(model)
    weights[list(matches.columns)] = QUERY_WORD_WEIGHT
    passages = Passages(model, run)
    return [
        None if (text := texts[row]) is None else passages.best(text, weights, EXCERPT_LENGTH) for row in matches.rows
    ]


def print_matches(
    model: Model,
    documents: Mixtures,
    matches: Matches,
    passages: list[list[str] | None] | None,
    output_format: str | None,
) -> None:
    records = []
    for rank, row in enumerate(matches.rows):
        topic = int(documents.doc_topic[row].argmax())
        record = {
            "id": documents.ids[row],
            "score": float(f"{matches.scores[row]:.7g}"),
            "tokens": amount(float(documents.doc_tokens[row])),
            "topic": topic,
            "label": model.labels[topic],
            "share": round(float(documents.doc_topic[row, topic]), 7),
        }
        records.append(record if passages is None else record | {"excerpt": "".join(passages[rank] or ()) or None})
    if not records:
        notes.note("No document matches: there is no other with a word that the model knows.")
    parts = (passage or ["-"] for passage in passages or ())

    def for_table(record: Record) -> Record:
        from plsa_cli.cli.table import Marked

        cells = {"id": record["id"], "score": record["score"]}
        if passages and any(passages):
            return cells | {"excerpt": Marked(next(parts))}
        name = " ".join(filter(None, [str(record["topic"]), record["label"], f"({record['share']:.0%})"]))
        return cells | {"tokens": record["tokens"], "main topic": name}

    print_records([records], output_format, for_table)
