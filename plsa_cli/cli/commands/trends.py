from typing import Any

from plsa_cli import api
from plsa_cli.cli import options
from plsa_cli.cli.output import chosen_format, print_rows


@options.command
@options.model_argument
@options.sources()
@options.value("--by", metavar="COLUMN", required=True, help="A column of dates or categories; a name or a number.")
@options.dates
@options.value("--weight", choices=api.WEIGHTS, help="What counts equally in a share.  [default: documents]")
@options.output_format
@options.for_model_source
def trends(model_path: str, output_format: str | None = None, **keywords: Any) -> None:
    """Show topic shares by group or by date.

    COLUMN is one of a table's own, one joined with --metadata, or `folder` for a folder's subfolders.
    """
    model = options.open_model(model_path, keywords, documents=True)
    if chosen_format(output_format) == "table":
        from plsa_cli.cli.trend_list import print_trend

        print_trend(model.trend_table(**keywords), model.topics(top_words=3))
    else:
        print_rows([model.trends(**keywords)], output_format)
