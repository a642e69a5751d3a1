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


def mixed(n_sky, n_food, *cells):
    return [(*cells, SKY)] * n_sky + [(*cells, FOOD)] * n_food


def test_every_share_has_its_interval_and_counts_and_a_tiny_group_says_so():
    table = write_table([("team", "text"), *mixed(2, 0, "a"), *mixed(30, 70, "b"), *mixed(50, 50, "c")])
    tiny, _, large, *_ = records("trends", write_model(), table, "--by", "team")
    assert (large["main_documents"], large["units"], large["too_small"]) == (30, 100, False)
    assert (large["low"], large["high"]) == pytest.approx((0.218, 0.397), abs=0.003)  # Wilson's, for 30 of 100
    assert (tiny["too_small"], tiny["low"] < 0.5) == (True, True)
    shown = plsa("trends", write_model(), table, "--by", "team", "--format", "table").stdout.splitlines()
    assert (shown[1][0], "too small" in shown[-1]) == ("b", True)


def test_a_contrast_marks_what_is_beyond_noise_and_clusters_widen_it():
    rows = [row for n in range(8) for row in mixed(*[(20, 0), (0, 20)][n % 4 == 0], "Smith, J", f"s{n}")]
    rows += [row for n in range(8) for row in mixed(*[(20, 0), (0, 20)][n % 2], "Lee", f"l{n}")]
    arguments = "trends", write_model(), write_table([("who", "speech", "text"), *rows]), "--by", "who", "--contrast"
    plain, _ = records(*arguments, "smith, j,Lee")
    clustered, _ = records(*arguments, "Smith, J,Lee", "--cluster-by", "speech")
    assert plain["difference"] == clustered["difference"] == pytest.approx(0.25, abs=1e-3)
    assert clustered["low"] < 0 < plain["low"] < 0.25 < plain["high"] < clustered["high"]
    assert (plain["significant"], clustered["significant"], clustered["units_a"]) == (True, False, 8)
    assert "Did you mean Lee" in error(*arguments, "Lea,Lee")
    assert "+25.0" in plsa(*arguments, "Smith, J,Lee", "--format", "table").stdout


def test_chunks_are_clustered_by_their_parent():
    table = write_table([("team", "text"), *[("a", f"{text} " * 20) for text in (SKY, FOOD) * 3]])
    arguments = "trends", write_model(), table, "--by", "team", "--chunk-words", 4
    by_parent, alone = records(*arguments)[0], records(*arguments, "--cluster-by", "none")[0]
    assert (by_parent["units"], alone["units"]) == (6, 120)
    assert by_parent["low"] < 0.2 < 0.4 < alone["low"]


def test_recent_ranks_what_rises_within_each_crossed_group_and_a_tiny_one_last():
    rows = [*mixed(40, 10, "2020", "n"), *mixed(20, 20, "2023", "n"), *mixed(0, 10, "2024", "n")]
    rows += [*mixed(9, 0, "2021", "s"), *mixed(0, 2, "2024", "s")]
    arguments = "trends", write_model(), write_table([("year", "side", "text"), *rows]), "--by", "year"
    found = records(*arguments, "--by", "side", "--recent", 2)
    assert [(row["group"], row["topic"], row["significant"]) for row in found] == [
        ("n", 1, True), ("n", 0, True), ("s", 1, False), ("s", 0, False)
    ]  # fmt: skip
    assert found[0]["difference"] == pytest.approx(0.4, abs=1e-3)
    first = records(*arguments, "--by", "side")[0]
    assert (first["group"], first["year"], first["side"], first["documents"]) == ("2020 / n", "2020", "n", 50)
    assert "Lower --recent" in error(*arguments, "--recent", 5)
