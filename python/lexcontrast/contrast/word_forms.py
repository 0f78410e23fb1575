"""Contrast that a word's spelling implies: inflections, and English's negating affixes."""

from collections.abc import Container

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.algebra import as_long_as
from lexcontrast.lexicon import english
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.norms import Floats, unit
from lexcontrast.weights import Table, row_blocks
from lexcontrast.words.languages import ENGLISH


def negated_stem(word: str, known: Container[str], is_coined: bool = True) -> str | None:
    """`shippable` for `unshippable`, if that word is known. A coined word has no vector."""
    stems = english.negated_stems(word.lower(), is_coined=is_coined)
    return next((stem for stem in stems if stem in known), None)


def negated_pairs(
    vectors: Table, links: Links, among: NDArray[np.bool_], least_cosine: float
) -> NDArray[np.intp]:
    """The rows that negate a related word, each with that word's row.

    Only a word that no person has listed is judged by its spelling, which misleads in `invaluable`.
    """
    is_free = among & (links.language == ENGLISH)
    is_free[links.ends[links.sources != Source.GROWN]] = False
    words, index = links.words, links.index
    rows = np.flatnonzero(is_free).tolist()
    stems = ((row, negated_stem(words[row], index, is_coined=False)) for row in rows)
    pairs = np.array([(row, index[stem]) for row, stem in stems if stem], np.intp).reshape(-1, 2)
    return pairs[np.vecdot(*unit(vectors[pairs.T])) > least_cosine]


def follow_lemmas(
    vectors: Table, rows: NDArray[np.intp], before: Floats, links: Links, free: NDArray[np.bool_]
) -> None:
    """Give each free form its lemma's shift, so that offsets such as walk to walked survive.

    `before` has the directions of `rows` before they moved, and is spoiled. It, `links` and `free`
    are numbered as `rows` is.
    """
    free = free.copy()
    free[links.ends[links.is_own]] = False
    waiting = np.flatnonzero((links.kinds == Kind.INFLECTION) & free[links.ends[:, 0]])
    shifts, involved = before, np.unique(links.ends[waiting])
    for block in row_blocks(len(involved), vectors.shape[1]):
        now = involved[block]
        shifts[now] = unit(vectors[rows[now]]) - before[now]
    # A form with several lemmas takes one in each round, since a row is assigned only once.
    while len(waiting):
        firsts = np.unique(links.ends[waiting, 0], return_index=True)[1]
        for block in row_blocks(len(firsts), vectors.shape[1]):
            now = waiting[firsts[block]]
            forms, lemmas = links.ends[now].T
            own = vectors[rows[forms]]
            moved = unit(own) + links.strengths[now, None] * (shifts[lemmas] - shifts[forms])
            vectors[rows[forms]] = as_long_as(moved, own)
        waiting = np.delete(waiting, firsts)
