"""The user's own words, and the options for words beside a model or a saved corpus."""

import json

import numpy as np
import pytest

import plsa_cli
from tests.driver import ARTICLES, ROOT, error, plsa, records
from tests.sources.saved import from_lines, refusal, vectorize, write
from tests.text.test_vectorizer import FILLER, around


def saved_model(path):
    with np.load(path) as file:
        return file["vocabulary"].tolist(), json.loads(file["analysis"].tobytes())


def counted(model, text, *flags):
    (row,) = records("infer", model, "-", *flags, stdin=text)
    return row["tokens"]


def test_dropped_and_kept_words_are_on_top_of_the_list():
    write("more.txt", "# fruit\r\nPlum\r\nfig, lime\r\n")
    flags = ["--drop-words", "Hon,friend", "--drop-words", "more.txt", "--keep-words", "not,x,1984,kiwis"]
    saved = from_lines(["The hon. friend's plum is not an apple x 1984 fig lime 7"], *flags)
    assert saved.bags == ["1984 apple not x"]
    assert "5 to --drop-words" in saved.notes
    assert "--keep-words: no document holds kiwis" in saved.notes


def test_a_missing_file_is_not_a_word():
    assert "No such file" in refusal("-", "--drop-words", "junk.txt", stdin="apple")
    assert "No such file" in refusal("-", "--stop-words", "english", stdin="apple")
    assert "both name pear" in refusal("-", "--drop-words", "pear", "--keep-words", "Pear", stdin="apple", code=2)


def test_a_list_in_python_is_words_even_beside_a_file_of_that_name():
    write("pear", "apple")
    assert plsa_cli.vectorize(["apple pear the"], drop_words=["pear"]).vocabulary == ["apple"]
    assert plsa_cli.vectorize(["apple pear the"], stop_words=["pear"]).vocabulary == ["apple", "the"]


def test_two_stop_lists_add_up():
    flags = ["--stop-words", write("a.txt", "apple"), "--stop-words", write("b.txt", "pear")]
    assert from_lines(["apple pear the"], *flags).bags == ["the"]


def test_the_words_that_max_df_takes_are_named_and_can_be_kept():
    lines = [f"man {first}{second}" for first in FILLER for second in FILLER[:4]] * 2
    assert "--max-df 50% took 1 word: man." in from_lines(lines).notes
    assert {"man", "rare"} < set(from_lines([*lines, "rare"], "--keep-words", "man,rare").vocabulary)


@pytest.mark.parametrize("through_a_corpus", [False, True])
@pytest.mark.parametrize(
    ("dropped", "left"), [("friends", {"noble", "pear"}), ("noble friend", {"friend", "noble", "pear"})]
)
def test_dropping_takes_every_form_and_phrase(through_a_corpus, dropped, left):
    lines = [*around("noble friend"), "friends", "friend, friend", "noble, pear"]
    source = [write("a.txt", "\n".join(lines)), "--lines"]
    if through_a_corpus:
        plsa("vectorize", *source, "--stem", "--phrases", "-o", "c.npz")
        source = ["c.npz"]
    saved = vectorize(*source, "--stem", "--phrases", "--drop-words", dropped)
    assert set(saved.vocabulary) - set(FILLER) == left
    plsa("fit", "saved.npz", "-k", 2, "-o", "m.npz")
    rows = records("infer", "m.npz", "a.txt", "--lines")
    assert [row["tokens"] for row in rows] == list(map(sum, saved.counts))


def test_a_saved_corpus_cannot_get_a_word_back():
    from_lines(["not an apple"])
    assert "saved without not" in refusal("saved.npz", "--keep-words", "not", code=2)


def test_stemmed_corpora_are_stacked_by_stem():
    for name, text in (("a", "bed bed beds"), ("b", "beds beds beds beds garden")):
        plsa("vectorize", "-", "--stem", "-o", f"{name}.npz", stdin=text)
    assert vectorize("a.npz", "b.npz").bags == ["beds beds beds", "beds beds beds beds garden"]


@pytest.mark.parametrize("flags", [[], ["--max-features", 50], ["--min-df", "5%", "--max-df", "10%", "--stem"]])
def test_a_continued_model_remembers_its_filters(flags):
    plsa("fit", ARTICLES, "-k", 2, "--max-iter", 2, *flags, "-o", "m.npz")
    words = saved_model("m.npz")[0]
    night = [*sorted(ARTICLES.iterdir())[:3], write("new.txt", "A zzyzx typo beside the telescope")]
    for source in ([ARTICLES], night, [ARTICLES]):
        plsa("fit", *source, "--from", "m.npz", "--max-iter", 2, "-o", "m.npz")
        assert saved_model("m.npz")[0] == words


def test_a_new_word_that_passes_the_filters_is_learned_and_a_common_one_stays_out():
    lines = [f"said {first}{second}" for first in FILLER for second in FILLER[:4]] * 2
    plsa("fit", "-", "-k", 2, "-o", "m.npz", stdin="\n".join(lines))
    plsa("fit", "-", "--from", "m.npz", "-o", "n.npz", stdin="said comet\nsaid comet typo\ncomet\nbaxbax")
    assert saved_model("n.npz")[0] == [*saved_model("m.npz")[0], "comet"]


def test_a_matrix_is_continued_with_its_filters():
    matrix = ROOT / "sample_data/counts.mtx"
    plsa("fit", matrix, "-k", 2, "--max-iter", 2, "--max-features", 30, "-o", "m.npz")
    for _ in range(2):
        plsa("fit", matrix, "--from", "m.npz", "--max-iter", 2, "-o", "m.npz")
    assert len(saved_model("m.npz")[0]) == 30


def test_a_model_of_version_1_has_its_filters_among_its_options():
    plsa("fit", ARTICLES, "-k", 2, "--max-iter", 2, "--max-features", 50, "-o", "m.npz")
    with np.load("m.npz") as file:
        members = dict(file)
    with np.load(ROOT / "tests/store/version_1/model.npz") as file:
        old = json.loads(file["analysis"].tobytes())
    analysis = {name: value for name, value in saved_model("m.npz")[1].items() if name in old}
    np.savez("m.npz", **members | {"analysis": np.frombuffer(json.dumps(analysis).encode(), np.uint8)})
    plsa("fit", ARTICLES, "--from", "m.npz", "--max-iter", 2, "-o", "n.npz")
    assert len(saved_model("n.npz")[0]) == 50


@pytest.mark.parametrize("option", ["--drop-words", "--stop-words"])
def test_a_continued_model_drops_a_word_and_keeps_its_column(model, option):
    words, analysis = saved_model(model)
    listed = ["telescope", *analysis["stop_words"] * (option == "--stop-words")]
    plsa("fit", ARTICLES, "--from", model, option, write("w.txt", "\n".join(listed)), "--max-iter", 2, "-o", "n.npz")
    later_words, later = saved_model("n.npz")
    assert (later_words, later["drop_words"], "telescope" in later["stop_words"]) == (words, ["telescope"], True)
    assert (counted(model, "telescope moon"), counted("n.npz", "telescope moon")) == (2, 1)
    plsa("fit", ARTICLES, "--from", "n.npz", "--keep-words", "telescope", "--max-iter", 2, "-o", "n.npz")
    assert counted("n.npz", "telescope moon") == 2


def test_one_set_of_options_serves_every_command():
    flags = "--stem --phrases --language en --min-df 1 --max-features 99 --min-length 3 --keep-numbers".split()
    flags += ["--strip", "headers", "--stop-words", write("stop.txt", "the\nnot"), "--chunk-words", 50]
    flags += ["--drop-words", "pears", "--keep-words", "not"]
    plsa("vectorize", "-", *flags, "-o", "c.npz", stdin="the apple pear\nnot a plum")
    plsa("fit", "c.npz", *flags, "-k", 2, "-o", "m.npz")
    plsa("fit", "-", *flags, "--from", "m.npz", "-o", "m.npz", stdin="apple\nplum")
    assert counted("m.npz", "the apples, not pear", *flags) == 2


@pytest.mark.parametrize(
    "flags",
    [["--stem"], ["--language", "de"], ["--min-length", 4], ["--strip", "none"], ["--phrases"], ["--keep-numbers"]],
)
def test_an_option_that_contradicts_the_model_is_refused(model, flags):
    assert flags[0] in error("infer", model, "-", *flags, stdin="moon", code=2)
    assert flags[0] in error("fit", "-", "--from", model, *flags, stdin="moon\nsun", code=2)


@pytest.mark.parametrize(
    "flags", [["--min-df", 9], ["--drop-words", "moon"], ["--keep-words", "the"], ["--stop-words", "none"]]
)
def test_a_model_that_is_only_applied_keeps_its_words(model, flags):
    assert flags[0] in error("infer", model, "-", *flags, stdin="moon", code=2)


def test_an_id_that_no_file_can_hold_fails_before_the_fit():
    write("t.csv", f"key,text\n{'k' * 2001},apple\nb,pear\n")
    result = plsa("fit", "t.csv", "--id-column", "key", "-k", 2, "-o", "m.npz", code=1)
    assert "2,001 characters" in result.stderr
    assert "Read 2 documents" not in result.stderr
