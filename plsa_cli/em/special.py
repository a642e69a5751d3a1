"""The digamma function. SciPy's takes longer to import than a small fit takes to run."""

import numpy as np

from plsa_cli.runtime.disk import Array


def digamma(x: Array) -> Array:
    """ψ(x) for x > 0, within 3e-6, in the precision of `x`."""
    # Two steps of the recurrence, then the series for ψ(y + ½), its last two terms fitted by least squares.
    y = x + 1.5
    inverse_square = 1 / (y * y)
    series = inverse_square * (1 / 24 - inverse_square * (0.00711969 - inverse_square * 0.00238835))
    result: Array = np.log(y) + series - 1 / x - 1 / (x + 1)
    return result
