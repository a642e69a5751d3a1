import bz2
import gzip
import lzma
import os
import random
import subprocess
import sys
from pathlib import Path

import docx
import numpy as np
import pytest

from benchmarks.format_samples import write_pdf
from tests.driver import COMMAND, error, plsa, process, records
from tests.sources.saved import refusal, vectorize, write

FRENCH = "Le garçon préfère la crème brûlée à côté de l’hôtel, où l’été est déjà très agréable pour les élèves."


def test_blank_and_stop_word_lines_keep_their_rows():
    write("five.txt", "apple pear\n\nengine wheel\nthe of and\napple wheel\n")
    plsa("fit", "five.txt", "--lines", "-k", 2, "-o", "m.npz")
    rows = records("infer", "m.npz", "five.txt", "--lines")
    assert [(row["id"], row["topic"] is None) for row in rows] == [(str(n), n in (2, 4)) for n in range(1, 6)]


def test_ids_are_relative_paths_in_sorted_order():
    for name in ("b.txt", "a/z.txt", "a/deep/y"):
        write(f"docs/{name}", "apple")
    saved = vectorize("docs")
    assert saved.ids == ["a/deep/y", "a/z.txt", "b.txt"]
    assert saved.metadata == {"folder": ["a/deep", "a", ""]}


def test_several_sources_prefix_their_ids():
    write("docs/a.txt", "apple")
    saved = vectorize("docs", write("t.csv", "text\npear\n"), write("b.txt", "plum\nfig\n"))
    assert saved.ids == ["docs/a.txt", "t.csv:1", "b.txt"]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_junk_is_skipped_and_counted():
    write("docs/a.txt", "apple")
    for name in (".DS_Store", "._a.txt", ".git/config", "picture.png"):
        write(f"docs/{name}", "junk")
    write("docs/blob", random.Random(0).randbytes(2000))
    os.symlink("gone", "docs/broken")
    os.symlink("itself", "docs/itself")
    os.symlink(".", "docs/loop")
    saved = vectorize("docs")
    assert saved.ids == ["a.txt"]
    assert "(8 skipped)" in saved.notes


def test_a_table_in_a_folder_is_not_documents():
    write("docs/a.txt", "apple")
    write("docs/metadata.csv", "id,author\na.txt,Ann\n")
    saved = vectorize("docs")
    assert saved.bags == ["apple"]
    assert "(metadata.csv): tables" in saved.notes


def test_a_folder_of_tables_names_the_flag_that_reads_it():
    write("docs/x/a.csv", "text\napple\npear\n")
    assert "--input-format" in refusal("docs", code=3)
    saved = vectorize("docs", "--input-format", "csv")
    assert (saved.ids, saved.metadata) == (["x/a.csv:1", "x/a.csv:2"], {"folder": ["x", "x"]})


def test_own_outputs_are_not_documents():
    write("docs/a.txt", "apple pear")
    write("docs/b.txt", "engine wheel")
    plsa("fit", "docs", "-k", 2, "-o", "docs/m.npz")
    plsa("vectorize", "docs", "-o", "docs/c.mtx")
    assert vectorize("docs").ids == ["a.txt", "b.txt"]


def test_mixed_encodings_give_the_same_words_in_the_c_locale():
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        write(f"docs/{encoding}.txt", FRENCH, encoding)
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert process("vectorize", "docs", "-o", "c.npz", env=environment).returncode == 0
    assert vectorize("c.npz").bags == ["agréable brûlée crème côté garçon hôtel préfère élèves"] * 4


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("flags", [[], ["--lines"]])
def test_the_first_accent_may_be_in_the_last_line(encoding, flags):
    write("long.txt", ("plain words " * 2000 + "\n") * 100 + "a café\n", encoding)
    assert "café" in vectorize("long.txt", "--min-df", 1, *flags).vocabulary


def test_encoding_overrules_detection_and_a_wrong_one_names_the_line():
    write("a.txt", "apple\nмир", "koi8-r")
    assert vectorize("a.txt", "--encoding", "koi8-r").bags == ["apple мир"]
    assert "a.txt, line 2: not valid utf-8" in refusal("a.txt", "--encoding", "utf-8")


def test_one_file_cannot_be_fitted():
    message = error("fit", write("book.txt", "apple pear\nengine wheel\n"))
    assert "--lines" in message
    assert "--chunk-words" in message


def test_a_closed_pipe_is_silent(model):
    write("many.txt", "the planet and its orbit\n" * 5000)
    command = [*COMMAND, "infer", model, "many.txt", "--lines", "-q"]
    environment = {**os.environ, "PYTHONUNBUFFERED": ""}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files_open_as_they_are(suffix, module):
    write(f"docs/a.txt.{suffix}", module.compress(b"apple"))
    table = module.compress(b"id,text\n1,ripe pear\n")
    assert vectorize("docs", write(f"t.csv.{suffix}", table)).bags == ["apple", "pear ripe"]
    assert "cut short" in refusal(write(f"t.csv.{suffix}", table[:-12]))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<style>p{color:red}</style><nav>Menu</nav><p>ap<b>ple</b></p><p>caf&eacute;<script>var x</script>"),
        ("a.md", "---\ntitle: Apple\nlayout: post\n---\n![](logo.png)\n\n## [_café_](docs/other.md)\n"),
        ("a.eml", "From: a@b.org\nSubject: Apple\nContent-Type: text/plain; charset=utf-8\n"
         "Content-Transfer-Encoding: quoted-printable\n\ncaf=C3=A9\n"),
    ],
)  # fmt: skip
def test_only_the_content_of_a_document_counts(name, content):
    assert vectorize(write(name, content)).bags == ["apple café"]


def test_word_runs_join_and_cells_part():
    document = docx.Document()
    document.add_paragraph("ap").add_run("ple").bold = True
    left, right = document.add_table(1, 2).rows[0].cells
    left.text, right.text = "café", "pear\tplum"
    document.save("a.docx")
    assert vectorize("a.docx").bags == ["apple café pear plum"]


def test_a_pdf_without_text_is_kept_and_a_damaged_document_is_counted():
    write("docs/damaged.pdf", "%PDF-1.4 nothing")
    write("docs/damaged.docx", "nothing")
    write_pdf(Path("docs/pages.pdf"), "apple " * 1000 + "café")
    write_pdf(Path("docs/scan.pdf"), "")
    saved = vectorize("docs")
    assert (saved.ids, saved.counts) == (["pages.pdf", "scan.pdf"], [[1000, 1], [0, 0]])
    assert "No text in 1 PDF (scan.pdf)" in saved.notes
    assert "1 empty, 2 skipped" in saved.notes


@pytest.mark.parametrize(("module", "extra"), [("pypdfium2", "pdf"), ("pyarrow", "parquet")])
def test_a_missing_extra_stops_even_a_folder(module, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    write("docs/a.txt", "apple")
    name = write(f"docs/b.{extra}", "anything")
    assert f'pip install "{module}"' in refusal("docs" if extra == "pdf" else name)


@pytest.mark.parametrize(("name", "remedy"), [("a.tar.gz", "Unpack"), ("a.doc", ".docx"), ("a.txt", "--encoding")])
def test_a_named_file_that_is_not_read_gives_the_remedy(name, remedy):
    assert remedy in refusal(write(name, np.random.default_rng(0).bytes(2000)))
