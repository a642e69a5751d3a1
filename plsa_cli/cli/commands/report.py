from typing import Any

from plsa_cli.cli import options
from plsa_cli.cli.notes import stderr


@options.command
@options.model_argument
@options.sources(required=False)
@options.value("-o", "--output", metavar="FILE", required=True, help="The page to write; - for standard output.")
@options.value("--title", metavar="TEXT", help="[default: from the sources' names]")
@options.value(
    "--passages", metavar="N", help="For each topic; 0 keeps all text and ids out of the page.  [default: 8]"
)
@options.value(
    "--by",
    metavar="COLUMN",
    multiple=True,
    help="Trends to show, or none; repeatable.  [default: dates and categories]",
)
@options.cluster_by
@options.dates
@options.for_model_source
def report(model_path: str, **keywords: Any) -> None:
    """Write one HTML page to explore, offline.

    It has the topics, their map and their words; with SOURCE, also their passages and trends.
    """
    options.open_model(model_path, keywords, documents=True).report(**keywords)
    stderr.wrote(keywords["output"])
