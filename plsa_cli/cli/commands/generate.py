import click

from plsa_cli.cli import notes, options, types
from plsa_cli.settings import MAX_TOPICS, MAX_WORDS


@click.command()
@click.argument("model_path", metavar="[MODEL]", required=False)
@click.option("--docs", type=types.POSITIVE, metavar="N", default=100, help="Documents to draw.  [default: 100]")
@click.option("--length", type=types.LENGTH_RANGE, default="50:150", show_default=True, help="Tokens in a document.")
@click.option("-k", "--topics", type=click.IntRange(1, MAX_TOPICS), metavar="K", help="Without MODEL.  [default: 10]")
@click.option("--words", type=click.IntRange(1, MAX_WORDS), metavar="V", help="Without MODEL.  [default: 1000]")
@click.option(
    "--alpha", type=types.CONCENTRATION, help="Concentration of mixtures.  [default: MODEL's mixtures, or 0.5]"
)
@click.option("--beta", type=types.CONCENTRATION, help="Concentration of topics, without MODEL.  [default: 0.5]")
@options.seed_option
@click.option("-o", "--output", metavar="FILE", help="Counts if it ends in .npz or is -; otherwise text.")
@click.option("--truth", metavar="FILE", help="Save the model with the true mixtures.")
@options.memory_option
@options.manners
def generate(
    model_path: str | None,
    docs: int,
    length: tuple[int, int],
    topics: int | None,
    words: int | None,
    alpha: float | None,
    beta: float | None,
    seed: int,
    output: str | None,
    truth: str | None,
    memory: int | None,
) -> None:
    """Sample documents from a model, or from random topics.

    They are printed one a line.
    """
    import numpy as np

    from plsa_cli.analysis.sampling import Sampler, random_model
    from plsa_cli.cli import inputs
    from plsa_cli.errors import UsageError
    from plsa_cli.memory import WORKING_BYTES, Budget
    from plsa_cli.store.atomic import Writer, write_files
    from plsa_cli.store.corpora import write_corpus
    from plsa_cli.store.models import load_model, write_model

    if model_path and (topics or words or beta):
        raise UsageError("--topics, --words and --beta describe a random model, so they do not go with MODEL.")
    if truth == "-" and output in (None, "-"):
        raise UsageError("the documents and --truth cannot both go to standard output.")
    as_counts = output is not None and (output == "-" or output.lower().endswith(".npz"))
    inputs.check_outputs([path for path in (output, truth) if path is not None], None, [model_path])
    budget = Budget.of(memory)
    if not model_path:
        budget.require(
            24 * (topics or 10) * (words or 1000) + 2 * WORKING_BYTES, "this model", "ask for fewer topics or words"
        )
    rng = np.random.default_rng(seed)
    model = (
        load_model(model_path, training=True, budget=budget)
        if model_path
        else random_model(topics or 10, words or 1000, beta or 0.5, rng)
    )
    sampler = Sampler(model, docs, length, alpha, rng, budget.room, remember=truth is not None)

    writers: dict[str, Writer] = {}
    if as_counts:
        writers[output or "-"] = lambda stream: write_corpus(stream, sampler.corpus())
    else:
        writers[output or "-"] = lambda stream: stream.writelines(sampler.lines())
    if truth is not None:
        writers[truth] = lambda stream: write_model(stream, sampler.truth())
    write_files(writers)
    if files := [path for path in writers if path != "-"]:
        notes.note(f"Wrote {' and '.join(files)}.")
