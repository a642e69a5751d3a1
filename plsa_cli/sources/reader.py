"""The one path from SOURCE arguments to documents and counts."""

import io
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from typing import cast

from plsa_cli.corpus import Corpus, Document
from plsa_cli.errors import Notify, PlsaError, UsageError, check_one_standard_input, examples, plural
from plsa_cli.memory import WORKING_BYTES, Budget
from plsa_cli.settings import DOCUMENT_FORMATS, MATRIX_FORMATS, TABLE_FORMATS, Analysis, ReadOptions
from plsa_cli.sources import piped
from plsa_cli.sources.documents import document_bytes, document_text
from plsa_cli.sources.files import File, UnreadableError, open_text, read_bytes
from plsa_cli.sources.folders import OWN_FILES, TABLES, Skipped, is_report, printable_name, walk
from plsa_cli.sources.formats import format_by_name, format_of
from plsa_cli.sources.matrices import read_matrix
from plsa_cli.sources.metadata import Metadata
from plsa_cli.sources.records import parse_json_lines
from plsa_cli.sources.rows import RowReader, row_documents
from plsa_cli.sources.tables import table_of
from plsa_cli.sources.term_tables import holds_counts, read_term_table
from plsa_cli.sources.vocabulary_files import vocabulary_path
from plsa_cli.store.archive import MAGIC

BATCH_CHARACTERS = 1 << 21

Piece = list[Document] | Corpus


class Reader:
    """Reads sources in order, as batches of documents or whole matrices.

    `earlier` is how a model's training text was read: a table that has the same columns is read the same way.
    """

    def __init__(
        self,
        sources: Sequence[str],
        options: ReadOptions,
        notify: Notify,
        earlier: Analysis | None = None,
        own_paths: Iterable[str | None] = (),
    ) -> None:
        self.sources, self.options, self.notify = sources, options, notify
        self._rows = RowReader(options, earlier or Analysis(), notify)
        self.budget = Budget.of(options.memory)
        self.bare_width = 0  # of a matrix that names no words and leaves its width open
        self.skipped = Skipped()
        self.progress: Callable[[int], None] = lambda n_documents: None
        self._own_paths = [path for path in (*own_paths, options.metadata, options.vocab) if path and path != "-"]
        self._without_text: list[str] = []
        check_one_standard_input(*sources)
        for source in sources:
            if source != "-" and not os.path.exists(source):
                raise PlsaError(f"{source}: no such file or folder.")

    @property
    def text_columns(self) -> tuple[str, ...]:
        """Those of the tables read so far."""
        return tuple(self._rows.text_columns)

    @property
    def id_column(self) -> str:
        return self._rows.id_column

    def reads(self, path: str) -> bool:
        """Whether the existing file `path` is among the inputs."""
        files = [source for source in self.sources if not os.path.isdir(source) and source != "-"]
        matrices = [file for file in files if format_by_name(file) in (*MATRIX_FORMATS, None)]
        named = [*files, *self._own_paths, *(vocabulary_path(file, self.options.vocab) for file in matrices)]
        if any(other and os.path.exists(other) and os.path.samefile(path, other) for other in named):
            return True
        if "-" in self.sources and _is_standard_input(path):
            return True
        if format_by_name(path) == "npz":
            return False
        folders = filter(os.path.isdir, self.sources)
        entries = (entry for folder in folders for entry in walk(folder, Skipped(), self.options.input_format, []))
        status = os.stat(path)
        is_document = any(os.path.samestat(status, os.stat(entry.path)) for entry in entries)
        return is_document and not is_report(read_bytes(File(path, path)))

    def pieces(self) -> Iterator[Piece]:
        options = self.options
        metadata = Metadata(options.metadata, options.id_column, self.notify) if options.metadata else None
        n_documents = 0
        for source, name in zip(self.sources, _short_names(self.sources), strict=True):
            for piece in self._source(source, name):
                n_documents += len(piece.ids if isinstance(piece, Corpus) else piece)
                self.progress(n_documents)
                self.budget.require(WORKING_BYTES, f"reading past document {n_documents:,}", "read fewer at a time")
                yield metadata.join(piece) if metadata else piece
        self.skipped.report(self.notify)
        if self._without_text:
            names = self._without_text
            self.notify(f"No text in {plural(len(names), 'PDF')} ({examples(names)}): a scan needs OCR first.")
        if metadata:
            metadata.report(self.notify)
        if not n_documents:
            tables = self.skipped.get(TABLES)
            hint = f" To read a table or matrix, name it ({examples(tables)}) or its --input-format." if tables else ""
            raise PlsaError(f"{examples(list(map(_described, self.sources)))}: no documents found.{hint}")

    def _source(self, source: str, name: str) -> Iterator[Piece]:
        several = len(self.sources) > 1
        if source == "-" or stat.S_ISFIFO(os.stat(source).st_mode) or source == "/dev/stdin":
            return self._pipe(source, name, f"{name}:" if several else "")
        if os.path.isdir(source):
            return _batched(self._folder(source, f"{name}/" if several else ""))
        file = File(source, source, self.budget)
        file_format = self.options.input_format or format_of(file, self.options)
        return self._file(file, file_format, name, f"{name}:" if several else "")

    def _file(self, file: File, file_format: str, name: str, prefix: str) -> Iterator[Piece]:
        options = self.options
        if file_format in (*TABLE_FORMATS, "dtm"):
            by_name = format_by_name(file.path)
            grid = by_name if by_name in TABLE_FORMATS else "csv"
            table = self._rows.open(file, grid if file_format == "dtm" else file_format)
            if file_format == "dtm" or (table.sample and not options.text_columns and holds_counts(table)):
                if file_format != "dtm":
                    self.notify(f"{file.name}: its columns are numbers, so it is read as a count matrix.")
                yield _prefixed(read_term_table(table, options, self.notify), prefix)
            else:
                yield from _batched(self._rows.documents(table, prefix))
        elif file_format in MATRIX_FORMATS:
            yield _prefixed(read_matrix(file, file_format, options, self.notify, self.bare_width), prefix)
        elif file_format == "lines":
            yield from _batched(self._lines(file, prefix, {}))
        else:
            yield [Document(name, self._text(document_bytes(file, file_format), file, file_format, name), {})]

    def _folder(self, folder: str, prefix: str) -> Iterator[Document]:
        if self.options.input_format in MATRIX_FORMATS:
            raise UsageError(f"{folder} is a folder. Name the matrix files in it.")
        for path, relative, file_format in walk(folder, self.skipped, self.options.input_format, self._own_paths):
            file, name, fields = (
                File(path, path, self.budget),
                prefix + relative,
                {"folder": relative.rpartition("/")[0]},
            )
            started = False
            try:
                if file_format in DOCUMENT_FORMATS:
                    data = document_bytes(file, file_format)
                    if is_report(data):
                        self.skipped[OWN_FILES].append(relative)
                    else:
                        yield Document(name, self._text(data, file, file_format, name), fields)
                elif file_format == "lines":
                    for document in self._lines(file, f"{name}:", fields):
                        started = True
                        yield document
                else:
                    started = True
                    table = self._rows.open(file, file_format)
                    yield from self._rows.documents(table, f"{name}:", fields)
            except UnreadableError as error:
                if started:
                    raise
                self.skipped[str(error).removeprefix(f"{path}: ").rstrip(".")].append(relative)

    def _pipe(self, source: str, name: str, prefix: str) -> Iterator[Piece]:
        file_format, described = self.options.input_format, _described(source)
        if source == "-" and sys.stdin.isatty():
            self.notify("Reading a document a line from the keyboard. End with Ctrl-D.")
        with ExitStack() as stack:
            stream = (
                cast(io.BufferedReader, sys.stdin.buffer) if source == "-" else stack.enter_context(open(source, "rb"))
            )
            blocks = piped.arrivals(stream)
            first = next(blocks, b"")
            blocks = chain([first], blocks)
            if file_format is None and first.startswith(MAGIC):
                file_format = "npz"
            if file_format in (None, "lines", "jsonl"):
                lines = piped.line_batches(blocks, File(source, described, self.budget), self.options.encoding)
                yield from self._live(lines, described, prefix)
                return
            import tempfile

            path = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "piped")
            with open(path, "wb") as copy:
                copy.writelines(blocks)
            yield from self._file(File(path, described, self.budget), file_format, name, prefix)

    def _live(self, batches: Iterator[list[str]], described: str, prefix: str) -> Iterator[list[Document]]:
        """Lines that are handed on as they arrive."""
        n_lines = n_rows = 0
        columns = None
        for lines in batches:
            if self.options.input_format == "jsonl":
                table = table_of(parse_json_lines(lines, described, n_lines + 1), described)
                if table.sample:
                    columns = columns or self._rows.choose_columns(table)
                    documents = list(row_documents(table.rows, *columns, prefix, n_rows + 1))
                    n_rows += len(documents)
                    yield documents
            else:
                if not n_lines and self.options.input_format is None:
                    piped.refuse_tables(lines, described)
                yield [Document(f"{prefix}{number}", line, {}) for number, line in enumerate(lines, n_lines + 1)]
            n_lines += len(lines)

    def _lines(self, file: File, prefix: str, fields: dict[str, str]) -> Iterator[Document]:
        with open_text(file, self.options.encoding) as lines:
            for number, line in enumerate(lines, 1):
                yield Document(f"{prefix}{number}", line.removesuffix("\n"), fields)

    def _text(self, data: bytes, file: File, file_format: str, name: str) -> str:
        text = document_text(data, file, file_format, self.options.encoding)
        if file_format == "pdf" and not text.strip():
            self._without_text.append(name)
        return text


def _batched(documents: Iterator[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + 100
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _prefixed(corpus: Corpus, prefix: str) -> Corpus:
    """Row numbers start with their source's name, while ids that mean something stay."""
    if prefix and all(document_id == str(number) for number, document_id in enumerate(corpus.ids, 1)):
        return replace(corpus, ids=[prefix + document_id for document_id in corpus.ids])
    return corpus


def _short_names(sources: Sequence[str]) -> list[str]:
    """Names that tell the sources apart and give away no absolute path: what follows their common folder."""
    paths = [os.path.abspath(source) for source in sources if source != "-"]
    common = os.path.commonpath([os.path.dirname(path) for path in paths]) if paths else ""
    if len({os.path.basename(path) for path in paths}) == len(paths) and os.path.dirname(common) == common:
        names = map(os.path.basename, paths)
    else:
        names = (os.path.relpath(path, common).replace(os.sep, "/") for path in paths)  # type: ignore[assignment]
    return ["stdin" if source == "-" else printable_name(next(names)) for source in sources]


def _described(source: str) -> str:
    return "standard input" if source == "-" else source


def _is_standard_input(path: str) -> bool:
    try:
        return os.path.samestat(os.stat(path), os.fstat(0))
    except OSError:
        return False
