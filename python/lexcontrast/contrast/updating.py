"""Contrast for tables that were trained further, in the space that the model already has."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.algebra import as_long_as, rotation_onto
from lexcontrast.contrast.mapping import ContrastMap
from lexcontrast.norms import Floats
from lexcontrast.weights import Table, row_blocks

# Word vectors, and context vectors if there are any.
Tables = tuple[NDArray[Any], NDArray[Any] | None]


def carry_over(
    contrast_map: ContrastMap, earlier: Tables, later: Tables, is_moved: NDArray[np.bool_]
) -> Table:
    """The finished vectors of the `later` tables. The map's own table came from the `earlier`.

    An old word keeps its vector, plus what the map makes of its move. A new word gets what the map
    makes of it.
    """
    old, (words, width) = len(contrast_map.table), later[0].shape
    finished = np.empty((words, width), np.float32)
    finished[:old] = contrast_map.table
    moved = np.flatnonzero(is_moved[:old])
    for rows in (moved[block] for block in row_blocks(len(moved), width)):
        shift = contrast_map.shift(*_rows(earlier, rows), *_rows(later, rows))
        finished[rows] = as_long_as(finished[rows] + shift, finished[rows])
    if words > old:
        finished[old:] = contrast_map.apply(*_rows(later, slice(old, None)))
    return finished


def _rows(tables: Tables, rows: slice | NDArray[np.intp]) -> Tables:
    words, contexts = tables
    return words[rows], None if contexts is None else contexts[rows]


def rotate_onto(contrast_map: ContrastMap, vectors: Table, target: Floats) -> ContrastMap:
    """Rotate a map's table in place, to bring its first rows nearest to `target`."""
    rotation = rotation_onto(vectors[: len(target)], target)
    for block in row_blocks(*vectors.shape):
        vectors[block] = vectors[block] @ rotation
    return contrast_map.rotated(rotation).over(vectors)
