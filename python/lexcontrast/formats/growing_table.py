"""Memory for a table whose header may lie about its size."""

import numpy as np

from lexcontrast.norms import Floats


class GrowingTable:
    """Floats, as their bytes arrive. Unlike a bytearray's, NumPy's memory comes in huge pages."""

    def __init__(self, expected_bytes: int) -> None:
        self._bytes = np.empty(expected_bytes, np.uint8)
        self._used = 0

    def append(self, packed: bytes) -> None:
        end = self._used + len(packed)
        if end > len(self._bytes):
            self._bytes.resize(end + end // 4, refcheck=False)
        self._bytes.data[self._used : end] = packed
        self._used = end

    def finish(self, shape: tuple[int, int]) -> Floats:
        self._bytes.resize(self._used, refcheck=False)
        return self._bytes.view("<f4").reshape(shape)
