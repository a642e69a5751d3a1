"""Topic models: `fit` makes one from texts, a table, files or counts, and `load` opens a saved one."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plsa_cli.api import (
        PLSA,
        CountedCorpus,
        NoDocumentsError,
        PlsaError,
        TopicModel,
        UsageError,
        fit,
        generate,
        info,
        label,
        load,
        select,
        vectorize,
    )

__all__ = [
    "PLSA",
    "CountedCorpus",
    "NoDocumentsError",
    "PlsaError",
    "TopicModel",
    "UsageError",
    "fit",
    "generate",
    "info",
    "label",
    "load",
    "select",
    "vectorize",
]
__version__ = "0.3.0"


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from plsa_cli import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
