from typing import Any

from plsa_cli import api
from plsa_cli.api import Row
from plsa_cli.cli import options
from plsa_cli.cli.output import print_rows


@options.command
@options.sources()
@options.value("-k", "--topics", "n_topics", metavar="K,K,...", help="Numbers to try.  [default: 5,10,20,40]")
@options.group(api.FitSettings, without=["n_topics"])
@options.output_format
@options.cluster
@options.for_new_corpus
def select(output_format: str | None = None, **keywords: Any) -> None:
    """Compare numbers of topics, and suggest one.

    Each is fitted on the same four fifths of the documents, and its perplexity is measured on the rest.
    """
    print_rows([api.select(**keywords)], output_format, _for_table)


def _for_table(row: Row) -> Row:
    shown = {key: value for key, value in row.items() if key != "unigram_perplexity"}
    return shown | {"suggested": "yes" if row["suggested"] else ""}
