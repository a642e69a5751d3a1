"""What a model can do."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from plsa_cli.api.calls import Call, FilePath
from plsa_cli.data import values
from plsa_cli.data.corpus import Corpus
from plsa_cli.data.model import Mixtures, Model
from plsa_cli.data.rows import PERIODS, PERPLEXITY_MODES, RANKINGS, WEIGHTS, Row
from plsa_cli.data.settings import FitSettings
from plsa_cli.data.values import checked
from plsa_cli.results.labels import Assignments, find_topic, relabelled
from plsa_cli.results.topics import topic_rows
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError, UsageError, examples, plural, printable
from plsa_cli.runtime.notes import notify
from plsa_cli.store import outputs
from plsa_cli.store.atomic import Writer, check_writable, is_stream, locked, side_file, write_files
from plsa_cli.store.models import load_model, write_json, write_model, write_summary

if TYPE_CHECKING:
    from plsa_cli.results.trends import Trend


class TopicModel:
    """A fitted model, as `fit` and `load` return it.

    Each method does what the command of its name does, and returns the rows that `--format json` prints. A `source`
    is anything that `fit` takes, and `**options` are the options for sources, `chunk_words`, `threads` and `memory`.
    """

    # Each method imports what it needs, since imports are most of a small command's time.

    def __init__(self, data: Model, is_whole: bool = True, path: str | None = None) -> None:
        self.data, self._is_whole, self.path = data, is_whole, path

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
        return self._training().doc_topic[:]

    @property
    def ids(self) -> list[str]:
        """Those of the training documents."""
        return list(self._training().ids)

    def topics(
        self,
        source: Any = None,
        *,
        top_words: int = 10,
        rank: str = "probability",
        weight: float | None = None,
        **options: Any,
    ) -> list[Row]:
        """Each topic's share, coherence and top words. Coherence is in the training documents, or in `source`."""
        n_words, rank = checked("top_words", values.whole(1), top_words), checked("rank", values.one_of(RANKINGS), rank)
        weight = None if weight is None else checked("weight", values.number(0, 1), weight)
        model = self.data
        with Call(options) as call:
            if source is None:
                call.refuse_source_options()
            else:
                from plsa_cli.results.coherence import coherence

                batches = call.batches(call.reader(source, model), model)
                scores = coherence(model.topic_word, (batch.counts for batch in batches))
                model = replace(model, coherence=scores)
                if lacking := [str(topic) for topic in np.flatnonzero(np.isnan(scores))]:
                    notify(f"No coherence for topic {examples(lacking, 10)}: the source lacks its top words.")
        return topic_rows(model, n_words, rank, weight)

    def infer(self, source: Any, *, keep_columns: bool = False, roll_up: bool = False, **options: Any) -> list[Row]:
        """Each document's topic and mixture. `keep_columns` adds them to a table's own rows."""
        batches = self.infer_batches(source, keep_columns=keep_columns, roll_up=roll_up, **options)
        return [row for rows in batches for row in rows]

    def infer_batches(
        self, source: Any, *, keep_columns: bool = False, roll_up: bool = False, with_text: bool = False, **options: Any
    ) -> Iterator[list[Row]]:
        """The rows of `infer`, some at a time, as the source is read. `with_text` adds `words` and `text` to each."""
        from plsa_cli.results.mixtures import mixture_batches, with_own_columns

        with Call(options) as call:
            reader = call.reader(source, self.data)
            batches = call.batches(reader, self.data, roll_up or keep_columns)
            results = mixture_batches(self.data, batches, call.run, with_words=keep_columns or with_text)
            if keep_columns:
                yield from with_own_columns(results, self.n_topics, any(map(is_stream, reader.paths)))
                return
            for batch, rows in results:
                for row, text in zip(rows, batch.texts or () if with_text else (), strict=False):
                    row["text"] = text
                yield rows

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

    def documents(
        self,
        source: Any = None,
        *,
        topic: int | str | None = None,
        like: str | None = None,
        query: str | None = None,
        top: int = 10,
        **options: Any,
    ) -> list[Row]:
        """The `top` matches for a topic, a document's id or a query: in `source`, or among the training documents."""
        from plsa_cli.results import search

        if [topic, like, query].count(None) != 2:
            raise UsageError("choose one of --topic, --like and --query.")
        model, top = self.data, checked("top", values.whole(1), top)
        number = None if topic is None else find_topic(topic, model.labels)
        with Call(options) as call:
            columns = None if query is None else search.query_columns(model, query, call.run)
            if source is None:
                call.refuse_source_options()
                corpus, documents = None, self._training()
            else:
                corpus, documents = self._applied(source, call, keep_texts=True)
            if number is not None:
                ranking = search.by_topic(documents, number)
            elif columns is not None:
                ranking = search.by_query(model, documents, corpus.counts if corpus else None, columns)
            else:
                ranking = search.by_example(documents, str(like))
            rows = search.match_rows(model, documents, ranking, top)
            return rows if corpus is None else search.with_excerpts(rows, model, corpus, ranking, call.run)

    def trends(self, source: Any, by: str, **options: Any) -> list[Row]:
        """Each topic's share in each group of the column `by`. The keywords are those of `trend_table`."""
        return self.trend_table(source, by, **options).rows(self.data)

    def trend_table(
        self,
        source: Any,
        by: str,
        *,
        period: str | None = None,
        day_first: bool | None = None,
        weight: str = "documents",
        **options: Any,
    ) -> "Trend":
        """The figures of `trends` as arrays of groups x topics."""
        from plsa_cli.results.groups import group, grouping_column
        from plsa_cli.results.trends import trend

        weight, period = checked("weight", values.one_of(WEIGHTS), weight), _period(period)
        with Call(options) as call:
            corpus, documents = self._applied(source, call, keep_texts=False)
            column = grouping_column(str(by), corpus)
            grouping = group(column, corpus.metadata[column], period, day_first)
            if grouping.period and not period:
                notify(f"Dates are binned by {grouping.period}. --period chooses another length.")
            return trend(grouping, documents, weight == "tokens")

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
        **options: Any,
    ) -> str:
        """One HTML page, which is also written to `output` if that is given."""
        from plsa_cli.report.build import ReportOptions, report_page

        passages, by = (
            checked("passages", values.whole(0, 100), passages),
            checked("by", values.several(values.text), by),
        )
        chosen = ReportOptions(title, passages, by, _period(period), day_first)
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

    def compare(self, other: "TopicModel", *, top_words: int = 10) -> list[Row]:
        """Match this model's topics with another's, one to one."""
        from plsa_cli.results.matching import comparison_rows

        return comparison_rows(self.data, other.data, checked("top_words", values.whole(1), top_words))

    def label(self, labels: Assignments) -> Self:
        """Name topics, given by number or label: `{3: "Space flight"}`. None removes a name. `save` keeps them."""
        self.data = relabelled(self.data, labels)
        return self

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
        if not self._is_whole:
            raise UsageError("the model was loaded without its documents, and saving it would lose them.")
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

    def _training(self) -> Mixtures:
        if self.data.training is None:
            raise PlsaError("the model holds no documents. Name a SOURCE.")
        return self.data.training

    def _applied(self, source: Any, call: Call, keep_texts: bool) -> tuple[Corpus, Mixtures]:
        from plsa_cli.results.inference import corpus_mixtures

        corpus = call.corpus(call.reader(source, self.data), self.data, keep_texts)
        return corpus, corpus_mixtures(self.data, corpus, call.run)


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


def _period(period: str | None) -> str | None:
    return None if period is None else checked("period", values.one_of(PERIODS), period)
