"""Everything that a caller can do, and all that the command line may import.

What needs NumPy is imported on first use, so that `--help` is quick and each command loads only its own part.
"""

import importlib
from typing import TYPE_CHECKING

from plsa_cli.api.row_output import row_file
from plsa_cli.data.options import Options
from plsa_cli.data.read_options import ReadOptions
from plsa_cli.data.rows import INFO_PARTS, PERIODS, PERPLEXITY_MODES, RANKINGS, WEIGHTS, Excerpt, Row
from plsa_cli.data.settings import FitSettings, Resources
from plsa_cli.data.text_options import TextOptions
from plsa_cli.runtime.errors import (
    NoDocumentsError,
    PlsaError,
    UsageError,
    check_one_standard_input,
    examples,
    near_names,
    plural,
    printable,
)
from plsa_cli.runtime.notes import Listener, set_listener
from plsa_cli.store.row_text import row_text

if TYPE_CHECKING:
    from plsa_cli.api.corpora import CountedCorpus, generate, vectorize
    from plsa_cli.api.describing import info
    from plsa_cli.api.estimator import PLSA
    from plsa_cli.api.fitting import fit, select
    from plsa_cli.api.model import TopicModel, label, load
    from plsa_cli.results.trends import Trend

__all__ = [
    "INFO_PARTS",
    "PERIODS",
    "PERPLEXITY_MODES",
    "PLSA",
    "RANKINGS",
    "WEIGHTS",
    "CountedCorpus",
    "Excerpt",
    "FitSettings",
    "Listener",
    "NoDocumentsError",
    "Options",
    "PlsaError",
    "ReadOptions",
    "Resources",
    "Row",
    "TextOptions",
    "TopicModel",
    "Trend",
    "UsageError",
    "check_one_standard_input",
    "examples",
    "fit",
    "generate",
    "info",
    "label",
    "load",
    "near_names",
    "plural",
    "printable",
    "row_file",
    "row_text",
    "select",
    "set_listener",
    "vectorize",
]

_HOMES = {
    "corpora": ("CountedCorpus", "generate", "vectorize"),
    "describing": ("info",),
    "estimator": ("PLSA",),
    "fitting": ("fit", "select"),
    "model": ("TopicModel", "label", "load"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
