"""What sources are called, in ids and in messages."""

import os
from collections.abc import Sequence
from itertools import takewhile

from plsa_cli.sources.folders.walk import printable_name


def short_names(sources: Sequence[str]) -> list[str]:
    """Names that tell the sources apart and give away no absolute path: what follows their common folder."""
    paths = [os.path.abspath(source).split(os.sep) for source in sources if source != "-"]
    # Two Windows drives have no folder in common, not even a root.
    levels = zip(*(parts[:-1] for parts in paths), strict=False)
    n_common = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    if n_common <= 1 and len({parts[-1] for parts in paths}) == len(paths):
        names = (parts[-1] for parts in paths)
    else:
        names = ("/".join(parts[n_common:]) for parts in paths)
    return ["stdin" if source == "-" else printable_name(next(names)) for source in sources]


def described(source: str) -> str:
    return "standard input" if source == "-" else source
