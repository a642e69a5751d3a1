from dataclasses import asdict

import click

from plsa_cli.cli import fit_options, notes, options, types
from plsa_cli.settings import FitSettings, ReadOptions, Resources, TextOptions


@click.command(no_args_is_help=True)
@options.sources_argument
@click.option(
    "-k", "--topics", "sizes", type=types.SIZES, default="5,10,20,40", show_default=True, help="Numbers to try."
)
@fit_options.method_options(restarts=2)
@options.format_option
@fit_options.resource_options
@options.read_options
@options.text_options
@options.manners
def select(
    sources: tuple[str, ...],
    sizes: tuple[int, ...],
    settings: FitSettings,
    output_format: str | None,
    resources: Resources,
    read: ReadOptions,
    text: TextOptions,
) -> None:
    """Compare numbers of topics, and suggest one.

    Each is fitted on the same four fifths of the documents, and its perplexity is measured on the rest.
    """
    from plsa_cli.cli import inputs
    from plsa_cli.cli.fitter import Fitter
    from plsa_cli.cli.output import Record, print_records
    from plsa_cli.corpus import Corpus
    from plsa_cli.fitting.job import Job
    from plsa_cli.fitting.selection import suggest, try_sizes
    from plsa_cli.model import Model

    reader = inputs.new_reader(sources, read, text)
    fitter = Fitter(resources, reader.budget)
    corpus = inputs.read_training_corpus(reader, text, fitter.run)

    def fit(training: Corpus, settings: FitSettings) -> Model:
        return fitter.fit(Job(training, settings), task=f"Fitting {settings.n_topics} topics")

    candidates = try_sizes(corpus, sizes, settings, fit, fitter.run)
    suggested, remark = suggest(candidates)

    def for_table(record: Record) -> Record:
        shown = {key: value for key, value in record.items() if key != "unigram_perplexity"}
        return shown | {"suggested": "yes" if record["suggested"] else ""}

    print_records([[asdict(one) | {"suggested": one.k == suggested} for one in candidates]], output_format, for_table)
    notes.note(remark)
