"""Exact top-k search by cosine, for one query or many."""

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core, machine
from lexcontrast.norms import Floats, unit

Rows = NDArray[np.intp]

# Ctrl-C waits for one block of queries, and their rounded copy should stay in the cache.
_MOST_QUERIES_PER_BLOCK, _FEWEST_QUERIES_PER_BLOCK = 1024, 32
_PRODUCTS_PER_BLOCK = 50_000_000_000
# About what starting a thread costs.
_PRODUCTS_PER_THREAD = 20_000_000


def top_scores(
    scores: Floats, topn: int, exclude: list[int], scales: Floats | None = None
) -> list[tuple[int, float]]:
    """The best rows, and their scores times their scales."""
    if (count := min(topn, len(scores))) < 1:
        return []
    scales = np.ones_like(scores) if scales is None else scales
    rows, best = _core.top_rows(scores, scales, count, np.array(exclude, np.intp))
    return [pair for pair in zip(rows[0].tolist(), best[0].tolist(), strict=True) if pair[0] >= 0]


def top_cosines(
    vectors: Floats, inverse_norms: Floats, queries: Floats, topn: int, exclude: Rows
) -> tuple[Rows, Floats]:
    """For each query, the best rows of `vectors` and their cosines. See `Model.nearest`."""
    shape = len(queries), max(0, min(topn, len(vectors)))
    if 0 in shape:
        return np.empty(shape, np.intp), np.empty(shape, np.float32)
    if len(queries) == 1:
        # One query is bound by memory, and BLAS has its threads waiting.
        return _core.top_rows(vectors @ unit(queries[0]), inverse_norms, shape[1], exclude.ravel())

    table = vectors.ravel()
    step = max(_PRODUCTS_PER_BLOCK // table.size, _FEWEST_QUERIES_PER_BLOCK)
    step = min(step, _MOST_QUERIES_PER_BLOCK)
    products = table.size * max(min(len(queries), step), _FEWEST_QUERIES_PER_BLOCK)
    threads = max(min(products // _PRODUCTS_PER_THREAD, machine.numpy_threads()), 1)
    rows, cosines = np.empty(shape, np.intp), np.empty(shape, np.float32)
    for start in range(0, len(queries), step):
        part = slice(start, start + step)
        rows[part], cosines[part] = _core.nearest(
            table,
            inverse_norms,
            unit(queries[part]).ravel(),
            shape[1],
            exclude[part].ravel(),
            threads,
            machine.instruction_set(),
        )
    return rows, cosines
