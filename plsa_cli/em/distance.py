"""How far apart topics are."""

import numpy as np

from plsa_cli.runtime.disk import Array


def hellinger(first: Array, second: Array, precision: type[np.floating] = np.float64) -> Array:
    """From 0 to 1, between each row of `first` and each of `second`. Mass in no column counts as not shared."""
    overlap = np.zeros((len(first), len(second)))
    for start in range(0, first.shape[1], 4096):
        words = slice(start, start + 4096)
        roots = np.sqrt(first[:, words], dtype=precision)
        # BLAS takes half the time over a matrix and its own transpose.
        overlap += roots @ (roots if second is first else np.sqrt(second[:, words], dtype=precision)).T
    # float32 rows sum to 1 only within rounding, which the root would magnify.
    distances: Array = np.sqrt(np.where(overlap > 1 - 1e-6, 0, 1 - overlap))
    return distances
