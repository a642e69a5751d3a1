import datetime
import json

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from tests.driver import plsa, records
from tests.sources.saved import refusal, vectorize, write

CLEAN = 'id,text,team\n007,"Apple pie, with cream",red\n008,The engine of a truck,blue\n009,A ripe pear falls,red\n'
BAGS = ["apple cream pie", "engine truck", "falls pear ripe"]
TEXTS = ["Apple pie, with cream", "The engine of a truck", "A ripe pear falls"]
ROWS = [{"id": f"00{number}", "text": text} for number, text in enumerate(TEXTS, 7)]


def separated(mark):
    return CLEAN.replace(",", mark).replace(f"pie{mark}", "pie,")


SAVED_AS = {
    "clean": CLEAN,
    "bom": "\ufeff" + CLEAN,
    "semicolons": separated(";"),
    "semicolons without quotes": separated(";").replace('"', ""),
    "separator line": "sep=;\n" + separated(";"),
    "tabs": separated("\t"),
    "utf-16": separated("\t").encode("utf-16"),
    "single quotes": CLEAN.replace('"', "'"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "break in a cell": CLEAN.replace("with ", "with\n"),
    "empty rows": CLEAN.replace("red\n", "red\n,,\n\n   \n"),
    "title": "Tickets of March\n\n" + CLEAN,
    "padded title": "Tickets of March,,\n,,\n" + CLEAN,
    "preamble": "Report,Tickets\nDate,2024-03-01\n\n" + CLEAN,
    "title with commas": "Tickets, open ones, March\n" + CLEAN,
    "repeated header": CLEAN.replace("008", "id,text,team\n008"),
    "untidy header": CLEAN.replace("text", "Text "),
    "unusual header": CLEAN.replace("text", "What happened"),
    "padding": CLEAN.replace("\n", ",,\n"),
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_csv_as_spreadsheets_save_it(content):
    saved = vectorize(write("t.csv", content), "--id-column", "id")
    assert (saved.bags, saved.ids, saved.metadata) == (BAGS, ["007", "008", "009"], {"team": ["red", "blue", "red"]})


def test_a_title_and_a_footer_do_not_hide_the_columns():
    assert vectorize(write("t.csv", f"Tickets\n{CLEAN}Exported today\n")).bags == BAGS
    assert vectorize(write("t.csv", f"{CLEAN}010,,\nTotal,,3\n")).ids == ["007", "008", "009", "010"]


def test_a_table_saved_as_txt_is_a_table():
    assert vectorize(write("t.txt", separated("\t"))).bags == BAGS
    assert vectorize(write("t.txt", separated("\t")), "--text-column", "text").bags == BAGS
    assert vectorize(write("prose.txt", "Apples,pears and plums\nfall, and rot\n\tslowly")).ids == ["prose.txt"]


@pytest.mark.parametrize("content", [CLEAN.partition("\n")[2], "\n".join(TEXTS)])
def test_no_header_loses_no_document(content):
    saved = vectorize(write("t.csv", content))
    assert saved.bags == BAGS
    assert "--header" in saved.notes


def test_one_column_with_a_comma_in_every_line():
    assert vectorize(write("t.csv", "text\napple, pear\nfig, plum\n")).bags == ["apple pear", "fig plum"]


def test_a_cell_that_reads_like_a_column_name_is_not_a_header():
    saved = vectorize(
        write("t.csv", "n,kind,words said\n1,,ripe red pear\nx,comment,warm apple pie\n"), "--text-column", "words said"
    )
    assert saved.bags == ["pear red ripe", "apple pie warm"]
    assert vectorize(write("t.csv", ",ripe red pear\ncomment,warm apple pie\n"), "--text-column", 2).bags == saved.bags


def test_a_label_in_the_first_row_is_not_a_column_name():
    assert vectorize(write("t.csv", "review,ripe red pear\nnews,warm apple pie\n")).ids == ["1", "2"]


def test_header_flags_overrule():
    assert vectorize(write("t.csv", "fruit\nripe pear\n"), "--header").bags == ["pear ripe"]
    assert vectorize(write("t.csv", "text\nripe pear\n"), "--no-header").bags == ["text", "pear ripe"]


def test_a_quotation_that_opens_an_unquoted_cell_is_text():
    assert vectorize(write("t.csv", 'id,text\n1,"ripe" pear\n2,apple pie\n')).bags == ["pear ripe", "apple pie"]


def test_a_quotation_mark_in_tsv_does_not_swallow_rows():
    saved = vectorize(write("t.tsv", 'id\ttext\n1\t"ripe pear\n2\tapple pie\n3\tplum" tart\n'))
    assert saved.bags == ["pear ripe", "apple pie", "plum tart"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", CLEAN + '010,"never closed,red\n011,plum tart,red\n', "line 5: a quoted cell"),
        ("t.csv", CLEAN + "010,plum, and fig,red\n", "line 5: 4 cells"),
        ("t.csv", "id,pros,cons\n1,a sweet apple,a sour lemon\n", "pros, cons. Choose with --text-column"),
        ("t.jsonl", '{"text": "apple"}\n{"text": "pe\n', "line 2: not valid JSON"),
        ("t.json", '{"a": [{"x": 1}], "b": [{"x": 2}]}', "expected a JSON list"),
        ("t.xlsx", "text", "not a spreadsheet"),
        ("t.parquet", "text", "not a Parquet file"),
    ],
)
def test_a_bad_or_ambiguous_table_names_the_cause(name, content, cause):
    assert cause in refusal(write(name, content))


@pytest.mark.parametrize(("name", "content"), [("t.json", ""), ("t.csv", "id,text\n"), ("-", "")])
def test_an_empty_source_has_its_own_exit_code(name, content):
    assert "no documents" in refusal(write(name, content), stdin=content, code=3)


def test_text_columns_go_by_name_or_number():
    write("t.csv", "id,pros,cons\n1,a sweet apple,a sour lemon\n")
    assert vectorize("t.csv", "--text-column", "Pros", "--text-column", 3).bags == ["apple lemon sour sweet"]
    assert "id, pros, cons" in refusal("t.csv", "--text-column", "body")


def test_a_huge_cell_is_one_document():
    assert vectorize(write("t.csv", f'id,text\n1,"{"plum " * 40_000}"\n')).counts == [[40_000]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.jsonl", '{"text": "ripe pear"}\n{"text": null}\n{"id": 3}\n{"text": NaN}\n'),
        ("t.csv", "id,text\n1,ripe pear\n2,\n3,NA\n4,nan\n"),
        ("t.csv", 'text\nripe pear\n""\nNone\nNULL\n'),
    ],
)
def test_missing_text_is_an_empty_document(name, content):
    assert vectorize(write(name, content), "--stop-words", "none").bags == ["pear ripe", "", "", ""]


@pytest.mark.parametrize(
    "content",
    [
        "id,stars,text\n" + "1,5,\n" * 30 + "2,4,ripe pear\n",
        "issue,stars,year\nripe pear,5,2020\n",
        "stars,year,comment\n5,2020,pear\n",
        "意见,stars,year\n这个 pear 非常好吃,5,2020\n",
    ],
)
def test_short_or_rare_text_among_numbers_is_still_text(content):
    assert "pear" in vectorize(write("t.csv", content)).vocabulary


def test_repeated_ids_are_kept_and_reported():
    saved = vectorize(write("t.csv", CLEAN.replace("009", "007")), "--id-column", "id")
    assert saved.ids == ["007", "008", "007"]
    assert "Repeated ids: 1 (007)" in saved.notes


@pytest.mark.parametrize(
    "value",
    [
        ROWS,
        TEXTS,
        {"count": 3, "results": ROWS},
        {"text": TEXTS},
        {"text": dict(enumerate(TEXTS))},
        {"columns": ["id", "text"], "data": [list(row.values()) for row in ROWS]},
        {f"d{row['id']}": row for row in ROWS},
        [{"post": row} for row in ROWS],
    ],
)
def test_json_shapes(value):
    assert vectorize(write("t.json", json.dumps(value))).bags == BAGS


def test_json_under_the_other_suffix_or_as_one_record():
    assert vectorize(write("t.json", "\n".join(map(json.dumps, ROWS)))).bags == BAGS
    assert vectorize(write("t.jsonl", json.dumps(ROWS, indent=1))).bags == BAGS
    assert vectorize(write("t.json", json.dumps(ROWS[0]))).bags == BAGS[:1]


def test_spreadsheet_values_read_as_typed():
    book = openpyxl.Workbook()
    book.active.append(["About this file"])
    lookup = book.create_sheet("Lookup")
    lookup.sheet_state = "hidden"
    for number in range(9):
        lookup.append([f"choice {number}"])
    sheet = book.create_sheet("Tickets")
    day = datetime.date(2024, 3, 1)
    for row in (["March"], [], ["id", "text", "day"], ["007", TEXTS[0], day], [8, None, day]):
        sheet.append(row)
    book.save("t.xlsx")
    saved = vectorize("t.xlsx", "--id-column", "id")
    assert (saved.bags, saved.ids, saved.metadata) == ([BAGS[0], ""], ["007", "8"], {"day": ["2024-03-01"] * 2})
    assert "Tickets, and not Sheet" in saved.notes


def test_parquet_values_read_as_typed():
    pyarrow.parquet.write_table(pyarrow.table({"id": [2**60 + 1, 8], "text": [TEXTS[0], None]}), "t.parquet")
    saved = vectorize("t.parquet", "--id-column", "id")
    assert (saved.bags, saved.ids) == ([BAGS[0], ""], [str(2**60 + 1), "8"])


@pytest.mark.parametrize(
    ("name", "content"),
    [("csv", CLEAN), ("tsv", separated("\t")), ("json", json.dumps(ROWS)), ("jsonl", "\n".join(map(json.dumps, ROWS)))],
)
def test_a_piped_table_is_a_table(name, content):
    assert vectorize("-", stdin=content).bags == BAGS
    assert vectorize("-", "--input-format", name, stdin=content).bags == BAGS


def test_piped_prose_with_commas_is_lines():
    assert vectorize("-", stdin="First, apples\nThen, pears\nLast, plums").ids == ["1", "2", "3"]


def test_piped_text_is_utf8_unless_named():
    data = "apple\ncafé\n".encode("cp1252")
    assert "line 2: not valid utf-8" in refusal("-", stdin=data)
    assert vectorize("-", "--encoding", "cp1252", stdin=data).bags == ["apple", "café"]


def test_a_model_remembers_its_columns():
    write("t.csv", "key,pros,cons\na,sweet apple,sour lemon\nb,fast engine,flat tyre\n")
    plsa("fit", "t.csv", "--text-column", "cons", "--id-column", "key", "-k", 2, "-o", "m.npz")
    rows = records("infer", "m.npz", "t.csv")
    assert [(row["id"], row["tokens"], row["unknown_tokens"]) for row in rows] == [("a", 2, 0), ("b", 2, 0)]


@pytest.mark.parametrize("suffix", [".txt", ""])
def test_metadata_joins_by_id_and_reports_both_mismatches(suffix):
    for name in "abc":
        write(f"docs/{name}.txt", "apple")
    write("docs/meta.csv", f"author,file\nCy,c{suffix}\nZed,z{suffix}\nAnn,a{suffix}\n")
    saved = vectorize("docs", "--metadata", "docs/meta.csv")
    assert saved.metadata["author"] == ["Ann", "", "Cy"]
    assert "no row for 1 document (b.txt)" in saved.notes
    assert f"no document for 1 row (z{suffix})" in saved.notes


def test_metadata_joins_on_a_shared_column_rather_than_row_numbers():
    write("t.csv", "id,text\n2,ripe pear\n1,apple pie\n")
    write("meta.csv", "id,author\n1.0,Ann\n2.0,Bob\n")
    assert vectorize("t.csv", "--metadata", "meta.csv").metadata["author"] == ["Bob", "Ann"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("a.txt,Ann", "fits both"), ("x/a.txt,Ann\nx/a.txt,Bob", "the same id"), ("q,Ann", "no column holds")],
)
def test_metadata_that_cannot_be_joined_is_refused(rows, cause):
    write("docs/x/a.txt", "apple")
    write("docs/y/a.txt", "pear")
    assert cause in refusal("docs", "--metadata", write("meta.csv", f"id,author\n{rows}\n"))
