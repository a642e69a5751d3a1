import json
import os
import resource
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import plsa_cli
from tests.driver import ARTICLES, COMMAND, error, plsa, process


def imported(*arguments):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments], capture_output=True, text=True
    )
    assert result.returncode == 0
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}


def test_heavy_libraries_load_only_when_needed(model):
    assert {"click", "numpy", "rich"} & imported("--help") == {"click"}
    for command in ["topics", model], ["fit", ARTICLES], ["infer", model, ARTICLES]:
        assert {"numpy", "scipy", "sklearn", "dask"} & imported(*command) == {"numpy"}


@pytest.mark.parametrize("method", ["plsa", "lda"])
def test_the_model_does_not_depend_on_the_threads(method):
    plsa("generate", "--docs", 3000, "--words", 4000, "--length", "5:200", "-o", "c.npz")
    fit = "fit", "c.npz", "-k", 40, "--max-iter", 8, "--method", method, "-o", "-", "--threads"
    models = {process(*fit, threads, check=True).stdout for threads in (1, 2, 5)}
    assert len(models) == 1
    assert process(*fit, 2, "--seed", 1, check=True).stdout not in models


def test_commands_chain_through_pipes():
    command = subprocess.list2cmdline(COMMAND)
    steps = [
        "generate --topics 3 --words 6 --docs 1000 --length 100:300",
        "vectorize - -o -",
        "fit - -k 3 -o -",
        "topics -",
    ]
    result = subprocess.run(
        " | ".join(f"{command} {step} -q" for step in steps), shell=True, capture_output=True, text=True
    )
    header, *rows = (line.split("\t") for line in result.stdout.splitlines())
    assert header == ["topic", "label", "share", "coherence", "words"]
    assert [sorted(row[4].split(", ")) for row in rows] == [[f"w{n}" for n in range(6)]] * 3
    assert (result.stderr, os.listdir()) == ("", [])


def test_infer_answers_each_line_as_it_arrives_and_ctrl_c_gives_130(model):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "infer", model, "-", "--format", "jsonl"], **pipes, bufsize=0) as infer:
        for number, line in enumerate([b"the moon and the stars\n", b"\n", b"butter in the oven\n"], 1):
            infer.stdin.write(line)
            assert select.select([infer.stdout], [], [], 60)[0]
            assert json.loads(infer.stdout.readline())["id"] == str(number)
        infer.send_signal(signal.SIGINT)
        assert infer.wait(60) == 130
        assert infer.stderr.read().strip() == b""


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_gives_141_silently(unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with subprocess.Popen(
        [*COMMAND, "generate", "--docs", "5000"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as generate:
        generate.stdout.readline()
        generate.stdout.close()
        assert (generate.wait(60), generate.stderr.read()) == (141, b"")


@pytest.mark.parametrize(
    "arguments",
    [
        ["-k", "0"],
        ["--tol", "nan"],
        ["--max-df", "1"],
        ["--memory", "12"],
        ["--method", "em", "--alpha", "1"],
        ["--nope"],
        ["-k", "3", "-k", "4"],
        ["--header", "--no-header"],
    ],
)
def test_wrong_usage_gives_2_and_one_line(arguments):
    result = plsa("fit", ARTICLES, *arguments, code=2)
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)


def test_a_traceback_only_with_debug():
    assert process("topics", "missing.npz").stderr == b"Error: missing.npz: No such file or directory.\n"
    assert b"Traceback" in process("topics", "missing.npz", "--debug").stderr


def test_fit_without_an_output_saves_nothing_and_says_so():
    result = plsa("fit", ARTICLES, "-k", 6)
    assert "Converged" in result.stderr
    assert "Nothing was saved" in result.stderr
    assert "Not converged" in plsa("fit", ARTICLES, "--max-iter", 2).stderr
    assert (plsa("fit", ARTICLES, "-k", 6, "-q").stderr, os.listdir()) == ("", [])


def test_outputs_are_checked_before_the_work():
    Path("bad.csv").write_text('text\n"never closed\n')
    assert "folder does not exist" in error("fit", "bad.csv", "-o", "no/m.npz")
    assert "folder does not exist" in error("fit", "bad.csv", "--report", "no/m.html")
    assert "not a folder" in error("fit", "bad.csv", "-o", ".")
    assert "reads that file" in error("fit", "bad.csv", "-o", "./bad.csv")
    assert "two outputs" in error("fit", "bad.csv", "-o", "x", "--report", "x")


def test_a_failure_leaves_the_earlier_files(model):
    plsa("fit", ARTICLES, "-k", 2, "-o", model)
    before = {name: Path(name).read_bytes() for name in os.listdir()}
    error("fit", "-", "-o", model, stdin="the\nand\n")
    full = process(
        "fit", ARTICLES, "-o", model, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000,) * 2)
    )
    assert (full.returncode, b"cannot be written" in full.stderr) == (1, True)
    assert {name: Path(name).read_bytes() for name in os.listdir()} == before


def test_replacing_a_model_keeps_its_permissions_and_links(model):
    os.chmod(model, 0o600)
    os.symlink(model, "link.npz")
    plsa("fit", ARTICLES, "-k", 2, "-o", "link.npz")
    assert os.path.islink("link.npz")
    assert os.stat(model).st_mode & 0o777 == 0o600
    assert len(plsa("topics", model).stdout.splitlines()) == 3


def test_binary_never_goes_to_a_terminal():
    main, terminal = os.openpty()
    result = subprocess.run([*COMMAND, "fit", ARTICLES, "-o", "-"], stdout=terminal, stderr=subprocess.PIPE)
    assert (result.returncode, b"terminal" in result.stderr) == (2, True)
    os.close(main)
    os.close(terminal)


def test_fit_writes_a_report_that_can_repeat_it():
    plsa("fit", ARTICLES, "-k", 6, "--stem", "--max-df", "40%", "--report", "r.html")
    page = Path("r.html").read_text("utf-8")
    assert "-k 6 --max-df 40% --stem" in page
    assert str(ARTICLES.parent) not in page


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("fit sa", "file,sa"),
        ("topics mo", "file,mo"),
        ("fit x --metadata a", "file,a"),
        ("fit x --method l", "plain,lda"),
    ],
)
def test_the_shell_completes_files_and_choices(words, offered):
    line = {"_PLSA_COMPLETE": "bash_complete", "COMP_WORDS": f"plsa {words}", "COMP_CWORD": str(len(words.split()))}
    assert process(env=os.environ | line, text=True).stdout.split() == [offered]


def test_a_first_users_slips_get_the_remedy(model):
    assert "Did you mean fit?" in error("fti", ARTICLES, code=2)
    assert "`plsa fit` makes a model" in error("topics", ARTICLES)
    assert "pipe it in" in error("infer", model, "tax cuts")
    assert "pipe" not in error("infer", model, "my notes.csv")
    with pytest.raises(plsa_cli.UsageError, match="Did you mean n_topics"):
        plsa_cli.fit(["apple pear", "wheel engine"], k=2)
