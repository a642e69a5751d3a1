from typing import Any

from plsa_cli import api
from plsa_cli.cli import options
from plsa_cli.cli.output import Output


@options.command
@options.model_argument
@options.sources()
@options.value("--by", metavar="COLUMN", required=True, multiple=True, help="Dates or categories; several are crossed.")
@options.value("--contrast", metavar="A,B", help="Each topic's share in group A, minus its share in B.")
@options.value("--recent", metavar="N", help="The last N periods against the earlier ones, rising first.")
@options.cluster_by
@options.dates
@options.value("--weight", choices=api.WEIGHTS, help="What counts equally in a share.  [default: documents]")
@options.row_output
@options.for_model_source
def trends(model_path: str, **keywords: Any) -> None:
    """Show topic shares by group or by date, with 95% intervals.

    COLUMN is one of a table's own, one joined with --metadata, or `folder` for a folder's subfolders.
    """
    output = Output(keywords)
    model = options.open_model(model_path, keywords, documents=True)
    if not output.is_table:
        output.print([model.trends(**keywords)])
        return
    from plsa_cli.cli.trend_list import print_differences, print_trend

    names = [row["label"] or ", ".join(word["word"] for word in row["words"]) for row in model.topics(top_words=3)]
    if "contrast" in keywords or "recent" in keywords:
        print_differences(model.trends(**keywords), names, output)
    else:
        print_trend(model.trend_table(**keywords), names, output)
