import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.sparse

from plsa_cli.runtime.disk import ArrayBuilder, DiskArray, SpillingTexts
from plsa_cli.runtime.memory import Budget, available_bytes, memory_limit
from plsa_cli.store import entries
from tests.driver import ARTICLES, COMMAND, error, plsa
from tests.matrices import drawn


def peak_megabytes(*arguments):
    """Through a small parent, since a child starts out as large as the process that forked it."""
    code = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True, stdout=s.DEVNULL); "
    code += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    return float(subprocess.check_output([sys.executable, "-c", code, *COMMAND, *map(str, arguments), "-q"]))


@pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory as Linux reports it")
def test_a_corpus_larger_than_the_budget_is_fitted_within_it():
    plsa("generate", "--docs", 130_000, "--words", 5000, "--length", "100", "-o", "c.npz")
    fit = "fit", "c.npz", "-k", 10, "--max-iter", 2, "--threads", 2
    refusal = subprocess.run([*COMMAND, *map(str, fit), "--memory", "150M"], capture_output=True, text=True).stderr
    needed = int(re.search(r"this fit needs about (\d+) MB", refusal)[1])
    assert (
        peak_megabytes(*fit, "-o", "small.npz", "--memory", f"{needed}M") < needed < peak_megabytes(*fit, "-o", "m.npz")
    )
    assert Path("small.npz").read_bytes() == Path("m.npz").read_bytes()
    assert peak_megabytes("vectorize", "c.npz", "-o", "copy.npz", "--memory", "130M") < 130


@pytest.mark.parametrize("command", ["vectorize", "fit", "infer", "perplexity"])
def test_too_small_a_budget_is_refused_with_the_figure(command, model):
    arguments = [model, ARTICLES] if command in ("infer", "perplexity") else [ARTICLES, "-o", "out.npz"]
    assert re.search(r"needs about \d+ MB, and --memory allows 20 MB", error(command, *arguments, "--memory", "20M"))
    assert not os.path.exists("out.npz")


@pytest.mark.parametrize("source", ["csr.npz", "csc.npz", "coo.npz", "m.mtx", "text", "phrases"])
@pytest.mark.parametrize("transpose", [[], ["--transpose"]])
def test_counts_on_disk_give_the_same_files(source, transpose, monkeypatch):
    matrix = scipy.sparse.coo_array(drawn(90, 70)[0] * np.where(np.arange(90) > 80, 0.5, 1)[:, None])
    for layout in "csr", "csc", "coo":
        scipy.sparse.save_npz(layout, matrix.asformat(layout))
    scipy.io.mmwrite("m.mtx", matrix.tocsc())
    read = {"text": [ARTICLES], "phrases": [ARTICLES, "--phrases", "--stem"]}.get(source, [source, *transpose])

    def outputs():
        for output in "c.npz", "c.mtx":
            plsa("vectorize", *read, "-o", output)
        plsa("fit", *read, "-k", 3, "--max-iter", 3, "-o", "m.npz")
        return [Path(name).read_bytes() for name in ("c.npz", "c.mtx", "m.npz")], plsa("infer", "m.npz", *read).stdout

    in_memory = outputs()
    monkeypatch.setattr(Budget, "room", 0)
    monkeypatch.setattr(entries, "CHUNK_ENTRIES", 200)
    assert outputs() == in_memory


def test_an_array_widens_on_disk():
    builder = ArrayBuilder(np.int32, room=8)
    for rows in np.arange(5, dtype=np.int32), np.array([0.5]), np.arange(2, dtype=np.int32):
        builder.append(rows)
    array = builder.finish()
    assert isinstance(array, DiskArray)
    assert array[3:].tolist() == [3, 4, 0.5, 0, 1]


@pytest.mark.parametrize(
    ("groups", "limit_file"),
    [("0::/jobs/one\n", "jobs/memory.max"), ("4:memory:/\n3:cpu:/x\n", "memory/memory.limit_in_bytes")],
)
def test_the_default_budget_follows_the_container(groups, limit_file, tmp_path):
    files = {
        "proc/self/cgroup": groups,
        f"sys/fs/cgroup/{limit_file}": "5000\n",
        "sys/fs/cgroup/jobs/one/memory.max": "max",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert available_bytes(tmp_path) == 5000


def test_texts_past_the_budget_come_back_from_disk():
    written = [None if number % 50 == 0 else f"{number} é " * 20 for number in range(1000)]
    with memory_limit(500_000):
        texts = SpillingTexts()
        texts.extend(written[:300])
        texts.extend(written[300:])
    assert texts._batches._disk is not None
    assert list(texts) == written
