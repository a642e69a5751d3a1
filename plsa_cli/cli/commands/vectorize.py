from typing import Any

import click

from plsa_cli import api
from plsa_cli.cli import options
from plsa_cli.cli.notes import stderr


@options.command
@options.sources()
@options.value("-o", "--output", metavar="FILE", help="x.npz, x.mtx (with x.vocab.txt), or - for a pipe.")
@options.value("--explain", metavar="WORD", multiple=True, help="Say why a word is or is not in the vocabulary.")
@options.for_new_corpus
def vectorize(explain: tuple[str, ...] = (), **keywords: Any) -> None:
    """Turn text or counts into a saved corpus.

    A SOURCE is a folder, a file, a table, a count matrix, or - for standard input.
    """
    if "output" not in keywords and not explain:
        raise click.UsageError("name the output with -o, such as -o corpus.npz.", click.get_current_context())
    corpus = api.vectorize(**keywords)
    for word in explain:
        stderr.say(corpus.explain(word))
    stderr.wrote(keywords.get("output"))
