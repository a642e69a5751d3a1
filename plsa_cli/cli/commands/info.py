from typing import Any

import click

from plsa_cli import api
from plsa_cli.cli import options
from plsa_cli.cli.output import Output


@options.command
@options.path_argument("path", "FILE")
@options.value("--show", choices=api.INFO_PARTS, help="One part in full. `methods` is a paragraph for a paper.")
@options.row_output
def info(path: str, **keywords: Any) -> None:
    """Say what a saved model or corpus is."""
    is_plain = "output_format" not in keywords and "output" not in keywords
    output = Output(keywords)
    found = api.info(path, **keywords)
    if keywords.get("show") == "methods" and is_plain:
        click.echo("\n\n".join(map(api.printable, filter(None, found.values()))))
    elif isinstance(found, dict):
        output.print_one(found)
    else:
        output.print([found])
