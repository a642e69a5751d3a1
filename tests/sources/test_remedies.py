"""The remedy that an error names works on the input that caused it."""

import docx
import pytest

from tests.driver import error, plsa
from tests.sources.saved import refusal, vectorize, write

MATRIX = "%%MatrixMarket matrix coordinate real general\n3 2 2\n1 1 1\n3 2 4\n"
ROWS = "".join(f"{number},ripe pear\n" for number in range(9))


@pytest.mark.parametrize(
    ("files", "flags", "remedy"),
    [
        ({"t.csv": "pros,cons,n\nsweet apple,sour lemon,1\n"}, [], ["--text-column", "pros"]),
        ({"t.csv": "id,said\n" + "1,\n" * 400 + ROWS}, [], ["--text-column", "said"]),
        ({"t.csv": "id,text\n" + ROWS * 60 + '9,"open\n' + ROWS}, [], ["--quote", "none"]),
        ({"t.csv": "id^text\n" + "1,ripe pear\n" * 600 + "2^a,b,plum\n"}, [], ["--delimiter", "^"]),
        ({"t.csv": "text\npear\n"}, ["--encoding", "utf-16"], ["--encoding", "utf-8"]),
        ({"a.txt": "\0\1\2\3" * 9 + "pear"}, ["--lines"], ["--encoding", "utf-8", "--lines"]),
        ({"m.mtx": MATRIX, "m.vocab.txt": "a\nb\nc\n"}, [], ["--transpose"]),
        ({"m.mtx": MATRIX, "m.vocab.txt": "a\n"}, [], ["--vocab", "none"]),
        ({"m.mtx": MATRIX, "w": "a\nb\n"}, ["--min-df", 1], ["--vocab", "w", "--min-df", 1]),
        ({"m.dat": "2 0:1 1:1\n5 1:1\n"}, [], ["--input-format", "svmlight"]),
        ({"t.csv": "a,b,c\n1,2,3\n1,2,3\n1,x,3\n"}, [], ["--text-column", "b", "--min-length", 1]),
        ({"a.txt": "the and of"}, [], ["--keep-words", "the"]),
        ({"a.txt": "the and of"}, [], ["--stop-words", "none"]),
        ({"a.txt": "1999"}, [], ["--keep-numbers"]),
        ({"a.txt": "pear"}, ["--language", "xx"], ["--stop-words", "none"]),
        ({"a.txt": "pear"}, ["--language", "th", "--stem"], ["--language", "en", "--stem"]),
        ({"a.txt": "text\npear"}, ["--text-column", "text"], ["--input-format", "csv", "--text-column", "text"]),
    ],
)
def test_the_remedy_works(files, flags, remedy):
    source, *_ = (write(name, content) for name, content in files.items())
    message = refusal(source, *flags, code=2 if {"--min-df", "--language", "--text-column"} & {*flags} else 1)
    assert remedy[0] in message
    assert any(map(any, vectorize(source, *remedy).counts))


@pytest.mark.parametrize("remedy", [["--lines"], ["--chunk-words", 2]])
def test_one_word_file_can_be_cut_as_the_error_says(remedy):
    document = docx.Document()
    for text in ("ripe pear", "loud engine"):
        document.add_paragraph(text)
    document.save("a.docx")
    assert remedy[0] in error("fit", "a.docx")
    assert vectorize("a.docx", *remedy).bags == ["pear ripe", "engine loud"]


def test_a_table_of_counts_is_matched_by_position_as_the_error_says():
    plsa("fit", write("m.mtx", MATRIX), "-k", 2, "-o", "m.npz")
    assert "--vocab none" in error("infer", "m.npz", write("t.csv", "a,b\n1,0\n0,4\n"))
    assert len(plsa("infer", "m.npz", "t.csv", "--vocab", "none").stdout.splitlines()) == 3


def test_a_stemmed_corpus_does_not_go_with_a_plain_model(model):
    vectorize("-", "--stem", stdin="moons\nplanets")
    assert "without --stem" in error("infer", model, "saved.npz")
    assert "without --stem" in error("fit", "saved.npz", "--from", model)
