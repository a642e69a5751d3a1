import pytest

from tests.driver import ARTICLES, SAMPLE, error, plsa, records
from tests.planted import FOOD, SKY, write_model, write_table


def by(cells, name="date"):
    return write_model(), write_table([(name, "text"), *((cell, SKY) for cell in cells)]), "--by", name


def groups(*arguments):
    return [(row["group"], row["documents"]) for row in records("trends", *arguments) if row["topic"] == 0]


def test_shares_by_documents_or_by_tokens():
    rows = [("team", "text"), ("t10", SKY), ("t10", f"{FOOD} " * 3), ("t10", ""), ("t2", FOOD), ("", SKY), ("u", "")]
    arguments = "trends", write_model(), write_table(rows), "--by", "team"
    assert groups(*arguments[1:]) == [("t2", 1), ("t10", 3), ("u", 1), ("(none)", 1)]
    assert [row["share"] for row in records(*arguments)] == pytest.approx([0, 1, 0.5, 0.5, None, None, 1, 0], abs=1e-4)
    assert records(*arguments, "--weight", "tokens")[2]["share"] == pytest.approx(0.25, abs=1e-4)


def test_three_months_are_three_bins():
    dates = ["2025-01-01", "2025-01-31", "2025-02-01", "2025-03-01", "2025-03-15"]
    assert groups(*by(dates)) == [("2025-01", 2), ("2025-02", 1), ("2025-03", 2)]


@pytest.mark.parametrize(
    ("period", "expected"),
    [
        ("day", ["2024-12-29", "2024-12-30", "2025-01-05"]),
        ("week", ["2024-W52", "2025-W01"]),
        ("quarter", ["2024-Q4", "2025-Q1"]),
        ("year", ["2024", "2025"]),
        ("decade", ["2020s"]),
        ("none", ["5 Jan 2025", "29 Dec 2024", "30 Dec 2024"]),
    ],
)
def test_periods(period, expected):
    found = groups(*by(["5 Jan 2025", "29 Dec 2024", "30 Dec 2024"]), "--period", period)
    assert [name for name, _ in found] == expected


def test_ambiguous_dates_are_not_guessed():
    arguments = *by(["01/02/2025", "01/03/2025"]), "--period", "month"
    assert "01/02/2025 is ambiguous" in error("trends", *arguments)
    assert groups(*arguments, "--day-first") == [("2025-02", 1), ("2025-03", 1)]
    assert groups(*arguments, "--month-first") == [("2025-01", 2)]


def test_unreadable_dates_are_counted_and_named():
    arguments = by(["2025-01-05", "2025-03-05", "2025-03-06", "2025-02-30", ""])
    assert groups(*arguments) == [("2025-01", 1), ("2025-03", 2), ("(none)", 2)]
    assert "2025-02-30" in plsa("trends", *arguments).stderr


@pytest.mark.parametrize("cells", [["1.2.10", "1.3.11"], ["500", "1500", "2000"], ["45001", "45002"], ["1790", "2021"]])
def test_versions_numbers_and_years_stay_as_they_are(cells):
    assert groups(*by(cells, "candidate")) == [(cell, 1) for cell in cells]


def test_refusals(model):
    assert "date, text" in error("trends", *by(["a"])[:3], "nope")
    assert "the text itself" in error("trends", *by(["a"])[:3], "text")
    assert "no dates" in error("trends", *by(["a", "b"]), "--period", "year")
    assert "names no month" in error("trends", *by(["2020", "2021"]), "--period", "month")
    assert "--metadata" in error("trends", model, "-", "--by", "date", stdin="one\n")


def test_a_sparkline_shows_change_and_gaps():
    rows = [("date", "text"), ("2025-01-01", FOOD), ("2025-02-01", f"{SKY} {SKY} {FOOD}"), ("2025-04-01", SKY)]
    table = plsa("trends", write_model(), write_table(rows), "--by", "date", "--format", "table").stdout
    assert table.splitlines()[2].split("  ")[2:4] == ["0", "▁▆ █"]


def test_joined_categories_show_their_leading_topic(model):
    arguments = model, ARTICLES, "--metadata", SAMPLE / "articles.csv", "--by", "theme", "--format", "table"
    assert "football" in plsa("trends", *arguments).stdout
