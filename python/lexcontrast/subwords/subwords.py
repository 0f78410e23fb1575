"""Which n-grams have a row, and the bag of rows that each word is made of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexcontrast.limits import MAX_NGRAM
from lexcontrast.norms import Floats, inverse
from lexcontrast.subwords.ngrams import Hashes, Words, ngram_hashes
from lexcontrast.weights import row_blocks

_MOST_ROWS_PER_WORD = 4
# An n-gram of one word alone serves only unknown words. It gets a row while the table is small.
_SMALL_TABLE = 1 << 18
# The arrays of a block stay in the cache.
_WORDS_PER_BLOCK = 8192
_LOW_HALF = np.uint64(0xFFFFFFFF)


class Bags(NamedTuple):
    """Word `i` has the n-gram rows `members[starts[i] : starts[i + 1]]`."""

    starts: NDArray[np.int64]
    members: NDArray[np.int32]

    @property
    def sizes(self) -> NDArray[np.int64]:
        return np.diff(self.starts)

    def sums(self, table: Floats) -> Floats:
        """For each word, the sum of its rows of `table`."""
        if len(self.starts) == 2:
            # One query should not wait for SciPy's import.
            return table[self.members].sum(axis=0, keepdims=True)
        from scipy.sparse import csr_array

        ones = np.ones(len(self.members), np.float32)
        return csr_array((ones, self.members, self.starts), (len(self.sizes), len(table))) @ table


@dataclass(frozen=True, eq=False)
class Subwords:
    """Vectors of character n-grams. A word's corpus vector is the mean of its own row and theirs.

    Row `i` of `table` belongs to the n-gram whose hash is `keys[i]`. fastText's tables have no
    keys: there every n-gram has a row, its hash modulo the number of rows, which others share.
    """

    min_n: int
    max_n: int
    keys: Hashes | None
    table: Floats = field(default_factory=lambda: np.empty((0, 0), np.float32), repr=False)
    """Empty until training is done: see `with_table`."""

    @classmethod
    def for_words(cls, words: Sequence[str], min_n: int, max_n: int) -> Self:
        """Rows for the n-grams of `words`, which come commonest first."""
        return cls(min_n, max_n, _chosen_ngrams(words, min_n, max_n))

    def extended(self, words: Sequence[str]) -> Self:
        """For `words`, a whole vocabulary that has grown. New rows follow those of `table`."""
        if self.keys is None:
            return self
        chosen = _chosen_ngrams(words, self.min_n, self.max_n)
        room = max(_most_rows(words) - self.rows, 0)
        return replace(self, keys=np.append(self.keys, chosen[self._rows_of(chosen) < 0][:room]))

    def with_table(self, table: Floats) -> Self:
        return replace(self, table=table)

    @property
    def rows(self) -> int:
        return len(self.table if self.keys is None else self.keys)

    def bags(self, words: Words) -> Bags:
        """The n-gram rows of each word, counted from 0. An n-gram with no row is left out."""
        sizes, members = [np.zeros(1, np.int64)], [np.empty(0, np.int32)]
        for block in row_blocks(len(words), 1, _WORDS_PER_BLOCK):
            starts, hashes = ngram_hashes(words[block], self.min_n, self.max_n)
            rows = self._rows_of(hashes)
            found = np.flatnonzero(rows >= 0)
            sizes.append(np.diff(np.searchsorted(found, starts)))
            members.append(rows[found])
        return Bags(np.cumsum(np.concatenate(sizes)), np.concatenate(members))

    def vectors(self, words: Sequence[str]) -> Floats:
        """Corpus vectors for words that have no row of their own. No known n-gram gives zeros."""
        bags = self.bags(words)
        return bags.sums(self.table) * inverse(bags.sizes[:, None].astype(np.float32))

    def compose(self, words: Words, own_rows: Floats) -> None:
        """Turn the words' own rows into their corpus vectors, in place."""
        for block, sums, shares in self._sums(words):
            own_rows[block] += sums
            own_rows[block] /= shares

    def decompose(self, words: Sequence[str], vectors: Floats) -> None:
        """The reverse of `compose`, with which training can go on from corpus vectors."""
        for block, sums, shares in self._sums(words):
            vectors[block] *= shares
            vectors[block] -= sums

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        lengths = np.array([self.min_n, self.max_n])
        arrays: dict[str, NDArray[Any]] = {"lengths": lengths, "table": self.table}
        return arrays if self.keys is None else arrays | {"keys": self.keys}

    @classmethod
    def from_arrays(cls, arrays: dict[str, NDArray[Any]]) -> Self:
        """The reverse of `to_arrays`. Arrays that do not fit together are a ValueError."""
        (min_n, max_n), keys = arrays["lengths"].tolist(), arrays.get("keys")
        table = arrays["table"]
        if not (isinstance(min_n, int) and 1 <= min_n <= max_n <= MAX_NGRAM):
            raise ValueError(f"its n-grams are {min_n} to {max_n} characters long")
        has_rows = len(table) > 0 if keys is None else keys.shape == (len(table),)
        if table.dtype != np.float32 or table.ndim != 2 or not has_rows:
            raise ValueError("its n-grams do not match their vectors")
        return cls(min_n, max_n, keys, table)

    def _sums(self, words: Words) -> Iterator[tuple[slice, Floats, Floats]]:
        """Block by block, the sum of each word's n-gram rows, and their number with its own."""
        table = np.ascontiguousarray(self.table)
        for block in row_blocks(len(words), 1, _WORDS_PER_BLOCK):
            bags = self.bags(words[block])
            yield block, bags.sums(table), (bags.sizes[:, None] + 1).astype(np.float32)

    @cached_property
    def _sorted_keys(self) -> tuple[Hashes, NDArray[np.int32]]:
        assert self.keys is not None
        return _sorted_with_places(self.keys)

    def _rows_of(self, hashes: Hashes) -> NDArray[np.int32]:
        """The row of each n-gram, or -1."""
        if not self.rows:
            return np.full(len(hashes), -1, np.int32)
        if self.keys is None:
            return (hashes % np.uint32(self.rows)).astype(np.int32)
        keys, key_rows = self._sorted_keys
        # A search for sorted values stays in the cache, and is several times as fast.
        asked, places = _sorted_with_places(hashes)
        at = np.minimum(np.searchsorted(keys, asked), len(keys) - 1)
        rows = np.empty(len(hashes), np.int32)
        rows[places] = np.where(keys[at] == asked, key_rows[at], -1)
        return rows


def _most_rows(words: Sequence[str]) -> int:
    return max(_MOST_ROWS_PER_WORD * len(words), _SMALL_TABLE)


def _chosen_ngrams(words: Sequence[str], min_n: int, max_n: int) -> Hashes:
    """The n-grams that get a row: the most widely shared first, then the commonest words' own."""
    blocks = row_blocks(len(words), 1, _WORDS_PER_BLOCK)
    parts = [ngram_hashes(words[block], min_n, max_n)[1] for block in blocks]
    hashes = np.concatenate([np.empty(0, np.uint32), *parts])
    keys, counts = np.unique(hashes, return_counts=True)
    _, order = _sorted_with_places(~counts[counts > 1].astype(np.uint32))
    shared = keys[counts > 1][order[: _most_rows(words)]]
    if len(shared) >= _SMALL_TABLE:
        return shared
    places = _sorted_with_places(hashes)[1][np.repeat(counts == 1, counts)]
    return np.append(shared, hashes[np.sort(places)[: _SMALL_TABLE - len(shared)]])


def _sorted_with_places(values: Hashes) -> tuple[Hashes, NDArray[np.int32]]:
    """A stable argsort, by way of NumPy's much faster plain sort."""
    joined = values.astype(np.uint64) << np.uint64(32) | np.arange(len(values), dtype=np.uint64)
    joined.sort()
    return (joined >> np.uint64(32)).astype(np.uint32), (joined & _LOW_HALF).astype(np.int32)
