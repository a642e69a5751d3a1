import io
import zipfile
from pathlib import Path

import numpy as np
import pytest
import scipy.io
from scipy import sparse

from tests.driver import error, plsa, records
from tests.sources.saved import refusal, vectorize, write

COUNTS = [[2, 0, 1, 0], [0, 0, 0, 0], [0, 10, 0, 0]]
WORDS = ["pear", "the", "apple", "unused"]
VOCABULARY = "\n".join(WORDS) + "\n"
BANNER = "%%MatrixMarket matrix coordinate real general\n"
MTX = BANNER + "3 4 3\n1 1 2\n1 3 1\n3 2 10\n"


@pytest.mark.parametrize(
    ("name", "vocabulary", "content"),
    [
        ("docword.x.txt", "vocab.x.txt", "3\n4\n3\n1 1 2\n1 3 1\n3 2 10\n"),
        ("x.uci", "x.uci.vocab", "3     \n3     \n3     \n1 1 2\n1 3 1\n3 2 10\n"),
        ("x.dat", "vocab.txt", "2 0:2 2:1\n0\n1 1:10\n"),
        ("x.blei", "x.blei.vocab", "2 0:2.0 2:1.0\n0 \n1 1:10.0\n"),
        ("x.svmlight", "x.vocab", "# made by hand\n1 qid:4 1:2 3:1\n0 \n-1 2:10 # last\n"),
        ("x.svm", "x.vocab", "1 0:2 2:1\n0\n1 1:10\n"),
        ("x.mtx", "x.vocab.txt", MTX.replace("3 4 3", "%\n3 4 3          ").replace("10", "1E1")),
        ("x.mtx", "x.vocab.txt", BANNER + "3 4 3\n1 1 2\n3 2 10\n1 3 1\n"),
        ("x.mtx", "x.vocab.txt", BANNER + "3 4 4\n1 1 2\n3 2 4\n1 3 1\n3 2 6\n"),
        ("x", "x.vocab.txt", MTX.replace("\n", "\r\n")),
    ],
)
def test_each_format_keeps_its_shape_and_finds_its_words(name, vocabulary, content):
    write(vocabulary, VOCABULARY)
    saved = vectorize(write(name, content))
    assert (saved.counts, saved.vocabulary) == (COUNTS, WORDS)


@pytest.mark.parametrize("layout", [np.array, sparse.coo_array])
@pytest.mark.parametrize("symmetry", ["general", "symmetric"])
def test_matrix_market_from_scipy(layout, symmetry):
    counts = [[1, 2, 0], [2, 0.5, 3], [0, 3, 10]] if symmetry == "symmetric" else COUNTS
    scipy.io.mmwrite("x.mtx", layout(counts), symmetry=symmetry)
    assert vectorize("x.mtx").counts == counts


def test_a_pattern_counts_one():
    assert vectorize(write("x.mtx", BANNER.replace("real", "pattern") + "2 2 2\n2 1\n1 2\n")).counts == [[0, 1], [1, 0]]


def test_a_stale_total_is_reported_when_the_last_cell_is_there():
    saved = vectorize(write("x.mtx", BANNER + "2 2 4\n1 1 1\n2 2 3\n"))
    assert saved.counts == [[1, 0], [0, 3]]
    assert "declares 4 values and holds 2" in saved.notes


def test_matrix_market_is_written_as_gensim_reads_it():
    plsa("vectorize", "-", "-o", "x.mtx", stdin="pear apple pear\napple\n")
    lines = [line for line in Path("x.mtx").read_text().splitlines() if line != "%"]
    assert lines == [BANNER.strip(), "2 2 3", "1 1 1", "1 2 2", "2 1 1"]
    assert Path("x.vocab.txt").read_text() == "apple\npear\n"


def test_svmlight_base_is_decided_or_stated():
    write("x.svmlight", "1 1:2\n0 2:1\n")
    assert "--index-base 0" in vectorize("x.svmlight").notes
    assert vectorize("x.svmlight", "--index-base", 0).counts == [[0, 2, 0], [0, 0, 1]]
    saved = vectorize("x.svmlight", "--vocab", write("words.txt", "apple\npear\n"))
    assert (saved.bags, saved.metadata) == (["apple apple", "pear"], {"label": ["1", "0"]})
    assert "--index-base" not in saved.notes


@pytest.mark.parametrize(("name", "head"), [("x.mtx", BANNER + "4 3 3\n"), ("x.uci", "4\n3\n3\n")])
def test_words_by_documents_needs_transpose(name, head):
    write(name, head + "1 1 2\n3 1 1\n2 3 10\n")
    write("words.txt", VOCABULARY)
    assert "--transpose" in refusal(name, "--vocab", "words.txt")
    assert vectorize(name, "--vocab", "words.txt", "--transpose").counts == COUNTS


def test_a_vocabulary_of_another_length_is_refused():
    assert "has 2 words" in refusal(write("x.mtx", MTX), "--vocab", write("words.txt", "a\nb\n"))


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        (",pear,the,apple,unused\na,2,0,1,0\nb,0,0,0,0\nc,0,10,0,0\n", []),
        ("pear\tthe\tapple\tunused\na\t2\t0\t1\t0\nb\t0\t0\t0\t0\nc\t0\t10\t0\t0\n", []),
        ("pear,the,apple,unused,name,kind\n2,,1,,a,x\n0,0,0,0,b,x\n,10,,,c,y\n", []),
        ("word,a,b,c\npear,2,0,0\nthe,0,0,10\napple,1,0,0\nunused,0,0,0\n", ["--transpose"]),
    ],
)
def test_document_term_tables(content, flags):
    saved = vectorize(write("x.csv", content), *flags)
    assert (saved.counts, saved.vocabulary, saved.ids) == (COUNTS, WORDS, ["a", "b", "c"])


@pytest.mark.parametrize(("last", "ids"), [("Total,4,6", ["a", "b"]), ("Total Recall,4,1", ["a", "b", "Total Recall"])])
def test_a_row_of_totals_is_not_a_document(last, ids):
    assert vectorize(write("x.csv", f"doc,apple,pear\na,1,2\nb,3,4\n{last}\n")).ids == ids


def test_a_numbered_header_is_not_a_document():
    assert vectorize(write("x.csv", ",0,1\n0,2,3\n1,4,5\n")).counts == [[2, 3], [4, 5]]


@pytest.mark.parametrize(("name", "ids"), [("ticket_id", [9, 4]), ("pmid", range(95, 105))])
def test_ids_that_are_numbers_are_not_counts(name, ids):
    saved = vectorize(write("x.csv", f"{name},apple,pear\n" + "".join(f"{number},1,2\n" for number in ids)))
    assert (saved.vocabulary, saved.ids) == (["apple", "pear"], list(map(str, ids)))


def test_a_word_that_only_late_records_hold_is_kept():
    saved = vectorize(write("x.jsonl", '{"apple": 1, "pear": 2}\n' * 400 + '{"plum": 3}\n'))
    assert saved.bags[-1] == "plum plum plum"


def test_fractional_weights_are_fitted():
    write("x.vocab.txt", "apple\npear\n")
    (topic,) = records("fit", write("x.mtx", BANNER + "2 2 2\n1 1 0.75\n2 2 0.25\n"), "-k", 1)
    assert [word["probability"] for word in topic["words"]] == pytest.approx([0.75, 0.25], abs=1e-4)


def test_a_matrix_is_filtered_only_on_request():
    write("x.vocab.txt", VOCABULARY)
    assert vectorize(write("x.mtx", MTX), "--language", "en", "--min-df", 1).vocabulary == ["pear", "apple"]
    assert "--stem needs text" in refusal("x.mtx", "--stem", code=2)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        *(("x.mtx", MTX.replace("10", bad), "row 3, column 2") for bad in ("-1", "nan", "inf")),
        ("x.mtx", MTX.replace("real", "complex"), "does not hold counts"),
        ("x.mtx", MTX.replace("general", "skew-symmetric"), "does not hold counts"),
        ("x.mtx", MTX.replace("3 4 3\n", ""), "size is missing"),
        ("x.mtx", MTX.removesuffix("3 2 10\n"), "cut short"),
        ("x.mtx", MTX.removesuffix(" 10\n"), "cut short"),
        ("x.mtx", MTX.replace("3 2 10", "3 5 10"), "outside"),
        ("x.mtx", MTX.replace("3 4 3", f"{10**15} 4 3"), "claims"),
        ("x.mtx", MTX.replace("3 4 3", f"3 4 {10**15}"), "cut short"),
        ("x.uci", "3\n4\n3\n1 1 2\n", "cut short"),
        ("x.ldac", "1 0:1\n3 0:2 2:1\n", "line 2: promises 3"),
        ("x.svmlight", "1 1:2 3:x\n", "word:count"),
        *(("x.csv", f'doc,a,b\nx,1,"{bad}"\ny,2,3\n', f"row 1: the count of b is {bad}") for bad in ("1,200", "n/a")),
    ],
)
def test_a_bad_matrix_gives_one_clear_error(name, content, cause):
    assert cause in refusal(write(name, content))


@pytest.mark.parametrize("layout", [sparse.csr_array, sparse.csc_matrix, sparse.coo_array])
def test_scipy_files(layout):
    sparse.save_npz("x.npz", layout(COUNTS))
    assert vectorize("x.npz").counts == COUNTS


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"indices": [0, 7]}, "outside"),
        ({"indices": [0, -1]}, "outside"),
        ({"indptr": [0, 99, 0]}, "indptr"),
        ({"data": [1j, 1]}, "complex"),
        ({"data": np.array([1, 1], object)}, "pickled"),
        ({"shape": [2, 10**15]}, "claims"),
    ],
)
def test_a_bad_npz_is_refused(members, cause):
    np.savez(
        "x.npz", **{"format": "csr", "shape": [2, 2], "indptr": [0, 1, 2], "indices": [0, 1], "data": [1, 1]} | members
    )
    assert cause in refusal("x.npz")


def test_a_member_that_claims_petabytes_is_refused():
    np.savez("x.npz", format="coo", shape=[2, 2])
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<f8", "fortran_order": False, "shape": (10**15,)})
    with zipfile.ZipFile("x.npz", "a") as archive:
        archive.writestr("data.npy", header.getvalue())
    assert "claims" in refusal("x.npz")


def test_matrices_are_aligned_by_word():
    write("a.csv", "apple,pear,engine\n5,4,0\n0,1,9\n")
    write("b.csv", "engine,apple,pear\n0,5,4\n9,0,1\n")
    assert vectorize("a.csv", "b.csv").counts == [[5, 4, 0], [0, 1, 9]] * 2
    plsa("fit", "a.csv", "-k", 2, "-o", "m.npz")
    assert records("infer", "m.npz", "b.csv") == records("infer", "m.npz", "a.csv")
    assert "--vocab" in error("infer", "m.npz", write("x.ldac", "1 2:1\n"))


def test_a_bare_test_file_need_not_use_the_last_word():
    plsa("fit", write("train.ldac", "2 0:3 1:1\n1 2:4\n"), "-k", 2, "-o", "m.npz")
    assert records("infer", "m.npz", write("test.ldac", "1 0:2\n"))[0]["tokens"] == 2


def test_text_and_counts_do_not_mix():
    for sources in ([write("x.mtx", MTX), write("a.txt", "apple")], ["a.txt", "x.mtx"]):
        assert "cannot be fitted together" in refusal(*sources)
