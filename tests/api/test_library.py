"""Python and the shell give the same models and the same rows."""

import logging
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import plsa_cli
from plsa_cli.runtime.errors import for_python
from tests.driver import ARTICLES, SAMPLE, plsa, records

TEXTS = [path.read_text("utf-8") for path in sorted(ARTICLES.iterdir())]


@pytest.fixture
def frame():
    frame = pd.read_csv(SAMPLE / "articles.csv").assign(text=TEXTS)
    frame.to_csv("t.csv", index=False)
    return frame


def test_the_files_are_the_same(frame):
    plsa("fit", "t.csv", "-k", 6, "--stem", "--max-df", "40%", "--text-column", "text", "-o", "shell.npz")
    plsa_cli.fit(frame, 6, stem=True, max_df=0.4, text_column="text").save("python.npz")
    for ending in ".npz", ".summary.json":
        assert Path(f"python{ending}").read_bytes() == Path(f"shell{ending}").read_bytes()


def test_the_rows_are_the_same(frame, model):
    loaded = plsa_cli.load(model)
    assert loaded.topics(rank="frex", top_words=4) == records("topics", model, "--rank", "frex", "-n", 4)
    assert loaded.infer(frame, keep_columns=True) == records("infer", model, "t.csv", "--keep-columns")
    assert loaded.trends(frame, by="date") == records("trends", model, "t.csv", "--by", "date")
    assert loaded.documents(frame, query="moon") == records("documents", model, "t.csv", "--query", "moon")
    assert loaded.perplexity(frame) == records("perplexity", model, "t.csv")
    assert loaded.compare(loaded) == records("compare", model, model)
    assert loaded.generate(docs=3) == plsa("generate", model, "--docs", 3).stdout.splitlines()
    assert loaded.report(ARTICLES) == plsa("report", model, ARTICLES, "-o", "-").stdout
    assert plsa_cli.select(frame, [2, 6]) == records("select", "t.csv", "-k", "2,6")


def test_every_kind_of_source_gives_the_same_topics(frame):
    corpus = plsa_cli.vectorize(TEXTS)
    expected = plsa_cli.fit(ARTICLES, 6).topics()
    for source in TEXTS, iter(TEXTS), frame["text"], np.array(TEXTS), frame.to_dict("records"), corpus, [Path("t.csv")]:
        assert plsa_cli.fit(source, 6).topics() == expected
    for matrix in corpus.counts, scipy.sparse.coo_matrix(corpus.counts), corpus.counts.toarray():
        assert plsa_cli.fit(matrix, 6, vocab=corpus.vocabulary).topics() == expected


def test_a_string_is_text_and_a_missing_value_is_an_empty_document(model):
    Path("moon").write_text("butter oven")
    rows = plsa_cli.load(model).infer(["moon", None, float("nan"), pd.NA])
    assert [row["tokens"] for row in rows] == [1, 0, 0, 0]
    with pytest.raises(plsa_cli.PlsaError, match=r"pathlib\.Path"):
        plsa_cli.fit(str(ARTICLES))


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (TEXTS, {"n_topic": 3}, "Did you mean n_topics"),
        (TEXTS, {"min_df": -1}, "`min_df`: expected a number of documents"),
        (TEXTS, {"n_topics": 2.5}, "`n_topics`: expected a whole number"),
        (TEXTS, {"method": "em", "alpha": 1}, 'method="lda"'),
        ([["token", "lists"]], {}, "type list"),
        (["text", Path("file")], {}, "only one kind"),
    ],
)
def test_wrong_calls_are_explained_in_pythons_words(source, options, message):
    with pytest.raises(ValueError, match=message):
        plsa_cli.fit(source, **options)


def test_remedies_are_respelt():
    message = "a--b.txt: Pass --lines if so, --chunk-words 200, or --stop-words none. `plsa topics` shows some."
    assert for_python(message) == (
        'a--b.txt: Pass lines=True if so, chunk_words=200, or stop_words="none". `model.topics` shows some.'
    )


def test_the_library_logs_its_notes_and_prints_nothing(caplog, capsys):
    with caplog.at_level(logging.INFO, "plsa_cli"):
        plsa_cli.fit(TEXTS, 2)
    assert "Read 120 documents" in caplog.text
    assert capsys.readouterr() == ("", "")


def test_a_model_shows_its_topics_as_text(model):
    loaded = plsa_cli.load(model).label({0: "<b>\x1b"})
    assert "telescope" in repr(loaded)
    assert "&lt;b&gt;\\x1b" in loaded._repr_html_()


def test_a_model_without_its_documents_cannot_be_saved(model):
    with pytest.raises(ValueError, match="would lose"):
        plsa_cli.load(model, documents=False).save(model)


def test_a_model_records_its_release_and_defaults():
    record = plsa_cli.fit(TEXTS, 2, min_length=3).data.record
    assert (record.release, record.options) == (plsa_cli.__version__, ["-k", "2", "--min-length", "3"])
    assert record.defaults["language"] == "en"
    assert not {"n_topics", "min_length"} & set(record.defaults)


def test_the_library_imports_no_click():
    code = "import sys, plsa_cli; plsa_cli.fit(['cats purr', 'dogs bark'], 2).topics(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"click", "rich", "numpy", "sklearn"} & set(modules) == {"numpy"}
