"""Past a limit, the refusal is clear and comes before memory runs out."""

import gzip
import os
import sys
import zipfile
from pathlib import Path

import pyarrow.parquet
import pytest

from benchmarks.format_samples import write_pdf
from plsa_cli.sources import files
from tests.driver import ARTICLES, error, process, records

linux = pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
MEGABYTE = b"moon star " * 104_858


def capped_refusal(*arguments, **options):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (500 << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    result = process(*arguments, "-q", "--threads", 1, "-o", "out.npz", preexec_fn=cap, **options)
    assert result.returncode == 1
    assert not os.path.exists("out.npz")
    (message,) = result.stderr.decode().splitlines()
    return message


@linux
@pytest.mark.parametrize(
    ("name", "start", "piece", "cause"),
    [
        ("book.txt", b"", MEGABYTE, "a file of"),
        ("folder/book.html", b"<p>", MEGABYTE, "a file of"),
        ("rows.json", b'["', MEGABYTE, "a file of"),
        ("rows.jsonl", b'"', MEGABYTE, "a line of"),
        ("rows.csv", b"id,text\n" + b"1,moon\n" * 600 + b'2,"', MEGABYTE + b"\n", "line 602: a quoted cell"),
    ],
    ids=["document", "in a folder", "JSON array", "line", "cell"],
)
def test_a_file_that_unpacks_to_gigabytes(name, start, piece, cause):
    os.mkdir("folder")
    Path(f"{name}.gz").write_bytes(gzip.compress(start) + gzip.compress(piece) * 3000)
    message = capped_refusal("vectorize", os.path.dirname(name) or f"{name}.gz", "--encoding", "utf-8")
    assert name in message
    assert cause in message


@linux
def test_a_piped_line_without_an_end():
    assert "standard input: a line of" in capped_refusal("vectorize", "-", input=MEGABYTE * 100)


@linux
@pytest.mark.parametrize(("name", "member"), [("big.xlsx", "xl/sharedStrings.xml"), ("big.docx", "word/document.xml")])
def test_an_office_file_that_unpacks_past_the_cap(name, member):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        package.writestr(member, MEGABYTE * 130)
    assert f"{name}: an unpacked" in capped_refusal("vectorize", name)


@linux
@pytest.mark.parametrize(("n_words", "cause"), [(20_000_001, "20,000,000 words"), (2_000_000, "this fit needs")])
def test_a_matrix_that_claims_too_many_words(n_words, cause):
    Path("m.mtx").write_text(f"%%MatrixMarket matrix coordinate real general\n2 {n_words} 1\n1 1 1\n")
    assert cause in capped_refusal("fit", "m.mtx", "-k", 10_000)


def test_too_many_topics():
    assert "10000" in error("fit", ARTICLES, "-k", 10_001, code=2)


def test_the_size_limit_is_on_a_document_and_not_on_a_file_of_them(model, monkeypatch):
    monkeypatch.setattr(files, "MAX_WHOLE_BYTES", 2 << 20)
    Path("texts.txt").write_bytes((MEGABYTE + b"\r") * 4)
    assert "over the limit" in error("infer", model, "texts.txt")
    assert len(records("infer", model, "texts.txt", "--lines")) == 4


def test_what_a_pdf_or_a_parquet_file_unpacks_to_is_limited(monkeypatch):
    write_pdf(Path("a.pdf"), "moon " * 2000)
    pyarrow.parquet.write_table(pyarrow.table({"text": ["moon " * 200] * 100}), "a.parquet")
    monkeypatch.setattr(files, "MAX_WHOLE_BYTES", 5000)
    for name in ("a.pdf", "a.parquet"):
        assert f"{name}: an unpacked" in error("vectorize", name, "-o", "c.npz")
