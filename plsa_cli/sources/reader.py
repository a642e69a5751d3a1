"""The one path from sources to documents and counts."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from plsa_cli.data.corpus import Corpus, Layout
from plsa_cli.data.read_options import MATRIX_FORMATS, ReadOptions
from plsa_cli.runtime.errors import NoDocumentsError, PlsaError, check_one_standard_input, examples
from plsa_cli.runtime.memory import WORKING_BYTES, budget
from plsa_cli.sources.files import File, read_bytes
from plsa_cli.sources.folders.walk import TABLES, Skipped, walk
from plsa_cli.sources.formats import format_by_name
from plsa_cli.sources.matrices.vocabulary_files import vocabulary_path
from plsa_cli.sources.names import described, short_names
from plsa_cli.sources.objects import Source
from plsa_cli.sources.option_use import refuse_unused
from plsa_cli.sources.reading import Piece as Piece
from plsa_cli.sources.reading import Reading
from plsa_cli.sources.reading import TextPiece as TextPiece
from plsa_cli.sources.tables.metadata import Metadata
from plsa_cli.store.atomic import is_same_file
from plsa_cli.store.outputs import is_report


@dataclass(frozen=True, eq=False)
class Reader:
    """Reads sources in order, as batches of documents or whole matrices."""

    sources: Sequence[Source]
    options: ReadOptions
    earlier: Layout = field(default_factory=Layout)  # of a model's training text: a table with those columns follows it
    other_inputs: Sequence[str] = ()  # files that the call reads besides, which are no documents
    bare_width: int = 0  # of a matrix that names no words and leaves its width open
    cores: int = 1  # that may parse files

    def __post_init__(self) -> None:
        check_one_standard_input(*self.sources)
        for path in self.paths:
            if path != "-" and not os.path.exists(path):
                is_prose = " " in path and os.sep not in path and not os.path.splitext(path)[1][1:].isalnum()
                hint = " To give the text itself, pipe it in and name - as the SOURCE." if is_prose else ""
                raise PlsaError(f"{path}: no such file or folder.{hint}")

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
        options = self.options
        reading = Reading(options, self.earlier, self.own_paths, self.bare_width, self.cores)
        metadata, row_filter, n_documents = None, None, 0
        if options.where:
            from plsa_cli.sources.where import RowFilter

            row_filter = RowFilter(options.where)
        for piece in self._read(reading):
            n_documents += len(piece.ids if isinstance(piece, Corpus) else piece.documents)
            budget().require(WORKING_BYTES, f"reading past document {n_documents:,}", "read fewer at a time")
            if options.metadata and metadata is None:
                metadata = Metadata(options.metadata, options, not reading.formats.isdisjoint(("csv", "tsv", "xlsx")))
            if isinstance(piece, Corpus):
                piece = metadata.join_corpus(piece) if metadata else piece
                piece = row_filter.of_corpus(piece) if row_filter else piece
                yield from [piece] if piece.ids or not row_filter else []
            else:
                documents = metadata.join_documents(piece.documents, piece.layout) if metadata else piece.documents
                documents = row_filter.of_documents(documents) if row_filter else documents
                yield from [piece._replace(documents=documents)] if documents else []
        reading.report()
        if not n_documents:
            tables = reading.skipped.get(TABLES)
            hint = f" To read a table or matrix, name it ({examples(tables)}) or its --input-format." if tables else ""
            place = examples(list(map(described, self.paths))) or "the source"
            raise NoDocumentsError(f"{place}: no documents found.{hint}")
        for stage in (metadata, row_filter):
            if stage:
                stage.report()
        if reading.skipped:
            yield TextPiece([], skipped_files=sum(map(len, reading.skipped.values())))

    def _read(self, reading: Reading) -> Iterator[Piece]:
        """The options are checked as soon as the last source shows its format."""
        names, layouts = iter(short_names(self.paths)), [self.earlier]
        for number, source in enumerate(self.sources, 1):
            pieces = (
                reading.path(source, next(names), len(self.sources) > 1)
                if isinstance(source, str)
                else reading.value(source)
            )
            is_checked = number < len(self.sources)
            for piece in pieces:
                if isinstance(piece, Corpus) and piece.tokenisation:
                    layouts.append(Layout(piece.tokenisation.text_columns, piece.tokenisation.id_column))
                if not is_checked:
                    refuse_unused(self.options, reading.formats, layouts)
                    is_checked = True
                yield piece


def _is_standard_input(path: str) -> bool:
    try:
        return os.path.samestat(os.stat(path), os.fstat(0))
    except OSError:
        return False
