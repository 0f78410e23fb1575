"""Handing links to the native contrast gradient."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core
from lexcontrast.lexicon.links import Kind, Links
from lexcontrast.machine import instruction_set
from lexcontrast.weights import Table


class Forces(NamedTuple):
    """Pairs of rows, how hard each is pulled or pushed, and the cosine at which that stops."""

    ends: NDArray[np.int32]
    weights: NDArray[np.floating]
    targets: NDArray[np.floating]

    def degrees(self, rows: int) -> NDArray[np.intp]:
        return np.bincount(self.ends.ravel(), minlength=rows)

    def native(self, rows: int) -> _core.Partners:
        order = np.argsort(self.ends.ravel(), kind="stable")
        return _core.Partners(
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


def graded_forces(links: Links, sibling_push: float) -> tuple[Forces, Forces]:
    """Pulls and pushes. A stronger link acts harder and further; a word's many links share it."""
    rows = len(links.words)

    def of(chosen: Links, strengths: NDArray[np.floating], targets: NDArray[np.floating]) -> Forces:
        load = 1 + np.bincount(chosen.ends.ravel(), np.repeat(strengths, 2), rows)
        weights = strengths / (load[chosen.ends[:, 0]] * load[chosen.ends[:, 1]]) ** 0.25
        return Forces(chosen.ends, np.where(chosen.is_own, strengths, weights), targets)

    alike = links.select((links.kinds == Kind.SYNONYM) | (links.kinds == Kind.KIN))
    opposed = links.select((links.kinds == Kind.ANTONYM) | (links.kinds == Kind.SIBLING))
    pushes = opposed.strengths * np.where(opposed.kinds == Kind.SIBLING, sibling_push, 1)
    return of(alike, alike.strengths, np.sqrt(alike.strengths)), of(opposed, pushes, -pushes)
