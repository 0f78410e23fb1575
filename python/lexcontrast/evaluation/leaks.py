"""Which words have a known antonym or sibling among their nearest neighbours."""

import numpy as np

from lexcontrast.evaluation.statistics import Array
from lexcontrast.model import Model
from lexcontrast.norms import unit

NEIGHBOURS = 10
# Most pairs are far apart, and ten nearer words turn up among the commonest few thousand.
_FIRST_WORDS = 4096
# Two routes to one float32 cosine differ by less than this, and a word must not outrank itself.
_ROUNDING = 1e-6


def is_near(model: Model, pairs: Array) -> Array:
    """For each pair of rows, whether the second is one of the first's ten nearest neighbours."""
    near = np.ones(len(pairs), dtype=bool)
    first, second = (unit(model.vectors[rows]) for rows in pairs.T)
    cosines = np.vecdot(first, second) + _ROUNDING
    for limit in _FIRST_WORDS, None:
        words, places = np.unique(pairs[near, 0], return_inverse=True)
        if len(words):
            found, best = model.nearest(
                model.vectors[words], NEIGHBOURS, restrict_vocab=limit, exclude=words
            )
            is_full = (found >= 0).sum(axis=1) == NEIGHBOURS
            near[near] = cosines[near] >= np.where(is_full, best[:, -1], -np.inf)[places]
    return near
