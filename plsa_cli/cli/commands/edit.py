from typing import Any

from plsa_cli.cli import options
from plsa_cli.cli.notes import stderr
from plsa_cli.cli.output import Output


@options.command
@options.model_argument
@options.sources(required=False)
@options.value("--merge", metavar="TOPICS", multiple=True, help="Make these one topic, such as 2,10; repeatable.")
@options.value("--drop", metavar="TOPICS", multiple=True, help="Leave these out; repeatable.")
@options.value("--split", metavar="TOPICS", multiple=True, help="Make two of each; needs SOURCE; repeatable.")
@options.value("-o", "--output", metavar="FILE", required=True, help="The new model, which may be MODEL; - for a pipe.")
@options.seed
@options.output_format
@options.for_model_source
def edit(model_path: str, merge: tuple[str, ...] = (), **keywords: Any) -> None:
    """Merge, drop and split topics, and print how their numbers change.

    Topics go by their numbers or labels in MODEL. With SOURCE, the coherence of the new topics is measured.
    """
    rows = Output({"output_format": keywords.pop("output_format", None)})
    model = options.open_model(model_path, keywords, documents=True).edit(merge=[[one] for one in merge], **keywords)
    if keywords["output"] != "-":
        rows.print([model.changes], lambda row: row | {"label": row["label"] or "", "words": ", ".join(row["words"])})
    stderr.wrote(keywords["output"])
