"""A small network from corpus vectors to vectors whose cosines are given for sample pairs."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from lexcontrast.norms import Floats, lengths

# A larger network, or more steps, scored no better on held-out development words.
HIDDEN_UNITS = 128
BATCH_PAIRS = 512
RATE = 0.015
DROPOUT = 0.1
# With fewer pairs, a thread's products would be shorter than its waits.
_FEWEST_PAIRS_PER_THREAD = 64


def forward(vectors: Floats, direct: Floats, inner: Floats, outer: Floats) -> tuple[Floats, Floats]:
    """The outputs, and the hidden units."""
    hidden = np.maximum(vectors @ inner, 0)
    return vectors @ direct + hidden @ outer, hidden


class PairNetwork:
    """y = x A + relu(x B) C. A starts as `start`, and C as zeros."""

    def __init__(self, start: Floats, random: np.random.Generator) -> None:
        self._random = random
        direct, (inputs, outputs) = start.copy(), start.shape
        inner = random.standard_normal((inputs, HIDDEN_UNITS), np.float32)
        inner /= 2
        self.weights = direct, inner, np.zeros((HIDDEN_UNITS, outputs), np.float32)

    def fit(
        self, vectors: Floats, pairs: NDArray[np.integer], cosines: Floats, workers: int
    ) -> None:
        """One pass of Adam on half the squared error of each pair's cosine."""
        steps = max(len(pairs) // BATCH_PAIRS, 1)
        batches = np.array_split(self._random.permutation(len(pairs)), steps)
        streams = self._random.spawn(min(workers, BATCH_PAIRS // _FEWEST_PAIRS_PER_THREAD))
        moments = [np.zeros((2, *weight.shape), np.float32) for weight in self.weights]

        def gradients(share: NDArray[np.intp], random: np.random.Generator) -> tuple[Floats, ...]:
            inputs = vectors[pairs[share].T.ravel()]
            dice = np.frombuffer(random.bytes(inputs.size), np.uint8).reshape(inputs.shape)
            inputs *= dice >= round(256 * DROPOUT)
            return self._gradients(inputs, cosines[share])

        with ThreadPoolExecutor(len(streams)) as pool:
            for step, batch in enumerate(batches, 1):
                shares = pool.map(gradients, np.array_split(batch, len(streams)), streams)
                rate = RATE * (1 - (step - 1) / steps) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
                for weight, (mean, square), *parts in zip(
                    self.weights, moments, *shares, strict=True
                ):
                    gradient = sum(parts[1:], parts[0])
                    mean += 0.1 * (gradient - mean)
                    square += 0.01 * (gradient * gradient - square)
                    weight -= rate * mean / (np.sqrt(square) + 1e-8)

    def _gradients(self, inputs: Floats, cosines: Floats) -> tuple[Floats, ...]:
        """`inputs` has every pair's first word, and then every pair's second."""
        outputs, hidden = forward(inputs, *self.weights)
        norms = lengths(outputs)[:, None] + 1e-9
        own = outputs / norms
        other = np.roll(own, len(cosines), axis=0)
        found = np.vecdot(own, other)[:, None]
        slope = (found - np.tile(cosines, 2)[:, None]) / norms * (other - found * own)
        hidden_slope = (slope @ self.weights[2].T) * (hidden > 0)
        return inputs.T @ slope, inputs.T @ hidden_slope, hidden.T @ slope
