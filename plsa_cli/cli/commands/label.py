from typing import Any

import click

from plsa_cli import api
from plsa_cli.cli import options
from plsa_cli.cli.notes import stderr
from plsa_cli.cli.output import Output
from plsa_cli.cli.topic_list import print_topics


@options.command
@options.model_argument
@click.argument("assignments", metavar="TOPIC=LABEL...", nargs=-1, required=True)
@options.row_output
def label(model_path: str, assignments: tuple[str, ...], **keywords: Any) -> None:
    """Name topics. The names appear in every output.

    \b
    plsa label model.npz 3="Space flight" 7=Hockey
    plsa label model.npz 3=                          removes a name

    MODEL is rewritten in place, and so is its summary.
    """
    output = Output(keywords)
    for assignment in assignments:
        if "=" not in assignment:
            raise api.UsageError(
                f'{assignment}: expected TOPIC=LABEL. Quote a label that has spaces: 3="Space flight".'
            )
    model = api.label(model_path, [assignment.partition("=")[::2] for assignment in assignments])
    print_topics(model.topics(), output)
    stderr.note(f"Wrote {model_path}, with labels for {api.plural(sum(map(bool, model.labels)), 'topic')}.")
