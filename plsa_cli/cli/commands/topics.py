from dataclasses import replace

import click

from plsa_cli.cli import options, types
from plsa_cli.settings import RANKINGS, ReadOptions, TextOptions


@click.command(no_args_is_help=True)
@options.model_argument
@click.argument("sources", metavar="[SOURCE...]", nargs=-1)
@options.top_words_option
@click.option(
    "--rank", type=click.Choice(RANKINGS), default="probability", show_default=True, help="How to order words."
)
@click.option(
    "--weight", type=types.number(0, 1), help="Probability's part in the rank.  [default: relevance 0.6, frex 0.5]"
)
@options.format_option
@options.read_options
@options.model_text_options
@options.manners
def topics(
    model_path: str,
    sources: tuple[str, ...],
    top_words: int,
    rank: str,
    weight: float | None,
    output_format: str | None,
    read: ReadOptions,
    text: TextOptions,
) -> None:
    """Show each topic's share, coherence and top words.

    Coherence is the NPMI of the ten likeliest words, in the training documents or in SOURCE.
    """
    from plsa_cli.analysis.words import topic_rows
    from plsa_cli.cli.topic_list import print_topics
    from plsa_cli.store.models import load_model

    if sources:
        from plsa_cli.analysis.coherence import coherence
        from plsa_cli.cli import inputs

        model, _, batches = inputs.open_model(model_path, sources, read, text, inputs.workers(None))
        model = replace(model, coherence=coherence(model.topic_word, (batch.counts for batch in batches)))
    else:
        model = load_model(model_path)
    print_topics(topic_rows(model, top_words, rank, weight), output_format)
