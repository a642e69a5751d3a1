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
    from plsa_cli.backends.threads import thread_map
    from plsa_cli.cli import inputs
    from plsa_cli.cli.mixture_list import mixture_records, print_mixtures
    from plsa_cli.store.models import load_model

    inputs.check_one_standard_input(model_path, *sources)
    model = load_model(model_path)
    batches = inputs.read_batches(inputs.model_reader(model, model_path, sources, read, text), model, text)
    with thread_map(threads) as run:
        inference = Inference.describing(model, run)
        print_mixtures(
            (mixture_records(model, batch, inference.mixtures(batch.counts)) for batch in batches), output_format
        )
