"""Negation as a matrix that maps an adjective's vector to its antonym's."""

from collections.abc import Iterable

import numpy as np

from lexcontrast.errors import InputError
from lexcontrast.evaluation.space import MISSING, Space
from lexcontrast.evaluation.statistics import Array
from lexcontrast.lexicon import english
from lexcontrast.model import as_model
from lexcontrast.model.nearest import top_cosines
from lexcontrast.norms import inverse, lengths, unit


def fit_matrix(vectors: Array, pairs: Array) -> Array:
    """The matrix that best maps each pair's first row to its second, by least squares."""
    words, antonyms = (vectors[rows].astype(np.float64) for rows in pairs.T)
    return np.linalg.lstsq(words, antonyms)[0].T.astype(np.float32)


def known_rows(space: Space, words: Iterable[str]) -> Array:
    return np.setdiff1d([space.row(word) for word in words], [MISSING]).astype(np.intp)


def centred(space: Space, rows: Array) -> Array:
    """Unit vectors, measured from the mean of these rows.

    Adjectives share one large direction. Left in, it makes central words nearest to every query.
    """
    return unit(space.unit - space.unit[rows].mean(axis=0)) if len(rows) else space.unit


def nearest_candidates(table: Array, queries: Array, candidates: Array) -> Array:
    """For each query, the one of the candidate rows with the highest cosine."""
    vectors, no_rows = table[candidates], np.empty((len(queries), 0), np.intp)
    best, _ = top_cosines(vectors, inverse(lengths(vectors)), queries, 1, no_rows)
    return candidates[best[:, 0]]


class Negation:
    """The "not" operator of one model: `matrix @ adjective` is near the adjective's antonym.

    Vectors are measured from the mean of WordNet's adjectives and the pairs' words.
    """

    def __init__(self, model: object, pairs: Array) -> None:
        self.model = as_model(model)
        self._space = Space(self.model, exact_first=True)
        adjectives = known_rows(self._space, english.adjectives())
        self._vectors = centred(self._space, np.union1d(adjectives, pairs))
        self.matrix = fit_matrix(self._vectors, pairs)

    @classmethod
    def fit(cls, model: object, pairs: Iterable[tuple[str, str]] | None = None) -> Negation:
        """Fit on (word, antonym) pairs. Left out: WordNet's adjectives, in their first sense."""
        loaded = as_model(model)
        space = Space(loaded, exact_first=True)
        rows = space.rows(english.first_sense_antonyms() if pairs is None else pairs, 2)
        known = rows[(rows != MISSING).all(axis=1)]
        if len(known) == 0:
            raise InputError(
                f"The model has both words of none of the {len(rows):,} antonym pairs. "
                "Give pairs of its own words."
            )
        return cls(loaded, known)

    def apply(self, word: str) -> Array:
        """The vector of "not `word`"."""
        return self.matrix @ self._vectors[self.model.get_index(word)]

    def negate(
        self, word: str, topn: int = 10, candidates: Iterable[str] | None = None
    ) -> list[tuple[str, float]]:
        """The candidates nearest to "not `word`", with cosines. Left out: WordNet's adjectives.

        The word itself may be one of them: it shows that the operator has failed to move it.
        """
        if topn < 1:
            raise InputError(f"topn must be at least 1, not {topn}.")
        rows = known_rows(self._space, english.adjectives() if candidates is None else candidates)
        negated = self.apply(word)
        cosines = self._vectors[rows] @ unit(negated)
        best = np.argsort(-cosines)[:topn]
        return [(self.model.index_to_key[rows[i]], float(cosines[i])) for i in best]
