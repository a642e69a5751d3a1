"""Fit a model, and choose a number of topics."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from plsa_cli.api.calls import Call, FilePath
from plsa_cli.api.model import TopicModel, model_outputs, write_model_files
from plsa_cli.api.row_output import writes_rows
from plsa_cli.data import values
from plsa_cli.data.corpus import Corpus
from plsa_cli.data.model import Model
from plsa_cli.data.rows import Row
from plsa_cli.data.settings import FitSettings, topic_count
from plsa_cli.data.values import checked
from plsa_cli.fitting.backends.local import LocalBackend
from plsa_cli.fitting.checkpoints import Checkpointer
from plsa_cli.fitting.fit import fit_model
from plsa_cli.fitting.job import Job
from plsa_cli.fitting.memory_plan import check_room_for_report, room_for_blocks
from plsa_cli.fitting.methods import check_settings
from plsa_cli.fitting.seed_words import seed_lines, seed_topics
from plsa_cli.fitting.warm_start import continued_settings, with_labels_of
from plsa_cli.runtime.errors import PlsaError, UsageError, check_one_standard_input, flag
from plsa_cli.runtime.notes import notify
from plsa_cli.sources.reader import Reader
from plsa_cli.store import outputs
from plsa_cli.store.atomic import is_same_file, is_stream, locked, remove_file, side_file, write_files
from plsa_cli.store.models import load_model
from plsa_cli.text.assembly import build_corpus


def fit(
    source: Any,
    n_topics: int | None = None,
    *,
    seed_words: FilePath | Mapping[str, Sequence[str]] | None = None,
    from_: FilePath | TopicModel | None = None,
    forget: bool = False,
    output: FilePath | None = None,
    resume: bool = False,
    report: FilePath | None = None,
    top_words: int = 10,
    cluster: str | None = None,
    **options: Any,
) -> TopicModel:
    """Fit a model, as `plsa fit` does.

    `source` is strings, a DataFrame, rows as dicts, a `pathlib.Path` or several, a matrix of counts, or what
    `vectorize` returns. A `str` is always text, never a path. Every option of the command is a keyword, such as
    `method="lda"`, `text_column="body"` or `min_df=3`; `from_` is `--from`. With `output` the model is saved, and the
    fit keeps a checkpoint that `resume` continues.
    """
    path, page_path = (None if one is None else os.fsdecode(one) for one in (output, report))
    checkpoint = None if path is None or is_stream(path) else side_file(path, ".checkpoint.npz")
    top_words = checked("top_words", values.whole(1), top_words)
    if resume and checkpoint is None:
        raise UsageError("--resume needs the -o FILE of the fit that was interrupted.")
    if path == page_path == "-":
        raise UsageError("the model and the report cannot both go to standard output.")
    if forget and from_ is None:
        raise UsageError("--forget needs the --from model whose documents are to be forgotten.")
    if from_ is not None and seed_words is not None:
        raise UsageError("--seed-words starts new topics, and --from keeps the old ones. Choose one.")
    files = {
        name: os.fsdecode(one)
        for name, one in (("seed_words", seed_words), ("from_", from_))
        if isinstance(one, str | os.PathLike)
    }

    with Call(options | {"n_topics": n_topics}, FitSettings) as call:
        settings = FitSettings.among(call.given)
        earlier = from_.data if isinstance(from_, TopicModel) else _earlier_model(files.get("from_"))
        lines = [] if seed_words is None else seed_lines(seed_words)
        if earlier:
            settings = continued_settings(call.given, earlier)
        elif n_topics is None:
            settings = replace(settings, n_topics=max(settings.n_topics, len(lines)))
        check_settings(settings)
        reader = call.reader(source, earlier, [files["seed_words"]] if "seed_words" in files else [])
        check_one_standard_input(files.get("from_"), *reader.paths)
        planned = [(checkpoint, outputs.CHECKPOINT), (page_path, outputs.REPORT)]
        outputs.check_outputs([*(model_outputs(path) if path is not None else []), *planned], reader.reads)

        fit_job = _fitter(call, cluster)
        corpus = _training_corpus(call, reader, earlier, keep_texts=page_path is not None)
        if settings.n_topics > min(corpus.counts.shape):
            notify("There are more topics than documents or words, so some will repeat others.")
        job = Job(corpus, settings, seed_topics(lines, corpus, call.run) if lines else (), earlier, forget)
        if page_path:
            check_room_for_report(job)
        model = _with_options(fit_job(job, Checkpointer(checkpoint, job, resume) if checkpoint else None), call, files)
        if path is not None:
            with locked(path):
                if earlier and is_same_file(path, files.get("from_")):
                    model = _with_current_labels(model, earlier, path)
                write_model_files(path, model, top_words)
        if checkpoint:
            remove_file(checkpoint)
        if page_path:
            from plsa_cli.report.build import ReportOptions, report_page

            page = report_page(model, corpus, reader.paths, ReportOptions(), call.run)
            write_files({page_path: lambda stream: stream.write(page)})
    return TopicModel(model)


@writes_rows
def select(
    source: Any, n_topics: Iterable[int] | str = (5, 10, 20, 40), *, cluster: str | None = None, **options: Any
) -> list[Row]:
    """Compare numbers of topics, as `plsa select` does: a row for each, one of which is `suggested`.

    The source and the keywords are those of `fit`.
    """
    from plsa_cli.fitting.selection import suggest, try_sizes

    typed = n_topics.replace(",", " ").split() or [n_topics] if isinstance(n_topics, str) else n_topics
    sizes = sorted(set(checked("n_topics", values.several(topic_count), typed)))
    if not sizes:
        raise UsageError("-k needs numbers of topics to try, such as 10,20,40.")
    with Call(options, FitSettings) as call:
        settings = FitSettings.among({"restarts": 2} | call.given)
        check_settings(settings)
        reader, fit_job = call.reader(source), _fitter(call, cluster)
        corpus = _training_corpus(call, reader, None, keep_texts=False)
        candidates = try_sizes(corpus, sizes, settings, lambda job: fit_job(job, None), call.run)
    suggested, reason = suggest(candidates)
    notify(reason)
    return [asdict(one) | {"suggested": one.k == suggested} for one in candidates]


def _earlier_model(path: str | None) -> Model | None:
    if path is not None and not is_stream(path) and not os.path.exists(path):
        raise PlsaError(f"{path}: there is no such model to continue. Leave out --from for the first fit.")
    return None if path is None else load_model(path, training=True)


def _with_current_labels(model: Model, earlier: Model, path: str) -> Model:
    """The file that `earlier` came from is about to be replaced, and may have been labelled during the fit."""
    current = load_model(path, training=True)
    if not np.array_equal(current.topic_word, earlier.topic_word):
        raise PlsaError(f"{path}: another fit replaced it during this one, and is kept. Run this one again.")
    return with_labels_of(current, model)


def _fitter(call: Call, address: str | None) -> Callable[[Job, Checkpointer | None], Model]:
    """Connects to a cluster at once, so that a wrong address fails before any reading."""
    threads, cluster = call.cores, None
    if address:
        from plsa_cli.fitting.backends.connection import cluster_backend

        cluster = call.enter_context(cluster_backend(address, threads))

    def fit_job(job: Job, checkpointer: Checkpointer | None) -> Model:
        room = room_for_blocks(job, threads, cluster.n_workers() if cluster else 0)
        with checkpointer.saving_on_signals() if checkpointer else nullcontext():
            model = fit_model(job, call.run, cluster or LocalBackend(call.run, room), checkpointer)
        if cluster and model.record and model.record.blocks:
            notify("The cluster was not needed: this fit took its blocks in turn. With --tol, the workers share them.")
        return model

    return fit_job


def _training_corpus(call: Call, reader: Reader, earlier: Model | None, keep_texts: bool) -> Corpus:
    corpus = build_corpus(reader.pieces(), call.text, call.run, earlier, keep_texts)[0]
    if len(corpus.ids) == 1 and corpus.tokenisation is not None and not corpus.tokenisation.from_counts:
        if not reader.paths:
            raise PlsaError(
                "the source is one document, and topics come from comparing many. A str is always text: "
                "name a file or folder with pathlib.Path, or pass --chunk-words 200 to cut a text into passages."
            )
        raise PlsaError(
            "the source is one document, and topics come from comparing many. "
            "Pass --lines if each line is a document, --split-on REGEX if a line ends each, --line-pattern REGEX "
            "for a chat, or --chunk-words 200 to cut it into passages."
        )
    return corpus


def _with_options(model: Model, call: Call, files: Mapping[str, str]) -> Model:
    """Record the options that were chosen, and the defaults that applied to the rest."""
    assert model.record is not None
    words = [*FitSettings.among(call.given).shell_words(call.given)]
    words += [word for name, path in files.items() for word in (flag(name), os.path.basename(path))]
    words += [*call.read.shell_words(call.given), *call.text.shell_words(call.given)]
    applied = asdict(model.record.settings)
    if (tokenisation := model.tokenisation) and not tokenisation.from_counts:
        applied |= {"language": ",".join(tokenisation.languages), "strip": ",".join(tokenisation.strip) or "none"}
        applied |= {name: getattr(tokenisation, name) or None for name in ("min_length", "min_df", "max_df")}
    defaults = {name: str(value) for name, value in applied.items() if name not in call.given and value is not None}
    return replace(model, record=replace(model.record, options=words, defaults=defaults))
