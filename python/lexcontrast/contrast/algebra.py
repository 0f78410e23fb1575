"""The linear fits that the map's parts share."""

import numpy as np

from lexcontrast.norms import Floats, lengths, unit
from lexcontrast.weights import row_blocks

# Centring a handful of words on their own mean would make them all opposites.
_FEWEST_ROWS_CENTRED = 100


def centre_of(directions: Floats) -> Floats:
    return directions.sum(axis=0) / max(len(directions), _FEWEST_ROWS_CENTRED)


def centred(vectors: Floats, centre: Floats) -> Floats:
    """Unit vectors, as seen from `centre`. A zero row stays zero."""
    result = unit(vectors)
    result -= centre
    result[lengths(vectors) == 0] = 0
    return unit(result)


def as_long_as(directions: Floats, vectors: Floats) -> Floats:
    return unit(directions) * lengths(vectors)[:, None]


def principal_axes(vectors: Floats) -> tuple[Floats, Floats]:
    """The variances, least first, and their axes as columns."""
    variances, axes = np.linalg.eigh(_product(vectors, vectors))
    # An eigenvector's sign is arbitrary, and would follow the rounding.
    axes *= np.where(axes.sum(axis=0) < 0, -1, 1)
    return variances.astype(np.float32), axes.astype(np.float32)


def ridge(inputs: Floats, outputs: Floats) -> Floats:
    """The matrix that best takes rows of about unit length to `outputs`."""
    scatter = _product(inputs, inputs) + np.eye(inputs.shape[1])
    return np.linalg.solve(scatter, _product(inputs, outputs)).astype(np.float32)


def leverages(inputs: Floats) -> Floats:
    """How much of what `ridge` fits for each row is that row's own output."""
    inverse = np.linalg.inv(_product(inputs, inputs) + np.eye(inputs.shape[1]))
    return np.asarray(np.vecdot(inputs @ inverse.astype(np.float32), inputs))


def rotation_onto(vectors: Floats, targets: Floats) -> Floats:
    """The orthogonal matrix that brings `vectors` nearest to `targets` (Procrustes)."""
    left, _, right = np.linalg.svd(vectors.T @ targets, full_matrices=False)
    return left @ right


def _product(first: Floats, second: Floats) -> np.ndarray:
    total = np.zeros((first.shape[1], second.shape[1]))
    for block in row_blocks(*first.shape):
        total += first[block].T @ second[block]
    return total
