from typing import Any

from plsa_cli import api
from plsa_cli.cli import options
from plsa_cli.cli.output import print_row


@options.command
@options.model_argument
@options.sources()
@options.value("--mode", choices=api.PERPLEXITY_MODES, help="[default: completion]")
@options.seed
@options.output_format
@options.for_model_source
def perplexity(model_path: str, output_format: str | None = None, **keywords: Any) -> None:
    """Measure how well a model predicts documents.

    Lower is better. Completion estimates each mixture on half of a document's tokens and scores the other half.
    Fold-in fits and scores on the same tokens, which flatters.
    """
    print_row(options.open_model(model_path, keywords).perplexity(**keywords), output_format)
