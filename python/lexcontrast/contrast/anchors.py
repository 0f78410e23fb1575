"""The words whose finished vectors the map's fits cannot give, found by their corpus vectors."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.algebra import centred
from lexcontrast.norms import Floats, inverse, unit

_LARGEST_LEVEL = 7
_NEAREST = 4
# An anchor's say falls with this power of its distance, so one that is very near has it all.
_SHARPNESS = 8
# Between these cosines with the nearest anchor, the anchors' say in all rises from none to full.
_NEAR = (0.1, 0.4)


@dataclass(frozen=True)
class Anchors:
    rows: NDArray[np.int32]
    """Ascending."""
    keys: NDArray[np.uint8]
    """Each one's centred word vector at four bits a number, which keeps a cosine of 0.99."""
    centre: Floats

    def near(self, vectors: Floats, rows: int) -> tuple[Floats, NDArray[np.intp]]:
        """Some anchors among a table's first `rows`, after each one's weight for each vector."""
        count = int(np.searchsorted(self.rows, rows))
        cosines = centred(vectors, self.centre) @ self._directions[:count].T
        queries, kept = np.arange(len(vectors)), min(_NEAREST, count)
        found, best = np.empty((kept, len(vectors)), np.intp), np.empty((kept, len(vectors)))
        for place in range(kept):
            found[place] = cosines.argmax(axis=1)
            best[place], cosines[queries, found[place]] = cosines[queries, found[place]], -np.inf
        says = np.maximum(1 - best, 1e-3) ** -_SHARPNESS
        says *= np.interp(best[:1], _NEAR, (0, 1)) / says.sum(axis=0, keepdims=True)[:kept]
        anchors, columns = np.unique(found, return_inverse=True)
        weights = np.zeros((len(vectors), len(anchors)), np.float32)
        weights[queries, columns] = says
        return weights, anchors

    def vectors(self, anchors: NDArray[np.intp]) -> Floats:
        """Their corpus vectors, at unit length."""
        directions, centre = self._directions[anchors], self.centre
        along = directions @ centre
        distances = np.sqrt(np.maximum(along**2 + 1 - centre @ centre, 0)) - along
        return centre + distances[:, None] * directions

    @cached_property
    def _directions(self) -> Floats:
        levels = np.hstack([self.keys >> 4, self.keys & 15])[:, : len(self.centre)]
        return unit(levels - np.float32(_LARGEST_LEVEL))


def keys_of(vectors: Floats) -> NDArray[np.uint8]:
    size = vectors.shape[1]
    levels = np.full((len(vectors), size + size % 2), _LARGEST_LEVEL, np.uint8)
    scaled = vectors * (_LARGEST_LEVEL * inverse(np.abs(vectors).max(axis=1, keepdims=True)))
    levels[:, :size] = scaled + (_LARGEST_LEVEL + 0.5)
    high, low = np.hsplit(levels, 2)
    return high << 4 | low
