"""Run from the repository's root: `python -m benchmarks --help`."""

import os
import tempfile
from contextlib import chdir
from pathlib import Path

import click

from benchmarks import commands, peers, scale, topics

PATH = click.Path(resolve_path=True, path_type=Path)
ALL_TOOLS = ["plsa", "lda", "tempered", *peers.PEERS, *(f"{peer}:short" for peer in peers.PEERS)]


def _absolute(_: click.Context, __: click.Parameter, cases: tuple[str, ...]) -> list[str]:
    return list(map(os.path.abspath, cases))


def _scratch() -> chdir:
    return chdir(click.get_current_context().with_resource(tempfile.TemporaryDirectory()))


@click.group()
def benchmarks() -> None:
    """Each prints Markdown tables."""


@benchmarks.command("topics")
@click.argument("cases", metavar="FOLDER:K...", nargs=-1, callback=_absolute)
@click.option("--tools", default=",".join(ALL_TOOLS), show_default=True)
@click.option("--seeds", default=3, help="For plsa; a peer runs once.")
@click.option("--peer-python", help="The interpreter that has gensim, enstop and BigARTM.")
@click.option("--results", type=PATH, help="A CSV file to add to.")
@click.option("--picture", type=PATH, help="Draw --results.")
def topics_(cases: list[str], tools: str, seeds: int, peer_python: str, results: Path, picture: Path) -> None:
    """Speed and quality beside other tools. A FOLDER holds train.npz and test.npz."""
    with _scratch():
        topics.compare(cases, tools.split(","), seeds, peer_python, results)
    if picture:
        topics.draw(results, picture)


@benchmarks.command()
@click.argument("cases", metavar="SOURCE:ENCODING...", nargs=-1, callback=_absolute)
def reading(cases: list[str]) -> None:
    """`vectorize` beside CountVectorizer, on a folder or a file of lines."""
    with _scratch():
        commands.reading(cases)


@benchmarks.command()
@click.argument("lines", type=PATH)
@click.option("--size", "sizes", multiple=True, default=[50, 2000])
def formats(lines: Path, sizes: list[int]) -> None:
    """`vectorize` on the same texts in every format."""
    with _scratch():
        commands.formats(lines, sizes)


@benchmarks.command("commands")
@click.argument("lines", type=PATH)
@click.option("-k", "n_topics", default=100)
def commands_(lines: Path, n_topics: int) -> None:
    """The other commands, on a file of lines."""
    with _scratch():
        commands.every_command(lines, n_topics)


@benchmarks.command("scale")
@click.option("--size", "sizes", multiple=True, default=[200_000, 2_000_000])
@click.option("--memory", default="1G")
@click.option("--iterations", default=4)
def scale_(sizes: list[int], memory: str, iterations: int) -> None:
    """Generated corpora in memory, on disk and on Dask."""
    with _scratch():
        scale.scale(sizes, memory, iterations)


benchmarks()
