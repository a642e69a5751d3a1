import random

import pytest

from tests.driver import plsa, records
from tests.sources.saved import from_lines, refusal, vectorize, write

FILLER = [f"{a}{b}x" for a in "bcdfghjklm" for b in "aeiou"]
POST = (
    "From: ann@example.org\nSubject: Re: orbit\nOrganization: Acme\n\n"
    "Bob writes:\n> quoted comet\nrocket\n-- \nsignature\n"
)


def around(text, n_documents=12):
    choose = random.Random(0).choice
    return [f"{choose(FILLER)} {text} {choose(FILLER)}" for _ in range(n_documents)]


def phrases(lines):
    return [word for word in from_lines(lines, "--phrases").vocabulary if " " in word]


def test_a_phrase_replaces_its_words():
    saved = from_lines([*around("Social Security"), "security"], "--phrases")
    totals = dict(zip(saved.vocabulary, map(sum, zip(*saved.counts, strict=True)), strict=True))
    assert (totals["social security"], totals["security"], "social" in totals) == (12, 1, False)


@pytest.mark.parametrize("gap", [". ", ", ", " of the ", " — ", "。"])
def test_no_phrase_spans_punctuation_or_stop_words(gap):
    assert phrases(around("refund printer")) == ["refund printer"]
    assert phrases(around(f"refund{gap}printer")) == []


def test_no_phrase_spans_documents():
    assert phrases([f"printer {word} refund" for word in FILLER[:15]]) == []


def test_a_stem_is_shown_as_its_commonest_spelling():
    assert from_lines(["policies policy", "policies running"], "--stem").bags == [
        "policies policies",
        "policies running",
    ]
    assert "no stemmer for Thai" in refusal("-", "--stem", "--language", "th", stdin="apple", code=2)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], "comet orbit quoted rocket signature"),
        (["--strip", "headers,quotes"], "orbit rocket signature"),
        (["--strip", "headers,quotes,footers"], "orbit rocket"),
        (["--strip", "none"], "acme bob comet orbit organization quoted re rocket signature subject writes"),
    ],
)
def test_parts_of_mail_are_stripped(flags, expected):
    assert vectorize(write("post.txt", POST), *flags).bags == [expected]


def test_text_that_only_looks_like_headers_stays():
    assert vectorize(write("a.txt", "Recipe: apple\nOven: hot\n\nbake")).bags == ["apple bake hot oven recipe"]


def test_chunks_keep_their_parent_and_position():
    write("books/a.txt", "apple pear plum\nfig lime")
    write("books/b.txt", "")
    write("books/c.txt", "经济学习，大学")
    saved = vectorize("books", "--chunk-words", 2)
    assert saved.ids == ["a.txt#1", "a.txt#2", "a.txt#3", "b.txt#1", "c.txt#1", "c.txt#2"]
    assert saved.bags == ["apple pear", "fig plum", "lime", "", "学习 经济", "大学"]
    assert (saved.metadata["parent"][2], saved.metadata["chunk"][2]) == ("a.txt", "3")


def test_a_model_analyses_later_text_as_it_did_its_own():
    write("train.txt", "\n".join([*around("social security"), "policies orbit rocket comet"]))
    flags = ["--stem", "--phrases", "--strip", "headers,quotes,footers", "--stop-words", write("stop.txt", "plum")]
    plsa("vectorize", "train.txt", "--lines", *flags, "-o", "c.npz")
    plsa("fit", "c.npz", "-k", 2, "-o", "m.npz")
    rows = records("infer", "m.npz", write("a.txt", "Social security policy plum the"), write("b.txt", POST))
    assert [(row["tokens"], row["unknown_tokens"]) for row in rows] == [(2, 1), (2, 0)]


def test_ties_at_max_features_ignore_the_order_of_documents():
    lines = ["plum", "apple", "pear", "fig plum"]
    for order in (lines, lines[::-1]):
        assert from_lines(order, "--max-features", 2).vocabulary == ["apple", "plum"]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [(["--min-df", 2], "apple pear"), (["--min-df", "75%"], "apple"), (["--max-df", 0.5], "pear plum")],
)
def test_document_frequencies_are_counts_or_shares(flags, expected):
    assert from_lines(["apple pear", "apple pear", "apple plum", "apple"], *flags).vocabulary == expected.split()


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("apple\npear", ["--min-df", 2], "--min-df 2"),
        ("apple\napple", ["--max-df", 0.5], "--max-df 50%"),
        ("the\nof and", [], "--stop-words"),
        ("12\n1999", [], "--keep-numbers"),
        ("x\ny", [], "--min-length"),
    ],
)
def test_the_filter_that_leaves_nothing_is_named(text, flags, cause):
    assert cause in refusal("-", *flags, stdin=text)


@pytest.mark.parametrize("lines", [["apple pear", "plum fig", "lime kiwi"], ["apple pear plum fig lime kiwi"] * 600])
def test_default_filters_leave_a_small_vocabulary_alone(lines):
    assert len(from_lines(lines).vocabulary) == 6


def test_default_filters_take_the_rarest_and_the_commonest():
    ordinary = [first + second for first in FILLER for second in FILLER[:4]]
    lines = [f"everywhere {word}" for word in ordinary * 2]
    assert from_lines([*lines, "once"]).vocabulary == sorted(ordinary)


def test_generated_text_keeps_its_words():
    text = plsa("generate", "--topics", 3, "--words", 2000, "--docs", 100, "--length", "200:300").stdout
    assert vectorize("-", stdin=text).vocabulary == sorted(set(text.split()))


def test_the_account():
    notes = from_lines(["the apple 12 x", "the apple 12 x", "", "apple of pear"], "--min-df", 2).notes
    assert "Read 4 documents (1 empty, 1 duplicated): 1 word, 3 tokens. Stop words: English." in notes
    for loss in ("3 to stop words", "2 to numbers", "2 to --min-length", "1 to --min-df 2"):
        assert loss in notes


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("Apple", "in the vocabulary as apples: 3 tokens in 2 documents"),
        ("pear", "not in the vocabulary: 1 token in 1 document, lost to --min-df 2"),
        ("the", "not in the vocabulary: lost to stop words"),
        ("plum", "not in the vocabulary: no document holds it"),
    ],
)
def test_explain(word, answer):
    result = plsa("vectorize", "-", "--stem", "--min-df", 2, "--explain", word, stdin="the apples pear\napple apples")
    assert f"{word}: {answer}" in result.stdout + result.stderr
