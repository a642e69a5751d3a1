"""Tables as survey tools, databases and office programs export them."""

import csv
import datetime
import io
import json
import ntpath

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from plsa_cli.data.read_options import ReadOptions
from plsa_cli.sources import names, piped
from plsa_cli.sources.reader import Reader
from tests.driver import records
from tests.sources.saved import from_lines, refusal, vectorize, write
from tests.sources.test_tables import BAGS, CLEAN, TEXTS

TICKETS = "id,text\n4,apple\n3,pear\n2,plum\n1,fig\n"
OWNERS = "stars,ticket_id,owner\n2,1,Ann\n1,2,Bob\n4,3,Cy\n3,4,Di\n"


def as_csv(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def rows_of(path):
    return [document.fields for piece in Reader([path], ReadOptions()).pieces() for document in piece.documents]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save("t.xlsx")
    return book


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("id", "9 8 7", "9 8 7"),
        ("ResponseId", "x y z", "x y z"),
        ("user_id", "9 9 7", "1 2 3"),
        ("paid", "9 8 7", "1 2 3"),
        ("mail_id", "a@b.org c@b.org d@b.org", "1 2 3"),
    ],
)
def test_an_obvious_id_column_is_the_id(header, cells, expected):
    write("t.csv", as_csv([[header, "text"], *zip(cells.split(), TEXTS, strict=True)]))
    assert vectorize("t.csv").ids == expected.split()
    assert vectorize("t.csv", "--id-column", "none").ids == ["1", "2", "3"]


def test_tables_that_each_count_their_ids_anew_are_told_apart():
    write("a.csv", "id,text\n1,apple\n")
    assert vectorize("a.csv", write("b.csv", "id,text\n2,pear\n")).ids == ["1", "2"]
    assert vectorize("a.csv", write("b.csv", "id,text\n1,pear\n")).ids == ["1", "b.csv:1"]


@pytest.mark.parametrize("flags", [[], ["--id-column", "ticket_id"]])
def test_metadata_joins_on_the_id_and_not_the_row_number(flags):
    saved = vectorize(write("t.csv", TICKETS), "--metadata", write("m.csv", OWNERS), *flags)
    assert (saved.ids, saved.metadata["owner"]) == (["4", "3", "2", "1"], ["Di", "Cy", "Bob", "Ann"])


def test_a_join_on_row_numbers_must_be_asked_for():
    arguments = write("t.csv", TICKETS.replace("id", "ref")), "--metadata", write("m.csv", OWNERS)
    assert "--id-column ref" in refusal(*arguments)
    assert vectorize(*arguments, "--id-column", "ref").metadata["owner"] == ["Di", "Cy", "Bob", "Ann"]
    assert vectorize(*arguments, "--id-column", "none").metadata["owner"] == ["Ann", "Bob", "Cy", "Di"]
    assert "--id-column none" in refusal(write("t.csv", "text\napple\npear\n"), "--metadata", "m.csv")


def test_lines_are_joined_by_their_numbers_from_1():
    write("m.csv", "line,owner\n2,Bob\n1,Ann\n")
    assert from_lines(["apple", "pear"], "--metadata", "m.csv").metadata["owner"] == ["Ann", "Bob"]
    assert "counts from 0" in refusal("-", "--metadata", write("m.csv", "id,owner\n0,A\n1,B\n"), stdin="apple\npear")


@pytest.mark.parametrize("source", ["docs", "t.csv"])
def test_the_options_for_tables_reach_the_metadata(source):
    write("docs/x.txt", "apple")
    write("t.csv", "id,text\nx,apple\n")
    write("m.csv", "file^owner\nx^Ann\n")
    assert vectorize(source, "--metadata", "m.csv", "--delimiter", "^", "--header").metadata["owner"] == ["Ann"]


@pytest.mark.parametrize(
    "flags",
    [
        *(["--text-column", "x"], ["--id-column", "x"], ["--delimiter", ";"], ["--no-header"], ["--quote", "'"]),
        *(["--sheet", "x"], ["--vocab", "none"], ["--transpose"], ["--index-base", 0]),
    ],
)
def test_an_option_that_fits_no_source_is_refused(flags):
    write("docs/a.txt", "apple")
    assert "no source is read as one" in refusal("docs", *flags, code=2)


@pytest.mark.parametrize("position", [0, 15, 30])
@pytest.mark.parametrize("flags", [[], ["--input-format", "text"]])
def test_one_stray_byte_is_named_and_can_be_passed(position, flags):
    rows = [f"{number},Grüße aus Köln\n".encode() for number in range(30)]
    rows.insert(position, b"99,caf\xe9 noir\n")
    write("t.csv", b"n,text\n" + b"".join(rows))
    message = refusal("t.csv", *flags)
    assert f"line {position + 2}: not valid utf-8" in message
    assert "--encoding utf-8:replace" in message
    assert {"grüße", "köln"} <= set(vectorize("t.csv", *flags, "--encoding", "utf-8:replace").vocabulary)


@pytest.mark.parametrize("header", [["id", "text"], ["text"], None])
def test_a_piped_table_may_have_line_breaks_in_its_cells(header):
    rows = [[f"t{n}", text.replace(" ", "\n\nand, ", 1)][-len(header or "..") :] for n, text in enumerate(TEXTS)]
    assert vectorize("-", stdin=as_csv(filter(None, [header, *rows]))).bags == BAGS


def test_a_table_from_a_slow_pipe_is_a_table():
    blocks = iter([b"id,text\n", b'1,"ripe\n', b'pear"\n', b"2,plum\n"])
    assert piped.opening(blocks, ReadOptions())[1] == "csv"


def test_cells_come_back_as_they_were(model):
    write("t.csv", "id,text,code\n1,  the moon,  x \n")
    (row,) = records("infer", model, "t.csv", "--keep-columns")
    assert (row["text"], row["code"]) == ("  the moon", "  x ")
    assert rows_of(write("t.csv", 'id, text\n1, "ripe, red"\n')) == [{"id": "1", "text": "ripe, red"}]
    times = [datetime.datetime(2024, 3, 1), datetime.datetime(2024, 3, 1, 9, 30)]
    workbook(One=[["text", "at"], *zip(TEXTS, times, strict=False)])
    assert [row["at"] for row in rows_of("t.xlsx")] == [time.isoformat() for time in times]
    workbook(One=[["text", "at"], [TEXTS[0], times[0]]])
    assert rows_of("t.xlsx")[0]["at"] == "2024-03-01T00:00:00"


ANSWERS = [[100 + n, f"2025-01-0{n + 1}", f"2025-01-0{n + 2}", text] for n, text in enumerate(TEXTS)]


@pytest.mark.parametrize(
    "extra",
    [
        [["Respondent", "Start", "End", "What did you like best about the fair?"]],
        [["Respondent", "Start", "End", "What did you like?"], [json.dumps({"code": n}) for n in range(4)]],
        [["", "", "", "Open answer"]],
        [["", "local", "", ""]],
    ],
)
def test_more_header_rows_are_no_documents(extra):
    assert vectorize(write("t.csv", as_csv([["Who", "Began", "Ended", "Q1"], *extra, *ANSWERS]))).bags == BAGS


@pytest.mark.parametrize("first", [["", "", "", "A late plum."], ["NA", "NA", "NA", "plum"], [99, "?", "n.d.", "plum"]])
def test_a_first_row_with_gaps_is_a_document(first):
    assert len(vectorize(write("t.csv", as_csv([["Who", "Began", "Ended", "text"], first, *ANSWERS]))).ids) == 4


def test_an_export_with_a_separator_after_each_row():
    rows = (f"J\tAsh, A; Elm, B\t{text}, they say; or so\t20{n}0\tX{n}\t\r\n" for n, text in enumerate(TEXTS))
    write("docs/saved.txt", "\ufeffPT\tAU\tAB\tPY\tUT\r\n" + "".join(rows))
    assert vectorize("docs/saved.txt").bags == vectorize("docs", "--input-format", "tsv").bags == BAGS
    assert "--input-format" in refusal("docs", code=3)


def test_prose_beats_a_longer_column_of_citations():
    cited = "Ash A., Elm B., On the growth of trees, Tree Letters, 12, pp. 3-19, (2011); " * 20
    rows = [[cited, f"{text}, and it is not as we had always said that it would be for all of them."] for text in TEXTS]
    assert vectorize(write("t.csv", as_csv([["Cited", "Summary"], *rows]))).bags == BAGS


@pytest.mark.parametrize(
    "cell",
    ['"The "ripe" pear"', '"A "ripe" one, "pear""', '"ripe" pear', r'"ripe \"pear\""', '"a\nso "ripe" pear\nto"'],
)
def test_one_irregular_row_does_not_stop_the_file(cell):
    assert vectorize(write("t.csv", CLEAN.replace("008", f"5,{cell},red\n008"))).bags == [
        BAGS[0],
        "pear ripe",
        *BAGS[1:],
    ]


def test_an_open_quote_swallows_no_row():
    assert "line 3: a quoted" in refusal(write("t.csv", 'id,text\n1,"a, b"\n2,"open\n3,say "hi" now"\n4,"c, d"\n'))


def test_every_sheet_with_the_text_is_read():
    months = {
        name: [["Ticket", "Problem"], [name, f"{text}, as it has been for some of us"]]
        for name, text in zip(("Jan", "Feb", "Mar"), TEXTS, strict=True)
    }
    workbook(
        Units=[["code", "description"], *([n, f"Regional unit {n}"] for n in range(99))],
        Notes=[["Kept by the desk."]],
        **months,
    )
    saved = vectorize("t.xlsx")
    assert (saved.bags, saved.ids[0], saved.metadata["sheet"]) == (BAGS, "Jan:1", ["Jan", "Feb", "Mar"])
    assert vectorize("t.xlsx", "--sheet", "mar", "--sheet", "Jan").bags == [BAGS[2], BAGS[0]]
    assert "Did you mean Mar?" in refusal("t.xlsx", "--sheet", "March")


def test_a_merged_cell_is_in_each_of_its_rows():
    book = workbook(
        One=[[], [None, "team", "text"], [None, "red", TEXTS[0]], [None, None, TEXTS[1]], [None, None, "x"]]
    )
    book["One"].merge_cells("B3:B4")
    book.save("t.xlsx")
    assert vectorize("t.xlsx").metadata == {"team": ["red", "red", ""]}


def test_nanoseconds_in_parquet():
    times = pyarrow.array([1_700_000_000_123_456_789], pyarrow.timestamp("ns"))
    nested = pyarrow.StructArray.from_arrays([times], ["at"])
    pyarrow.parquet.write_table(pyarrow.table({"text": ["pear"], "at": times, "by": nested}), "t.parquet")
    assert vectorize("t.parquet").metadata == {name: ["2023-11-14T22:13:20.123456"] for name in ("at", "by.at")}


def test_only_what_was_written_in_rich_json_counts():
    text = ["ripe ", {"type": "text_link", "text": "pear", "href": "shop"}, {"type": "image", "file": "photo"}]
    assert vectorize(write("t.json", json.dumps([{"text": text}]))).bags == ["pear ripe"]


def test_svmlight_keeps_a_blank_row_and_obeys_its_header():
    write("m.svmlight", "# Column indices are zero-based\n#\n1:2\n\n2:1\n\n")
    assert vectorize("m.svmlight").counts == [[0, 2, 0], [0, 0, 0], [0, 0, 1]]


def test_sources_on_two_drives(monkeypatch):
    monkeypatch.setattr(names, "os", type("Windows", (), {"path": ntpath, "sep": "\\"}))
    assert names.short_names([r"C:\a\x.txt", r"D:\b\y.txt"]) == ["x.txt", "y.txt"]
    assert len(set(names.short_names([r"C:\a\x.txt", r"D:\a\x.txt"]))) == 2
