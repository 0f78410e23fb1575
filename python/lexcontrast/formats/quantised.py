"""Tables at 4 or 7 bits a number.

A row keeps its exact length. Its direction, less the mean direction of all, is rounded to even
steps that span that row's numbers. Each byte holds one such code. Its spare bits, with those of
the other bytes in its group, hold one more.
"""

import numpy as np
from numpy.typing import NDArray

from lexcontrast.formats.tensors import Arrays
from lexcontrast.norms import Floats, inverse, lengths, unit
from lexcontrast.weights import row_blocks

ROW_ARRAYS = "codes", "steps", "lengths"

Codes = NDArray[np.uint8]

_BYTES_PER_GROUP = {4: 1, 7: 7}
_ROWS_SAMPLED = 20_000
_NUMBERS_PER_BLOCK = 1 << 16


def quantise(table: Floats, bits: int) -> Arrays:
    (rows, size), highest = table.shape, 2**bits - 1
    sample = unit(table[:: rows // _ROWS_SAMPLED + 1]) if rows else np.zeros((1, size), np.float32)
    centre = sample.mean(axis=0)
    codes, steps = np.empty(_shape(rows, size, bits), np.uint8), np.empty(rows, np.float16)
    for block in row_blocks(rows, size, _NUMBERS_PER_BLOCK):
        offsets = unit(table[block]) - centre
        steps[block] = np.abs(offsets).max(axis=1) * 2 / highest
        offsets *= inverse(steps[block, None].astype(np.float32))
        rounded = np.rint(offsets + highest / 2).clip(0, highest)
        codes[block] = _packed(rounded.astype(np.uint8), bits)
    return {"codes": codes, "steps": steps, "lengths": lengths(table), "centre": centre}


def restore(arrays: Arrays) -> Floats:
    codes, steps, norms, centre = (arrays[name] for name in (*ROW_ARRAYS, "centre"))
    rows, size = len(codes), len(centre)
    bits = {count: bits for bits, count in _BYTES_PER_GROUP.items()}[codes.shape[1]]
    if codes.dtype != np.uint8 or codes.shape != _shape(rows, size, bits) or not size:
        raise ValueError("its quantised vectors do not match their description")
    table = np.empty((rows, size), np.float32)
    with np.errstate(all="ignore"):
        for block in row_blocks(rows, size, _NUMBERS_PER_BLOCK):
            part = table[block]
            part[:] = _unpacked(codes[block], bits)[:, :size]
            part -= (2**bits - 1) / 2
            part *= steps[block, None].astype(np.float32)
            part += centre
            part *= (norms[block] * inverse(lengths(part)))[:, None]
    return table


def _shape(rows: int, size: int, bits: int) -> tuple[int, int, int]:
    """A row's groups lie side by side, so that NumPy's loops run along them."""
    return rows, _BYTES_PER_GROUP[bits], -(-size // (_BYTES_PER_GROUP[bits] + 1))


def _packed(codes: Codes, bits: int) -> Codes:
    rows, count, groups = _shape(len(codes), codes.shape[1], bits)
    padded = np.pad(codes, ((0, 0), (0, (count + 1) * groups - codes.shape[1])))
    planes = padded.reshape(rows, count + 1, groups)
    spare = planes[:, count:] >> _shifts(bits) << bits
    return planes[:, :count] | spare.astype(np.uint8)


def _unpacked(packed: Codes, bits: int) -> Codes:
    last = (packed >> bits << _shifts(bits)).sum(axis=1, dtype=np.uint8)
    return np.hstack([(packed & (2**bits - 1)).reshape(len(packed), -1), last], dtype=np.uint8)


def _shifts(bits: int) -> Codes:
    return np.arange(0, bits, 8 - bits, dtype=np.uint8)[:, None]
