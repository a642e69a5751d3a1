import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from plsa_cli.data.settings import METHODS, FitSettings
from plsa_cli.fitting import blocks
from plsa_cli.fitting.checkpoints import Checkpointer, StoppedError
from plsa_cli.fitting.fit import fit_model
from plsa_cli.fitting.job import Job
from tests.driver import COMMAND, error, listening, plsa
from tests.matrices import corpus_of, drawn, serial

FIT = "fit", "c.npz", "-k", "4", "--method", "em", "--tol", "0", "--max-iter", "700", "-o", "m.npz"


def interrupted(job, every, backend=None):
    """Stop and resume every few iterations until the fit ends; return the model and the number of stops."""
    for stops in range(999):
        checkpointer, calls = Checkpointer("saved.npz", job, True), iter(range(1, 9999))

        def count(task, _, checkpointer=checkpointer, calls=calls):
            checkpointer.stop_requested = "Fitting" in task and next(calls) == every

        try:
            with listening(progress=count):
                return fit_model(job, serial, backend, checkpointer), stops
        except StoppedError:
            continue
    raise AssertionError("the fit never ends")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("lengths", [(40, 80), (3, 12)])
def test_a_resumed_fit_is_bit_identical(method, lengths, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_ENTRIES", 4000)
    job = Job(corpus_of(drawn(150, lengths=lengths)[0]), FitSettings(4, method, max_iter=25, tol=0, restarts=2))
    unbroken, (resumed, stops) = fit_model(job, serial), interrupted(job, 7)
    assert stops > 4
    assert resumed.history == unbroken.history
    np.testing.assert_array_equal(resumed.topic_word, unbroken.topic_word)
    np.testing.assert_array_equal(resumed.training.doc_topic, unbroken.training.doc_topic)
    np.testing.assert_array_equal(resumed.found_in, unbroken.found_in)


def start_fitting():
    """A process that has begun to iterate, and saves a checkpoint every few iterations."""
    code = "from plsa_cli.fitting import checkpoints; from plsa_cli.__main__ import main; "
    code += "checkpoints.MIN_SECONDS, checkpoints.COST_SHARE = 0, 0.5; main()"
    process = subprocess.Popen([COMMAND[0], "-c", code, *FIT], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    while not os.path.exists("m.checkpoint.npz"):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.002)
    return process


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGTERM, 143), (signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_process_keeps_the_old_model_and_resumes(stop, code):
    plsa("generate", "--docs", 200, "-o", "c.npz")
    plsa(*FIT)
    unbroken = Path("m.npz").read_bytes()
    plsa("fit", "c.npz", "-k", 2, "-o", "m.npz")
    previous = Path("m.npz").read_bytes()
    process = start_fitting()
    process.send_signal(stop)
    stderr = process.communicate(timeout=60)[1].decode()
    assert process.returncode == code
    assert "--resume" in stderr or stop == signal.SIGKILL
    assert Path("m.npz").read_bytes() == previous

    assert "other options" in error(*FIT, "--seed", 1, "--resume")
    plsa("generate", "--docs", 200, "--seed", 1, "-o", "other.npz")
    checkpoint = Path("m.checkpoint.npz").read_bytes()
    later_night = plsa("fit", "other.npz", "-k", 2, "-o", "m.npz", "--resume")
    assert "other documents, so this one starts from the beginning" in later_night.stderr
    Path("m.checkpoint.npz").write_bytes(checkpoint)
    assert "Resuming after iteration" in plsa(*FIT, "--resume").stderr
    assert Path("m.npz").read_bytes() == unbroken
    assert sorted(os.listdir()) == ["c.npz", "m.npz", "m.summary.json", "other.npz"]


def test_resume_without_a_checkpoint_starts_afresh_and_needs_an_output():
    plsa("generate", "-o", "c.npz")
    assert "from the beginning" in plsa("fit", "c.npz", "-o", "m.npz", "--resume").stderr
    assert "-o" in error("fit", "c.npz", "--resume", code=2)
