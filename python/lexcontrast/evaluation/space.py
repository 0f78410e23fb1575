"""A model as the measures see it: unit vectors, and the row that stands for a test word."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from lexcontrast.evaluation.statistics import Array
from lexcontrast.model import Model
from lexcontrast.words.tokenizer import fold

MISSING = -1


class Space:
    """Words are matched without regard to case, and the model's first spelling stands for all.

    That is gensim's rule too. With `exact_first`, a word that the model itself finds keeps
    that row, so that a user's `Polish` and `polish` stay two words.
    """

    def __init__(self, model: Model, *, exact_first: bool = False) -> None:
        self._model = model
        self._exact_first = exact_first

    @cached_property
    def unit(self) -> Array:
        return self._model.get_normed_vectors()

    @cached_property
    def _first_spelling(self) -> dict[str, int]:
        keys = self._model.index_to_key
        return {fold(keys[row]): row for row in reversed(range(len(keys)))}

    def row(self, word: str) -> int:
        if self._exact_first and (row := self._model.find(word)) is not None:
            return row
        return self._first_spelling.get(fold(word), MISSING)

    def rows(self, items: Iterable[Iterable[str]], width: int) -> Array:
        """The rows of items of `width` words each, as a matrix."""
        rows = [self.row(word) for words in items for word in words]
        return np.array(rows, dtype=np.intp).reshape(-1, width)

    def first_spellings(self, count: int) -> Array:
        """For each of the first `count` rows, the row that stands for its word."""
        return np.array([self._first_spelling[fold(k)] for k in self._model.index_to_key[:count]])

    def cosines(self, pairs: Array) -> Array:
        """The cosine of each pair of rows, or NaN where one is missing."""
        cosines = np.empty(len(pairs))
        for start in range(0, len(pairs), 4096):
            first, second = pairs[start : start + 4096].T
            cosines[start : start + 4096] = np.vecdot(self.unit[first], self.unit[second])
        cosines[(pairs == MISSING).any(axis=1)] = np.nan
        return cosines
