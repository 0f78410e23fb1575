"""Contrast that a word's spelling implies: inflections, and English's negating affixes."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon import english
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.norms import Floats, inverse, lengths, unit
from lexcontrast.weights import Table, row_blocks
from lexcontrast.words.languages import ENGLISH

# Directions are noted as 16-bit integers, which NumPy converts much faster than half floats.
_FIXED_POINT = 16_000


def negated_pairs(
    vectors: Table, links: Links, among: NDArray[np.bool_], least_cosine: float
) -> NDArray[np.intp]:
    """The rows that negate a related word, each with that word's row.

    Only a word that no person has listed is judged by its spelling, which misleads in `invaluable`.
    """
    is_free = among & (links.language == ENGLISH)
    is_free[links.ends[links.sources != Source.GROWN]] = False
    words = links.words
    offered = {
        row: stems
        for row in np.flatnonzero(is_free).tolist()
        if (stems := english.negated_stems(words[row].lower()))
    }
    wanted = {stem for stems in offered.values() for stem in stems}
    index = {word: row for row, word in enumerate(words) if word in wanted}
    found = ((row, [index[s] for s in stems if s in index]) for row, stems in offered.items())
    pairs = np.array([(row, stems[0]) for row, stems in found if stems], np.intp).reshape(-1, 2)
    return pairs[np.vecdot(*unit(vectors[pairs.T])) > least_cosine]


def pool_forms(vectors: Table, links: Links, evidence: Floats, share: float) -> None:
    """Give a lemma the mean of its forms' directions, by their `evidence`, and add it to each form.

    The corpus's evidence for one word is split among its forms, and the lemma may be the rarest.
    """
    links, size = links.select(links.kinds == Kind.INFLECTION), vectors.shape[1]
    forms, lemmas = links.ends.T
    heads, places = np.unique(lemmas, return_inverse=True)
    weights = (evidence * inverse(norms := lengths(vectors)))[:, None]
    pooled = vectors[heads]
    pooled *= weights[heads]
    for now in _each_once(places, size):
        pooled[places[now]] += (
            links.strengths[now, None] * weights[forms[now]] * vectors[forms[now]]
        )
    pooled *= inverse(lengths(pooled))[:, None]
    for block in row_blocks(*pooled.shape):
        own = unit(vectors[heads[block]])
        vectors[heads[block]] = pooled[block] * norms[heads[block], None]
        # English forms also move as their lemma did, which keeps offsets such as walk to walked.
        # Where forms are many, the lemma's own vector is too noisy for its offsets to be kept.
        shift = pooled[block] - own if links.language == ENGLISH else 0
        pooled[block] = share * pooled[block] + shift
    pulls = links.strengths * norms[forms]
    for now in _each_once(forms, size):
        vectors[forms[now]] += pulls[now, None] * pooled[places[now]]
    _restore_lengths(vectors, np.flatnonzero(np.bincount(forms)), norms)


class Following:
    """Notes where forms and lemmas lie before the table changes, so that the forms can follow."""

    def __init__(self, vectors: Table, links: Links, free: NDArray[np.bool_]) -> None:
        free = free.copy()
        free[links.ends[links.is_own]] = False
        links = links.select((links.kinds == Kind.INFLECTION) & free[links.ends[:, 0]])
        self._vectors, self._links = vectors, links.trimmed()
        self._rows = np.flatnonzero(np.bincount(links.ends.ravel()))
        self._before = np.empty((len(self._rows), vectors.shape[1]), np.int16)
        for block in row_blocks(*self._before.shape):
            self._before[block] = _FIXED_POINT * unit(vectors[self._rows[block]])

    def follow_lemmas(self) -> None:
        """Give each free form its lemma's shift, so that offsets such as walk to walked survive."""
        vectors, rows, shifts = self._vectors, self._rows, self._before
        for block in row_blocks(*shifts.shape):
            shifts[block] = _FIXED_POINT * unit(vectors[rows[block]]) - shifts[block]
        (forms, lemmas), norms = self._links.ends.T, lengths(vectors)
        pulls = self._links.strengths * norms[rows[forms]] / _FIXED_POINT
        for now in _each_once(forms, vectors.shape[1]):
            missed = np.subtract(shifts[lemmas[now]], shifts[forms[now]], dtype=np.float32)
            vectors[rows[forms[now]]] += pulls[now, None] * missed
        _restore_lengths(vectors, rows[np.flatnonzero(np.bincount(forms))], norms)


def _each_once(rows: NDArray[np.integer], size: int) -> Iterator[NDArray[np.intp]]:
    """The places in `rows`, in blocks that hold no row twice, since += adds to a row only once."""
    order = np.argsort(rows, kind="stable")
    repeats = np.arange(len(rows)) - np.searchsorted(rows[order], rows[order])
    for places in np.split(order[np.argsort(repeats)], np.bincount(repeats).cumsum()):
        for block in row_blocks(len(places), size):
            yield places[block]


def _restore_lengths(vectors: Table, rows: NDArray[np.integer], norms: Floats) -> None:
    for block in row_blocks(len(rows), vectors.shape[1]):
        vectors[rows[block]] = unit(vectors[rows[block]]) * norms[rows[block], None]
