import click

from plsa_cli.cli import notes, options, types
from plsa_cli.settings import MAX_TOPICS, METHODS, FitSettings, ReadOptions, TextOptions


@click.command(no_args_is_help=True)
@options.sources_argument
@options.bundle(
    "settings",
    FitSettings,
    click.option("-k", "--topics", "n_topics", type=click.IntRange(1, MAX_TOPICS), metavar="K", help="[default: 10]"),
    click.option("--method", type=click.Choice(METHODS), help="[default: plsa]"),
    click.option("--max-iter", type=types.POSITIVE, metavar="N", help="[default: 300; em: 1000]"),
    click.option(
        "--tol", type=types.number(0, 1), help="Stop when an iteration adds less than this part of the gain so far."
    ),
    options.seed_option,
)
@click.option("-o", "--output", metavar="FILE", help="Save the model, with a summary beside it; - for a pipe.")
@options.top_words_option
@options.format_option
@options.threads_option
@options.read_options
@options.text_options
@options.manners
def fit(
    sources: tuple[str, ...],
    settings: FitSettings,
    output: str | None,
    top_words: int,
    output_format: str | None,
    threads: int | None,
    read: ReadOptions,
    text: TextOptions,
) -> None:
    """Fit a model, and print its topics.

    A SOURCE is a folder, a file, a table, a count matrix, a saved corpus, or - for standard input.
    """
    from plsa_cli.analysis.words import topic_rows
    from plsa_cli.cli import inputs
    from plsa_cli.cli.topic_list import print_topics
    from plsa_cli.errors import plural
    from plsa_cli.fitting import fit_model
    from plsa_cli.store.atomic import Writer, is_stream, side_file, write_files
    from plsa_cli.store.models import write_model, write_summary

    writers: dict[str, Writer] = {}
    if output is not None:
        writers[output] = lambda stream: write_model(stream, model)
        if not is_stream(output):
            writers[side_file(output, ".summary.json")] = lambda stream: write_summary(stream, model, rows)
    reader = inputs.new_reader(sources, read, text)
    inputs.check_outputs(list(writers), reader)
    run = inputs.workers(threads)
    corpus = inputs.read_training_corpus(reader, text, run)
    if settings.n_topics > min(corpus.counts.shape):
        notes.note("There are more topics than documents or words, so some will repeat others.")

    with notes.progress("Fitting") as report:
        model = fit_model(
            corpus, settings, run, lambda step, perplexity: report(f"iteration {step}, perplexity {perplexity:,.1f}")
        )
    rows = topic_rows(model, top_words)
    write_files(writers)
    if output != "-":
        print_topics(rows, output_format)

    outcome = f"after {plural(len(model.history), 'iteration')}, at perplexity {model.perplexities[-1]:,.1f}."
    if model.converged:
        notes.note(f"Converged {outcome}")
    else:
        notes.note(
            f"Stopped {outcome} Not converged{'; raise --max-iter' if model.settings['tol'] else ' (--tol is 0)'}."
        )
    if output is None:
        notes.note("Nothing was saved. To keep the model, add -o model.npz.")
    elif output != "-":
        notes.note(f"Wrote {' and '.join(writers)}.")
