"""Contrast for the words that the lexicon does not list, inferred from those that it does."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.algebra import ridge, rotation_onto
from lexcontrast.contrast.gradient import Forces
from lexcontrast.contrast.network import BATCH_PAIRS, Weights, fit_network, forward
from lexcontrast.contrast.subspace import Subspace
from lexcontrast.norms import Floats, unit
from lexcontrast.weights import row_blocks

# With fewer words, or fewer pairs of either relation, there is nothing general to learn.
FEWEST_EXAMPLES = 500
# A name's fitted chance of being listed, beside the listed words' mean. At twice this it is a word.
_NAME_CHANCE = 0.25
# What the network learns has a rank of about 20.
_OUTPUTS = 32
_MOST_STEPS = 120
# Of the examples. With too few random pairs, unrelated words come out alike or opposed.
_ALIKE, _OPPOSED, _RANDOM = 0.45, 0.28, 0.27
# Past this place among the listed words, a corpus vector is too noisy to teach as much.
_WELL_KNOWN_WORDS = 8_000


@dataclass(frozen=True)
class Ordinariness:
    """Tells dictionary words from names and numbers, which have no opposites."""

    slopes: Floats
    intercept: Floats

    @classmethod
    def fit(cls, sample: Floats, is_listed: NDArray[np.bool_]) -> Self:
        centre, mean = sample.mean(axis=0), np.float32(is_listed.mean())
        spread = sample - centre
        slopes = ridge(spread, is_listed[:, None] - mean)[:, 0]
        chances = mean + spread @ slopes
        # Where most words are listed, even a name's chance is high, and the ramp must be too.
        listed, low = (
            chances[is_listed].mean(),
            chances[~is_listed].sum() / max(np.sum(~is_listed), 1),
        )
        start = max(_NAME_CHANCE * listed, low - (listed - low) / 4)
        width = max(min(_NAME_CHANCE * listed, (listed - low) / 2), 1e-3)
        intercept = np.array([(mean - centre @ slopes - start) / width], np.float32)
        return cls(slopes / np.float32(width), intercept)

    def __call__(self, directions: Floats) -> Floats:
        """From 0 for a name to 1 for a word like those that the lexicon lists."""
        return np.clip(directions @ self.slopes + self.intercept, 0, 1)


@dataclass(frozen=True)
class Inference:
    """A network that has learnt from the listed pairs what contrast a corpus vector implies."""

    direct: Floats
    inner: Floats
    outer: Floats
    placing: Floats
    """From the network's outputs to the contrast axes, as the listed words lie on them."""
    share: Floats

    @classmethod
    def fit(
        cls,
        weights: Weights,
        vectors: Floats,
        rows: NDArray[np.intp],
        contrasts: Floats,
        share: float,
    ) -> Self:
        """`weights` are from `learn_pairs` on these rows, and `contrasts` from their sweeps."""
        known = slice(_WELL_KNOWN_WORDS)
        outputs = unit(forward(unit(vectors[rows[known]]), *weights)[0])
        placing = rotation_onto(outputs, contrasts[known])
        return cls(*weights, placing, np.array([share], np.float32))

    def __call__(self, vectors: Floats, ordinariness: Floats, subspace: Subspace) -> Floats:
        return subspace.blend(vectors, self.contrasts(vectors, subspace), ordinariness)

    def contrasts(self, vectors: Floats, subspace: Subspace) -> Floats:
        outputs = unit(forward(unit(vectors), self.direct, self.inner, self.outer)[0])
        contrasts = (self.share * outputs) @ self.placing
        contrasts += (1 - self.share) * subspace.contrasts(vectors)
        return unit(contrasts)


def learn_pairs(
    vectors: Floats,
    rows: NDArray[np.intp],
    forces: tuple[Forces, Forces],
    subspace: Subspace,
    random: np.random.Generator,
) -> Weights:
    """`rows` are the listed words, commonest first. The forces are numbered as it is."""
    start = subspace.axes[:, -min(_OUTPUTS, subspace.size) :]
    return fit_network(start, vectors, *_examples(vectors, rows, *forces, random), random)


def _examples(
    vectors: Floats,
    rows: NDArray[np.intp],
    pulls: Forces,
    pushes: Forces,
    random: np.random.Generator,
) -> tuple[NDArray[np.integer], Floats]:
    """Pairs of rows with a cosine to learn: 1 if alike, -1 if opposed, and 0 for random pairs."""
    total = min(_MOST_STEPS * BATCH_PAIRS, 3 * len(pulls.ends))

    def draw(forces: Forces, share: float) -> NDArray[np.integer]:
        chances = forces.weights * np.abs(forces.targets) ** 3 + 1e-12
        chances /= np.maximum(forces.ends.max(axis=1) / _WELL_KNOWN_WORDS, 1)
        count = int(share * total)
        drawn = random.choice(len(chances), 3 * count, p=chances / chances.sum())
        drawn, times = np.unique(drawn, return_counts=True)
        pairs = rows[forces.ends[drawn]]
        blocks = row_blocks(len(pairs), 4 * vectors.shape[1])
        cosines = np.concatenate([np.vecdot(*unit(vectors[pairs[block].T])) for block in blocks])
        # Only words that the corpus puts near each other need telling apart.
        chances = times * np.maximum(cosines, 0.02) ** 1.5
        return random.choice(pairs, count, p=chances / chances.sum())

    strangers = random.integers(
        min(len(rows), 2 * _WELL_KNOWN_WORDS), size=(int(_RANDOM * total), 2)
    )
    groups = [draw(pulls, _ALIKE), draw(pushes, _OPPOSED), rows[strangers]]
    wanted = np.repeat(np.array([1, -1, 0], np.float32), [len(group) for group in groups])
    return np.concatenate(groups), wanted
