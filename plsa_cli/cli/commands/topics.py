from typing import Any

from plsa_cli import api
from plsa_cli.cli import options
from plsa_cli.cli.topic_list import print_topics


@options.command
@options.model_argument
@options.sources(required=False)
@options.top_words
@options.value("--rank", choices=api.RANKINGS, help="How to order words.  [default: probability]")
@options.value("--weight", metavar="X", help="Probability's part in the rank.  [default: relevance 0.6, frex 0.5]")
@options.output_format
@options.for_model_source
def topics(model_path: str, output_format: str | None = None, **keywords: Any) -> None:
    """Show each topic's share, coherence and top words.

    Coherence is the NPMI of the ten likeliest words, in the training documents or in SOURCE.
    """
    print_topics(options.open_model(model_path, keywords).topics(**keywords), output_format)
