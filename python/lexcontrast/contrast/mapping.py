"""The map from corpus vectors to vectors with contrast, which a model keeps."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.relatedness import Relatedness
from lexcontrast.contrast.unlisted import Inference
from lexcontrast.norms import Floats, unit
from lexcontrast.weights import Table, row_blocks

# Between these cosines with a listed word's corpus vector, a vector comes to be taken for it.
_NEAR = (0.8, 0.95)


@dataclass(frozen=True)
class Subspace:
    """Where in a vector contrast lies, and how much of it there is."""

    axes: Floats
    """In the finished table's coordinates, a row each. The first `size` hold contrast."""
    numbers: Floats
    """The size, the share of a cosine, and the `contrast` setting."""

    @property
    def size(self) -> int:
        return int(self.numbers[0])

    def blend(self, related: Floats, contrasts: Floats, trust: Floats | float = 1.0) -> Floats:
        """At a contrast of 0.5 the leading axes become `contrasts`; at 0 nothing changes."""
        _, share, contrast = self.numbers.tolist()
        rest = unit(related[:, self.size :])
        joined = np.hstack([share**0.5 * contrasts, (1 - share) ** 0.5 * rest])
        return unit(related + np.asarray(2 * contrast * trust, np.float32) * (joined - related))

    def negate(self, related: Floats, stems: Floats) -> Floats:
        opposed = unit(related[:, : self.size]) / 2 - unit(stems[:, : self.size])
        return self.blend(related, unit(opposed))


@dataclass(frozen=True)
class Anchors:
    rows: NDArray[np.int32]
    keys: NDArray[np.int8]


@dataclass(frozen=True)
class ContrastMap:
    """Takes any corpus vector to the space of one finished table, which it refers to."""

    relatedness: Relatedness
    subspace: Subspace
    anchors: Anchors
    inference: Inference | None
    table: Table

    def apply(self, vectors: Floats, contexts: Floats | None = None) -> Floats:
        """Unit vectors with contrast, for rows of word vectors and, if any, their contexts."""
        vectors = np.asarray(vectors, np.float32)
        mapped = self._inferred(vectors, contexts)
        held = self.anchors.rows < len(self.table)
        if held.any():
            rows, keys = self.anchors.rows[held], unit(self.anchors.keys[held].astype(np.float32))
            for block in row_blocks(len(vectors), len(rows) // 8 + 1):
                cosines = self.relatedness(vectors[block], None) @ keys.T
                nearness = np.interp(cosines.max(axis=1), _NEAR, (0, 1))[:, None]
                theirs = unit(self.table[rows[cosines.argmax(axis=1)]])
                mapped[block] += nearness * (theirs - mapped[block])
        return unit(mapped)

    def shift(
        self, vectors: Floats, contexts: Floats | None, later: Floats, later_contexts: Floats | None
    ) -> Floats:
        """What to add to words' finished unit vectors when training has moved their corpus ones."""
        return self._inferred(later, later_contexts) - self._inferred(vectors, contexts)

    def negate(self, vectors: Floats, stems: Floats) -> Floats:
        """Finished vectors, each turned against the finished vector of the word that it negates."""
        axes = self.subspace.axes
        return self.subspace.negate(unit(vectors) @ axes.T, stems @ axes.T) @ axes

    def over(self, table: Table) -> Self:
        """The same map for a later table, in which the words have kept their rows."""
        return replace(self, table=table)

    def aligned_to(self, table: Table) -> Self:
        """The map for a table that is like its own, but in other axes."""
        left, _, right = np.linalg.svd(self.table.T @ table)
        subspace = replace(self.subspace, axes=self.subspace.axes @ left @ right)
        return replace(self, subspace=subspace, table=table)

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        parts = {name: getattr(self, name) for name in _PARTS}
        return {
            f"{name}.{field}": np.ascontiguousarray(array)
            for name, part in parts.items()
            if part is not None
            for field, array in vars(part).items()
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], table: Table) -> Self:
        parts: dict[str, Any] = {}
        for name, part in _PARTS.items():
            own = {k.partition(".")[2]: v for k, v in arrays.items() if k.startswith(f"{name}.")}
            parts[name] = part(**own) if own else None
        return cls(**parts, table=table)

    def _inferred(self, vectors: Floats, contexts: Floats | None) -> Floats:
        if contexts is not None:
            contexts = np.asarray(contexts, np.float32)
        related = self.relatedness(np.asarray(vectors, np.float32), contexts)
        if self.inference is not None:
            trust = self.inference.trust(related) * related.any(axis=1)
            related = self.subspace.blend(
                related, self.inference.contrasts(related), trust[:, None]
            )
        return related @ self.subspace.axes


_PARTS = {
    "relatedness": Relatedness,
    "subspace": Subspace,
    "anchors": Anchors,
    "inference": Inference,
}
