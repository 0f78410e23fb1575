"""Contrast for the words that the lexicon does not list, inferred from those that it does."""

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.gradient import Forces
from lexcontrast.contrast.network import BATCH_PAIRS, PairNetwork
from lexcontrast.norms import unit
from lexcontrast.weights import Table, row_blocks

# With fewer pairs than this of either relation, there is nothing general to learn.
FEWEST_PAIRS = 500
MOST_STEPS = 150
# The commonest listed words lend their contrast to unlisted neighbours, at this weight beside the
# network's. Without it, an unlisted word's neighbours would all be unlisted too.
LENDERS = 4_000
LENT_SHARE = 0.4
_LENDING_SHARPNESS = 20.0
# The fitted chance of being listed, over which trust in the inference rises from none to full.
_TRUST_RAMP = (0.35, 0.55)
_ROWS_SAMPLED = 40_000
# Past this rank, a word's corpus vector is too noisy to teach as much.
_WELL_KNOWN_WORDS = 8_000


class Inference:
    """Blends what a network makes of a word with the contrast of the listed words nearest to it.

    `vectors` has every word's corpus vector; `rows` are the listed words, commonest first; and
    `contrasts` and the forces are numbered as `rows` is.
    """

    def __init__(
        self,
        vectors: Table,
        rows: NDArray[np.intp],
        contrasts: Table,
        pulls: Forces,
        pushes: Forces,
        random: np.random.Generator,
        workers: int,
    ) -> None:
        self._dimensions = contrasts.shape[1]
        self._network = PairNetwork(vectors.shape[1], self._dimensions, random)
        self._network.fit(vectors, *_examples(vectors, rows, pulls, pushes, random), workers)

        lenders = np.flatnonzero(pulls.degrees(len(rows)) + pushes.degrees(len(rows)))[:LENDERS]
        theirs = vectors[rows[lenders]]
        self._keys = self._key(theirs, unit(self._network(theirs))).T.copy()
        self._contrasts = contrasts[lenders]

        # Names have no opposites. A ridge fit tells how much a word is like the listed ones.
        sample = vectors[:_ROWS_SAMPLED]
        is_listed = np.isin(np.arange(len(sample)), rows).astype(np.float32)
        centre, mean = sample.mean(axis=0), is_listed.mean()
        spread = sample.T @ sample - len(sample) * np.outer(centre, centre) + np.eye(len(centre))
        self._slopes = np.linalg.solve(spread, sample.T @ (is_listed - mean)).astype(np.float32)
        self._intercept = float(mean - centre @ self._slopes)

    def trust(self, vectors: Table) -> NDArray[np.float32]:
        """From 0 for a name or a number to 1 for a word like those that the lexicon lists."""
        chances = vectors @ self._slopes + self._intercept
        return np.interp(chances, _TRUST_RAMP, (0, 1)).astype(np.float32)

    def contrasts(self, vectors: Table) -> Table:
        mapped = unit(self._network(vectors))
        attention = (_LENDING_SHARPNESS * self._key(vectors, mapped)) @ self._keys
        return unit(mapped + LENT_SHARE * unit(np.exp(attention, out=attention) @ self._contrasts))

    def _key(self, vectors: Table, mapped: Table) -> Table:
        # The network's half keeps a word from borrowing from its antonyms, which are near too.
        return unit(np.hstack([unit(vectors[:, self._dimensions :]), 0.8 * mapped]))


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
