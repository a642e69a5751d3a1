import random
import textwrap
from pathlib import Path

import pytest

import plsa_cli
from plsa_cli.text.line_keys import lines_of
from tests.driver import plsa, records
from tests.sources.saved import vectorize, write
from tests.text.test_spellings import bags
from tests.text.test_vectorizer import FILLER

LICENCE = "This licence lets anyone copy the volume without a fee,\nprovided that this notice is kept with every copy."
SIGNATURES = ["Kind regards\nAnn Alder\nSales", "Kind regards\nBob Birch\nSupport", "Sent from my phone", ""]


def own_text(seed, n_lines=3):
    words = random.Random(seed).choices
    return "\n".join(" ".join(words(FILLER, k=12)) for _ in range(n_lines))


def other_words(texts, **options):
    return set(" ".join(bags(texts, **options)).split()) - set(FILLER)


@pytest.mark.parametrize("options", [{}, {"chunk_words": 10}])
def test_a_licence_that_some_books_share_goes(options):
    books = [own_text(n, 9) + f"\n{LICENCE}" * (n < 3) for n in range(10)]
    assert other_words(books, **options) == set()
    assert "licence" in other_words(books, strip="headers")


def test_signatures_go_even_when_quoted():
    mail = [f"{own_text(n, 1)}\n\n{SIGNATURES[n % 4]}" for n in range(24)]
    assert other_words([*mail, f"{own_text(99)}\n> Ann Alder"]) == set()


def test_running_heads_go_and_a_chorus_stays():
    report = "\n".join(f"Harbour Report {page}\n{own_text(page, 9)}" for page in range(6))
    chorus = "\n".join(f"sing {word} loudly over the water for me" for word in "low high far near now".split())
    song = "\n".join(f"{own_text(verse, 4)}\n{chorus}" for verse in range(10, 15))
    found = other_words([report, song])
    assert ("harbour" in found, "sing" in found) == (False, True)


def test_repeats_that_are_content_stay():
    choose = random.Random(0).sample
    pantry = "salt flour eggs butter milk sugar rice oil lemon honey garlic thyme".split()
    recipes = ["\n".join([*choose(pantry, 3), own_text(n, 1)]) for n in range(40)]
    assert other_words(recipes) == set(pantry)
    reprints = [f"{own_text(n, 1)[:30]}\n" + own_text(0, 9).replace("x", "y") for n in range(4)]
    assert other_words([*reprints, *map(own_text, range(50, 70))])
    answers = [f"{own_text(n)}\nToo expensive" for n in range(9)] + ["Too expensive", "Too expensive\nToo expensive"]
    assert bags(answers)[-2:] == ["expensive", "expensive"]


def test_a_common_answer_in_a_joined_column_stays():
    rows = [{"story": own_text(n), "reason": "too expensive"} for n in range(9)]
    assert "expensive" in plsa_cli.vectorize(rows, text_column=["story", "reason"]).vocabulary


def test_a_model_removes_it_later_and_holds_none_of_it():
    for n in range(4):
        write(f"docs/{n}.txt", f"{own_text(n)}\n{LICENCE}")
    assert 'removed 8 repeated lines from 4 documents, such as "This licence' in vectorize("docs").notes
    plsa("fit", "saved.npz", "-k", 2, "-o", "m.npz")
    assert b"licence" not in Path("m.npz").read_bytes()
    (row,) = records("infer", "m.npz", write("new.txt", f"bax\n{LICENCE}"))
    assert row["tokens"] + row["unknown_tokens"] == 1


def test_the_hash_of_a_line_never_changes():
    """Saved models hold these."""
    keys = lines_of(["> 12 Kind regards, 3\nKind  regards\nKind regard\n" + "long line " * 40]).keys.tolist()
    assert keys[0] == keys[1]
    assert [f"{key:x}" for key in keys[1:]] == ["b18423560", "acad5dff5", "1404b77f367"]


def test_the_subject_of_a_thread_stays():
    subject = "From: a@b.org\nSubject: Re: cannot reach the harbour before the evening tide\n\n"
    assert "harbour" in other_words([subject + own_text(n) for n in range(8)])


def test_a_paragraph_goes_however_it_is_wrapped():
    books = [f"{own_text(n, 9)}\n\n{textwrap.fill(LICENCE, width)}" for n, width in enumerate((30, 45, 70, 200))]
    assert other_words([*books, *map(own_text, range(10, 16))]) == set()
