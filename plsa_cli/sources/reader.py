"""The one path from sources to documents and counts."""

import io
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from typing import NamedTuple, cast

from plsa_cli.data.corpus import Corpus, Document, Layout
from plsa_cli.data.read_options import DOCUMENT_FORMATS, MATRIX_FORMATS, TABLE_FORMATS, ReadOptions
from plsa_cli.runtime.errors import NoDocumentsError, PlsaError, UsageError, check_one_standard_input, examples, plural
from plsa_cli.runtime.memory import WORKING_BYTES, budget
from plsa_cli.runtime.notes import notify
from plsa_cli.sources import piped
from plsa_cli.sources.files import File, UnreadableError, open_text, read_bytes
from plsa_cli.sources.folders.documents import document_bytes, document_text
from plsa_cli.sources.folders.walk import OWN_FILES, TABLES, Skipped, printable_name, walk
from plsa_cli.sources.formats import format_by_name, format_of
from plsa_cli.sources.matrices.matrix_files import matrix_corpus, read_matrix
from plsa_cli.sources.matrices.term_tables import holds_counts, read_term_table
from plsa_cli.sources.matrices.vocabulary_files import vocabulary_path
from plsa_cli.sources.objects import Matrix, Source, Texts
from plsa_cli.sources.tables.metadata import Metadata
from plsa_cli.sources.tables.records import parse_json_lines
from plsa_cli.sources.tables.rows import row_documents, table_layout
from plsa_cli.sources.tables.table import Table, open_table, table_of
from plsa_cli.store.archive import MAGIC
from plsa_cli.store.atomic import is_same_file
from plsa_cli.store.outputs import is_report

BATCH_CHARACTERS = 1 << 21


class TextPiece(NamedTuple):
    """Some documents, with what the reader found out about them."""

    documents: list[Document]
    layout: Layout = Layout()
    skipped_files: int = 0  # comes last, in a piece without documents


Piece = TextPiece | Corpus


@dataclass(frozen=True, eq=False)
class Reader:
    """Reads sources in order, as batches of documents or whole matrices."""

    sources: Sequence[Source]
    options: ReadOptions
    earlier: Layout = field(default_factory=Layout)  # of a model's training text: a table with those columns follows it
    other_inputs: Sequence[str] = ()  # files that the call reads besides, which are no documents
    bare_width: int = 0  # of a matrix that names no words and leaves its width open

    def __post_init__(self) -> None:
        check_one_standard_input(*self.sources)
        for path in self.paths:
            if path != "-" and not os.path.exists(path):
                raise PlsaError(f"{path}: no such file or folder.")

    @property
    def paths(self) -> list[str]:
        return [source for source in self.sources if isinstance(source, str)]

    @property
    def own_paths(self) -> list[str]:
        named = (*self.other_inputs, self.options.metadata, self.options.vocab)
        return [path for path in named if isinstance(path, str) and path not in ("-", "none")]

    def reads(self, path: str) -> bool:
        """Whether the existing file `path` is among the inputs."""
        files = [source for source in self.paths if not os.path.isdir(source) and source != "-"]
        matrices = [file for file in files if format_by_name(file) in (*MATRIX_FORMATS, None)]
        named = [*files, *self.own_paths, *(vocabulary_path(file, self.options.vocab) for file in matrices)]
        if any(is_same_file(path, other) for other in named):
            return True
        if "-" in self.paths and _is_standard_input(path):
            return True
        if format_by_name(path) == "npz":
            return False
        folders = filter(os.path.isdir, self.paths)
        entries = (entry for folder in folders for entry in walk(folder, Skipped(), self.options.input_format, []))
        status = os.stat(path)
        is_document = any(os.path.samestat(status, os.stat(entry.path)) for entry in entries)
        return is_document and not is_report(read_bytes(File(path, path)))

    def pieces(self) -> Iterator[Piece]:
        return _Reading(self).pieces()


class _Reading:
    """One pass over a reader's sources."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._options = reader, reader.options
        self._skipped = Skipped()
        self._without_text: list[str] = []
        self._announced: set[str] = set()  # text columns

    def pieces(self) -> Iterator[Piece]:
        sources, options = self._reader.sources, self._options
        metadata = Metadata(options.metadata, options.id_column) if options.metadata else None
        names, n_documents = iter(_short_names(self._reader.paths)), 0
        for source in sources:
            for piece in self._path(source, next(names)) if isinstance(source, str) else self._object(source):
                n_documents += len(piece.ids if isinstance(piece, Corpus) else piece.documents)
                budget().require(WORKING_BYTES, f"reading past document {n_documents:,}", "read fewer at a time")
                if metadata and isinstance(piece, Corpus):
                    piece = metadata.join_corpus(piece)
                elif metadata and isinstance(piece, TextPiece):
                    piece = piece._replace(documents=metadata.join_documents(piece.documents))
                yield piece
        self._skipped.report()
        if scans := self._without_text:
            notify(f"No text in {plural(len(scans), 'PDF')} ({examples(scans)}): a scan needs OCR first.")
        if metadata:
            metadata.report()
        if not n_documents:
            tables = self._skipped.get(TABLES)
            hint = f" To read a table or matrix, name it ({examples(tables)}) or its --input-format." if tables else ""
            place = examples(list(map(_described, self._reader.paths))) or "the source"
            raise NoDocumentsError(f"{place}: no documents found.{hint}")
        if self._skipped:
            yield TextPiece([], skipped_files=sum(map(len, self._skipped.values())))

    def _object(self, source: Texts | Table | Matrix | Corpus) -> Iterator[Piece]:
        if isinstance(source, Texts):
            documents = (Document(str(number), text, {}) for number, text in enumerate(source.texts, 1))
            yield from _batched(documents, Layout(are_lines=True))
        elif isinstance(source, Table):
            yield from self._table(source, "")
        elif isinstance(source, Matrix):
            yield matrix_corpus(source.values, self._options)
        else:
            yield source

    def _path(self, path: str, name: str) -> Iterator[Piece]:
        several = len(self._reader.sources) > 1
        if path == "-" or stat.S_ISFIFO(os.stat(path).st_mode) or path == "/dev/stdin":
            return self._pipe(path, name, f"{name}:" if several else "")
        if os.path.isdir(path):
            return _regrouped(self._folder(path, f"{name}/" if several else ""))
        file = File(path, path)
        file_format = self._options.input_format or format_of(file, self._options)
        return self._file(file, file_format, name, f"{name}:" if several else "")

    def _file(self, file: File, file_format: str, name: str, prefix: str) -> Iterator[Piece]:
        if file_format == "dtm":
            by_name = format_by_name(file.path)
            table = self._open_table(file, by_name if by_name in TABLE_FORMATS else "csv")
            yield _prefixed(read_term_table(table, self._options), prefix)
        elif file_format in TABLE_FORMATS:
            yield from self._table(self._open_table(file, file_format), prefix)
        elif file_format in MATRIX_FORMATS:
            yield _prefixed(read_matrix(file, file_format, self._options, self._reader.bare_width), prefix)
        elif file_format == "lines":
            yield from _batched(self._lines(file, prefix, {}), Layout(are_lines=True))
        else:
            yield TextPiece(
                [Document(name, self._text(document_bytes(file, file_format), file, file_format, name), {})]
            )

    def _open_table(self, file: File, file_format: str) -> Table:
        """A row that names the model's text columns is a header, as one that names the user's is."""
        named = self._options.text_column or self._reader.earlier.text_columns
        return open_table(file, file_format, replace(self._options, text_column=named))

    def _table(self, table: Table, prefix: str) -> Iterator[Piece]:
        if not table.sample:
            return
        if not self._options.text_column and holds_counts(table):
            notify(f"{table.name}: its columns are numbers, so it is read as a count matrix.")
            yield _prefixed(read_term_table(table, self._options), prefix)
        else:
            layout = self._layout(table)
            yield from _batched(row_documents(table.rows, layout, prefix), layout)

    def _layout(self, table: Table) -> Layout:
        layout = table_layout(table, self._options, self._reader.earlier)
        texts = layout.text_columns
        if not self._options.text_column and not set(texts) <= self._announced:
            place = f"column{'s' * (len(texts) > 1)} {' and '.join(texts)}"
            notify(f"{table.name}: the text is in {place}. --text-column chooses another.")
        self._announced.update(texts)
        return layout

    def _folder(self, folder: str, prefix: str) -> Iterator[tuple[Layout, Document]]:
        forced, whole, lines = self._options.input_format, Layout(), Layout(are_lines=True)
        if forced in MATRIX_FORMATS:
            raise UsageError(f"{folder} is a folder. Name the matrix files in it.")
        for path, relative, file_format in walk(folder, self._skipped, forced, self._reader.own_paths):
            file, name, fields = File(path, path), prefix + relative, {"folder": relative.rpartition("/")[0]}
            started = False
            try:
                if file_format in DOCUMENT_FORMATS:
                    data = document_bytes(file, file_format)
                    if is_report(data):
                        self._skipped[OWN_FILES].append(relative)
                    else:
                        yield whole, Document(name, self._text(data, file, file_format, name), fields)
                elif file_format == "lines":
                    for document in self._lines(file, f"{name}:", fields):
                        started = True
                        yield lines, document
                else:
                    started, table = True, self._open_table(file, file_format)
                    if table.sample:
                        layout, rows = self._layout(table), ({**fields, **row} for row in table.rows)
                        yield from ((layout, document) for document in row_documents(rows, layout, f"{name}:"))
            except UnreadableError as error:
                if started:
                    raise
                self._skipped[error.for_shell.removeprefix(f"{path}: ").rstrip(".")].append(relative)

    def _pipe(self, source: str, name: str, prefix: str) -> Iterator[Piece]:
        file_format, described = self._options.input_format, _described(source)
        if source == "-" and sys.stdin.isatty():
            notify("Reading a document a line from the keyboard. End with Ctrl-D.")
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
                lines = piped.line_batches(blocks, File(source, described), self._options.encoding)
                yield from self._live(lines, described, prefix)
                return
            import tempfile

            path = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "piped")
            with open(path, "wb") as copy:
                copy.writelines(blocks)
            yield from self._file(File(path, described), file_format, name, prefix)

    def _live(self, batches: Iterator[list[str]], described: str, prefix: str) -> Iterator[TextPiece]:
        """Lines that are handed on as they arrive."""
        n_lines = n_rows = 0
        layout = None
        for lines in batches:
            if self._options.input_format == "jsonl":
                table = table_of(parse_json_lines(lines, described, n_lines + 1), described)
                if table.sample:
                    layout = layout or self._layout(table)
                    documents = list(row_documents(table.rows, layout, prefix, n_rows + 1))
                    n_rows += len(documents)
                    yield TextPiece(documents, layout)
            else:
                if not n_lines and self._options.input_format is None:
                    piped.refuse_tables(lines, described)
                documents = [Document(f"{prefix}{number}", line, {}) for number, line in enumerate(lines, n_lines + 1)]
                yield TextPiece(documents, Layout(are_lines=True))
            n_lines += len(lines)

    def _lines(self, file: File, prefix: str, fields: dict[str, str]) -> Iterator[Document]:
        with open_text(file, self._options.encoding) as lines:
            for number, line in enumerate(lines, 1):
                yield Document(f"{prefix}{number}", line.removesuffix("\n"), fields)

    def _text(self, data: bytes, file: File, file_format: str, name: str) -> str:
        text = document_text(data, file, file_format, self._options.encoding)
        if file_format == "pdf" and not text.strip():
            self._without_text.append(name)
        return text


def _regrouped(documents: Iterator[tuple[Layout, Document]]) -> Iterator[TextPiece]:
    for layout, group in groupby(documents, lambda pair: pair[0]):
        yield from _batched((document for _, document in group), layout)


def _batched(documents: Iterator[Document], layout: Layout) -> Iterator[TextPiece]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + 100
        if size >= BATCH_CHARACTERS:
            yield TextPiece(batch, layout)
            batch, size = [], 0
    if batch:
        yield TextPiece(batch, layout)


def _described(source: str) -> str:
    return "standard input" if source == "-" else source


def _prefixed(corpus: Corpus, prefix: str) -> Corpus:
    """GridRow numbers start with their source's name, while ids that mean something stay."""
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


def _is_standard_input(path: str) -> bool:
    try:
        return os.path.samestat(os.stat(path), os.fstat(0))
    except OSError:
        return False
