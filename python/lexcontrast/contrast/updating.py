"""Contrast for tables that were trained further, in the space that the model already has."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.mapping import ContrastMap
from lexcontrast.norms import Floats, unit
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
            result[is_moved[old]] = unit(contrast_map.table[moved] + shift)
        if len(new):
            result = np.vstack([result, contrast_map.apply(vectors[new], contexts[new])])
        contexts[block].view(np.float16)[:] = np.hstack([vectors[block], contexts[block]])
        vectors[block] = result
    return contrast_map.over(vectors)


def rotate_onto(contrast_map: ContrastMap, vectors: Table, target: Floats) -> ContrastMap:
    """Rotate a map's table in place, to bring its first rows nearest to `target`."""
    left, _, right = np.linalg.svd(vectors[: len(target)].T @ target)
    rotation = left @ right
    for block in row_blocks(*vectors.shape):
        vectors[block] = vectors[block] @ rotation
    return (
        contrast_map.over(np.eye(len(rotation), dtype=np.float32))
        .aligned_to(rotation)
        .over(vectors)
    )
