from typing import Any

from plsa_cli import api
from plsa_cli.api import Row
from plsa_cli.cli import options
from plsa_cli.cli.output import Output


@options.command
@options.path_argument("first_path", "MODEL")
@options.path_argument("second_path", "MODEL")
@options.top_words
@options.row_output
def compare(first_path: str, second_path: str, **keywords: Any) -> None:
    """Match two models' topics, one to one.

    The models may differ in words and in number of topics. The distance is Hellinger's: 0 for the same topic, 1 for
    no word in common.
    """
    output = Output(keywords)
    api.check_one_standard_input(first_path, second_path)
    first, second = (api.load(path, documents=False) for path in (first_path, second_path))
    output.print([first.compare(second, **keywords)], _for_table)


def _for_table(row: Row) -> Row:
    sides = row["label"] or ", ".join(row["words"][:4]), row["match_label"] or ", ".join(row["match_words"][:4])
    return {key: row[key] for key in ("topic", "match", "distance")} | {"words": " → ".join(filter(None, sides))}
