import pytest

import plsa_cli
from tests.driver import records
from tests.sources.saved import refusal, vectorize, write

SPEECHES = """id,party,seats,day,at,text
a,Lab,9,13/01/2024,2024-01-13T09:00,apple
b,Con,10.0,01/02/2024,2024-02-01T09:00,pear
c,Lab,100,29/02/2024,2024-02-29T17:00,moon
d,,NA,01/03/2025,2025-03-01T09:00,fig
"""


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        (["party=Lab"], "ac"),
        (["Party == 'Con'"], "b"),
        (["party!=Lab"], "bd"),
        (["party!=Green"], "abcd"),
        (["party="], "d"),
        (["party~^(?i:l|c)"], "abc"),
        (["seats>9"], "bc"),
        (["seats=10"], "b"),
        (["day>=2024-02-01", "day<2025"], "bc"),
        (["day<=2024-02"], "abc"),
        (["day=2024"], "abc"),
        (["at>2024-02-29 12:00"], "cd"),
        (["party=Lab", "seats<=9"], "a"),
        (["id!=b"], "acd"),
    ],
)
def test_rows_are_chosen_and_keep_their_ids(conditions, expected):
    flags = [word for condition in conditions for word in ("--where", condition)]
    assert vectorize(write("t.csv", SPEECHES), *flags).ids == list(expected)


def test_every_kind_of_source(model):
    vectorize(write("t.csv", SPEECHES), "--id-column", "none")
    assert [row["id"] for row in records("infer", model, "saved.npz", "--where", "party=Lab")] == ["1", "3"]
    write("docs/x/a.txt", "apple")
    write("docs/y/b.txt", "pear")
    assert vectorize("docs", "--where", "folder=y").ids == ["y/b.txt"]
    assert vectorize("docs", "--metadata", "t.csv", "--where", "party=Con").ids == ["y/b.txt"]
    assert plsa_cli.vectorize([{"text": "apple", "n": 1}, {"text": "pear", "n": 2}], where="n>1").ids == ["2"]


@pytest.mark.parametrize(
    ("condition", "cause", "code"),
    [
        ("prty=Lab", "Did you mean party?", 1),
        ("party=lab", "Did you mean Lab?", 1),
        ("party!=Labb", "Did you mean Lab?", 1),
        ("party=Green", "It has Lab, Con", 1),
        ("seats>100", "none of the 4 documents", 3),
        ("party>Lab", "numbers", 2),
        ("day>5", "13/01/2024 cannot be compared", 1),
        ("party", "such as party=Lab", 2),
        ("party~(", "regular expression", 2),
    ],
)
def test_a_condition_that_cannot_be_meant_is_refused(condition, cause, code):
    assert cause in refusal(write("t.csv", SPEECHES), "--where", condition, code=code)


def test_ambiguous_dates_are_not_guessed():
    assert "ambiguous" in refusal(write("t.csv", "day,text\n01/02/2024,apple\n"), "--where", "day>2024-01-15")


def test_numbers_as_spreadsheets_show_them():
    write("t.csv", "sum;text\n$1,200.50;apple\n1.200,5;pear\n1 200;plum\n#DIV/0!;fig\n9,5;lime\n")
    assert vectorize("t.csv", "--where", "sum>=1200").ids == ["1", "2", "3"]
    assert "1,200 cannot be compared" in refusal(write("t.csv", "sum;text\n1,200;apple\n"), "--where", "sum>2")
