from dataclasses import replace

import click

from plsa_cli.cli import options
from plsa_cli.settings import ReadOptions, TextOptions


@click.command(no_args_is_help=True)
@options.model_argument
@options.sources_argument
@click.option(
    "--keep-columns", is_flag=True, help="Return a table's own rows, with the topic and its deciding words added."
)
@click.option("--roll-up", is_flag=True, help="A row for each whole document, not for each of its chunks.")
@options.format_option
@options.threads_option
@options.memory_option
@options.read_options
@options.model_text_options
@options.manners
def infer(
    model_path: str,
    sources: tuple[str, ...],
    keep_columns: bool,
    roll_up: bool,
    output_format: str | None,
    threads: int | None,
    read: ReadOptions,
    text: TextOptions,
) -> None:
    """Give the topic mixtures of new documents.

    Lines on standard input are answered as they arrive.
    """
    from plsa_cli.analysis.inference import Inference
    from plsa_cli.cli import inputs
    from plsa_cli.cli.mixture_list import mixture_records, print_mixtures

    run = inputs.workers(threads)
    roll_up = roll_up or keep_columns
    model, reader, batches = inputs.open_model(
        model_path, sources, read, replace(text, chunk_words=0) if roll_up else text, run
    )
    inference = Inference.describing(model, run)
    if roll_up:
        from plsa_cli.reading.parents import parent_mixtures

        results = parent_mixtures(model, batches, text.chunk_words, inference)
    else:
        results = ((batch, inference.mixtures(batch.counts)) for batch in batches)
    if keep_columns:
        from plsa_cli.cli.kept_columns import print_with_columns

        print_with_columns(model, reader, results, output_format)
    else:
        print_mixtures(model, (mixture_records(model, *result) for result in results), output_format)
