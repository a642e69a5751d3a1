"""What a caller in Python passes as a source: strings, a DataFrame, rows, a matrix, a corpus or paths."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

from plsa_cli.data.corpus import Corpus
from plsa_cli.runtime.errors import UsageError
from plsa_cli.sources.tables.records import as_record
from plsa_cli.sources.tables.table import Table, table_of


class Texts(NamedTuple):
    texts: Iterator[str]


class Matrix(NamedTuple):
    values: Any


# Past this module a string is always a path.
Source = str | Texts | Table | Matrix | Corpus


def as_sources(value: Any) -> list[Source]:
    """A `str` is always text. Only a `pathlib.Path`, or another `os.PathLike`, names a file or folder."""
    if isinstance(value, os.PathLike):
        return [os.fsdecode(value)]
    if isinstance(value, Corpus):
        return [value]
    if isinstance(value, str):
        return [Texts(iter([value]))]
    if hasattr(value, "to_dicts"):  # Polars
        value = value.to_dicts()
    elif hasattr(value, "itertuples"):  # pandas
        names = list(map(str, value.columns))
        value = (dict(zip(names, row, strict=True)) for row in value.itertuples(index=False, name=None))
    elif getattr(value, "ndim", 1) > 1:
        return [Matrix(value)]
    if not isinstance(value, Iterable) or isinstance(value, bytes | Mapping):
        raise _not_a_source(value)
    items = iter(value)
    head = list(islice(items, 1))
    items = chain(head, items)
    if head and isinstance(head[0], os.PathLike):
        return [os.fsdecode(_checked(item, os.PathLike)) for item in items]
    if head and isinstance(head[0], Mapping):
        rows = ({str(name): cell for name, cell in _checked(item, Mapping).items()} for item in items)
        return [table_of(map(as_record, rows), "the table")]
    return [Texts(map(_text, items))]


def _text(item: Any) -> str:
    """A missing value is an empty document."""
    if isinstance(item, str):
        return item
    if isinstance(item, Iterable | os.PathLike) or as_record(item)["text"]:
        raise _not_a_source(item)
    return ""


def _checked(item: Any, kind: type) -> Any:
    if not isinstance(item, kind):
        raise _not_a_source(item)
    return item


def _not_a_source(value: Any) -> UsageError:
    return UsageError(
        f"the source holds a value of type {type(value).__name__}. "
        "Pass strings, paths, rows as dicts, a DataFrame or a matrix, and only one kind at a time."
    )
