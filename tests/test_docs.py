"""The docs' examples run, and the command reference is current. Run this module to rewrite the reference."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from plsa_cli.cli import options
from plsa_cli.cli.app import COMMANDS, cli
from plsa_cli.data.read_options import ReadOptions
from plsa_cli.data.text_options import TextOptions
from tests.driver import ROOT, SAMPLE

REFERENCE = ROOT / "docs" / "commands.md"
SHARED = {
    "Options for sources": options.group(ReadOptions),
    "Options for words": options.group(TextOptions),
    "Options of every command": options.manners,
}


def option_table(parameters, context):
    rows = [record for parameter in parameters if (record := parameter.get_help_record(context))]
    cells = [(name.replace("|", "\\|"), " ".join(text.replace("|", "\\|").split())) for name, text in rows]
    return ["| option | meaning |", "| --- | --- |", *(f"| `{name}` | {text} |" for name, text in cells), ""]


def reference():
    shared = {title: click.command()(decorate(lambda: None)).params for title, decorate in SHARED.items()}
    lines = ["# Commands", "", "This page is generated from `plsa COMMAND --help`.", ""]
    for name in COMMANDS:
        command = cli.get_command(None, name)
        context = click.Context(command, info_name=name)
        shown = [option for option in command.params if isinstance(option, click.Option) and not option.hidden]
        lines += [f"## {name}", "", f"`plsa {name} {' '.join(command.collect_usage_pieces(context))}`", ""]
        lines += [" ".join(command.help.replace("\b", "").split()), ""]
        groups = {title: {option.name for option in group} for title, group in shared.items()}
        taken = [title for title, names in groups.items() if names <= {option.name for option in shown}]
        own = [option for option in shown if not any(option.name in groups[title] for title in taken)]
        lines += option_table(own, context) if own else []
        lines += [
            "Also: " + ", ".join(f"[{title.lower()}](#{title.lower().replace(' ', '-')})" for title in taken) + ".",
            "",
        ]
    for title, parameters in shared.items():
        lines += [f"## {title}", "", *option_table(parameters, context)]
    return "\n".join(lines)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)


def test_the_command_reference_is_current():
    assert REFERENCE.read_text("utf-8") == reference(), "run: python -m tests.test_docs"


def run_shell_examples(page):
    shutil.copytree(SAMPLE, "sample_data")
    # Of a line that installs, only what follows the installing is run here.
    lines = [line.rpartition(" && ")[2] for block in blocks(page, "sh") for line in block.splitlines()]
    script = "\n".join(line for line in lines if "pytest" not in line)
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script], env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md", "docs/results.md"])
def test_the_shell_examples_run(page):
    assert "telescope" in run_shell_examples(page)


def test_the_examples_for_other_tools_run():
    run_shell_examples("docs/exporting.md")
    names = {}
    exec("\n".join(blocks("docs/exporting.md", "python")), names)
    assert names["sizes"].sum() == len(names["arguments"]["doc_lengths"]) == 120
    assert len(names["words"]) == 6 * 20


def test_the_python_examples_run(capsys):
    shutil.copytree(SAMPLE, "sample_data")
    names = {}
    exec("\n".join(blocks("README.md", "python") + blocks("docs/python.md", "python")), names)
    first, second, third, fourth = names["mixtures"].argmax(axis=1)
    assert first == second != third == fourth
    assert "telescope" in capsys.readouterr().out


def test_links_between_pages_lead_somewhere():
    for page in ROOT / "README.md", *(ROOT / "docs").glob("*.md"):
        for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


if __name__ == "__main__":
    REFERENCE.write_text(reference(), "utf-8")
