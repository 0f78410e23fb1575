"""Vectors for words outside the vocabulary."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lexcontrast.norms import Floats

if TYPE_CHECKING:
    from lexcontrast.model.model import Model


def unknown_vectors(model: Model, words: list[str]) -> Floats:
    assert model.subwords is not None
    tokens = [model.splitter.token(word) for word in words] if model.splitter else words
    vectors = model.subwords.vectors(tokens)
    return vectors if model.contrast_map is None else model.contrast_map.apply(vectors)
