"""Memory, disk and Dask give the same model."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pytest

from plsa_cli.data.settings import METHODS, FitSettings
from plsa_cli.em.tiles import tile_block
from plsa_cli.em.weights import Iterates
from plsa_cli.fitting import blocks
from plsa_cli.fitting.backends.connection import cluster_backend
from plsa_cli.fitting.backends.local import LocalBackend
from plsa_cli.fitting.fit import fit_model
from plsa_cli.fitting.job import Job
from plsa_cli.runtime.memory import Budget
from tests.driver import ARTICLES, COMMAND, error, listening, records
from tests.fitting.test_resume import interrupted
from tests.matrices import corpus_of, drawn, serial

pytestmark = pytest.mark.xdist_group("dask")
LOOPBACK = "--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"


@contextmanager
def dask(*arguments):
    process = subprocess.Popen(
        [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK], stderr=subprocess.DEVNULL
    )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def worker(address, folder):
    return dask("worker", address, "--nthreads", 1, "--no-nanny", "--local-directory", folder)


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """A real scheduler with two workers."""
    folder = tmp_path_factory.mktemp("dask")
    file = folder / "scheduler.json"
    with ExitStack() as stack:
        stack.enter_context(dask("scheduler", "--port", 0, "--scheduler-file", file))
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        for _ in range(2):
            stack.enter_context(worker(address, folder))
        with cluster_backend(address, 0) as backend:
            wait_until(lambda: backend.n_workers() == 2)
        yield address


@pytest.fixture(params=["disk", "half on disk", "dask"])
def backend(request):
    if request.param == "dask":
        with cluster_backend(request.getfixturevalue("address"), 0) as backend:
            yield backend
    else:
        yield LocalBackend(serial, 0 if request.param == "disk" else 40_000)


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_ENTRIES", 3000)


def job(method="plsa", lengths=(40, 80), **settings):
    return Job(corpus_of(drawn(250, lengths=lengths)[0]), FitSettings(4, method, max_iter=12, tol=0, **settings))


def assert_same(model, expected, backend):
    tolerance = 0 if isinstance(backend, LocalBackend) else 1e-4
    np.testing.assert_allclose(model.topic_word, expected.topic_word, rtol=0, atol=tolerance)
    np.testing.assert_allclose(model.training.doc_topic[:], expected.training.doc_topic, rtol=0, atol=10 * tolerance)
    np.testing.assert_allclose(model.history, expected.history, rtol=tolerance)


@pytest.mark.parametrize(
    "task", [*map(job, METHODS), job("lda", (0, 12)), job(restarts=2)], ids=[*METHODS, "short", "restarts"]
)
def test_every_back_end_gives_the_same_model(backend, task, monkeypatch):
    expected = fit_model(task, serial)
    monkeypatch.setattr(Budget, "room", 0)
    assert_same(fit_model(task, serial, backend), expected, backend)


def test_every_back_end_resumes(backend):
    assert_same(interrupted(job(), 5, backend)[0], fit_model(job(), serial), backend)


def test_a_worker_killed_in_mid_fit_costs_only_time(address, tmp_path):
    notes = []
    with worker(address, tmp_path) as doomed, cluster_backend(address, 0) as backend:
        wait_until(lambda: backend.n_workers() == 3)
        unharmed = fit_model(job(), serial, backend)
        with listening(notes.append, lambda _, state: state == "iteration 6" and doomed.kill()):
            model = fit_model(job(), serial, backend)
    assert any("Lost the worker" in note for note in notes)
    np.testing.assert_array_equal(model.topic_word, unharmed.topic_word)
    np.testing.assert_array_equal(model.training.doc_topic, unharmed.training.doc_topic)


def test_a_worker_that_retires_in_mid_fit_costs_only_time(address, tmp_path):
    import distributed

    with distributed.Client(address) as client, cluster_backend(address, 0) as backend:
        staying = set(client.nthreads())
        with worker(address, tmp_path):
            wait_until(lambda: backend.n_workers() == 3)
            unharmed, leaving = fit_model(job(), serial, backend), list(set(client.nthreads()) - staying)

            def retire(_, state):
                if state == "iteration 6":
                    assert client.retire_workers(leaving, callback_timeout=30)

            with listening(progress=retire):
                model = fit_model(job(), serial, backend)
    np.testing.assert_array_equal(model.topic_word, unharmed.topic_word)


def test_the_command_fits_on_a_cluster(address):
    there, here = (records("fit", ARTICLES, "-k", 6, *cluster) for cluster in (["--cluster", address], []))
    assert [row["share"] for row in there] == pytest.approx([row["share"] for row in here], abs=1e-4)


def test_an_unreachable_scheduler_is_an_error():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "no Dask scheduler" in error("fit", ARTICLES, "--cluster", f"127.0.0.1:{closed.getsockname()[1]}")


def test_a_local_cluster_stays_on_loopback(tmp_path, monkeypatch):
    # Every Python process that the command starts imports this, and logs each address that it binds or calls.
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        "def log(event, arguments):\n"
        "    if event in ('socket.bind', 'socket.connect', 'socket.sendto') and isinstance(arguments[1], tuple):\n"
        f"        with open({str(tmp_path / 'addresses')!r}, 'a') as out:\n"
        "            out.write(f'{arguments[1][0]!r}\\n')\n"
        "        if arguments[1][0] not in ('127.0.0.1', '::1'):\n"
        "            raise OSError('not loopback')\n"
        "sys.addaudithook(log)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    command = [*COMMAND, "fit", ARTICLES, "-k", "6", "--cluster", "local", "--threads", "2", "-q"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stderr) == (0, "")
    assert "telescope" in result.stdout
    assert set(Path("addresses").read_text().split()) - {"'::1'"} == {"'127.0.0.1'"}


def test_explored_mixtures_reach_their_own_rows_in_every_block():
    dense = drawn(300)[0]
    dense[::7] = 0
    counts = corpus_of(dense).counts
    tokens = counts.doc_tokens[counts.lengths > 0, None]
    handed = list(blocks.by_block(Iterates(tokens, tokens), counts, 4))
    assert len(handed) > 1
    for iterates, piece in zip(handed, blocks.block_pieces(counts, 4, 1), strict=True):
        np.testing.assert_array_equal(iterates.counts[:, 0], tile_block(piece, 4).documents.tokens)
