"""Everything that the page shows, as values that JSON can hold."""

import shlex
from collections.abc import Sequence
from typing import Any

import numpy as np

from plsa_cli.data.model import Mixtures, Model
from plsa_cli.em.distance import hellinger
from plsa_cli.report.topic_map import topic_circles
from plsa_cli.report.vocabulary import rounded, word_values
from plsa_cli.results.groups import NO_GROUP
from plsa_cli.results.passages import Passages
from plsa_cli.results.search import best_documents, typicality
from plsa_cli.results.topics import marking_weights, topic_rows
from plsa_cli.results.trends import Trend
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.threads import Map
from plsa_cli.store.models import flat_record

PASSAGE_LENGTH = 380
NEIGHBOURS = 3
MAX_CURVE_POINTS = 500

Values = dict[str, Any]
Texts = Sequence[str | None] | None


def page_values(
    model: Model, documents: Mixtures | None, texts: Texts, trends: list[Trend], title: str, n_passages: int, run: Map
) -> Values:
    shares = _shares(model, documents)
    even = np.full(model.n_topics, 1 / model.n_topics)
    distances = hellinger(model.topic_word, model.topic_word, np.float32)
    circles = topic_circles(distances, even if shares is None else shares).round(4).tolist()
    nearest = np.argsort(2 * np.eye(model.n_topics) + distances, axis=1, kind="stable")[:, :-1][:, :NEIGHBOURS].tolist()
    examples = _examples(model, documents, texts, trends, n_passages, run) if documents else [[]] * model.n_topics
    leads = None
    if documents is not None:
        leads = np.bincount(documents.doc_topic[:].argmax(axis=1), documents.doc_tokens > 0, model.n_topics)
    topics = [
        {key: value for key, value in row.items() if key != "words"}
        | {
            "top": [word["word"] for word in row["words"]],
            "share": None if shares is None else float(shares[topic]),
            "leads": None if leads is None else int(leads[topic]),
            "circle": circles[topic],
            "nearest": nearest[topic],
            "examples": examples[topic],
        }
        for topic, row in enumerate(topic_rows(model, 10))
    ]
    return {
        "title": title,
        "language": model.tokenisation and model.tokenisation.languages[0],
        "documents": documents and len(documents.ids),
        "tokens": documents and float(documents.doc_tokens.sum()),
        "vocabulary": len(model.vocabulary),
        "topics": topics,
        "words": word_values(model, even if model.shares is None else model.shares),
        "trends": list(map(_trend, trends)),
        "fit": _fit(model),
    }


def _shares(model: Model, documents: Mixtures | None) -> Array | None:
    """Each topic's part of the documents' tokens. For the model's own, these are what `plsa topics` prints."""
    if documents is None or (model.training is not None and documents.doc_topic is model.training.doc_topic):
        return model.shares
    tokens = documents.topic_tokens()
    return tokens / float(tokens.sum())


def _examples(
    model: Model, documents: Mixtures, texts: Texts, trends: list[Trend], n: int, run: Map
) -> list[list[Values]]:
    """Each topic's most typical documents. Copies of a text, which are equally typical, are shown once."""
    doc_topic = documents.doc_topic
    passages = Passages(model, run)

    def of(topic: int, weights: Array) -> list[Values]:
        found: dict[str | int, Values] = {}
        for row in best_documents(typicality(documents, topic), documents.doc_tokens, 4 * n):
            text, share = texts[row] if texts else None, float(doc_topic[row : row + 1][0, topic])
            if len(found) == n or (found and share < 0.02):
                break
            parts = None if text is None else passages.best(text, weights, PASSAGE_LENGTH)
            groups = [trend.grouping.names[trend.grouping.doc_group[row]] for trend in trends]
            name = documents.ids[row]
            tags = [group for group in groups if group != NO_GROUP and not name.startswith(f"{group}/")]
            example = {"id": name, "tags": tags[:3], "share": round(share, 3), "parts": parts}
            found.setdefault(row if parts is None else "".join(parts), example)
        return list(found.values())

    return [of(topic, weights) if n else [] for topic, weights in enumerate(marking_weights(model))]


def _trend(trend: Trend) -> Values:
    """Groups without words are left out, and so are documents without a date."""
    grouping = trend.grouping
    groups = np.flatnonzero(trend.tokens[: len(grouping.steps) or None]).tolist()
    return {
        "column": grouping.column,
        "period": grouping.period,
        "groups": [grouping.names[group] for group in groups],
        "steps": [grouping.steps[group] for group in groups] if grouping.period else None,
        "documents": trend.documents[groups].tolist(),
        "shares": trend.shares[groups].T.round(4).tolist(),
    }


def _fit(model: Model) -> Values:
    n_iterations = len(model.perplexities)
    shown = np.unique(np.linspace(0, n_iterations - 1, min(n_iterations, MAX_CURVE_POINTS)).round().astype(int))
    words = model.record and model.record.options
    return {
        "command": shlex.join(["plsa", "fit", "SOURCE", *map(str, words)]) if isinstance(words, list) else None,
        "settings": {
            name: value
            for name, value in flat_record(model.record).items()
            if isinstance(value, str | int | float) and name != "fingerprint"
        },
        "converged": model.converged,
        "iterations": (shown + 1).tolist(),
        "logLikelihood": rounded(np.array(model.history)[shown], 9),
        "perplexity": rounded(np.array(model.perplexities)[shown], 7),
    }
