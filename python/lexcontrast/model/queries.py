"""Similarity queries, with the names, arguments and answers of gensim's KeyedVectors."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lexcontrast.errors import InputError
from lexcontrast.model.lookup import KEY_TYPES, Key, Lookup
from lexcontrast.model.nearest import Rows, top_cosines, top_scores
from lexcontrast.norms import Floats, unit
from lexcontrast.progress import logger

Term = Key | NDArray[Any]
Terms = Term | Iterable[Term | tuple[Term, float]] | None
Neighbours = list[tuple[str, float]]

# Keeps 3CosMul from dividing by zero. The value is gensim's.
_COSMUL_FLOOR = 1e-6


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
        searched = slice(restrict_vocab or None)
        scales = self._inverse_norms[searched]
        return top_cosines(self.vectors[searched], scales, table, topn, left_out)

    @overload
    def most_similar(
        self,
        positive: Terms = ...,
        negative: Terms = ...,
        topn: int = ...,
        clip_start: int = ...,
        clip_end: int | None = ...,
        restrict_vocab: int | None = ...,
    ) -> Neighbours: ...

    @overload
    def most_similar(
        self,
        positive: Terms = ...,
        negative: Terms = ...,
        *,
        topn: None,
        clip_start: int = ...,
        clip_end: int | None = ...,
        restrict_vocab: int | None = ...,
    ) -> Floats: ...

    def most_similar(
        self,
        positive: Terms = None,
        negative: Terms = None,
        topn: int | None = 10,
        clip_start: int = 0,
        clip_end: int | None = None,
        restrict_vocab: int | None = None,
    ) -> Neighbours | Floats:
        """The words nearest to the sum of `positive` less the sum of `negative`, with cosines.

        Each is a word, a vector, or a list of those or of (term, weight) pairs. The words asked
        about are left out. With `topn=None` the answer is the cosine with every word. The search
        covers the rows from `clip_start` up to `clip_end`, or else the first `restrict_vocab`.
        """
        weighted = _weighted(positive, 1.0) + _weighted(negative, -1.0)
        query, asked = self._mean(_some(weighted), pre_normalize=True, ignore_missing=False)
        searched = slice(restrict_vocab) if restrict_vocab else slice(clip_start, clip_end or None)
        if topn is None:
            return self._cosines(query, searched)
        if not asked and isinstance(weighted[0][0], str) and not query.any():
            # Subwords know no part of these words.
            return []
        scales, first = self._inverse_norms[searched], searched.indices(len(self))[0]
        left_out = [row - first for row in asked if row >= first]
        found = top_scores(self.vectors[searched] @ unit(query), topn, left_out, scales)
        return [(self.index_to_key[first + row], cosine) for row, cosine in found]

    def most_similar_cosmul(
        self,
        positive: Term | Iterable[Term] | None = None,
        negative: Term | Iterable[Term] | None = None,
        topn: int | None = 10,
        restrict_vocab: int | None = None,
    ) -> Neighbours | Floats:
        """`most_similar` by Levy and Goldberg's 3CosMul, in which no one term can dominate.

        Cosines are shifted to lie between 0 and 1. Those with `positive` are multiplied together,
        and divided by those with `negative`.
        """
        positives = _some([] if positive is None else _listed(positive))
        terms = positives + ([] if negative is None else _listed(negative))
        searched = slice(restrict_vocab or None)
        shifted = [(1 + self._cosines(self._vector_of(term), searched)) / 2 for term in terms]
        above, below = shifted[: len(positives)], shifted[len(positives) :]
        scores = np.asarray(math.prod(above) / (math.prod(below) + _COSMUL_FLOOR), np.float32)
        if topn is None:
            return scores
        asked = [row for term in terms if (row := self.find(term)) is not None]
        return [(self.index_to_key[row], score) for row, score in top_scores(scores, topn, asked)]

    def most_similar_batch(
        self, words: Iterable[Key], topn: int = 10, *, restrict_vocab: int | None = None
    ) -> list[Neighbours]:
        """`most_similar(word)` for each of `words`, in one pass over the vectors."""
        vectors, rows = self._vectors_and_rows(_listed(words))
        found = self.nearest(vectors, topn, restrict_vocab=restrict_vocab, exclude=rows)
        return self._named(*found)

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
        return _cosine(self.get_vector(w1), self.get_vector(w2))

    def distance(self, w1: Key, w2: Key) -> float:
        return 1 - self.similarity(w1, w2)

    def distances(self, word_or_vector: Term, other_words: Iterable[Key] = ()) -> Floats:
        """One less the cosine with each of `other_words`, or with every word if none is given."""
        query = self._vector_of(word_or_vector)
        if others := _listed(other_words):
            return 1 - unit(self[others]) @ unit(query)
        return 1 - self._cosines(query, slice(None))

    def n_similarity(self, ws1: Sequence[Key], ws2: Sequence[Key]) -> float:
        """The cosine of the mean vectors of two lists of words. Unknown words are skipped."""
        return _cosine(*(self.get_mean_vector(ws, pre_normalize=False) for ws in (ws1, ws2)))

    def doesnt_match(self, words: Iterable[str]) -> str:
        """The word farthest from the mean of all. Unknown words are skipped."""
        words = _listed(words)
        known = [word for word in words if self._has_vector(word)]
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
        for term, share in weighted:
            if isinstance(term, np.ndarray):
                vector, length = self._checked(term).reshape(-1), 1.0
            else:
                if (row := self.find(term)) is not None:
                    rows.append(row)
                elif ignore_missing and not self._has_vector(term):
                    continue
                vector = self.get_vector(term) if row is None else self.vectors[row]
                length = math.sqrt(vector.dot(vector)) if pre_normalize else 1.0
            vectors.append(vector)
            shares.append(share / (length or 1))
            total += abs(share)
        if not total:
            return np.zeros(self.vector_size, np.float32), rows
        return np.array([share / total for share in shares], np.float32).dot(vectors), rows

    def _rows_closer_than(self, key1: Key, key2: Key) -> Rows:
        distances = self.distances(key1)
        row1, row2 = self.find(key1), self.find(key2)
        closer = distances < (self.distance(key1, key2) if row2 is None else distances[row2])
        if row1 is not None:
            closer[row1] = False
        return np.flatnonzero(closer)

    def _vector_of(self, term: Term) -> Floats:
        return self[term] if isinstance(term, KEY_TYPES) else self._checked(term).reshape(-1)

    def _cosines(self, query: Floats, rows: slice) -> Floats:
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
