"""What every format requires of a table of vectors."""

import numpy as np
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.limits import MAX_VECTOR_SIZE, MAX_VOCABULARY


def checked_shape(name: object, rows: int, size: int) -> tuple[int, int]:
    if not (0 <= rows <= MAX_VOCABULARY and 1 <= size <= MAX_VECTOR_SIZE):
        raise InputError(
            f"{name} claims {rows:,} words of {size:,} numbers. The limits are "
            f"{MAX_VOCABULARY:,} words, and 1 to {MAX_VECTOR_SIZE:,} numbers. Check its header."
        )
    return rows, size


def check_finite(name: object, words: list[str] | None, vectors: NDArray[np.float32]) -> None:
    # Zero times NaN or infinity is NaN, so one pass finds both, with no temporary table.
    with np.errstate(invalid="ignore"):
        faulty = np.isnan(np.vecdot(vectors, np.zeros(vectors.shape[1], np.float32)))
    if not faulty.any():
        return
    if words is None:
        raise InputError(f"{name}: an n-gram's vector holds NaN or infinity. Train it again.")
    row = int(np.argmax(faulty))
    raise InputError(
        f"{name}: the vector of {words[row]!r} (row {row + 1:,}) holds NaN or infinity. "
        "Remove that word, or train again with a lower alpha."
    )
