"""Run the command as a user does."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from click.testing import CliRunner

from plsa_cli.cli.app import cli
from plsa_cli.runtime.notes import set_listener

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "sample_data"
ARTICLES = SAMPLE / "articles"
COMMAND = [sys.executable, "-m", "plsa_cli"]


def plsa(*arguments, stdin=None, code=0):
    """Run in this process, and check the exit code."""
    result = CliRunner().invoke(cli, list(map(str, arguments)), stdin, prog_name="plsa", catch_exceptions=False)
    assert result.exit_code == code, result.stderr
    assert "a fault in plsa" not in result.stderr, result.stderr
    return result


def records(*arguments, stdin=None):
    return json.loads(plsa(*arguments, "--format", "json", stdin=stdin).stdout)


def error(*arguments, stdin=None, code=1):
    """The one line of a refusal."""
    last = plsa(*arguments, stdin=stdin, code=code).stderr.splitlines()[-1]
    assert last.startswith("Error: ")
    return last


def process(*arguments, **options):
    """Run in a process of its own."""
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, timeout=120, **options)


@contextmanager
def listening(note=lambda message: None, progress=lambda task, state: None):
    """Hear what the library says."""
    previous = set_listener(SimpleNamespace(note=note, progress=progress))
    try:
        yield
    finally:
        set_listener(previous)
