"""No output replaces a file of another kind."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.driver import ARTICLES, COMMAND, error, plsa, records

NOTES = b"Minutes of the meeting\n"


@pytest.mark.parametrize(
    ("arguments", "precious"),
    [
        (["fit", ARTICLES, "-o", "a.txt"], "a.txt"),
        (["fit", ARTICLES, "-o", "notes"], "notes"),
        (["fit", ARTICLES, "-o", "q1.npz"], "q1.summary.json"),
        (["fit", ARTICLES, "--report", "index.html"], "index.html"),
        (["report", "articles.npz", "-o", "index.html"], "index.html"),
        (["vectorize", ARTICLES, "-o", "c.mtx"], "c.vocab.txt"),
        (["vectorize", ARTICLES, "-o", "c.npz"], "c.npz"),
        (["generate", "--truth", "notes"], "notes"),
    ],
)
def test_the_users_own_file_is_kept(arguments, precious, model):
    Path(precious).write_bytes(NOTES)
    assert "something else" in error(*arguments)
    assert (Path(precious).read_bytes(), sorted(os.listdir())) == (NOTES, sorted([model, precious]))


def test_a_model_is_no_checkpoint_and_no_corpus(model):
    shutil.copy(model, "m.checkpoint.npz")
    for command in ("fit", ARTICLES, "-o", "m.npz"), ("vectorize", ARTICLES, "-o", model), ("generate", "-o", model):
        assert "something else" in error(*command)
    assert Path("m.checkpoint.npz").read_bytes() == Path(model).read_bytes()


@pytest.mark.parametrize("arguments", [["report", "articles.npz", "-o", "r.pdf"], ["fit", ARTICLES, "-o", "m.json"]])
def test_a_suffix_that_promises_another_format_is_refused(arguments, model):
    assert "End the name in" in error(*arguments, code=2)
    assert os.listdir() == [model]


def test_an_empty_file_and_an_earlier_output_are_replaced():
    Path("tmp.x8Qz").touch()
    for size in 2, 3:
        plsa("fit", ARTICLES, "-k", size, "-o", "tmp.x8Qz", "--report", "r.html")
        plsa("vectorize", ARTICLES, "-o", "c.mtx")
    assert len(records("topics", "tmp.x8Qz")) == 3


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("ending", "code"), [("m.npz 2>&-", 0), ("m.npz 2>/dev/full", 0), ("m.npz >&-", 0), ("- >/dev/full", 1)]
)
def test_a_closed_or_full_stream(ending, code):
    command = f"{shlex.join([*COMMAND, 'fit', str(ARTICLES)])} -o {ending}"
    assert subprocess.run(command, shell=True, capture_output=True).returncode == code
    assert code or len(records("topics", "m.npz")) == 10
