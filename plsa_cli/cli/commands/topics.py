from typing import Any

import click

from plsa_cli import api
from plsa_cli.api import Row
from plsa_cli.cli import options
from plsa_cli.cli.output import Output
from plsa_cli.cli.topic_list import print_topics


@options.command
@options.model_argument
@options.sources(required=False)
@options.top_words
@options.value("--rank", choices=api.RANKINGS, help="How to order words.  [default: probability]")
@options.value("--weight", metavar="X", help="Probability's part in the rank.  [default: relevance 0.6, frex 0.5]")
@click.option("--diagnose", is_flag=True, help="Add the coherence that chance gives, and each topic's largest source.")
@click.option("--long", is_flag=True, help="A row for each topic and word.")
@options.value(
    "--by", metavar="COLUMN", help="With SOURCE: a row for each topic and group, with the group's own words."
)
@options.row_output
@options.for_model_source
def topics(model_path: str, **keywords: Any) -> None:
    """Show each topic's share, coherence and top words.

    Coherence is the NPMI of the ten likeliest words, in the training documents or in SOURCE.
    """
    output = Output(keywords)
    rows = options.open_model(model_path, keywords, documents="diagnose" in keywords).topics(**keywords)
    if "long" in keywords or "by" in keywords:
        output.print([rows], _for_table)
    else:
        print_topics(rows, output)


def _for_table(row: Row) -> Row:
    return (
        row
        | {"label": row["label"] or ""}
        | ({"words": ", ".join(one["word"] for one in row["words"])} if "words" in row else {})
    )
