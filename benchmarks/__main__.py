"""Run from the repository's root: `python -m benchmarks --help`."""

import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

import click

from benchmarks import commands, peers, reading, scale, sweep, topics, truth

PATH = click.Path(resolve_path=True, path_type=Path)
ALL_TOOLS = ["auto", "lda", "tempered", *peers.PEERS, *(f"{peer}:short" for peer in peers.PEERS)]


def _pairs(name: str, second: type) -> Callable:
    """An argument such as FOLDER:K, any number of times."""

    def split(_: click.Context, __: click.Parameter, cases: tuple[str, ...]) -> list[tuple]:
        return [(Path(path).resolve(), second(rest)) for path, _, rest in (case.rpartition(":") for case in cases)]

    return click.argument("cases", metavar=f"{name}...", nargs=-1, callback=split)


def _scratch() -> chdir:
    return chdir(click.get_current_context().with_resource(tempfile.TemporaryDirectory()))


@click.group()
def benchmarks() -> None:
    """Each prints Markdown tables."""


@benchmarks.command("topics")
@_pairs("FOLDER:K", int)
@click.option("--tools", default=",".join(ALL_TOOLS), show_default=True)
@click.option("--seeds", default=3, help="For plsa; a peer runs once.")
@click.option("--peer-python", help="The interpreter that has gensim, enstop and BigARTM.")
@click.option("--results", type=PATH, help="A CSV file to add to.")
@click.option("--picture", type=PATH, help="Draw --results.")
def topics_(cases: list, tools: str, seeds: int, peer_python: str, results: Path, picture: Path) -> None:
    """Speed and quality beside other tools. A FOLDER holds train.npz and test.npz."""
    with _scratch():
        topics.compare(cases, tools.split(","), seeds, peer_python, results)
    if picture:
        topics.draw(results, picture)


def _tools(default: str) -> Callable:
    return click.option("--tools", default=default, show_default=True, callback=lambda _, __, names: names.split(","))


@benchmarks.command()
@_pairs("TABLE:K", int)
@_tools("auto,mallet,tomotopy")
def own(cases: list, tools: list[str]) -> None:
    """How well the reported mixtures predict their own documents. A TABLE has a column `text`."""
    with _scratch():
        truth.own(cases, tools)


@benchmarks.command()
@click.argument("model", type=PATH)
@click.option("--shape", "shapes", type=click.Choice(list(truth.SHAPES)), multiple=True, default=["long", "short"])
@click.option("--even", is_flag=True, help="Topics of one size.")
@click.option("--seeds", default=3)
@_tools("auto,mallet,tomotopy")
def planted(model: Path, shapes: list[str], even: bool, seeds: int, tools: list[str]) -> None:
    """Recover MODEL's topics from documents that are drawn from them."""
    with _scratch():
        truth.recovered(model, shapes, even, seeds, tools)


@benchmarks.command()
@click.argument("tables", type=PATH, nargs=-1, required=True)
@_tools("auto,mallet,tomotopy,bertopic,bertopic-k-means")
def classes(tables: list[Path], tools: list[str]) -> None:
    """Main topics against people's classes. A table has the columns `label` and `text`."""
    with _scratch():
        truth.classes(tables, tools)


@benchmarks.command("sweep")
@_pairs("FOLDER:K", int)
@click.option("--repeats", default=5)
def sweep_(cases: list, repeats: int) -> None:
    """Two threads against one, and the sweep against memory bandwidth."""
    with _scratch():
        sweep.threads_and_bandwidth(cases, repeats)


@benchmarks.command("reading")
@_pairs("SOURCE:ENCODING", str)
def reading_(cases: list) -> None:
    """`vectorize` beside CountVectorizer, on a folder or a file of lines."""
    with _scratch():
        reading.beside_count_vectorizer(cases)


@benchmarks.command()
@click.argument("lines", type=PATH)
@click.option("--size", "sizes", multiple=True, default=[50, 2000])
def formats(lines: Path, sizes: list[int]) -> None:
    """`vectorize` on the same texts in every format."""
    with _scratch():
        reading.formats(lines, sizes)


@benchmarks.command("commands")
@click.argument("lines", type=PATH, nargs=-1, required=True)
@click.option("-k", "n_topics", default=20)
def commands_(lines: list[Path], n_topics: int) -> None:
    """Every command and the estimator, on each file of lines."""
    with _scratch():
        commands.every_command(lines, n_topics)


@benchmarks.command()
def shapes() -> None:
    """Generated corpora of odd shapes."""
    with _scratch():
        commands.odd_shapes()


@benchmarks.command("scale")
@click.option("--size", "sizes", multiple=True, default=[200_000, 2_000_000])
@click.option("--memory", default="1G")
@click.option("--iterations", default=4)
def scale_(sizes: list[int], memory: str, iterations: int) -> None:
    """Generated corpora in memory, on disk and on Dask."""
    with _scratch():
        scale.scale(sizes, memory, iterations)


benchmarks()
