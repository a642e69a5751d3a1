"""Hand each source to the reader of its format, and batch the documents."""

import io
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import chain, groupby
from typing import NamedTuple, cast

from plsa_cli.data.corpus import Corpus, Document, Layout
from plsa_cli.data.read_options import DOCUMENT_FORMATS, MATRIX_FORMATS, TABLE_FORMATS, ReadOptions
from plsa_cli.runtime.errors import UsageError, examples, plural
from plsa_cli.runtime.notes import notify
from plsa_cli.sources import option_use, piped, splitting
from plsa_cli.sources.files import File, UnreadableError, open_text, read_head
from plsa_cli.sources.folders.archives import unpacked
from plsa_cli.sources.folders.documents import Parsed, document_bytes, read_document
from plsa_cli.sources.folders.walk import OWN_FILES, TABLES, Entry, Skipped, is_junk, printable_name, walk
from plsa_cli.sources.folders.workers import parsed_ahead
from plsa_cli.sources.formats import export_format, format_by_name, format_by_signature, format_of
from plsa_cli.sources.matrices.matrix_files import matrix_corpus, read_matrix
from plsa_cli.sources.matrices.term_tables import holds_counts, read_term_table
from plsa_cli.sources.names import described
from plsa_cli.sources.objects import Matrix, Texts
from plsa_cli.sources.tables.opening import open_tables
from plsa_cli.sources.tables.records import parse_json_lines
from plsa_cli.sources.tables.rows import row_documents, table_layout
from plsa_cli.sources.tables.table import Table, table_of
from plsa_cli.store.outputs import is_report

BATCH_CHARACTERS = 1 << 21
# Among documents, a .txt is a table only from five columns: a transcript with its speakers and times is a document.
_WIDE_LINE = re.compile(rb"[^\n\t,;]{0,100}+([\t,;])(?:(?! )[^\n\t,;]{0,100}+\1){3}")

_WHOLE, _LINES = Layout(), Layout(are_lines=True)


class TextPiece(NamedTuple):
    """Some documents, with what the reader found out about them."""

    documents: list[Document]
    layout: Layout = Layout()
    skipped_files: int = 0  # comes last, in a piece without documents


Piece = TextPiece | Corpus
Fields = Mapping[str, str]
# Documents that were found in one way.
Run = tuple[Layout, Iterable[Document]]


class Reading:
    """One pass over some sources."""

    def __init__(
        self, options: ReadOptions, earlier: Layout, own_paths: list[str], bare_width: int, cores: int
    ) -> None:
        self._options, self._earlier, self._own_paths, self._bare_width = options, earlier, own_paths, bare_width
        self._cores = cores
        pattern = options.line_pattern if options.split_on is None else options.split_on
        self._splitter = None if pattern is None else splitting.Splitter(pattern, starts=options.split_on is None)
        self._split_layout = _LINES if options.split_on is None else _WHOLE
        self.skipped = Skipped()
        self.formats: set[str] = set()  # that have been met, or that a folder may hold
        self._without_text: list[str] = []
        self._announced: set[str] = set()  # text columns
        self._first_ids: set[str] = set()  # of each table so far

    def value(self, source: Texts | Table | Matrix | Corpus) -> Iterator[Piece]:
        """What a caller in Python has in memory."""
        if isinstance(source, Texts):
            self.formats.add(option_use.STRINGS)
            documents = (Document(str(number), text, {}) for number, text in enumerate(source.texts, 1))
            yield from _batched(documents, _LINES)
        elif isinstance(source, Table):
            yield from self._tables([source], option_use.ROWS, "")
        elif isinstance(source, Matrix):
            self.formats.add(option_use.MATRIX)
            yield matrix_corpus(source.values, self._options)
        else:
            yield source

    def path(self, path: str, name: str, is_one_of_several: bool) -> Iterator[Piece]:
        prefix, folder_prefix = (f"{name}:", f"{name}/") if is_one_of_several else ("", "")
        if path == "-" or stat.S_ISFIFO(os.stat(path).st_mode) or path == "/dev/stdin":
            return self._pipe(path, name, prefix)
        if os.path.isdir(path):
            return _regrouped(self._folder(File(path, path), folder_prefix))
        if format_by_name(path) == "archive":
            return self._archive(File(path, path), prefix, folder_prefix)
        return self._file(File(path, path), format_of(File(path, path), self._options), name, prefix)

    def report(self) -> None:
        self.skipped.report()
        if scans := self._without_text:
            notify(f"No text in {plural(len(scans), 'PDF')} ({examples(scans)}): a scan needs OCR first.")
        if self._splitter:
            self._splitter.check()

    def _file(self, file: File, file_format: str, name: str, prefix: str) -> Iterator[Piece]:
        if file_format == "dtm":
            by_name = format_by_name(file.path)
            table_format = by_name if by_name in TABLE_FORMATS else "csv"
            self.formats |= {"dtm", table_format}
            (table,) = open_tables(file, table_format, self._options, for_text=False)
            table.say_remarks()
            yield _prefixed(read_term_table(table, self._options), prefix)
        elif file_format in TABLE_FORMATS:
            yield from self._tables(self._open_tables(file, file_format), file_format, prefix)
        elif file_format in MATRIX_FORMATS:
            self.formats.add(file_format)
            yield _prefixed(read_matrix(file, file_format, self._options, self._bare_width), prefix)
        else:
            self.formats.add(file_format)
            layout, documents = self._documents(file, file_format, name, prefix, {})
            yield from _batched(documents, layout)

    def _documents(
        self, file: File, file_format: str, name: str, prefix: str, fields: Fields, data: bytes | None = None
    ) -> Run:
        """Those of a file of text. `data` is its bytes, if they have been read."""
        if file_format == "lines" and (packed := format_by_name(file.path)) in ("docx", "epub", "pdf"):
            text = read_document(document_bytes(file, packed), file, packed, None)[0]
            return _LINES, splitting.each_line(filter(str.strip, text.split("\n")), prefix, fields)
        if file_format == "lines":
            return _LINES, splitting.each_line(self._lines(file), prefix, fields)
        if file_format == "mbox":
            return _WHOLE, self._messages(file, prefix, fields)
        if file_format == "text" and self._splitter:
            return self._split_layout, self._splitter.documents(self._lines(file), file, prefix, fields)
        data = document_bytes(file, file_format) if data is None else data
        parsed = read_document(data, file, file_format, self._options.encoding)
        return self._parsed_documents(parsed, file, file_format, name, prefix, fields)

    def _parsed_documents(
        self, parsed: Parsed, file: File, file_format: str, name: str, prefix: str, fields: Fields
    ) -> Run:
        text, columns = parsed
        if file_format == "pdf" and not text.strip():
            self._without_text.append(name)
        fields = {**fields, **columns} if columns else fields
        if self._splitter:
            return self._split_layout, self._splitter.documents(text.split("\n"), file, prefix, fields)
        return _WHOLE, [Document(name, text, fields)]

    def _lines(self, file: File) -> Iterator[str]:
        with open_text(file, self._options.encoding) as lines:
            yield from lines

    def _messages(self, file: File, prefix: str, fields: Fields) -> Iterator[Document]:
        from plsa_cli.sources.folders.messages import mailbox_messages, read_message

        for number, data in enumerate(mailbox_messages(file), 1):
            text, columns = read_message(data, file, self._options.encoding)
            yield Document(f"{prefix}{number}", text, {**fields, **columns})

    def _open_tables(self, file: File, file_format: str) -> list[Table]:
        """A row that names the model's text columns is a header, as one that names the user's is."""
        named = self._options.text_column or self._earlier.text_columns
        return open_tables(file, file_format, replace(self._options, text_column=named))

    def _tables(self, tables: list[Table], file_format: str, prefix: str) -> Iterator[Piece]:
        self.formats.add(file_format)
        for table in tables:
            if table.sample and not self._options.text_column and holds_counts(table):
                self.formats.add("dtm")
                table.say_remarks()
                notify(f"{table.name}: its columns are numbers, so it is read as a count matrix.")
                yield _prefixed(read_term_table(table, self._options), prefix + f"{table.sheet}:" * bool(table.sheet))
            elif table.sample:
                layout, documents = self._rows(table, prefix, {})
                yield from _batched(documents, layout)

    def _rows(self, table: Table, prefix: str, fields: Fields) -> Run:
        layout = self._layout(table)
        if table.sheet:
            prefix += f"{table.sheet}:"
            fields = {**fields, "source.sheet" if "sheet" in table.columns else "sheet": table.sheet}
        if layout.id_column:
            # Ids stay as they are, unless nobody chose them and each table starts them anew.
            ids = {row.get(layout.id_column, "") for row in table.sample}
            if self._options.id_column or self._options.metadata or ids.isdisjoint(self._first_ids):
                prefix = ""
            self._first_ids |= ids
        rows = ({**fields, **row} for row in table.rows) if fields else table.rows
        return layout, row_documents(rows, layout, prefix)

    def _layout(self, table: Table) -> Layout:
        table.say_remarks()
        layout = table_layout(table, self._options, self._earlier)
        texts = layout.text_columns
        if not self._options.text_column and not set(texts) <= self._announced:
            place = f"column{'s' * (len(texts) > 1)} {' and '.join(texts)}"
            ids = f", and the ids in {layout.id_column}" if layout.id_column and not self._options.id_column else ""
            notify(f"{table.name}: the text is in {place}{ids}. --text-column chooses another.")
        self._announced.update(texts)
        return layout

    def _archive(self, file: File, prefix: str, folder_prefix: str) -> Iterator[Piece]:
        """One file that was zipped to make it smaller is read as that file."""
        with unpacked(file, self.skipped) as folder:
            names = [name for name in os.listdir(folder) if not is_junk(name)]
            if len(names) == 1 and format_by_name(names[0]) != "archive" and os.path.isfile(f"{folder}/{names[0]}"):
                only = File(os.path.join(folder, names[0]), f"{file.name}/{printable_name(names[0])}")
                name = folder_prefix + printable_name(names[0])
                yield from self._file(only, format_of(only, self._options), name, prefix)
            else:
                yield from _regrouped(self._folder(File(folder, file.name), folder_prefix))

    def _folder(self, folder: File, prefix: str) -> Iterator[tuple[Layout, Document]]:
        forced = self._options.input_format
        if forced in MATRIX_FORMATS:
            raise UsageError(f"{folder.name} is a folder. Name the matrix files in it.")
        self.formats.update([forced] if forced else DOCUMENT_FORMATS)
        entries = walk(folder.path, self.skipped, forced, self._own_paths)
        for entry, parsed in parsed_ahead(entries, self._options, self._cores):
            file, started = File(entry.path, f"{folder.name.rstrip('/')}/{entry.relative}"), False
            try:
                for layout, documents in self._entry(entry, file, prefix + entry.relative, parsed):
                    for document in documents:
                        started = True
                        yield layout, document
            except UnreadableError as error:
                if started or forced in TABLE_FORMATS:
                    raise
                self.skipped[error.for_shell.removeprefix(f"{file.name}: ").rstrip(".")].append(entry.relative)

    def _entry(self, entry: Entry, file: File, name: str, parsed: Parsed | None) -> list[Run]:
        """The documents of one file in a folder."""
        forced, data = self._options.input_format, None
        file_format, fields = forced or entry.file_format, {"folder": entry.folder}
        if parsed and file_format:
            return [self._parsed_documents(parsed, file, file_format, name, f"{name}:", fields)]
        if forced in TABLE_FORMATS:
            if entry.file_format is None and not (forced in ("csv", "tsv") and self._is_export(file)):
                self.skipped[f"not {forced}"].append(entry.relative)
                return []
            return [self._rows(table, f"{name}:", fields) for table in self._open_tables(file, forced) if table.sample]
        if file_format is None:
            head, is_whole = read_head(file)
            data, file_format = head if is_whole else None, format_by_signature(head) or "text"
            is_wide = _WIDE_LINE.match(head)
            if file_format in ("npz", "parquet") or (is_wide and export_format(head, file, self._options)):
                self.skipped[TABLES].append(entry.relative)
                return []
        if file_format in DOCUMENT_FORMATS and not (file_format == "text" and self._splitter):
            data = document_bytes(file, file_format) if data is None else data
            if is_report(data):
                self.skipped[OWN_FILES].append(entry.relative)
                return []
        return [self._documents(file, file_format, name, f"{name}:", fields, data)]

    def _is_export(self, file: File) -> bool:
        with suppress(UnreadableError):
            return export_format(read_head(file)[0], file, self._options) is not None
        return False

    def _pipe(self, source: str, name: str, prefix: str) -> Iterator[Piece]:
        file_format, file = self._options.input_format, File(source, described(source))
        if source == "-" and sys.stdin.isatty():
            notify("Reading a document a line from the keyboard. End with Ctrl-D.")
        with ExitStack() as stack:
            stream = (
                cast(io.BufferedReader, sys.stdin.buffer) if source == "-" else stack.enter_context(open(source, "rb"))
            )
            blocks = piped.arrivals(stream)
            if file_format is None:
                start, file_format = piped.opening(blocks, self._options)
                blocks = chain([start], blocks)
            if file_format in ("lines", "jsonl"):
                self.formats.add(file_format)
                yield from self._live(
                    piped.line_batches(blocks, file, self._options.encoding), file, file_format, prefix
                )
                return
            import tempfile

            path = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "piped")
            with open(path, "wb") as copy:
                copy.writelines(blocks)
            yield from self._file(File(path, file.name), file_format, name, prefix)

    def _live(self, batches: Iterator[list[str]], file: File, file_format: str, prefix: str) -> Iterator[TextPiece]:
        """Lines that are handed on as they arrive."""
        n_lines = n_rows = 0
        layout = None
        for lines in batches:
            if file_format == "jsonl":
                table = table_of(parse_json_lines(lines, file.name, n_lines + 1), file.name)
                if table.sample:
                    layout = layout or self._layout(table)
                    documents = list(row_documents(table.rows, layout, "" if layout.id_column else prefix, n_rows + 1))
                    n_rows += len(documents)
                    yield TextPiece(documents, layout)
            else:
                yield TextPiece(list(splitting.each_line(lines, prefix, {}, n_lines + 1)), _LINES)
            n_lines += len(lines)


def _regrouped(documents: Iterator[tuple[Layout, Document]]) -> Iterator[TextPiece]:
    for layout, group in groupby(documents, lambda pair: pair[0]):
        yield from _batched((document for _, document in group), layout)


def _batched(documents: Iterable[Document], layout: Layout) -> Iterator[TextPiece]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + 100
        if size >= BATCH_CHARACTERS:
            yield TextPiece(batch, layout)
            batch, size = [], 0
    if batch:
        yield TextPiece(batch, layout)


def _prefixed(corpus: Corpus, prefix: str) -> Corpus:
    """Row numbers start with their source's name, while ids that mean something stay."""
    if prefix and all(document_id == str(number) for number, document_id in enumerate(corpus.ids, 1)):
        return replace(corpus, ids=[prefix + document_id for document_id in corpus.ids])
    return corpus
