import os
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import plsa_cli
from plsa_cli.results.inference import Inference
from plsa_cli.store import row_files
from tests.driver import ARTICLES, error, plsa, records
from tests.planted import FOOD, SKY, write_model, write_table

READERS = {
    "csv": pd.read_csv,
    "tsv": lambda path: pd.read_csv(path, sep="\t"),
    "json": pd.read_json,
    "jsonl": lambda path: pd.read_json(path, lines=True),
    "xlsx": pd.read_excel,
    "parquet": pd.read_parquet,
}


@pytest.mark.parametrize("suffix", READERS)
def test_each_format_holds_the_rows_and_can_be_written_again(suffix, model):
    plsa("label", model, "1=Café")
    for command in ["infer", model], ["perplexity", model, ARTICLES], ["topics", model]:
        assert plsa(*command, "-o", f"rows.{suffix}").stdout == ""
    table = READERS[suffix](f"rows.{suffix}")
    assert table["label"][1] == "Café"
    assert list(table["share"]) == pytest.approx([row["share"] for row in records("topics", model)], rel=1e-6)


def test_text_stays_text_and_numbers_are_numbers():
    table = write_table([("code", "text"), ("007", ""), ("=1+1", SKY), ("http://a.example", FOOD)])
    for output in "r.xlsx", "r.parquet", "r.csv":
        plsa("infer", write_model(), table, "--keep-columns", "-o", output)
    _, *lines = openpyxl.load_workbook("r.xlsx").active.iter_rows()
    assert [(line[1].value, line[1].data_type) for line in lines] == [
        ("007", "s"),
        ("=1+1", "s"),
        ("http://a.example", "s"),
    ]
    assert [line[3].value for line in lines] == [None, 0, 1]
    frame = pd.read_parquet("r.parquet")
    assert (list(frame["code"][:2]), frame["topic_0"].dtype) == (["007", "=1+1"], float)
    assert Path("r.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")


def test_shares_have_the_digits_of_float32(model):
    shares = [line.split("\t")[2] for line in plsa("topics", model).stdout.splitlines()[1:]]
    assert max(len(share.lstrip("0.")) for share in shares) == 7


def test_a_table_too_large_for_a_worksheet_is_refused_before_it_is_inferred(model, monkeypatch):
    monkeypatch.setattr(row_files, "SHEET_ROWS", 100)
    monkeypatch.setattr(Inference, "mixtures", None)
    assert "a worksheet holds 99 rows" in error("infer", model, ARTICLES, "-o", "r.xlsx")
    assert os.listdir() == [model]


def test_a_cell_too_long_for_a_worksheet_is_refused():
    table = write_table([["text"], [SKY * 2000]])
    assert "cell holds 32,767" in error("infer", write_model(), table, "--keep-columns", "-o", "r.xlsx")


def test_neither_the_source_nor_the_users_own_table_is_replaced(model):
    table = write_table([("topic", "text"), ("a", SKY)])
    assert "reads that file" in error("infer", model, table, "-o", table)
    with pytest.raises(plsa_cli.PlsaError, match="reads that file"):
        plsa_cli.load(model).infer(Path(table), output=table)
    assert "something else" in error("topics", model, "-o", write_table([["text"], ["mine"]]))
    assert "end the name in" in error("topics", model, "-o", "rows.txt", code=2)
    assert "is not written as .csv" in error("topics", model, "-o", "rows.csv", "--format", "json", code=2)
