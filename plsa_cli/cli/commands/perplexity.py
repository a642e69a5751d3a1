import click

from plsa_cli.cli import notes, options
from plsa_cli.settings import ReadOptions, TextOptions


@click.command(no_args_is_help=True)
@options.model_argument
@options.sources_argument
@click.option("--mode", type=click.Choice(["completion", "fold-in"]), default="completion", show_default=True)
@options.seed_option
@options.format_option
@options.threads_option
@options.memory_option
@options.read_options
@options.model_text_options
@options.manners
def perplexity(
    model_path: str,
    sources: tuple[str, ...],
    mode: str,
    seed: int,
    output_format: str | None,
    threads: int | None,
    read: ReadOptions,
    text: TextOptions,
) -> None:
    """Measure how well a model predicts documents.

    Lower is better. Completion estimates each mixture on half of a document's tokens and scores the other half.
    Fold-in fits and scores on the same tokens, which flatters.
    """
    from plsa_cli.analysis.perplexity import score
    from plsa_cli.cli import inputs
    from plsa_cli.cli.output import amount, print_record
    from plsa_cli.errors import plural

    run = inputs.workers(threads)
    model, _, batches = inputs.open_model(model_path, sources, read, text, run)
    result = score(model, ((batch.counts, batch.unknown_tokens.sum()) for batch in batches), mode, seed, run)
    record = {
        "perplexity": result.perplexity,
        "unigram_perplexity": result.unigram_perplexity,
        "log_likelihood": result.log_likelihood,
        "tokens": amount(result.tokens),
        "unknown_tokens": amount(result.unknown_tokens),
        "documents": result.documents,
        "unscored_documents": result.unscored_documents,
        "mode": mode,
    }
    print_record(record, output_format)
    if result.unknown_tokens or result.unscored_documents:
        notes.note(
            f"Left out: {plural(result.unknown_tokens, 'token')} of words that the model does not know, "
            f"and {plural(result.unscored_documents, 'document')} with too few known words."
        )
