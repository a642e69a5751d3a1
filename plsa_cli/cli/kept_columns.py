"""A table's own rows with their topics added, as `infer --keep-columns` prints them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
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
from plsa_cli.store.atomic import is_stream

DECIDING_WORDS = 5
PREFIX = "plsa_"

_ADDED = ("topic", "label", "share", "words", "tokens", "unknown_tokens", "mixture")


def print_with_columns(
    model: Model, reader: Reader, results: Iterator[tuple[Batch, Array]], output_format: str | None
) -> None:
    output_format = chosen_format(output_format)
    # A header must name every column, and a later file or JSON object may bring a new one. A pipe cannot wait for that.
    known = [next(results)] if any(map(is_stream, reader.sources)) else list(results)
    columns = dict.fromkeys((name for batch, _ in known for row in _own_rows(batch, reader) for name in row), "")
    names = _free_names(columns, model.n_topics)
    if renamed := [new for old, new in names.items() if new != old]:
        notes.note(f"To leave the table's own columns as they are, these are added as {examples(renamed, 7)}.")
    has_id = any(name.casefold() == "id" for name in columns)
    scores = telling_scores(model)

    def records(batch: Batch, doc_topic: Array) -> Iterator[Record]:
        words = deciding_columns(scores, batch.counts, doc_topic.argmax(axis=1), DECIDING_WORDS)
        for row, (own, added) in enumerate(
            zip(_own_rows(batch, reader), mixture_records(model, batch, doc_topic), strict=True)
        ):
            added["words"] = [model.vocabulary[column] for column in words[row]]
            if output_format == "table":
                yield _for_table(own.get("id", batch.ids[row]), added, batch.texts[row] if batch.texts else "")
                continue
            late = [name for name in own if name not in columns]
            if late and (output_format not in ("json", "jsonl") or set(late) & set(names.values())):
                raise PlsaError(f"the column {examples(late)} first appears partway through the pipe. Use a file.")
            yield {**({} if has_id else {"id": added["id"]}), **columns, **own} | {names[k]: added[k] for k in _ADDED}

    print_records((list(records(*result)) for result in chain(known, results)), output_format)


def _own_rows(batch: Batch, reader: Reader) -> Sequence[Mapping[str, str]]:
    """A line is a row with one column. A whole file, which has a name to go by, is too long for a cell."""
    if batch.texts is None or reader.text_columns:
        return batch.fields
    are_lines = reader.options.input_format == "lines" or all(map(is_stream, reader.sources))
    if not are_lines:
        return batch.fields
    return [{"text": text, **fields} for fields, text in zip(batch.fields, batch.texts, strict=True)]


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
