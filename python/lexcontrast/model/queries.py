"""Similarity queries, with the names, arguments and answers of gensim's KeyedVectors."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lexcontrast.errors import InputError
from lexcontrast.model.lookup import KEY_TYPES, Key, Lookup
from lexcontrast.model.nearest import Rows, top_cosines
from lexcontrast.norms import Floats, unit
from lexcontrast.progress import logger

Term = Key | NDArray[Any]
Terms = Term | Iterable[Term | tuple[Term, float]] | None
Neighbours = list[tuple[str, float]]


class Queries(Lookup):
    """Cosines between words, and the nearest words to words and vectors."""

    def nearest(
        self,
        queries: ArrayLike,
        topn: int = 10,
        *,
        restrict_vocab: int | None = None,
        exclude: ArrayLike | None = None,
    ) -> tuple[Rows, Floats]:
        """The rows nearest to each query vector and their cosines, best first, a line a query.

        Queries may have any length. `restrict_vocab` searches the first so many rows. `exclude`
        gives, for each query, a row or a list of rows to leave out (-1 for none). Where the
        vocabulary runs out of answers, the row is -1.
        """
        table = np.atleast_2d(self._checked(queries))
        left_out = np.asarray(-np.ones(len(table)) if exclude is None else exclude, np.intp)
        if len(left_out) != len(table):
            raise InputError(f"exclude has {len(left_out)} entries for {len(table)} queries.")
        return self._search(table, topn, slice(restrict_vocab or None), left_out)

    @overload
    def most_similar(
        self,
        positive: Terms = ...,
        negative: Terms = ...,
        topn: int = ...,
        *,
        restrict_vocab: int | None = ...,
    ) -> Neighbours: ...

    @overload
    def most_similar(
        self,
        positive: Terms = ...,
        negative: Terms = ...,
        *,
        topn: None,
        restrict_vocab: int | None = ...,
    ) -> Floats: ...

    def most_similar(
        self,
        positive: Terms = None,
        negative: Terms = None,
        topn: int | None = 10,
        *,
        restrict_vocab: int | None = None,
    ) -> Neighbours | Floats:
        """The words nearest to the sum of `positive` less the sum of `negative`, with cosines.

        Each is a word, a vector, or a list of those or of (term, weight) pairs. The words asked
        about are left out. With `topn=None` the answer is the cosine with every word.
        """
        weighted = _weighted(positive, 1.0) + _weighted(negative, -1.0)
        query, asked = self._mean(_some(weighted), pre_normalize=True, ignore_missing=False)
        searched = slice(restrict_vocab or None)
        if topn is None:
            return self._cosines(query, searched)
        return self._named(*self._search(query[None], topn, searched, np.array([asked], np.intp)))[
            0
        ]

    def most_similar_batch(
        self, words: Iterable[Key], topn: int = 10, *, restrict_vocab: int | None = None
    ) -> list[Neighbours]:
        """`most_similar(word)` for each of `words`, in one pass over the vectors."""
        rows = [self.get_index(word) for word in _listed(words)]
        return self._named(
            *self.nearest(self.vectors[rows], topn, restrict_vocab=restrict_vocab, exclude=rows)
        )

    def similar_by_word(
        self, word: Key, topn: int | None = 10, restrict_vocab: int | None = None
    ) -> Neighbours | Floats:
        return self.most_similar([word], topn=topn, restrict_vocab=restrict_vocab)

    similar_by_key = similar_by_word

    def similar_by_vector(
        self, vector: ArrayLike, topn: int | None = 10, restrict_vocab: int | None = None
    ) -> Neighbours | Floats:
        return self.most_similar([np.asarray(vector)], topn=topn, restrict_vocab=restrict_vocab)

    def similarity(self, w1: Key, w2: Key) -> float:
        """The cosine of two words."""
        return _cosine(self.vectors[self.get_index(w1)], self.vectors[self.get_index(w2)])

    def distance(self, w1: Key, w2: Key) -> float:
        return 1 - self.similarity(w1, w2)

    def distances(self, word_or_vector: Term, other_words: Iterable[Key] = ()) -> Floats:
        """One less the cosine with each of `other_words`, or with every word if none is given."""
        rows = [self.get_index(word) for word in _listed(other_words)]
        is_word = isinstance(word_or_vector, KEY_TYPES)
        query = self[word_or_vector] if is_word else self._checked(word_or_vector)
        return 1 - self._cosines(query, rows or slice(None))

    def n_similarity(self, ws1: Sequence[Key], ws2: Sequence[Key]) -> float:
        """The cosine of the mean vectors of two lists of words. Unknown words are skipped."""
        return _cosine(*(self.get_mean_vector(ws, pre_normalize=False) for ws in (ws1, ws2)))

    def doesnt_match(self, words: Iterable[str]) -> str:
        """The word farthest from the mean of all. Unknown words are skipped."""
        words = _listed(words)
        known = [word for word in words if word in self]
        if not known:
            raise InputError(f"None of {words} is in the model.")
        if len(known) < len(words):
            logger.warning("Skipped, not in the model: %s", sorted(set(words) - set(known)))
        cosines = unit(self[known]) @ self.get_mean_vector(known, post_normalize=True)
        return min(zip(cosines.tolist(), known, strict=True))[1]

    def closer_than(self, key1: Key, key2: Key) -> list[str]:
        """The words that are nearer to `key1` than `key2` is, in vocabulary order."""
        return [self.index_to_key[row] for row in self._rows_closer_than(key1, key2)]

    def rank(self, key1: Key, key2: Key) -> int:
        """The place of `key2` among the neighbours of `key1`, from 1."""
        return len(self._rows_closer_than(key1, key2)) + 1

    def get_mean_vector(
        self,
        keys: Iterable[Term],
        weights: ArrayLike | None = None,
        pre_normalize: bool = True,
        post_normalize: bool = False,
        ignore_missing: bool = True,
    ) -> Floats:
        """The weighted mean of words and vectors. `pre_normalize` applies to the words alone."""
        terms = _some(_listed(keys))
        shares = [1.0] * len(terms) if weights is None else np.ravel(weights).tolist()
        if len(shares) != len(terms):
            raise InputError(f"There are {len(shares)} weights for {len(terms)} keys.")
        mean, _ = self._mean(zip(terms, shares, strict=True), pre_normalize, ignore_missing)
        return unit(mean) if post_normalize else mean

    def _mean(
        self, weighted: Iterable[tuple[Term, float]], pre_normalize: bool, ignore_missing: bool
    ) -> tuple[Floats, list[int]]:
        """The mean, and the rows of the words in it."""
        vectors, shares, rows = [], [], []
        total = 0.0
        find = self.find if ignore_missing else self.get_index
        for term, share in weighted:
            if isinstance(term, np.ndarray):
                vector, length = self._checked(term).reshape(-1), 1.0
            elif (row := find(term)) is not None:
                rows.append(row)
                vector = self.vectors[row]
                length = math.sqrt(vector.dot(vector)) if pre_normalize else 1.0
            else:
                continue
            vectors.append(vector)
            shares.append(share / (length or 1))
            total += abs(share)
        if not total:
            return np.zeros(self.vector_size, np.float32), rows
        return np.array([share / total for share in shares], np.float32).dot(vectors), rows

    def _rows_closer_than(self, key1: Key, key2: Key) -> Rows:
        distances = self.distances(key1)
        closer = distances < distances[self.get_index(key2)]
        closer[self.get_index(key1)] = False
        return np.flatnonzero(closer)

    def _search(
        self, queries: Floats, topn: int, searched: slice, exclude: Rows
    ) -> tuple[Rows, Floats]:
        scales = self._inverse_norms[searched]
        return top_cosines(self.vectors[searched], scales, queries, topn, exclude)

    def _cosines(self, query: Floats, rows: slice | list[int]) -> Floats:
        return (self.vectors[rows] @ unit(query)) * self._inverse_norms[rows]

    def _named(self, rows: Rows, cosines: Floats) -> list[Neighbours]:
        is_found = rows >= 0
        words = map(self.index_to_key.__getitem__, rows[is_found].tolist())
        pairs = zip(words, cosines[is_found].tolist(), strict=True)
        return [list(islice(pairs, count)) for count in is_found.sum(axis=1).tolist()]

    def _checked(self, vectors: ArrayLike) -> Floats:
        array = np.asarray(vectors, np.float32)
        if array.ndim not in (1, 2) or array.shape[-1] != self.vector_size:
            raise InputError(
                f"A query vector must have {self.vector_size} numbers, as the model's do, "
                f"but its shape is {array.shape}."
            )
        if not np.isfinite(array).all():
            raise InputError("A query vector holds NaN or infinity.")
        return array


def _cosine(first: Floats, second: Floats) -> float:
    scale = (float(first @ first) * float(second @ second)) ** 0.5
    return float(first @ second) / scale if scale else 0.0


def _listed(terms: Any) -> list[Any]:
    """A lone word or vector is a list of one, never a list of its letters or numbers."""
    is_vector = isinstance(terms, np.ndarray) and terms.ndim == 1 and terms.dtype.kind == "f"
    return [terms] if is_vector or isinstance(terms, KEY_TYPES) else list(terms)


def _some(terms: list[Any]) -> list[Any]:
    if not terms:
        raise InputError("Give at least one word or vector.")
    return terms


def _weighted(terms: Terms, weight: float) -> list[tuple[Term, float]]:
    return [
        (term[0], term[1]) if isinstance(term, tuple | list) else (term, weight)
        for term in ([] if terms is None else _listed(terms))
    ]
