from typing import Any

import click

from plsa_cli import api
from plsa_cli.cli import options
from plsa_cli.cli.notes import stderr
from plsa_cli.cli.output import Output
from plsa_cli.cli.topic_list import print_topics


@options.command
@options.sources()
@options.group(api.FitSettings)
@options.value("--seed-words", metavar="FILE", help="Lines such as `Billing: invoice refund`, each steering a topic.")
@options.value("--from", "from_", metavar="MODEL", help="Continue from a model, and keep its topic numbers and labels.")
@click.option("--forget", is_flag=True, help="With --from: fit SOURCE alone, without the earlier documents' counts.")
@options.value("-o", "--output", metavar="FILE", help="Save the model, with a summary beside it; - for a pipe.")
@click.option("--resume", is_flag=True, help="Continue the interrupted fit that had the same -o.")
@options.value("--report", metavar="FILE", help="Also write an HTML report.")
@options.top_words
@options.output_format
@options.cluster
@options.for_new_corpus
def fit(**keywords: Any) -> None:
    """Fit a model, and print its topics.

    A SOURCE is a folder, a file, a table, a count matrix, a saved corpus, or - for standard input.
    """
    rows = Output({"output_format": keywords.pop("output_format", None)})
    model = api.fit(**keywords)
    output, report = keywords.get("output"), keywords.get("report")
    if "-" not in (output, report):
        print_topics(model.topics(top_words=keywords.get("top_words", 10)), rows)
    for remark in model.remarks():
        stderr.note(remark)
    if output is None:
        stderr.note(f"{'The model was not' if report else 'Nothing was'} saved. To keep the model, add -o model.npz.")
    stderr.wrote(output, report)
