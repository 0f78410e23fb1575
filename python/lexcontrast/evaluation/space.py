"""A model as the measures see it: unit vectors, and the row that stands for a test word."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from lexcontrast.evaluation.statistics import Array
from lexcontrast.model import Model
from lexcontrast.norms import unit
from lexcontrast.words.tokenizer import fold

MISSING = -1
_PAIRS_AT_ONCE = 4096


class Space:
    """Words are matched without regard to case, and the model's first spelling stands for all.

    That is gensim's rule too. With `exact_first`, a word that the model itself finds keeps
    that row, so that a user's `Polish` and `polish` stay two words.
    """

    def __init__(self, model: Model, *, exact_first: bool = False) -> None:
        self.model = model
        self._exact_first = exact_first
        self.fold = fold if model.splitter is None else model.splitter.fold

    @cached_property
    def unit(self) -> Array:
        return self.model.get_normed_vectors()

    @cached_property
    def _first_spelling(self) -> dict[str, int]:
        keys = self.model.index_to_key
        return {self.fold(keys[row]): row for row in reversed(range(len(keys)))}

    def row(self, word: str) -> int:
        if self._exact_first and (row := self.model.find(word)) is not None:
            return row
        return self._first_spelling.get(self.fold(word), MISSING)

    def rows(self, items: Iterable[Iterable[str]], width: int) -> Array:
        """The rows of items of `width` words each, as a matrix."""
        rows = [self.row(word) for words in items for word in words]
        return np.array(rows, dtype=np.intp).reshape(-1, width)

    def first_spellings(self, count: int) -> Array:
        """For each of the first `count` rows, the row that stands for its word."""
        return np.array(
            [self._first_spelling[self.fold(k)] for k in self.model.index_to_key[:count]]
        )

    def cosines(self, pairs: Sequence[tuple[str, str]]) -> Array:
        """The cosine of each pair of words, or NaN where the model has no vector for one."""
        cosines = np.empty(len(pairs))
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            sides = zip(*pairs[start : start + _PAIRS_AT_ONCE], strict=True)
            cosines[start : start + _PAIRS_AT_ONCE] = np.vecdot(*map(self._unit_vectors, sides))
        return cosines

    def _unit_vectors(self, words: Sequence[str]) -> Array:
        rows = np.array([self.row(word) for word in words])
        vectors = np.full((len(words), self.model.vector_size), np.nan, np.float32)
        vectors[rows != MISSING] = unit(self.model.vectors[rows[rows != MISSING]])
        unknown = np.flatnonzero(rows == MISSING)
        if len(unknown) and self.model.subwords is not None:
            vectors[unknown] = unit(self.model[[words[place] for place in unknown.tolist()]])
        return vectors
