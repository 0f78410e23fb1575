"""Contrast that a word's spelling implies: inflections, and English's negating affixes."""

import re
from collections.abc import Container

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon import english
from lexcontrast.lexicon.inflection import regular_forms
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.norms import unit
from lexcontrast.weights import Table, row_blocks

_NEGATED = re.compile(r"(?:un|non-?|anti-?|dis|in|im(?=[bmp])|il(?=l)|ir(?=r))(.{4,})|(.{3,})less")


def with_own_inflections(links: Links) -> Links:
    """Adds the English forms of the user's words, which no wordnet has linked."""
    own = np.unique(links.ends[links.is_own]).tolist()
    if not own:
        return links
    index, known = links.index, english.shipped_links("graded")
    listed = known.select(known.kinds == Kind.INFLECTION).renamed(
        links.words, np.array([index.get(word, -1) for word in known.words])
    )
    plurals = [
        (form, word, Kind.INFLECTION, 1.0)
        for word in (links.words[row] for row in own)
        if word not in known.index
        for form in regular_forms(word, "n", set())
        if form in index and form not in known.index
    ]
    forms = listed.select(np.isin(listed.ends[:, 1], own))
    return forms.followed_by(Links.of(plurals, Source.WORDNET)).followed_by(links).distinct()


def negated_stem(word: str, known: Container[str]) -> str | None:
    """`shippable` for `unshippable`, if that word is known."""
    match = _NEGATED.fullmatch(word)
    stem = match and (match[1] or f"{match[2]}ful")
    return stem if stem and stem in known else None


def negated_pairs(links: Links, rows: NDArray[np.intp]) -> NDArray[np.intp]:
    """Those of `rows` that negate another word, each with that word's row."""
    words, index = links.words, links.index
    stems = ((row, negated_stem(words[row], index)) for row in rows.tolist())
    return np.array([(row, index[stem]) for row, stem in stems if stem], np.intp).reshape(-1, 2)


def follow_lemmas(vectors: Table, rows: NDArray[np.intp], before: Table, links: Links) -> None:
    """Give each form its lemma's shift, so that offsets such as walk to walked survive.

    `links` and `before`, which is spoiled, are numbered as `rows` is.
    """
    shifts, blocks = before, row_blocks(*before.shape)
    for block in blocks:
        shifts[block] = vectors[rows[block]] - before[block]
    is_free = ~np.isin(links.ends[:, 0], links.ends[links.is_own])
    waiting = np.flatnonzero((links.kinds == Kind.INFLECTION) & is_free)
    # A form with several lemmas takes one in each round, since += adds only once to a row.
    while len(waiting):
        firsts = np.unique(links.ends[waiting, 0], return_index=True)[1]
        for block in row_blocks(len(firsts), vectors.shape[1]):
            now = waiting[firsts[block]]
            forms, lemmas = links.ends[now].T
            vectors[rows[forms]] += links.strengths[now, None] * (shifts[lemmas] - shifts[forms])
        waiting = np.delete(waiting, firsts)
    for block in blocks:
        vectors[rows[block]] = unit(vectors[rows[block]])
