"""Contrast for tables that were trained further, in the space that the model already has."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.algebra import as_long_as, rotation_onto
from lexcontrast.contrast.mapping import ContrastMap
from lexcontrast.contrast.relatedness import pack_tables
from lexcontrast.norms import Floats
from lexcontrast.weights import Table, row_blocks


def carry_over(
    contrast_map: ContrastMap,
    earlier: tuple[Any, Any],
    vectors: Table,
    contexts: Table,
    is_moved: NDArray[np.bool_],
) -> ContrastMap:
    """Rewrite `vectors` in the map's space, and pack both tables into `contexts`, as fitting does.

    `earlier` are the tables that the map's own table was made from. An old word keeps its vector,
    plus what the map makes of its move. A new word gets what the map makes of it.
    """
    for block in row_blocks(*vectors.shape):
        rows = np.arange(block.start, block.stop)
        old, new = np.split(rows, [np.searchsorted(rows, len(earlier[0]))])
        result = contrast_map.table[old]
        if len(moved := old[is_moved[old]]):
            before = (table[moved] for table in earlier)
            shift = contrast_map.shift(*before, vectors[moved], contexts[moved])
            result[is_moved[old]] = as_long_as(result[is_moved[old]] + shift, result[is_moved[old]])
        if len(new):
            result = np.vstack([result, contrast_map.apply(vectors[new], contexts[new])])
        pack_tables(vectors, contexts, block)
        vectors[block] = result
    return contrast_map.over(vectors)


def rotate_onto(contrast_map: ContrastMap, vectors: Table, target: Floats) -> ContrastMap:
    """Rotate a map's table in place, to bring its first rows nearest to `target`."""
    rotation = rotation_onto(vectors[: len(target)], target)
    for block in row_blocks(*vectors.shape):
        vectors[block] = vectors[block] @ rotation
    return contrast_map.rotated(rotation).over(vectors)
