import click

from plsa_cli.cli import options
from plsa_cli.settings import ReadOptions, TextOptions


@click.command(no_args_is_help=True)
@options.model_argument
@options.sources_argument
@options.format_option
@options.threads_option
@options.read_options
@options.model_text_options
@options.manners
def infer(
    model_path: str,
    sources: tuple[str, ...],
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
    model, _, batches = inputs.open_model(model_path, sources, read, text, run)
    inference = Inference.describing(model, run)
    print_mixtures(
        (mixture_records(model, batch, inference.mixtures(batch.counts)) for batch in batches), output_format
    )
