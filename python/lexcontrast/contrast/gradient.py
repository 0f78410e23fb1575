"""Handing links to the native contrast gradient."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core
from lexcontrast.lexicon.links import Kind, Links
from lexcontrast.machine import instruction_set
from lexcontrast.weights import Table

# From the code of mLCM's authors; the paper gives neither.
MLCM_MARGIN = 0.4
MLCM_STRENGTH = 8.0


class Forces(NamedTuple):
    """Pairs of rows, how hard each is pulled or pushed, and the cosine at which that stops."""

    ends: NDArray[np.int32]
    weights: NDArray[np.floating]
    targets: NDArray[np.floating]

    def degrees(self, rows: int) -> NDArray[np.intp]:
        return np.bincount(self.ends.ravel(), minlength=rows)

    def native(self, rows: int) -> _core.Links:
        order = np.argsort(self.ends.ravel(), kind="stable")
        return _core.Links(
            starts=np.cumulative_sum(self.degrees(rows), dtype=np.uint32, include_initial=True),
            words=self.ends[:, ::-1].ravel()[order].astype(np.uint32),
            weights=self.weights[order // 2].astype(np.float32),
            targets=self.targets[order // 2].astype(np.float32),
        )


def native_contrast(
    table: Table,
    dimensions: int,
    pulls: Forces,
    pushes: Forces,
    chances: NDArray[np.generic],
    strength: float,
    margin: float = 0.0,
) -> _core.Contrast:
    synonyms, antonyms = pulls.native(len(table)), pushes.native(len(table))
    due = chances.astype(np.float32)
    return _core.Contrast(
        table, synonyms, antonyms, due, dimensions, strength, margin, instruction_set()
    )


def mlcm_contrast(table: Table, dimensions: int, links: Links) -> _core.Contrast:
    """Equation 4, at every occurrence of a word that has both a synonym and an antonym."""
    synonyms, antonyms = (
        Forces(ends, np.ones(len(ends)), np.zeros(len(ends)))
        for ends in (links.ends[links.kinds == kind] for kind in (Kind.SYNONYM, Kind.ANTONYM))
    )
    has_both = (synonyms.degrees(len(table)) > 0) & (antonyms.degrees(len(table)) > 0)
    return native_contrast(
        table, dimensions, synonyms, antonyms, has_both, MLCM_STRENGTH, MLCM_MARGIN
    )
