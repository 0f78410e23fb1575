"""Sweeps of the native gradient over the links alone, as in retrofitting."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.gradient import Forces, native_contrast
from lexcontrast.norms import Floats, unit
from lexcontrast.weights import Table, row_blocks, zero_table

_PARTNERS_PER_STEP = 5
# The cosine's gradient turns a row by 1 / length squared, so one this long stays where it is.
_STILL_LENGTH = 1e4


def sweep(
    vectors: Floats,
    rows: NDArray[np.intp],
    axes: Floats | None,
    forces: tuple[Forces, Forces],
    sweeps: int,
    random: np.random.Generator,
    workers: int,
    still: NDArray[np.bool_] | None = None,
    pool: ThreadPoolExecutor | None = None,
) -> Table:
    """These rows' parts on `axes`, or all of them, as unit vectors after sweeps over their links.

    The forces and `still`, which marks the rows that must not move, are numbered as `rows` is.
    The workers are those of `pool`, if other work shares them.
    """
    count, dimensions = len(rows), (vectors if axes is None else axes).shape[1]
    table, blocks = zero_table(count, dimensions), row_blocks(count, vectors.shape[1])
    swept = table[:, :dimensions]
    for block in blocks:
        start = vectors[rows[block]]
        swept[block] = unit(start if axes is None else start @ axes)
    pulls, pushes = forces
    degrees = pulls.degrees(count) + pushes.degrees(count)
    if still is not None:
        swept[still] *= _STILL_LENGTH
    contrast = native_contrast(table, dimensions, pulls, pushes, degrees > 0, strength=1.0)
    visits = np.ceil(np.sqrt(degrees / _PARTNERS_PER_STEP)).astype(int)
    words = np.repeat(np.arange(count, dtype=np.uint32), visits)
    with nullcontext(pool) if pool else ThreadPoolExecutor(workers) as threads:
        for done in range(sweeps):
            shares = np.array_split(random.permutation(words), workers)
            seeds = random.integers(2**63, size=workers).tolist()
            list(threads.map(contrast.step, shares, repeat(1 - done / sweeps), seeds))
    for block in blocks:
        swept[block] = unit(swept[block])
    return swept
