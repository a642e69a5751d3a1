"""`info`."""

import os
import shlex
from typing import Any

from plsa_cli.api.calls import Call, FilePath
from plsa_cli.api.row_output import writes_rows
from plsa_cli.data import values
from plsa_cli.data.corpus import Corpus, column_names
from plsa_cli.data.model import Model
from plsa_cli.data.rows import INFO_PARTS, Row, amount
from plsa_cli.data.settings import FitRecord
from plsa_cli.data.text_options import Tokenisation
from plsa_cli.data.values import checked
from plsa_cli.fitting.description import corpus_sentences, methods_sentences
from plsa_cli.runtime.errors import PlsaError, flag
from plsa_cli.store.archive import open_archive
from plsa_cli.store.models import read_model


@writes_rows
def info(path: FilePath, show: str | None = None) -> Any:
    """What a saved model or corpus is, as one row. `show` gives its `settings`, `words`, `stop-words` or `methods`."""
    from plsa_cli.store.corpora import read_corpus

    with Call({}), open_archive(os.fsdecode(path)) as archive:
        if "topic_word" in archive or "format" not in archive:
            return model_info(read_model(archive, training=True), show)
        return _corpus_info(read_corpus(archive, transpose=False), show)


def model_info(model: Model, show: str | None) -> Any:
    record, tokenisation = model.record, model.tokenisation
    if _checked(show) == "words":
        tokens = [None] * len(model.vocabulary) if model.word_tokens is None else model.word_tokens.round(2).tolist()
        return _by_tokens(
            [{"word": word, "tokens": n and amount(n)} for word, n in zip(model.vocabulary, tokens, strict=True)]
        )
    if show == "stop-words":
        return _stop_word_rows(tokenisation)
    if show == "settings":
        return _setting_rows(record, tokenisation)
    if show == "methods":
        if record is None:
            raise PlsaError("the model was not fitted by plsa, so it has no record of its methods.")
        return {"methods": " ".join(methods_sentences(model, record)), "command": _commands(record)}
    return {
        "kind": "model",
        "release": record and (record.release or "0.2.0 or earlier"),
        "topics": model.n_topics,
        "labelled_topics": sum(map(bool, model.labels)),
        "documents": model.training and len(model.training.ids),
        "words": len(model.vocabulary),
        "tokens": None if model.word_tokens is None else amount(round(float(model.word_tokens.sum()), 2)),
        "language": tokenisation and ",".join(tokenisation.languages),
        "method": record and record.settings.method,
        "iterations": len(model.history) or None,
        "converged": model.converged,
        "options": record and shlex.join(map(str, record.options or ())),
        "defaults": record and ", ".join(f"{flag(name)} {value}" for name, value in record.defaults.items()),
        "edits": record and "; ".join(record.edits),
    }


def _corpus_info(corpus: Corpus, show: str | None) -> Any:
    counts, tokenisation = corpus.counts, corpus.tokenisation
    if _checked(show) == "words":
        columns = (
            corpus.vocabulary or column_names(counts.n_words),
            counts.word_tokens.tolist(),
            counts.word_documents.tolist(),
        )
        return _by_tokens(
            [{"word": word, "tokens": amount(n), "documents": df} for word, n, df in zip(*columns, strict=True)]
        )
    if show == "stop-words":
        return _stop_word_rows(tokenisation)
    if show == "settings":
        return _setting_rows(None, tokenisation)
    if show == "methods":
        return {
            "methods": " ".join(corpus_sentences(counts.n_documents, counts.word_tokens, tokenisation)),
            "command": None,
        }
    return {
        "kind": "corpus",
        "documents": counts.n_documents,
        "empty_documents": int((counts.lengths == 0).sum()),
        "words": counts.n_words,
        "tokens": amount(float(counts.word_tokens.sum())),
        "language": tokenisation and ",".join(tokenisation.languages),
        "columns": list(corpus.metadata),
    }


def _checked(show: str | None) -> str | None:
    return None if show is None else checked("show", values.one_of(INFO_PARTS), show)


def _by_tokens(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: -(row["tokens"] or 0))


def _stop_word_rows(tokenisation: Tokenisation | None) -> list[Row]:
    if tokenisation is None:
        raise PlsaError("this was made from counts, so it has no stop list.")
    return [{"word": word} for word in tokenisation.stop_words]


def _setting_rows(record: FitRecord | None, tokenisation: Tokenisation | None) -> list[Row]:
    def shown(value: Any) -> str:
        if isinstance(value, tuple):
            return (
                ",".join(value)
                if len(value) <= 12 and all(isinstance(one, str) for one in value)
                else f"({len(value):,})"
            )
        return str(value).lower() if isinstance(value, bool) else str(value)

    settings = (vars(record.settings) if record else {}) | (vars(tokenisation) if tokenisation else {})
    typed = None if record is None or record.options is None else set(record.options)
    return [
        {
            "setting": name,
            "value": shown(value),
            "default": None if typed is None else not typed & {flag(name), flag(name.removesuffix("s"))},
        }
        for name, value in settings.items()
        if value is not None
    ]


def _commands(record: FitRecord) -> str:
    """The defaults of the method are spelled out, since a later release may have others."""
    fixed = [
        word
        for name in ("n_topics", "method", "seed")
        if name in record.defaults
        for word in (flag(name), record.defaults[name])
    ]
    fit = shlex.join(["plsa", "fit", "SOURCE", *map(str, record.options or ()), *fixed, "-o", "model.npz"])
    return " && ".join(
        [fit, *(f"plsa edit model.npz {'SOURCE ' * ('--split' in edit)}{edit} -o model.npz" for edit in record.edits)]
    )
