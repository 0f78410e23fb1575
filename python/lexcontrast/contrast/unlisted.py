"""Contrast for the words that the lexicon does not list, inferred from those that it does."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.gradient import Forces
from lexcontrast.contrast.network import BATCH_PAIRS, PairNetwork, forward
from lexcontrast.norms import Floats, unit
from lexcontrast.weights import Table, row_blocks

# With fewer pairs than this of either relation, there is nothing general to learn.
FEWEST_PAIRS = 500
MOST_STEPS = 150
# The fitted chance of being listed, over which trust in the inference rises from none to full.
_TRUST_RAMP = (0.35, 0.55)
_ROWS_SAMPLED = 40_000
# Past this rank, a word's corpus vector is too noisy to teach as much.
_WELL_KNOWN_WORDS = 8_000


@dataclass(frozen=True)
class Inference:
    """What a network, fitted to the listed pairs, makes of any word."""

    direct: Floats
    inner: Floats
    outer: Floats
    listing: Floats
    """The slopes, and then the intercept, of a word's chance of being listed."""

    @classmethod
    def fit(
        cls,
        vectors: Table,
        rows: NDArray[np.intp],
        size: int,
        forces: tuple[Forces, Forces],
        random: np.random.Generator,
        workers: int,
    ) -> Self:
        """`rows` are the listed words, commonest first, and the forces are numbered as it is."""
        network = PairNetwork(vectors.shape[1], size, random)
        network.fit(vectors, *_examples(vectors, rows, *forces, random), workers)

        # Names have no opposites. A ridge fit tells how much a word is like the listed ones.
        sample = vectors[:_ROWS_SAMPLED]
        is_listed = np.isin(np.arange(len(sample)), rows).astype(np.float32)
        centre, mean = sample.mean(axis=0), is_listed.mean()
        spread = sample.T @ sample - len(sample) * np.outer(centre, centre) + np.eye(len(centre))
        slopes = np.linalg.solve(spread, sample.T @ (is_listed - mean))
        return cls(*network.weights, np.append(slopes, mean - centre @ slopes).astype(np.float32))

    def trust(self, vectors: Floats) -> Floats:
        """From 0 for a name or a number to 1 for a word like those that the lexicon lists."""
        chances = vectors @ self.listing[:-1] + self.listing[-1]
        return np.interp(chances, _TRUST_RAMP, (0, 1)).astype(np.float32)

    def contrasts(self, vectors: Floats) -> Floats:
        return unit(forward(vectors, self.direct, self.inner, self.outer)[0])


def _examples(
    vectors: Table,
    rows: NDArray[np.intp],
    pulls: Forces,
    pushes: Forces,
    random: np.random.Generator,
) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """Pairs of rows with a cosine to learn: 1 if alike, -1 if opposed, and 0 for random pairs."""
    total = min(MOST_STEPS * BATCH_PAIRS, 4 * len(pulls.ends))

    def draw(forces: Forces, share: float) -> NDArray[np.intp]:
        pairs = rows[forces.ends]
        blocks = row_blocks(len(pairs), vectors.shape[1])
        cosines = np.concatenate([np.vecdot(*vectors[pairs[block].T]) for block in blocks])
        # Only words that the corpus puts near each other need telling apart.
        chances = forces.weights * np.abs(forces.targets) ** 3 * np.maximum(cosines, 0.02) ** 2
        chances /= np.maximum(pairs.max(axis=1) / _WELL_KNOWN_WORDS, 1)
        return random.choice(pairs, int(share * total), p=chances / chances.sum())

    strangers = random.choice(rows[: 2 * _WELL_KNOWN_WORDS], (total // 8, 2))
    groups = [draw(pulls, 0.55), draw(pushes, 0.32), strangers]
    wanted = np.repeat(np.array([1, -1, 0], np.float32), [len(group) for group in groups])
    return np.concatenate(groups), wanted
