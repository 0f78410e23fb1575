"""The map from corpus vectors to vectors with contrast, which a model keeps."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.algebra import as_long_as
from lexcontrast.contrast.anchors import Anchors
from lexcontrast.contrast.relatedness import Relatedness
from lexcontrast.contrast.subspace import Subspace
from lexcontrast.contrast.teaching import Teaching
from lexcontrast.contrast.unlisted import Inference, Ordinariness
from lexcontrast.norms import Floats, lengths, unit
from lexcontrast.weights import Table, row_blocks

_PARTS = {
    "subspace": Subspace,
    "anchors": Anchors,
    "relatedness": Relatedness,
    "ordinariness": Ordinariness,
    "teaching": Teaching,
    "inference": Inference,
}


@dataclass(frozen=True)
class ContrastMap:
    """Takes any corpus vector to the space of one finished table.

    Fitted functions give what holds for words in general. What the lexicon or the teacher knew of
    one word is in that word's finished row, so the map refers to the table, and has no copy of it.
    """

    table: Table
    subspace: Subspace
    anchors: Anchors
    relatedness: Relatedness | None = None
    """None for vectors that were trained elsewhere, which are taken as they are."""
    ordinariness: Ordinariness | None = None
    teaching: Teaching | None = None
    inference: Inference | None = None
    rotation: Floats | None = None
    """From the axes in which the map was fitted to the table's, where they differ."""

    def apply(self, vectors: Floats, contexts: Floats | None = None) -> Floats:
        """Finished vectors for rows of word vectors, and of their context vectors if they have any.

        Each gets what the fits give it, plus what its nearest anchors got beyond that.
        """
        vectors = np.asarray(vectors, np.float32)
        mapped = np.empty_like(vectors)
        for block in row_blocks(len(vectors), len(self.anchors.rows) // 8 + vectors.shape[1]):
            general = self._in_general(
                vectors[block], None if contexts is None else contexts[block]
            )
            weights, anchors = self.anchors.near(vectors[block], len(self.table))
            finished = unit(self.table[self.anchors.rows[anchors]])
            beyond = finished - unit(self._in_general(self.anchors.vectors(anchors), None))
            mapped[block] = as_long_as(unit(general) + weights @ beyond, general)
        return mapped

    def shift(
        self, vectors: Floats, contexts: Floats | None, later: Floats, later_contexts: Floats | None
    ) -> Floats:
        """What to add to words' finished vectors when training has moved their corpus vectors."""
        return self._in_general(later, later_contexts) - self._in_general(vectors, contexts)

    def negate(self, vectors: Floats, stems: Floats) -> Floats:
        """Finished vectors, each set against the finished vector of the word that it negates."""
        return self.table_subspace.negate(vectors, stems)

    @property
    def table_subspace(self) -> Subspace:
        if self.rotation is None:
            return self.subspace
        return replace(self.subspace, axes=self.rotation.T @ self.subspace.axes)

    def over(self, table: Table) -> Self:
        """The same map for a later table, in which the words have kept their rows."""
        return replace(self, table=table)

    def rotated(self, rotation: Floats) -> Self:
        """The map for its table, once that has been multiplied by `rotation`."""
        whole = rotation if self.rotation is None else self.rotation @ rotation
        return replace(self, rotation=whole.astype(np.float32))

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        arrays = {} if self.rotation is None else {"rotation": self.rotation}
        for name in _PARTS:
            if (part := getattr(self, name)) is not None:
                arrays |= {f"{name}.{f.name}": getattr(part, f.name) for f in fields(part)}
        return {name: np.ascontiguousarray(array) for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], table: Table) -> Self:
        parts: dict[str, Any] = {
            name: part(*(arrays[f"{name}.{field.name}"] for field in fields(part)))
            for name, part in _PARTS.items()
            if name in ("subspace", "anchors") or any(key.startswith(f"{name}.") for key in arrays)
        }
        size, anchors = table.shape[1], parts["anchors"]
        shapes = parts["subspace"].axes.shape, anchors.keys.shape
        if shapes != ((size, size), (len(anchors.rows), (size + 1) // 2)):
            raise ValueError("the contrast map does not fit the vectors")
        return cls(table, **parts, rotation=arrays.get("rotation"))

    def _in_general(self, vectors: Floats, contexts: Floats | None) -> Floats:
        mapped = np.array(vectors, np.float32)
        if self.relatedness:
            contexts = None if contexts is None else np.asarray(contexts, np.float32)
            mapped = self.relatedness(mapped, contexts)
        ordinariness = np.ones_like(lengths(mapped))
        if self.ordinariness:
            ordinariness = self.ordinariness(unit(mapped))
        if self.teaching:
            mapped = self.teaching(mapped, ordinariness)
        if self.inference:
            mapped = self.inference(mapped, ordinariness, self.subspace)
        return mapped if self.rotation is None else mapped @ self.rotation
