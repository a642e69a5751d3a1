import os
from dataclasses import replace

import click

from plsa_cli.cli import fit_options, notes, options
from plsa_cli.errors import PlsaError, UsageError, check_one_standard_input
from plsa_cli.settings import MAX_TOPICS, METHODS, FitSettings, ReadOptions, Resources, TextOptions


@click.command(no_args_is_help=True)
@options.sources_argument
@fit_options.method_options(
    click.option("-k", "--topics", "n_topics", type=click.IntRange(1, MAX_TOPICS), metavar="K", help="[default: 10]")
)
@click.option("--seed-words", metavar="FILE", help="Lines such as `Billing: invoice refund`, each steering a topic.")
@click.option("--from", "from_path", metavar="MODEL", help="Continue from a model; topic numbers and labels last.")
@click.option("-o", "--output", metavar="FILE", help="Save the model, with a summary beside it; - for a pipe.")
@click.option("--resume", is_flag=True, help="Continue the interrupted fit that had the same -o.")
@click.option("--report", metavar="FILE", help="Also write an HTML report.")
@options.top_words_option
@options.format_option
@fit_options.resource_options
@options.read_options
@options.text_options
@options.manners
def fit(
    sources: tuple[str, ...],
    settings: FitSettings,
    seed_words: str | None,
    from_path: str | None,
    output: str | None,
    resume: bool,
    report: str | None,
    top_words: int,
    output_format: str | None,
    resources: Resources,
    read: ReadOptions,
    text: TextOptions,
) -> None:
    """Fit a model, and print its topics.

    A SOURCE is a folder, a file, a table, a count matrix, a saved corpus, or - for standard input.
    """
    from plsa_cli.analysis.words import topic_rows
    from plsa_cli.cli import inputs
    from plsa_cli.cli.fit_remarks import remarks
    from plsa_cli.cli.fitter import Fitter
    from plsa_cli.cli.topic_list import print_topics
    from plsa_cli.fitting.job import Job
    from plsa_cli.seed_words import read_seed_lines, seed_topics
    from plsa_cli.store.atomic import Writer, is_stream, remove_file, side_file, write_files
    from plsa_cli.store.models import load_model, write_model, write_summary

    writers: dict[str, Writer] = {}
    checkpoint = None
    if output is not None:
        writers[output] = lambda stream: write_model(stream, model)
        if not is_stream(output):
            writers[side_file(output, ".summary.json")] = lambda stream: write_summary(stream, model, rows)
            checkpoint = side_file(output, ".checkpoint.npz")
    if resume and checkpoint is None:
        raise UsageError("--resume needs the -o FILE of the fit that was interrupted.")
    if output == report == "-":
        raise UsageError("the model and the report cannot both go to standard output.")
    if from_path and seed_words:
        raise UsageError("--seed-words starts new topics, and --from keeps the old ones. Choose one.")
    check_one_standard_input(from_path, *sources)
    if from_path and not is_stream(from_path) and not os.path.exists(from_path):
        raise PlsaError(f"{from_path}: there is no such model to continue. Leave out --from for the first fit.")
    earlier = load_model(from_path) if from_path else None
    if earlier:
        settings = _continuing(settings, earlier.n_topics, earlier.settings)
    seed_lines = read_seed_lines(seed_words) if seed_words else []
    if not fit_options.was_given("n_topics"):
        settings = replace(settings, n_topics=max(settings.n_topics, len(seed_lines)))
    reader = inputs.new_reader(sources, read, text, [seed_words], earlier)
    inputs.check_outputs([*writers, *filter(None, [checkpoint, report])], reader)
    if report:
        inputs.check_outputs([report], None, [from_path])

    fitter = Fitter(resources, reader.budget)
    corpus = inputs.read_training_corpus(reader, text, fitter.run, earlier)
    if settings.n_topics > min(corpus.counts.shape):
        notes.note("There are more topics than documents or words, so some will repeat others.")
    seeds = seed_topics(seed_lines, corpus, fitter.run, notes.note) if seed_lines else ()
    job = Job(corpus, settings, seeds, earlier)
    if report:
        reader.budget.require(4 * job.mixture_bytes + 40 * len(corpus.counts.data), "--report", "report on a sample")
    model = fitter.fit(job, checkpoint, resume)
    if output or report:
        record = {"options": fit_options.typed_options(), "fingerprint": job.fingerprint}
        model = replace(model, settings=model.settings | record)
    rows = topic_rows(model, top_words)
    write_files(writers)
    if checkpoint:
        remove_file(checkpoint)
    if report:
        from plsa_cli.cli.reporting import fitted_report_page

        page = fitted_report_page(model, corpus, sources, read, text, fitter.run)
        write_files({report: lambda stream: stream.write(page)})

    if "-" not in (output, report):
        print_topics(rows, output_format)
    for remark in remarks(model):
        notes.note(remark)
    if output is None:
        notes.note(f"{'The model was not' if report else 'Nothing was'} saved. To keep the model, add -o model.npz.")
    if files := [path for path in (*writers, report) if path and path != "-"]:
        notes.note(f"Wrote {', '.join(files)}.")


def _continuing(settings: FitSettings, n_topics: int, earlier: dict[str, object]) -> FitSettings:
    """The earlier model's K, method and fixed priors, unless others are given."""
    if not fit_options.was_given("n_topics"):
        settings = replace(settings, n_topics=n_topics)
    if settings.n_topics < n_topics:
        raise UsageError(f"the --from model has {n_topics} topics, and their numbers last. -k can only add more.")
    if not fit_options.was_given("method") and earlier.get("method") in METHODS:
        settings = replace(settings, method=str(earlier["method"]))
    if settings.method == earlier.get("method"):
        alpha, beta = (value if isinstance(value := earlier.get(name), float) else None for name in ("alpha", "beta"))
        settings = replace(settings, alpha=settings.alpha or alpha, beta=settings.beta or beta)
    return settings
