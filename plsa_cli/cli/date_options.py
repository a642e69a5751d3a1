"""How a column of dates is read and binned, for `trends` and `report`."""

import click

from plsa_cli.cli.options import together

date_options = together(
    click.option(
        "--period",
        type=click.Choice(["day", "week", "month", "quarter", "year", "decade", "none"]),
        help="How to bin dates; none takes them as categories.  [default: by their span]",
    ),
    click.option("--day-first/--month-first", default=None, help="Read 01/02/2025 as 1 February, or as January 2."),
)
