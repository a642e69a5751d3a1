import click

from plsa_cli.cli import notes, options
from plsa_cli.settings import ReadOptions, TextOptions


@click.command(no_args_is_help=True)
@options.sources_argument
@click.option("-o", "--output", metavar="FILE", help="x.npz, x.mtx (with x.vocab.txt), or - for a pipe.")
@click.option("--explain", metavar="WORD", multiple=True, help="Say why a word is or is not in the vocabulary.")
@options.threads_option
@options.memory_option
@options.read_options
@options.text_options
@options.manners
def vectorize(
    sources: tuple[str, ...],
    output: str | None,
    explain: tuple[str, ...],
    threads: int | None,
    read: ReadOptions,
    text: TextOptions,
) -> None:
    """Turn text or counts into a saved corpus.

    A SOURCE is a folder, a file, a table, a count matrix, or - for standard input.
    """
    from plsa_cli.cli import inputs
    from plsa_cli.store import corpora
    from plsa_cli.store.atomic import Writer, side_file, write_files

    if output is None and not explain:
        raise click.UsageError("name the output with -o, such as -o corpus.npz.", click.get_current_context())
    vocabulary_path = side_file(output, ".vocab.txt") if output and output.lower().endswith(".mtx") else None
    reader = inputs.new_reader(sources, read, text)
    inputs.check_outputs([path for path in (output, vocabulary_path) if path is not None], reader)
    corpus, account = inputs.read_corpus(reader, text, inputs.workers(threads))
    for word in explain:
        notes.say(account.explain(word))
    if output is None:
        return
    writers: dict[str, Writer] = {output: lambda stream: corpora.write_corpus(stream, corpus)}
    if vocabulary_path:
        writers[output] = lambda stream: corpora.write_matrix_market(stream, corpus.counts)
        writers[vocabulary_path] = lambda stream: corpora.write_vocabulary(stream, corpus)
    write_files(writers)
    if output != "-":
        notes.note(f"Wrote {' and '.join(writers)}.")
