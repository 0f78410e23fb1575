"""Weight tables in the layout that the kernel needs."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core
from lexcontrast.errors import InputError
from lexcontrast.machine import usable_memory

Table = NDArray[np.float32]

_FLOATS_PER_BLOCK = 1 << 20
_ALWAYS_FITS = 256 << 20


def _stride(dimensions: int) -> int:
    lines = -(-dimensions // _core.LINE_FLOATS)
    # With a multiple of 16 lines, the same place in every row would share a few cache sets.
    return (lines + (lines % 16 == 0)) * _core.LINE_FLOATS


def row_blocks(rows: int, row_size: int, block_size: int = _FLOATS_PER_BLOCK) -> list[slice]:
    """Runs of rows small enough that a temporary copy of one does not matter."""
    size = max(block_size // row_size, 1)
    return [slice(start, min(start + size, rows)) for start in range(0, rows, size)]


def check_memory(words: int, dimensions: int, ngrams: int = 0) -> None:
    needed = (2 * words + ngrams) * _stride(dimensions) * 4
    if needed > _ALWAYS_FITS and needed > (usable := usable_memory()):
        raise InputError(
            f"The tables for {words:,} words {f'and {ngrams:,} n-grams ' if ngrams else ''}"
            f"of {dimensions:,} dimensions need "
            f"{needed / 1e9:,.1f} GB, and {usable / 1e9:,.1f} GB are free. "
            "Lower vector_size, raise min_count, or set max_final_vocab."
        )


def zero_table(rows: int, dimensions: int) -> Table:
    """Each row starts on a cache line, and is padded with zeros that training leaves as zeros."""
    size = rows * _stride(dimensions)
    memory = np.zeros(size + _core.LINE_FLOATS, np.float32)
    skipped = -(memory.ctypes.data // 4) % _core.LINE_FLOATS
    return memory[skipped : skipped + size].reshape(rows, -1)


def random_table(rows: int, dimensions: int, seed: int, workers: int) -> Table:
    """Uniform within 1 / dimensions of zero, as in gensim."""
    table = zero_table(rows, dimensions)

    def fill(block: slice) -> None:
        part = table[block]
        np.random.default_rng([seed, block.start]).random(out=part, dtype=np.float32)
        part -= 0.5
        part *= 2 / dimensions
        part[:, dimensions:] = 0

    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(fill, row_blocks(rows, dimensions)))
    return table


def unpadded(table: Table, dimensions: int) -> Table:
    """Close up the rows in place, since a copy would be a third table. `table` is spoiled."""
    compact = table.reshape(-1)[: len(table) * dimensions].reshape(-1, dimensions)
    for block in row_blocks(len(table), dimensions):
        compact[block] = table[block, :dimensions]
    return compact
