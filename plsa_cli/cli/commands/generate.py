from typing import Any

from plsa_cli import api
from plsa_cli.cli import options
from plsa_cli.cli.notes import stderr


@options.command
@options.path_argument("model_path", "[MODEL]", required=False)
@options.value("--docs", metavar="N", help="Documents to draw.  [default: 100]")
@options.value("--length", metavar="MIN:MAX", help="Tokens in a document.  [default: 50:150]")
@options.value("-k", "--topics", "n_topics", metavar="K", help="Without MODEL.  [default: 10]")
@options.value("--words", metavar="V", help="Without MODEL.  [default: 1000]")
@options.value("--alpha", metavar="X", help="Concentration of mixtures.  [default: MODEL's mixtures, or 0.5]")
@options.value("--beta", metavar="X", help="Concentration of topics, without MODEL.  [default: 0.5]")
@options.seed
@options.value("-o", "--output", metavar="FILE", help="Counts if it ends in .npz or is -; otherwise text.")
@options.value("--truth", metavar="FILE", help="Save the model with the true mixtures.")
@options.group(api.Resources, without=["threads"])
def generate(model_path: str | None = None, output: str | None = None, **keywords: Any) -> None:
    """Sample documents from a model, or from random topics.

    They are printed one a line.
    """
    model = None if model_path is None else options.open_model(model_path, keywords, documents=True)
    api.generate(model, output="-" if output is None else output, as_text=output is None, **keywords)
    stderr.wrote(output, keywords.get("truth"))
