from typing import Any

from plsa_cli import api
from plsa_cli.api import Row
from plsa_cli.cli import options
from plsa_cli.cli.output import Output


@options.command
@options.sources()
@options.value("-k", "--topics", "n_topics", metavar="K,K,...", help="Numbers to try.  [default: 5,10,20,40]")
@options.group(api.FitSettings, without=["n_topics"])
@options.row_output
@options.cluster
@options.for_new_corpus
def select(**keywords: Any) -> None:
    """Compare numbers of topics, and suggest one.

    Each is fitted on the same four fifths of the documents, and its perplexity is measured on the rest. The smallest
    that cannot be told from the best is suggested.
    """
    output = Output(keywords)
    output.print([api.select(**keywords)], _for_table)


def _for_table(row: Row) -> Row:
    from plsa_cli.cli.table import Figure

    interval = Figure(f"{row['perplexity_low']:,.1f} to {row['perplexity_high']:,.1f}")
    shown = {"k": row["k"], "perplexity": row["perplexity"], "95% interval": interval}
    return (
        shown
        | {key: row[key] for key in ("coherence", "diversity", "stability")}
        | {"suggested": "yes" if row["suggested"] else ""}
    )
