from typing import Any

from plsa_cli import api
from plsa_cli.cli import options
from plsa_cli.cli.output import Output


@options.command
@options.model_argument
@options.sources()
@options.value("--mode", choices=api.PERPLEXITY_MODES, help="[default: completion]")
@options.seed
@options.row_output
@options.for_model_source
def perplexity(model_path: str, **keywords: Any) -> None:
    """Measure how well a model predicts documents.

    Lower is better. Completion estimates each mixture on half of a document's tokens and scores the other half.
    Fold-in fits and scores on the same tokens, which flatters.
    """
    output = Output(keywords)
    output.print_one(options.open_model(model_path, keywords).perplexity(**keywords))
