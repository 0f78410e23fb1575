"""The part of each vector that the corpus alone decides."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lexcontrast.norms import Floats, unit
from lexcontrast.weights import Table, row_blocks


@dataclass(frozen=True)
class Relatedness:
    """Centres word and context vectors, adds them, and rotates them to their principal axes.

    The axes with the least variance come first: contrast is put there, where it costs least.
    """

    centres: Floats
    """Of the word vectors, and of the context vectors."""
    context_share: Floats
    axes: Floats

    @classmethod
    def fit(
        cls, words: Table, contexts: Table | None, sample: NDArray[np.intp], context_share: float
    ) -> Self:
        parts = [sample[block] for block in row_blocks(len(sample), words.shape[1])]
        centres = np.zeros((2, words.shape[1]), np.float32)
        if contexts is not None:
            for centre, table in zip(centres, (words, contexts), strict=True):
                # Centring a handful of words would make them all opposites.
                centre += sum(unit(table[part]).sum(axis=0) for part in parts)
                centre /= max(len(sample), 100)
        share = np.array([context_share], np.float32)
        joining = cls(centres, share, np.empty(0, np.float32))
        joined = (
            joining._joined(words[p], None if contexts is None else contexts[p]) for p in parts
        )
        scatter = sum((part.T @ part).astype(float) for part in joined)
        return cls(centres, share, np.linalg.eigh(scatter).eigenvectors.astype(np.float32))

    def __call__(self, words: Floats, contexts: Floats | None) -> Floats:
        return self._joined(words, contexts) @ self.axes

    def _joined(self, words: Floats, contexts: Floats | None) -> Floats:
        joined = _centred(words, self.centres[0])
        if contexts is not None:
            joined = unit(joined + self.context_share * _centred(contexts, self.centres[1]))
        return joined


def _centred(vectors: Floats, centre: Floats) -> Floats:
    return unit(unit(vectors) - centre) * vectors.any(axis=1, keepdims=True)
