import csv
import io
import json
import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks.format_samples import DOCUMENTS, TABLES, write_samples
from plsa_cli.data.read_options import INPUT_FORMATS, MATRIX_FORMATS, TABLE_FORMATS, ReadOptions
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.sources.reader import Reader, TextPiece
from tests.matrices import dense_of
from tests.sources.saved import vectorize, write

TEXTS = ["Apple pie, with (sour) cream.", 'The "engine" of a truck', "", "A café serves apple tart"]
BAGS = ["apple cream pie sour", "engine truck", "", "apple café serves tart"]

quick = settings(
    max_examples=30, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
# In TSV, a quoted cell with both a tab and a line end could as well be two rows.
cells = st.text("ab é漢,;|\t\n\"'1", max_size=12).filter(lambda cell: not {"\t", "\n"} <= set(cell))


def read(path, **options):
    return [
        piece.documents if isinstance(piece, TextPiece) else piece
        for piece in Reader([str(path)], ReadOptions(**options)).pieces()
    ]


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    return write_samples(tmp_path_factory.mktemp("samples"), TEXTS)


@pytest.mark.parametrize("name", [*TABLES, *DOCUMENTS, "mbox", *MATRIX_FORMATS])
def test_every_format_gives_the_same_documents(samples, name):
    assert vectorize(samples[name]).bags == BAGS


@pytest.mark.parametrize("name", [*TABLE_FORMATS, *MATRIX_FORMATS])
def test_every_table_and_matrix_can_be_piped(samples, name):
    flags = ["--vocab", samples["mtx"].with_suffix(".vocab.txt")] if name in MATRIX_FORMATS else []
    assert vectorize("-", "--input-format", name, *flags, stdin=samples[name].read_bytes()).bags == BAGS


@pytest.mark.parametrize("name", TABLES)
@quick
@given(st.lists(cells, min_size=1, max_size=6))
def test_tables_round_trip(name, texts):
    texts = [text.strip() for text in texts]
    TABLES[name](Path(f"t.{name}"), [{"id": f"0{number}", "text": text} for number, text in enumerate(texts)])
    (documents,) = read(f"t.{name}", text_column=("text",), id_column="id", encoding="utf-8")
    assert [(document.id, document.text) for document in documents] == [(f"0{n}", text) for n, text in enumerate(texts)]


@pytest.mark.parametrize("delimiter", ",;\t|")
@quick
@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=6))
def test_any_separator_is_found(delimiter, rows):
    rows = [[str(number), *map(str.strip, row)] for number, row in enumerate(rows)]
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows([["id", "text", "note"], *rows])
    (documents,) = read(write("t.csv", stream.getvalue()), text_column=("text",), encoding="utf-8")
    assert [list(document.fields.values()) for document in documents] == rows


@quick
@given(st.lists(st.lists(st.sampled_from([0, 0, 1, 7, 0.125, 10**9]), min_size=3, max_size=3), min_size=1, max_size=5))
def test_matrices_round_trip(counts):
    entries = [(row + 1, column + 1, counts[row][column]) for row, column in np.argwhere(counts).tolist()]
    triples = "".join("{} {} {}\n".format(*entry) for entry in entries)
    pairs = [[f"{column}:{count}" for column, count in enumerate(row) if count] for row in counts]
    lines = "".join(f"{len(row)} {' '.join(row)}\n" for row in pairs)
    write("x.vocab.txt", "a\nb\nc\n")
    for name, content in {
        "x.uci": f"{len(counts)}\n3\n{len(entries)}\n{triples}",
        "x.mtx": f"%%MatrixMarket matrix coordinate real general\n{len(counts)} 3 {len(entries)}\n{triples}",
        "x.ldac": lines,
        "x.svmlight": lines,
        "x.csv": "a,b,c\n" + "".join(",".join(map(str, row)) + "\n" for row in counts),
    }.items():
        (corpus,) = read(write(name, content), index_base=0 if name == "x.svmlight" else None)
        dense = dense_of(corpus.counts.in_memory())
        assert (dense.tolist(), corpus.vocabulary) == (counts, ["a", "b", "c"]), name


damage = st.sampled_from([b"", b"\0", b"\xff", b"-", b"\n", b'"', b":", b",", b"[", b"9" * 19, b" 1e999 ", b"\xc2\xb2"])


@pytest.mark.parametrize("name", [name for name in INPUT_FORMATS if name != "lines"])
@quick
@given(st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 3), damage), min_size=1, max_size=3))
def test_damaged_files_raise_only_plsa_errors(samples, name, edits):
    path = samples[name] if samples[name].is_file() else min(samples[name].iterdir())
    data = bytearray(path.read_bytes())
    for place, length, new in edits:
        data[place % len(data) : place % len(data) + length] = new
    shutil.copy(samples["mtx"].with_suffix(".vocab.txt"), ".")
    with suppress(PlsaError):
        read(write(path.name, bytes(data)))


@quick
@given(
    st.recursive(
        st.none() | st.booleans() | st.floats() | cells,
        lambda inner: (
            st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["text", "columns", "data", "0", ""]), inner)
        ),
        max_leaves=8,
    )
)
def test_any_json_raises_only_plsa_errors(value):
    for name in ("t.json", "t.jsonl"):
        with suppress(PlsaError):
            read(write(name, json.dumps(value)))
