"""Contrast that a word's spelling implies: inflections, and English's negating affixes."""

from collections.abc import Container, Iterator

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon import english
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.norms import Floats, inverse, lengths, unit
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
        vectors[heads[block]] = pooled[block] * norms[heads[block], None]
    pulls = share * links.strengths * norms[forms]
    for now in _each_once(forms, size):
        vectors[forms[now]] += pulls[now, None] * pooled[places[now]]
    _restore_lengths(vectors, np.unique(forms), norms)


def follow_lemmas(
    vectors: Table, rows: NDArray[np.intp], before: Floats, links: Links, free: NDArray[np.bool_]
) -> None:
    """Give each free form its lemma's shift, so that offsets such as walk to walked survive.

    `before` has the directions of `rows` before they moved, and is spoiled. It, `links` and `free`
    are numbered as `rows` is.
    """
    free = free.copy()
    free[links.ends[links.is_own]] = False
    links = links.select((links.kinds == Kind.INFLECTION) & free[links.ends[:, 0]])
    shifts, norms = before, lengths(vectors)
    involved = np.flatnonzero(np.bincount(links.ends.ravel()))
    for block in row_blocks(len(involved), vectors.shape[1]):
        now = involved[block]
        shifts[now] = unit(vectors[rows[now]]) - before[now]
    forms, lemmas = links.ends.T
    pulls = links.strengths * norms[rows[forms]]
    for now in _each_once(forms, vectors.shape[1]):
        vectors[rows[forms[now]]] += pulls[now, None] * (shifts[lemmas[now]] - shifts[forms[now]])
    _restore_lengths(vectors, rows[np.unique(forms)], norms)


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
