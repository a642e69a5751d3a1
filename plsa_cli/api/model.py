"""What a model can do."""

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self

from plsa_cli.api import applying
from plsa_cli.api.calls import Call, FilePath
from plsa_cli.api.row_output import writes_rows
from plsa_cli.data import values
from plsa_cli.data.model import Model
from plsa_cli.data.rows import PERIODS, PERPLEXITY_MODES, Row
from plsa_cli.data.settings import FitSettings
from plsa_cli.data.values import checked
from plsa_cli.results.labels import Assignments, relabelled
from plsa_cli.results.topics import long_rows, topic_rows
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError, UsageError, plural, printable
from plsa_cli.runtime.notes import notify
from plsa_cli.store import outputs
from plsa_cli.store.atomic import Writer, check_writable, is_same_file, is_stream, locked, side_file, write_files
from plsa_cli.store.models import load_model, write_json, write_model, write_summary

if TYPE_CHECKING:
    from plsa_cli.results.trends import Trend
    from plsa_cli.store.row_files import RowFile


class TopicModel:
    """A fitted model, as `fit` and `load` return it.

    Each method does what the command of its name does, and returns the rows that `--format json` prints. A `source`
    is anything that `fit` takes, and `**options` are the options for sources, `chunk_words`, `threads` and `memory`.
    `output="rows.xlsx"` also writes the rows to a file.
    """

    # Each method imports what it needs, since imports are most of a small command's time.

    def __init__(self, data: Model, is_whole: bool = True, path: str | None = None) -> None:
        self.data, self._is_whole, self.path = data, is_whole, path
        self._as_loaded = _state(data)
        self.changes: list[Row] = []

    @property
    def n_topics(self) -> int:
        return self.data.n_topics

    @property
    def vocabulary(self) -> list[str]:
        return self.data.vocabulary

    @property
    def labels(self) -> list[str | None]:
        return list(self.data.shown_labels)

    @property
    def topic_word(self) -> Array:
        """Topics x words; rows sum to 1."""
        return self.data.topic_word

    @property
    def doc_topic(self) -> Array:
        """Training documents x topics, in input order; rows sum to 1."""
        return applying.training_documents(self.data).doc_topic[:]

    @property
    def ids(self) -> list[str]:
        """Those of the training documents."""
        return list(applying.training_documents(self.data).ids)

    @writes_rows
    def topics(
        self,
        source: Any = None,
        *,
        top_words: int = 10,
        rank: str = "probability",
        weight: float | None = None,
        diagnose: bool = False,
        long: bool = False,
        by: str | None = None,
        **options: Any,
    ) -> list[Row]:
        """Each topic's share, coherence and top words. Coherence is in the training documents, or in `source`."""
        from plsa_cli.api.topics import topics

        if long and diagnose:
            raise UsageError("--diagnose describes topics, and --long lists words. Choose one.")
        with Call(options) as call:
            rows = topics(self.data, source, call, top_words, rank, weight, diagnose, by)
        return long_rows(rows) if long else rows

    @writes_rows
    def infer(
        self, source: Any = None, *, keep_columns: bool = False, roll_up: bool = False, **options: Any
    ) -> list[Row]:
        """The topic and mixture of each document of `source`, or of each training document.

        A row whose `confidence` is below the keyword `min_confidence` has no topic.
        """
        batches = self.infer_batches(source, keep_columns=keep_columns, roll_up=roll_up, **options)
        return [row for rows in batches for row in rows]

    def infer_batches(
        self,
        source: Any = None,
        *,
        keep_columns: bool = False,
        roll_up: bool = False,
        min_confidence: float = 0.0,
        with_text: bool = False,
        for_file: "RowFile | None" = None,
        **options: Any,
    ) -> Iterator[list[Row]]:
        """The rows of `infer`, some at a time, as the source is read.

        `with_text` adds `words` and `text` to each. Too many rows for `for_file` are refused before the work.
        """
        with Call(options) as call:
            yield from applying.infer(
                self.data, source, call, keep_columns, roll_up, with_text, min_confidence, for_file
            )

    @writes_rows
    def perplexity(self, source: Any, *, mode: str = "completion", seed: int = 0, **options: Any) -> Row:
        """How well the model predicts the documents of `source`. Lower is better."""
        from plsa_cli.results.perplexity import score

        mode, seed = checked("mode", values.one_of(PERPLEXITY_MODES), mode), FitSettings(seed=seed).seed
        with Call(options) as call:
            batches = call.batches(call.reader(source, self.data), self.data)
            result = score(self.data, ((one.counts, one.unknown_tokens.sum()) for one in batches), mode, seed, call.run)
        if result.unknown_tokens or result.unscored_documents:
            notify(
                f"Left out: {plural(result.unknown_tokens, 'token')} of words that the model does not know, "
                f"and {plural(result.unscored_documents, 'document')} with too few known words."
            )
        return result.row()

    @writes_rows
    def documents(
        self,
        source: Any = None,
        *,
        topic: int | str | None = None,
        like: str | None = None,
        query: str | None = None,
        unexplained: bool = False,
        top: int = 10,
        keep_columns: bool = False,
        **options: Any,
    ) -> list[Row]:
        """The `top` matches for a topic, a document's id or a query: in `source`, or among the training documents."""
        with Call(options) as call:
            top = checked("top", values.whole(1), top)
            return applying.documents(self.data, source, call, topic, like, query, unexplained, top, keep_columns)

    @writes_rows
    def trends(self, source: Any, by: str | Sequence[str], **options: Any) -> list[Row]:
        """Each topic's share in each group of the columns `by`, with its 95% interval.

        `contrast=("A", "B")` or `recent=3` gives differences instead. The other keywords are `cluster_by`, `period`,
        `day_first` and `weight`.
        """
        from plsa_cli.api.trends import trend_table
        from plsa_cli.results.trends import difference_rows

        table, pairs = trend_table(self.data, source, by, **options)
        rising_first = options.get("recent") is not None
        return difference_rows(self.data, table, pairs, rising_first) if pairs else table.rows(self.data)

    def trend_table(self, source: Any, by: str | Sequence[str], **options: Any) -> "Trend":
        """The figures of `trends` as arrays of groups x topics."""
        from plsa_cli.api.trends import trend_table

        return trend_table(self.data, source, by, **options)[0]

    def report(
        self,
        source: Any = None,
        *,
        output: FilePath | None = None,
        title: str | None = None,
        passages: int = 8,
        by: str | Sequence[str] = (),
        period: str | None = None,
        day_first: bool | None = None,
        cluster_by: str | None = None,
        **options: Any,
    ) -> str:
        """One HTML page, which is also written to `output` if that is given."""
        from plsa_cli.report.build import ReportOptions, report_page

        passages, by = (
            checked("passages", values.whole(0, 100), passages),
            checked("by", values.several(values.text), by),
        )
        period = None if period is None else checked("period", values.one_of(PERIODS), period)
        chosen = ReportOptions(title, passages, by, period, day_first, cluster_by)
        path = None if output is None else os.fsdecode(output)
        if by and source is None:
            raise UsageError("--by needs a SOURCE: a model holds no columns.")
        with Call(options) as call:
            if source is None:
                call.refuse_source_options()
            reader = None if source is None else call.reader(source, self.data)
            outputs.check_outputs([(path, outputs.REPORT)], reader.reads if reader else None)
            corpus = None if reader is None else call.corpus(reader, self.data, keep_texts=passages > 0)
            page = report_page(self.data, corpus, reader.paths if reader else (), chosen, call.run)
        if path is not None:
            write_files({path: lambda stream: stream.write(page)})
        return page.decode()

    @writes_rows
    def compare(self, other: "TopicModel", *, top_words: int = 10) -> list[Row]:
        """Match this model's topics with another's, one to one."""
        from plsa_cli.results.matching import comparison_rows

        return comparison_rows(self.data, other.data, checked("top_words", values.whole(1), top_words))

    def label(self, labels: Assignments) -> Self:
        """Name topics, given by number or label: `{3: "Space flight"}`. None removes a name. `save` keeps them."""
        self.data = relabelled(self.data, labels)
        return self

    def edit(
        self,
        source: Any = None,
        *,
        merge: Any = (),
        drop: Any = (),
        split: Any = (),
        seed: int = 0,
        output: FilePath | None = None,
        **options: Any,
    ) -> "TopicModel":
        """A new model with topics merged, dropped or split. Its `changes` say what became of each number.

        Topics go by number or label: `merge=[2, 10]`, or `merge=[[2, 10], [3, 4]]` for several groups. `split` needs
        the `source` that the model was fitted on.
        """
        from plsa_cli.api.editing import edited

        self._require_whole()
        path = None if output is None else os.fsdecode(output)
        outputs.check_outputs([] if path is None else model_outputs(path))
        with Call(options) as call:
            data, changes = edited(self.data, source, call, merge, drop, split, FitSettings(seed=seed).seed)
        new = TopicModel(data)
        new.changes = changes
        if path is not None:
            with locked(path):
                if is_same_file(path, self.path) and self._as_loaded != _state(load_model(path)):
                    raise PlsaError(f"{path}: it has changed since it was read, and is kept. Run the edit again.")
                write_model_files(path, data, 10)
        return new

    @writes_rows
    def info(self, show: str | None = None) -> Any:
        """What the model is, as one row. `show` gives its `settings`, `words`, `stop-words` or `methods` instead."""
        from plsa_cli.api.describing import model_info

        return model_info(self.data, show)

    def generate(self, **options: Any) -> list[str] | None:
        """Sample documents from the model. The keywords are those of `plsa_cli.generate`."""
        from plsa_cli.api.corpora import generate

        return generate(self, **options)

    def remarks(self) -> list[str]:
        """What `plsa fit` says about a model: its weak topics, and how the fit ended."""
        from plsa_cli.fitting.remarks import remarks

        return list(remarks(self.data)) if self.data.record else []

    def save(self, path: FilePath, *, top_words: int = 10) -> None:
        """Write the model, and beside it a summary with each topic's `top_words`."""
        self._require_whole()
        path = os.fsdecode(path)
        outputs.check_outputs(model_outputs(path))
        with locked(path):
            write_model_files(path, self.data, checked("top_words", values.whole(1), top_words))

    def __repr__(self) -> str:
        lines = [
            f"  {number:>3} {share:>6}  {name}{': ' * bool(name)}{words}"
            for number, share, name, words in self._outline()
        ]
        return "\n".join(
            [f"TopicModel of {plural(self.n_topics, 'topic')} and {plural(len(self.vocabulary), 'word')}", *lines]
        )

    def _repr_html_(self) -> str:
        from html import escape

        head = "".join(f"<th>{name}</th>" for name in ("topic", "share", "label", "words"))
        cells = ("".join(f'<td style="text-align:left">{escape(cell)}</td>' for cell in row) for row in self._outline())
        return f"<table><tr>{head}</tr>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"

    def _require_whole(self) -> None:
        if not self._is_whole:
            raise UsageError("the model was loaded without its documents, and this would lose them.")

    def _outline(self) -> list[tuple[str, str, str, str]]:
        return [
            (
                str(row["topic"]),
                "" if row["share"] is None else f"{row['share']:.1%}",
                printable(row["label"] or ""),
                printable(", ".join(word["word"] for word in row["words"])),
            )
            for row in topic_rows(self.data, 10)
        ]


def load(path: FilePath, *, documents: bool = True, memory: int | str | None = None) -> TopicModel:
    """Open a model that Python or the shell wrote. Without its training `documents` it opens sooner."""
    with Call({"memory": memory}):
        return TopicModel(load_model(os.fsdecode(path), training=documents), documents, os.fsdecode(path))


def label(path: FilePath, labels: Assignments) -> TopicModel:
    """Name topics in a model's file, and in its summary. The rest of the file stays as it is."""
    from plsa_cli.store.labels import write_relabelled

    source = os.fsdecode(path)
    if is_stream(source):
        raise UsageError("a model is labelled in place, so it must be a file. Save it first.")
    check_writable(source)
    with locked(source):
        model = relabelled(load_model(source), labels)
        writers: dict[str, Writer] = {source: lambda stream: write_relabelled(stream, source, model)}
        summary = outputs.read_summary(summary_path(source))
        if summary and len(summary.get("topics") or ()) == model.n_topics:
            summary["topics"] = topic_rows(model, len(summary["topics"][0]["words"]))
            writers[summary_path(source)] = lambda stream: write_json(stream, summary)
        write_files(writers)
    return TopicModel(model, is_whole=False)


def summary_path(model_path: str) -> str:
    return side_file(model_path, ".summary.json")


def model_outputs(path: str) -> list[tuple[str | None, outputs.Kind]]:
    return [(path, outputs.MODEL), (None if is_stream(path) else summary_path(path), outputs.SUMMARY)]


def write_model_files(path: str, model: Model, top_words: int) -> None:
    """The caller holds the lock on `path`."""
    writers: dict[str, Writer] = {path: lambda stream: write_model(stream, model)}
    if not is_stream(path):
        writers[summary_path(path)] = lambda stream: write_summary(stream, model, topic_rows(model, top_words))
    write_files(writers)


def _state(model: Model) -> tuple[list[str | None], list[float]]:
    """What `label` or a fit would have changed."""
    return model.labels, model.history
