"""Worker processes change nothing but the time."""

import subprocess
import sys
from pathlib import Path

import loky
import pytest

from benchmarks.format_samples import write_pdf
from plsa_cli.sources import reading
from plsa_cli.sources.folders import workers
from tests.driver import plsa


@pytest.fixture
def folder(monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(workers, "FILES_A_TASK", 2)
    Path("in").mkdir()
    for number in range(12):
        write_pdf(Path(f"in/{number}.pdf"), f"comet orbit planet{'s' * number}")
        Path(f"in/{number}.html").write_text(f"<p>butter <b>flour</b> onion{'s' * number}</p>")
    Path("in/5.txt").write_text("plain pepper")
    Path("in/6.eml").write_text("From: ann@example.org\nSubject: Rocket\n\nThe launch is late.\n")
    Path("in/7.pdf").write_bytes(b"%PDF-1.4 cut short")
    write_pdf(Path("in/8.pdf"), "")
    return "in"


def outcome(folder, threads):
    notes = plsa("vectorize", folder, "--threads", threads, "-o", "c.npz").stderr
    return notes, Path("c.npz").read_bytes()


def test_workers_give_the_same_corpus_and_notes(folder, monkeypatch):
    alone, read, read_here = outcome(folder, 1), reading.read_document, []
    monkeypatch.setattr(reading, "read_document", lambda *given: read_here.append(given[1].name) or read(*given))
    assert outcome(folder, 2) == alone
    assert read_here == ["in/0.html", "in/5.txt", "in/7.pdf"]
    assert "7.pdf" in alone[0]
    assert "OCR" in alone[0]


def test_a_host_that_allows_no_workers_reads_on(folder, monkeypatch):
    def refuse(*_, **__):
        raise OSError("no semaphores here")

    monkeypatch.setattr(loky, "ProcessPoolExecutor", refuse)
    assert outcome(folder, 2) == outcome(folder, 1)


def test_a_script_without_a_main_guard_runs_once(folder):
    Path("script.py").write_text(
        "import pathlib, plsa_cli, plsa_cli.sources.folders.workers as workers\n"
        "print('start')\n"
        "workers.PATIENCE_SECONDS = 0\n"
        "print(len(plsa_cli.vectorize(pathlib.Path('in'), threads=2).ids))\n"
    )
    result = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, check=True)
    assert (result.stdout.split(), result.stderr) == (["start", "25"], "")


def test_the_workers_end_when_their_caller_is_killed(folder):
    Path("script.py").write_text(
        "import os, plsa_cli.sources.folders.workers as workers\n"
        "from plsa_cli.data.read_options import ReadOptions\n"
        "workers.PATIENCE_SECONDS = 0\n"
        "entries = iter([workers.Entry('in/1.html', '1.html', '', 'html')] * 9)\n"
        "for _, parsed in workers.parsed_ahead(entries, ReadOptions(), 2):\n"
        "    if parsed:\n"
        "        os.kill(os.getpid(), 9)\n"
    )
    # The pipes close only when the last worker has gone.
    assert subprocess.run([sys.executable, "script.py"], capture_output=True, timeout=60).returncode == -9
