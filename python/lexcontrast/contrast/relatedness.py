"""The part of each vector that the corpus alone decides."""

import numpy as np

from lexcontrast.norms import unit
from lexcontrast.weights import Table, row_blocks

# A word's context vector is a second, partly independent estimate of what it is related to.
CONTEXT_SHARE = 0.5
_ROWS_SAMPLED = 30_000


class Relatedness:
    """Centres word and context vectors, adds them, and turns them to their principal axes.

    The axes with the least variance come first: contrast is put there, where it costs least.
    """

    def __init__(self, words: Table, contexts: Table | None) -> None:
        sample = slice(_ROWS_SAMPLED)
        tables = [words[sample]] if contexts is None else [words[sample], contexts[sample]]
        blocks = row_blocks(*tables[0].shape)
        # Centring a handful of words would make them all opposites.
        count = max(len(tables[0]), 100)
        self._centres = [
            sum(unit(table[b]).sum(axis=0) for b in blocks) / count for table in tables
        ]
        parts = (self._joined(*(table[block] for table in tables)) for block in blocks)
        scatter = sum((part.T @ part).astype(float) for part in parts)
        self._axes = np.linalg.eigh(scatter).eigenvectors.astype(np.float32)

    def __call__(self, *tables: Table) -> Table:
        return self._joined(*tables) @ self._axes

    def _joined(self, *tables: Table) -> Table:
        parts = [unit(unit(t) - centre) for t, centre in zip(tables, self._centres, strict=True)]
        return parts[0] if len(parts) == 1 else unit(parts[0] + CONTEXT_SHARE * parts[1])
