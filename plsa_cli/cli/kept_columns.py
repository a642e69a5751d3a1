"""A table's own rows with their topics added, as `infer --keep-columns` prints them."""

import os
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from plsa_cli.analysis.telling_words import deciding_columns, telling_scores
from plsa_cli.cli import notes
from plsa_cli.cli.mixture_list import mixture_records
from plsa_cli.cli.output import Record, chosen_format, print_records
from plsa_cli.corpus import Batch
from plsa_cli.counts import Array
from plsa_cli.errors import PlsaError, examples
from plsa_cli.model import Model
from plsa_cli.sources.reader import Reader

DECIDING_WORDS = 5
PREFIX = "plsa_"

_ADDED = ("topic", "label", "share", "words", "tokens", "unknown_tokens", "mixture")

Rows = list[tuple[Record, Record]]  # the user's own cells, and what is added


def print_with_columns(
    model: Model, reader: Reader, results: Iterable[tuple[Batch, Array]], output_format: str | None
) -> None:
    output_format = chosen_format(output_format)
    batches: Iterator[Rows] = _rows(model, reader, results)
    # A header must name every column, and a later file or JSON object may bring a new one. A pipe cannot wait for that.
    is_piped = any(source == "-" or not (os.path.isfile(source) or os.path.isdir(source)) for source in reader.sources)
    known = [next(batches)] if is_piped else list(batches)
    columns = dict.fromkeys((name for rows in known for own, _ in rows for name in own), "")
    names = _free_names(columns, model.n_topics)
    if renamed := [new for old, new in names.items() if new != old]:
        notes.note(f"To leave the table's own columns as they are, these are added as {examples(renamed, 7)}.")

    def joined(own: Record, added: Record) -> Record:
        late = [name for name in own if name not in columns]
        if late and (output_format not in ("json", "jsonl") or set(late) & set(names.values())):
            raise PlsaError(f"the column {examples(late)} first appears partway through the pipe. Read it from a file.")
        first = {} if "id" in columns else {"id": added["id"]}
        if output_format == "table":
            return _for_table(own.get("id", added["id"]), added, own.get(next(iter(reader.text_columns), "text"), ""))
        return first | columns | own | {names[key]: added[key] for key in _ADDED}

    print_records(([joined(*row) for row in rows] for rows in chain(known, batches)), output_format)


def _rows(model: Model, reader: Reader, results: Iterable[tuple[Batch, Array]]) -> Iterator[Rows]:
    scores = telling_scores(model)
    for batch, doc_topic in results:
        own: list[Record] = list(map(dict, batch.fields))
        if reader.options.input_format in (None, "lines") and not reader.text_columns and batch.texts:
            # A line is a row with one column. A whole file, which has a name to go by, is too long for a cell.
            for row, name, text in zip(own, batch.ids, batch.texts, strict=True):
                if name.rpartition(":")[2].isdecimal():
                    row.setdefault("text", text)
        words = deciding_columns(scores, batch.counts, doc_topic.argmax(axis=1), DECIDING_WORDS)
        yield [
            (row, record | {"words": [model.vocabulary[column] for column in columns]})
            for row, record, columns in zip(own, mixture_records(model, batch, doc_topic), words, strict=True)
        ]


def _free_names(columns: Collection[str], n_topics: int) -> dict[str, str]:
    """A name for each added column that is not one of `columns`, in any case: spreadsheets and SQL ignore it."""
    taken = {name.casefold() for name in columns}
    names = {}
    for key in _ADDED:
        headers = [key, *(f"topic_{topic}" for topic in range(n_topics) if key == "mixture")]
        prefix = ""
        while any(prefix + header in taken for header in headers):
            prefix += PREFIX
        names[key] = prefix + key
    return names


def _for_table(name: str, added: Record, text: str) -> Record:
    """A screen has no room for every column."""
    from plsa_cli.cli.table import Marked, percent

    topic = None if added["topic"] is None else f"{added['topic']} {added['label'] or ''}".strip()
    words = ", ".join(added["words"]) + (": " if added["words"] and text else "")
    return {
        "id": name,
        "topic": topic or "-",
        "share": percent(added["share"]),
        "words and text": Marked(["", words, examples([" ".join(text.split())])]),
    }
