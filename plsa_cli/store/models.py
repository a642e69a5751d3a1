"""The model file and its summary."""

import json
import os
from dataclasses import asdict, replace
from typing import Any, BinaryIO

import numpy as np

from plsa_cli.data.model import FITTED_ARRAYS, DroppedPart, Mixtures, Model, Parts, SeenDocuments
from plsa_cli.data.settings import FitRecord, FitSettings
from plsa_cli.runtime.disk import Array, ArrayBuilder
from plsa_cli.runtime.errors import PlsaError, UsageError
from plsa_cli.runtime.memory import WORKING_BYTES, budget
from plsa_cli.store.archive import FORMAT_VERSION, Archive, open_archive, record_array, string_array, write_archive
from plsa_cli.store.tokenisation import read_tokenisation, tokenisation_array

_RECORD_TYPES = {
    "release": str,
    "options": list,
    "defaults": dict,
    "fingerprint": str,
    "word_prior": float,
    "smoothing": float,
    "one_topic": bool,
    "blocks": int,
    "powers": list,
    "curve_note": str,
    "trials": list,
    "edits": list,
    "carried_tokens": float,
    "mixtures_are_inferred": bool,
}


def write_model(stream: BinaryIO, model: Model) -> None:
    write_archive(stream, model_members(model))


def model_members(model: Model) -> dict[str, Any]:
    members = {
        "format_version": FORMAT_VERSION,
        "topic_word": model.topic_word,
        "vocabulary": string_array(model.vocabulary, "word"),
        "has_words": model.has_words,
        "labels": string_array([label or "" for label in model.labels], "label"),
        "word_tokens": model.word_tokens,
        "shares": model.shares,
        "coherence": model.coherence,
        "chance_coherence": model.chance_coherence,
        "analysis": tokenisation_array(model.tokenisation),
        "settings": record_array(flat_record(model.record)),
        "history": np.array(model.history, np.float64),
        "converged": model.converged,
        "doc_prior": model.doc_prior,
        "variational": model.variational,
        "posterior": model.posterior or None,
        "word_weights": model.word_weights,
        "power": float(model.power),
        "found_in": model.found_in,
        "drift": model.drift,
        "topic_tokens": model.topic_tokens,
    }
    if model.labelled_as:
        members["labelled_topics"] = np.array(list(model.labelled_as))
        members["labelled_topic_word"] = np.array(list(model.labelled_as.values()))
        members["label_drift"] = label_drift_array(model)
    if model.seen is not None:
        members["seen_keys"], members["seen_words"] = model.seen
    if model.training is not None:
        members["ids"] = string_array(model.training.ids, "id")
        members["doc_topic"] = model.training.doc_topic
        members["doc_tokens"] = model.training.doc_tokens
        members["doc_gains"] = model.training.gains
        if model.training.dropped is not None:
            members["doc_dropped"], members["doc_all_tokens"] = model.training.dropped
    if model.parts is not None:
        members["part_topics"] = model.parts.topics
        members |= {f"part_{name}": array for name, array in model.parts.arrays.items()}
    return members


def label_drift_array(model: Model) -> Array:
    return np.array([model.label_drift.get(topic, 0.0) for topic in range(model.n_topics)])


def flat_record(record: FitRecord | None) -> dict[str, Any]:
    """The settings and what is known beside them, as one JSON object."""
    if record is None:
        return {}
    beside = asdict(record)
    settings: dict[str, Any] = beside.pop("settings")
    return settings | {name: value for name, value in beside.items() if value or name == "options"}


def load_model(path: str, *, training: bool = False) -> Model:
    """Read and check a model. Its training documents, often most of the file, are read only on request."""
    if os.path.isdir(path):
        raise PlsaError(f"{path}: not a model, but a folder. `plsa fit` makes a model of its documents.")
    with open_archive(path) as archive:
        # Applying a model takes a few copies of its topics, an index of its words, and a batch of documents.
        needed = 4 * archive.size_of("topic_word") + 4 * archive.size_of("vocabulary") + 2 * WORKING_BYTES
        budget().require(needed, f"using {archive.name}", "use a smaller model")
        return read_model(archive, training)


def read_model(archive: Archive, training: bool) -> Model:
    ours = archive.is_ours()
    if "topic_word" not in archive:
        what = "a corpus or count matrix; `plsa fit` makes a model of it" if "format" in archive else "no topic_word"
        raise PlsaError(f"{archive.name}: not a model: it holds {what}.")
    topic_word = _distributions(archive, "topic_word", archive.array("topic_word", "biuf", (None, None)))
    if not topic_word.size:
        raise archive.damaged("topic_word is empty")
    n_topics, n_words = topic_word.shape
    model = Model(topic_word, archive.strings("vocabulary", n_words), [None] * n_topics)
    if not ours:
        named = archive.strings("topic_labels", n_topics) if "topic_labels" in archive else [""] * n_topics
        return replace(model, labels=[label or None for label in named])
    model = _with_details(model, archive)
    if training:
        model = _with_past(model, archive)
    if training and "doc_topic" in archive:
        doc_tokens, doc_topic = archive.amounts("doc_tokens", (None,)), ArrayBuilder(np.float32, (n_topics,))
        for rows in archive.chunks("doc_topic", "f", (len(doc_tokens), n_topics), 1 + (1 << 20) // n_topics):
            doc_topic.append(_distributions(archive, "doc_topic", rows))
        dropped, gains = None, archive.array("doc_gains", "f", doc_tokens.shape) if "doc_gains" in archive else None
        if "doc_dropped" in archive:
            dropped = DroppedPart(
                *(archive.amounts(name, doc_tokens.shape) for name in ("doc_dropped", "doc_all_tokens"))
            )
        model = replace(
            model, training=Mixtures(archive.ids(len(doc_tokens)), doc_topic.finish(), doc_tokens, dropped, gains)
        )
    return model


def write_summary(stream: BinaryIO, model: Model, topics: list[dict[str, Any]]) -> None:
    history = [
        {"iteration": iteration, "log_likelihood": log_likelihood, "perplexity": perplexity}
        for iteration, (log_likelihood, perplexity) in enumerate(zip(model.history, model.perplexities, strict=True), 1)
    ]
    summary = {
        "plsa_summary": FORMAT_VERSION,
        "settings": flat_record(model.record),
        "documents": model.training and len(model.training.ids),
        "words": len(model.vocabulary),
        "tokens": None if model.word_tokens is None else float(model.word_tokens.sum()),
        "converged": model.converged,
        "iterations": len(history),
        "doc_prior": None if model.doc_prior is None else model.doc_prior.tolist(),
        "power": model.power,
        "topics": topics,
        "history": history,
    }
    write_json(stream, summary)


def write_json(stream: BinaryIO, summary: dict[str, Any]) -> None:
    stream.write(json.dumps(summary, indent=2, ensure_ascii=False, allow_nan=False).encode("utf-8", "replace") + b"\n")


def _with_details(model: Model, archive: Archive) -> Model:
    n_topics, n_words = model.topic_word.shape

    def amounts(member: str, length: int) -> Array | None:
        if member not in archive:
            return None
        values = archive.amounts(member, (length,)).astype(np.float64)
        if not 0 < values.sum() < np.inf:
            raise archive.damaged(f"{member} does not add up")
        return values

    def scores(member: str) -> Array | None:
        """NaN for a topic that has none."""
        return archive.array(member, "f", (n_topics,)).clip(-1, 1) if member in archive else None

    def finite(member: str, length: int | None) -> Array:
        values = archive.array(member, "f", (length,))
        if not np.isfinite(values).all():
            raise archive.damaged(f"{member} holds NaN or infinite values")
        return values

    doc_prior, found_in = amounts("doc_prior", n_topics), amounts("found_in", n_topics)
    variational, power = bool(archive.array("variational", "b", ())), float(archive.amounts("power", ()))
    posterior = "posterior" in archive and bool(archive.array("posterior", "b", ()))
    if not 0 < power <= 1 or (
        variational or posterior if doc_prior is None else not 1e-9 < doc_prior.min() <= doc_prior.max() < 1e7
    ):
        raise archive.damaged("its prior or power is out of range")
    label_drift = {}
    if "label_drift" in archive:
        label_drift = {topic: far for topic, far in enumerate(finite("label_drift", n_topics).tolist()) if far}
    return replace(
        model,
        doc_prior=None if doc_prior is None else doc_prior.astype(np.float32),
        variational=variational,
        power=power,
        posterior=posterior,
        word_weights=amounts("word_weights", n_words),
        found_in=None if found_in is None else found_in.astype(np.int64),
        label_drift=label_drift,
        parts=_read_parts(archive, n_topics, n_words) if "part_topics" in archive else None,
        topic_tokens=amounts("topic_tokens", n_topics),
        drift=finite("drift", None)[:n_topics] if "drift" in archive else None,
        labels=[label or None for label in archive.strings("labels", n_topics)],
        has_words=bool(archive.array("has_words", "b", ())),
        word_tokens=amounts("word_tokens", n_words),
        shares=amounts("shares", n_topics),
        coherence=scores("coherence"),
        chance_coherence=scores("chance_coherence"),
        tokenisation=read_tokenisation(archive),
        record=_read_record(archive),
        history=finite("history", None).tolist(),
        converged=bool(archive.array("converged", "b", ())) if "converged" in archive else None,
    )


def _distributions(archive: Archive, member: str, values: Array) -> Array:
    """Rows that sum to 1, as float32. Other tools store counts, which are scaled."""
    if not values.min(initial=0) >= 0:
        raise archive.damaged(f"{member} holds negative or NaN values")
    if values.dtype != np.float32:
        values = values.astype(np.float64)
    with np.errstate(over="ignore"):
        sums = values.sum(axis=1, keepdims=True)
    if not np.all((sums > 0) & (sums < np.inf)):
        raise archive.damaged(f"a row of {member} is all zero, or infinite")
    if np.any(np.abs(sums - 1) > 1e-5):
        values /= sums
    return np.ascontiguousarray(values, np.float32)


def _read_record(archive: Archive) -> FitRecord | None:
    flat = archive.record("settings")
    if not flat:
        return None
    beside = {name: flat[name] for name in _RECORD_TYPES if flat.get(name) is not None}
    if not all(isinstance(value, _RECORD_TYPES[name]) for name, value in beside.items()):
        raise archive.damaged("its settings are not valid")
    try:
        return FitRecord(FitSettings.among(flat), **beside)
    except UsageError as error:
        raise archive.damaged(f"its settings are not valid ({error.for_shell.rstrip('.')})") from error


def _with_past(model: Model, archive: Archive) -> Model:
    """What only a fit that continues the model needs."""
    if "labelled_topics" in archive:
        topics = archive.array("labelled_topics", "i", (None,)).tolist()
        rows = archive.amounts("labelled_topic_word", (len(topics), len(model.vocabulary)))
        # `label` clears a topic's drift and copies the rest of the file.
        pairs = zip(topics, rows, strict=True)
        model = replace(model, labelled_as={topic: row for topic, row in pairs if topic in model.label_drift})
    if "seen_keys" in archive:
        seen = SeenDocuments(archive.array("seen_keys", "u", (None, 2)), int(archive.array("seen_words", "i", ())))
        model = replace(model, seen=seen)
    return model


def _read_parts(archive: Archive, n_topics: int, n_words: int) -> Parts:
    topics = archive.array("part_topics", "i", (None,))
    if set(topics.tolist()) - {-1} != set(range(n_topics)):
        raise archive.damaged("part_topics does not match the topics")
    shapes = {name: (len(topics), n_words) if name == "topic_word" else (len(topics),) for name in FITTED_ARRAYS}
    return Parts({name: archive.amounts(f"part_{name}", shapes[name]) for name in shapes if name in archive}, topics)
