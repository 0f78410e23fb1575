"""A small network from corpus vectors to vectors whose cosines are given for sample pairs."""

import numpy as np
from numpy.typing import NDArray

from lexcontrast.norms import Floats, lengths, unit

Weights = tuple[Floats, Floats, Floats]

BATCH_PAIRS = 512
# On held-out development words, more units scored no better, and none scored worse.
_HIDDEN_UNITS = 32
_RATE = 0.015


def forward(vectors: Floats, direct: Floats, inner: Floats, outer: Floats) -> tuple[Floats, Floats]:
    """x A + relu(x B) C, and the hidden units."""
    hidden = np.maximum(vectors @ inner, 0)
    return vectors @ direct + hidden @ outer, hidden


def fit_network(
    start: Floats,
    vectors: Floats,
    pairs: NDArray[np.integer],
    cosines: Floats,
    random: np.random.Generator,
) -> Weights:
    """One pass of Adam on half the squared error of each pair's cosine. A begins as `start`."""
    inner = random.standard_normal((len(start), _HIDDEN_UNITS), np.float32)
    inner /= 2
    weights = start.copy(), inner, np.zeros((_HIDDEN_UNITS, start.shape[1]), np.float32)
    moments = [np.zeros((2, *weight.shape), np.float32) for weight in weights]
    steps = max(len(pairs) // BATCH_PAIRS, 1)
    for step, batch in enumerate(np.array_split(random.permutation(len(pairs)), steps), 1):
        gradients = _gradients(weights, unit(vectors[pairs[batch].T.ravel()]), cosines[batch])
        rate = _RATE * (1 - (step - 1) / steps) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for weight, (mean, square), gradient in zip(weights, moments, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-8)
    return weights


def _gradients(weights: Weights, inputs: Floats, cosines: Floats) -> Weights:
    """`inputs` has every pair's first word, and then every pair's second."""
    outputs, hidden = forward(inputs, *weights)
    norms = lengths(outputs)[:, None] + 1e-9
    own = outputs / norms
    other = np.roll(own, len(cosines), axis=0)
    found = np.vecdot(own, other)[:, None]
    slope = (found - np.tile(cosines, 2)[:, None]) / norms * (other - found * own)
    hidden_slope = (slope @ weights[2].T) * (hidden > 0)
    return inputs.T @ slope, inputs.T @ hidden_slope, hidden.T @ slope
