"""Find documents: typical of a topic, like another document, or matching a query."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from plsa_cli.data.corpus import Corpus
from plsa_cli.data.counts import StoredCounts
from plsa_cli.data.model import Mixtures, Model
from plsa_cli.data.rows import Excerpt, Row, amount
from plsa_cli.results.topics import marking_weights
from plsa_cli.runtime.disk import Array, chunks
from plsa_cli.runtime.errors import PlsaError, examples, plural
from plsa_cli.runtime.notes import notify

if TYPE_CHECKING:
    from plsa_cli.runtime.threads import Map

# Three words can belong wholly to one topic by chance, so a mixture counts as if this many tokens
# of no topic in particular had been added to its document.
DOUBT_TOKENS = 15
# In a query's likelihood, a document's topics weigh as much as this many of its own tokens.
TOPIC_TOKENS = 300
EXCERPT_LENGTH = 240
QUERY_WORD_WEIGHT = 1000  # against 1 for a topic's most telling word, so that no number of those outweighs it


class Ranking(NamedTuple):
    scores: Array  # of all documents
    mixture: Array  # the topics that were looked for
    columns: Sequence[int] = ()  # the words that were looked for
    examples: Sequence[int] = ()  # documents that must not find themselves
    tokens: Array | None = None  # if others count than those that have a topic

    def best(self, doc_tokens: Array, n: int) -> list[int]:
        tokens = (doc_tokens if self.tokens is None else self.tokens).copy()
        tokens[list(self.examples)] = 0
        return best_documents(self.scores, tokens, n)


def by_topic(documents: Mixtures, topic: int) -> Ranking:
    return Ranking(typicality(documents, topic), np.arange(documents.doc_topic.shape[1]) == topic)


def by_example(documents: Mixtures, name: str) -> Ranking:
    """One minus the Hellinger distance of each document's mixture from the example's; 0 to 1."""
    ids, tokens = documents.ids, documents.doc_tokens
    own = [row for row, other in enumerate(ids) if other == name]
    if len(own) > 1:
        notify(f"{plural(len(own), 'document')} have the id {name}. The first is the example.")
    # A document that was cut up stands for all of its chunks.
    own = own[:1] or [row for row, other in enumerate(ids) if "#" in other and other.rpartition("#")[0] == name]
    if not own:
        close = [other for other in ids if name.casefold() in other.casefold()]
        raise PlsaError(f"no document has the id {name}. Ids look like {examples(close or list(ids[:4]))}.")
    if not tokens[own].any():
        raise PlsaError(f"the document {name} has no word that the model knows, so nothing is like it.")
    mixture = np.average(documents.doc_topic[np.array(own)], axis=0, weights=tokens[own]).astype(np.float32)
    gaps = (np.sqrt(rows) - np.sqrt(mixture) for rows in chunks(documents.doc_topic))
    squares = np.concatenate([np.einsum("dk,dk->d", rows, rows, dtype=np.float64) for rows in gaps])
    return Ranking(1 - np.sqrt(squares.clip(0, 2) / 2), mixture, examples=own)


def by_query(model: Model, documents: Mixtures, counts: StoredCounts | None, columns: Array) -> Ranking:
    """How many times likelier each document makes a query's word than the corpus does (geometric mean).

    The topics find documents that never use the word. With `counts`, those that do use it rank higher.
    """
    trust, background = _trust(documents)[:, None], model.word_frequencies[columns]
    chances = np.concatenate([rows @ model.topic_word[:, columns] for rows in chunks(documents.doc_topic)])
    chances = trust * chances + (1 - trust) * background
    if counts is not None:
        places = np.full(counts.n_words, -1, np.int32)
        places[columns] = np.arange(len(columns))
        found, own = counts.map_words(places, len(columns)).in_memory(), np.zeros(chances.shape)
        own[found.docs, found.indices] = found.data
        chances = (own + TOPIC_TOKENS * chances) / (documents.doc_tokens[:, None] + TOPIC_TOKENS)
    uses = model.topic_word[:, columns] * (1 if model.shares is None else model.shares[:, None])
    mixture = (uses / uses.sum(axis=0).clip(1e-30)).mean(axis=1)
    return Ranking(np.exp(np.log(chances / background).mean(axis=1)), mixture, columns.tolist())


def by_misfit(documents: Mixtures, unknown_tokens: Array) -> Ranking:
    """How far a document's gain over plain word frequencies falls short of the usual one, in nats a token.

    An unknown word gains nothing.
    """
    if documents.gains is None:
        raise PlsaError("the model does not record how well it fits its documents. Name a SOURCE.")
    tokens = documents.all_tokens + unknown_tokens
    usual = documents.gains.sum(dtype=np.float64) / tokens.sum().clip(1e-30)
    scores = (usual * tokens - documents.gains) / (tokens + DOUBT_TOKENS)
    return Ranking(scores, np.zeros(documents.doc_topic.shape[1]), tokens=tokens)


def query_columns(model: Model, query: str, run: "Map") -> Array:
    from plsa_cli.text.lexicon import UNKNOWN, Lexicon

    found = Lexicon(model.vocabulary, model.tokenisation, run).columns([query])[1]
    is_known = (found != UNKNOWN) & (model.word_frequencies[found] > 0)
    columns = np.unique(found[is_known])
    if not len(columns):
        raise PlsaError("the model knows no word of the query. Try other words; `plsa topics` shows some.")
    if not is_known.all():
        known = examples([model.vocabulary[column] for column in columns], 10)
        notify(f"The model does not know {plural(int((~is_known).sum()), 'word')} of the query. Using: {known}.")
    return columns


def match_rows(model: Model, documents: Mixtures, ranking: Ranking, places: list[int], topic: int | None) -> list[Row]:
    """Each row has its document's main topic or, where several are listed, the `topic` that it is listed under."""
    rows = []
    for rank, place in enumerate(places, 1):
        (mixture,) = documents.doc_topic[place : place + 1]
        shown = int(mixture.argmax()) if topic is None else topic
        has_topic = documents.doc_tokens[place] > 0
        rows.append(
            {
                "id": documents.ids[place],
                "score": float(f"{ranking.scores[place]:.7g}"),
                "tokens": amount(float(documents.all_tokens[place])),
                "topic": shown if has_topic else None,
                "label": model.shown_labels[shown] if has_topic else None,
                "share": round(float(mixture[shown]), 7) if has_topic else None,
            }
            | ({} if topic is None else {"rank": rank})
        )
    return rows


class Quoter:
    """Gives a match the passage that carries it and, on request, its document's columns."""

    def __init__(self, model: Model, corpus: Corpus, keep_columns: bool, run: "Map") -> None:
        from plsa_cli.results.passages import Passages

        self._passages, self._marking, self._texts = Passages(model, run), marking_weights(model), corpus.texts
        self._columns = corpus.metadata if keep_columns else {}

    def add_to(self, rows: list[Row], places: list[int], ranking: Ranking) -> None:
        weights = np.where(ranking.mixture >= ranking.mixture.max() / 3, ranking.mixture, 0) @ self._marking
        weights[list(ranking.columns)] = QUERY_WORD_WEIGHT
        for row, place in zip(rows, places, strict=True):
            text = self._texts[place] if self._texts else None
            row["excerpt"] = Excerpt.of(self._passages.best(text, weights, EXCERPT_LENGTH)) if text else None
            taken = set(row)
            for name, cells in self._columns.items():
                row[f"source.{name}" if name.casefold() in taken else name] = cells[place]


def typicality(documents: Mixtures, topic: int) -> Array:
    """Each document's share of `topic`, discounted if it is short; 0 to 1."""
    scores: Array = np.concatenate([rows[:, topic] for rows in chunks(documents.doc_topic)]) * _trust(documents)
    return scores


def best_documents(scores: Array, doc_tokens: Array, n: int) -> list[int]:
    """The rows of the `n` highest scores; of equals, the longer document. One without tokens is never among them."""
    rows = np.flatnonzero(doc_tokens)
    if n < len(rows):
        rows = rows[scores[rows] >= np.partition(scores[rows], -n)[-n]]
    best: list[int] = rows[np.lexsort((-doc_tokens[rows], -scores[rows]))[:n]].tolist()
    return best


def _trust(documents: Mixtures) -> Array:
    trust: Array = documents.doc_tokens / (documents.doc_tokens + DOUBT_TOKENS)
    return trust
