"""A file a method. `data.settings.METHODS` names them, and each defines `METHOD`, a subclass of `base.Method`."""

import importlib

from plsa_cli.data.settings import FitSettings
from plsa_cli.fitting.methods.base import Method
from plsa_cli.runtime.errors import UsageError, flag


def method_named(name: str) -> type[Method]:
    method: type[Method] = importlib.import_module(f"{__name__}.{name}").METHOD
    return method


def check_settings(settings: FitSettings) -> None:
    for name in method_named(settings.method).refuses:
        if getattr(settings, name) is not None:
            raise UsageError(f"--method {settings.method} takes no {flag(name)}. Use another, such as --method lda.")
