import click

from plsa_cli.cli import notes, options
from plsa_cli.cli.date_options import date_options
from plsa_cli.settings import ReadOptions, TextOptions


@click.command(no_args_is_help=True)
@options.model_argument
@click.argument("sources", metavar="[SOURCE...]", nargs=-1)
@click.option("-o", "--output", metavar="FILE", required=True, help="The page to write; - for standard output.")
@click.option("--title", metavar="TEXT", help="[default: from the sources' names]")
@click.option(
    "--passages",
    "n_passages",
    type=click.IntRange(0, 100),
    metavar="N",
    help="For each topic; 0 keeps all text and ids out of the page.  [default: 8]",
)
@click.option(
    "--by", metavar="COLUMN", multiple=True, help="Trends to show; repeatable.  [default: dates and categories]"
)
@date_options
@options.threads_option
@options.read_options
@options.model_text_options
@options.manners
def report(
    model_path: str,
    sources: tuple[str, ...],
    output: str,
    title: str | None,
    n_passages: int | None,
    by: tuple[str, ...],
    period: str | None,
    day_first: bool | None,
    threads: int | None,
    read: ReadOptions,
    text: TextOptions,
) -> None:
    """Write one HTML page to explore, offline.

    It has the topics, their map and their words; with SOURCE, also their passages and trends.
    """
    from plsa_cli.cli import inputs
    from plsa_cli.cli.reporting import ReportOptions, report_page
    from plsa_cli.errors import UsageError
    from plsa_cli.reading.collection import collect
    from plsa_cli.store.atomic import write_files

    if by and not sources:
        raise UsageError("--by needs a SOURCE: a model holds no columns.")
    run = inputs.workers(threads)
    model, reader, batches = inputs.open_model(model_path, sources, read, text, run, training=True)
    inputs.check_outputs([output], reader, [model_path], binary=False)
    collection = collect(model, reader, batches, run) if sources else None
    page = report_page(model, collection, sources, ReportOptions(title, n_passages, by, period, day_first), run)
    write_files({output: lambda stream: stream.write(page)})
    if output != "-":
        notes.note(f"Wrote {output}.")
