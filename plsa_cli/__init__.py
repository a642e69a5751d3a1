"""Topic models from the command line, and `PLSA`, a scikit-learn estimator."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plsa_cli.estimator import PLSA

__all__ = ["PLSA"]
__version__ = "0.2.0"


def __getattr__(name: str) -> object:
    # scikit-learn takes a second to import, and no command needs it.
    if name == "PLSA":
        from plsa_cli.estimator import PLSA

        return PLSA
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
