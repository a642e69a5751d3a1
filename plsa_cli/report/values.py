"""What the page shows of a model and its topics, as values that JSON can hold."""

import shlex
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from plsa_cli.data.model import Mixtures, Model
from plsa_cli.em.distance import hellinger
from plsa_cli.report.doubts import topic_doubts
from plsa_cli.report.naming import name_columns
from plsa_cli.report.quoting import Quoted
from plsa_cli.report.topic_map import topic_cells
from plsa_cli.report.vocabulary import TOP_WORDS, rounded
from plsa_cli.results.topics import topic_rows
from plsa_cli.runtime.disk import Array, chunks
from plsa_cli.store.models import flat_record

NEIGHBOURS = 3
MAX_CURVE_POINTS = 500

Values = dict[str, Any]


def page_values(
    model: Model, documents: Mixtures | None, quoted: Sequence[Quoted], are_chunks: bool, with_names: bool
) -> Values:
    """Unless `with_names`, the values name no document and no cell."""
    shares = _shares(model, documents)
    distances = hellinger(model.topic_word, model.topic_word, np.float32)
    cells = topic_cells(distances).tolist()
    nearest = np.argsort(2 * np.eye(model.n_topics) + distances, axis=1, kind="stable")[:, :-1][:, :NEIGHBOURS].tolist()
    names, doubts = name_columns(model), topic_doubts(model, documents, are_chunks, with_names)
    leads = None
    if documents is not None:
        main_topics = np.concatenate([rows.argmax(axis=1) for rows in chunks(documents.doc_topic)])
        leads = np.bincount(main_topics, documents.doc_tokens > 0, model.n_topics)
    topics = [
        {key: value for key, value in row.items() if key != "words"}
        | {
            "top": [word["word"] for word in row["words"] if word["probability"] > 0],
            "nameWords": [model.vocabulary[column] for column in names[topic]],
            "share": None if shares is None else float(shares[topic]),
            "leads": None if leads is None else int(leads[topic]),
            "doubts": doubts[topic],
            "cell": cells[topic],
            "nearest": nearest[topic],
            **quoted[topic]._asdict(),
        }
        for topic, row in enumerate(topic_rows(model, TOP_WORDS))
    ]
    return {
        "language": model.tokenisation and model.tokenisation.languages[0],
        "documents": documents and len(documents.ids),
        "tokens": documents and float(documents.doc_tokens.sum()),
        "vocabulary": len(model.vocabulary),
        "topics": topics,
        "fit": _fit(model, with_names),
    }


def _shares(model: Model, documents: Mixtures | None) -> Array | None:
    """Each topic's part of the documents' tokens. For the model's own, these are what `plsa topics` prints."""
    if documents is None or (model.training is not None and documents.doc_topic is model.training.doc_topic):
        return model.shares
    tokens = documents.topic_tokens()
    return tokens / float(tokens.sum())


def _fit(model: Model, with_names: bool) -> Values:
    n_iterations = len(model.perplexities)
    shown = np.unique(np.linspace(0, n_iterations - 1, min(n_iterations, MAX_CURVE_POINTS)).round().astype(int))
    words = model.record and model.record.options
    return {
        "command": _command(list(map(str, words)), with_names) if isinstance(words, list) else None,
        "settings": {
            name: value
            for name, value in flat_record(model.record).items()
            if isinstance(value, str | int | float) and name != "fingerprint"
        },
        "curveNote": model.record and model.record.curve_note,
        "converged": model.converged,
        "iterations": (shown + 1).tolist(),
        "logLikelihood": rounded(np.array(model.history)[shown], 9),
        "perplexity": rounded(np.array(model.perplexities)[shown], 7),
    }


def _command(words: list[str], with_names: bool) -> str:
    """A condition of --where quotes a cell."""
    shown = ["CONDITION" if before == "--where" and not with_names else word for before, word in pairwise(["", *words])]
    return shlex.join(["plsa", "fit", "SOURCE", *shown])
