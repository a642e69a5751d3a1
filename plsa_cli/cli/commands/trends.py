import click

from plsa_cli.cli import notes, options
from plsa_cli.cli.date_options import date_options
from plsa_cli.settings import ReadOptions, TextOptions


@click.command(no_args_is_help=True)
@options.model_argument
@options.sources_argument
@click.option("--by", metavar="COLUMN", required=True, help="A column of dates or categories; a name or a number.")
@date_options
@click.option(
    "--weight",
    type=click.Choice(["documents", "tokens"]),
    default="documents",
    show_default=True,
    help="What counts equally in a share.",
)
@options.format_option
@options.threads_option
@options.read_options
@options.model_text_options
@options.manners
def trends(
    model_path: str,
    sources: tuple[str, ...],
    by: str,
    period: str | None,
    day_first: bool | None,
    weight: str,
    output_format: str | None,
    threads: int | None,
    read: ReadOptions,
    text: TextOptions,
) -> None:
    """Show topic shares by group or by date.

    COLUMN is one of a table's own, one joined with --metadata, or `folder` for a folder's subfolders.
    """
    from plsa_cli.analysis.trends import trend
    from plsa_cli.cli import inputs
    from plsa_cli.cli.trend_list import print_trend
    from plsa_cli.reading.collection import collect
    from plsa_cli.reading.groups import group, grouping_column

    run = inputs.workers(threads)
    model, reader, batches = inputs.open_model(model_path, sources, read, text, run, training=True)
    collection = collect(model, reader, batches, run, with_texts=False)
    column = grouping_column(by, collection)
    grouping = group(column, collection.columns[column], period, day_first, notes.note)
    if grouping.period and not period:
        notes.note(f"Dates are binned by {grouping.period}. --period chooses another length.")
    print_trend(model, trend(grouping, collection.mixtures, weight == "tokens"), output_format)
