"""The lengths of vectors. A zero vector stays zero, so its cosine with anything is 0, not NaN."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def lengths(vectors: Floats) -> Floats:
    """The length of each row, with no temporary as large as the table."""
    return np.sqrt(np.vecdot(vectors, vectors))


def inverse(norms: Floats) -> Floats:
    return np.divide(1, norms, out=np.zeros_like(norms), where=norms > 0)


def unit(vectors: Floats) -> Floats:
    """A vector, or each row of a table, scaled to length 1."""
    if vectors.ndim == 1:
        # NumPy's calls would cost a small query more than its search does.
        return vectors / (math.sqrt(vectors.dot(vectors)) or 1)
    return vectors * inverse(lengths(vectors)[..., None])
