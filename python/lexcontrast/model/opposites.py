"""A word's opposites: related words on the other side of the contrast, not the farthest words."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from lexcontrast.errors import InputError
from lexcontrast.model.queries import Neighbours, Queries
from lexcontrast.norms import unit

if TYPE_CHECKING:
    from lexcontrast.lexicon import Lexicon

# How many neighbours speak for a word that has no antonym of its own.
_NEIGHBOURS_ASKED = 20
# One very near neighbour, or several that agree. Less would give `book` an opposite by accident.
_FEWEST_VOTES = 0.8
_CANDIDATES_PER_ANSWER = 10
# Among words that lean to the other side alike, this much favours those on the word's topic.
_TOPIC_WEIGHT = 0.25


def find_opposites(model: Queries, lexicon: Lexicon | None, word: str, topn: int) -> Neighbours:
    """The lexicon's antonyms of `word`, strongest first, then other words on their side.

    Those antonyms score 1. The others score their cosine with the opposite pole, which is the
    antonyms' weighted mean. A word that has no antonym borrows those of its nearest neighbours.
    """
    row = model.get_index(word)
    if lexicon is None:
        raise InputError(
            "This model has no lexicon, so it knows no opposites. Train it with one, or add one "
            "with lexcontrast.specialize (lexcontrast specialize)."
        )
    word = model.index_to_key[row]
    antonyms = _rows(model, lexicon.antonyms(word))
    anchors = _by_strength(antonyms) or _borrowed_antonyms(model, lexicon, word)
    if not anchors or topn < 1:
        return []

    own = unit(model.vectors[row])
    pole = model.get_mean_vector(anchors, list(anchors.values()), post_normalize=True)
    own_side = [row, *_rows(model, lexicon.synonyms(word))]
    found, _ = model.nearest(
        pole + _TOPIC_WEIGHT * own, _CANDIDATES_PER_ANSWER * topn, exclude=[own_side + antonyms]
    )
    others = found[found >= 0]
    others = others[unit(model.vectors[others]) @ (pole - own) > 0][:topn]

    scores = unit(model.vectors[others]) @ pole
    answers = [(antonym, 1.0) for antonym in antonyms]
    answers += [(int(others[at]), float(scores[at])) for at in np.argsort(-scores)]
    return [(model.index_to_key[at], score) for at, score in answers[:topn]]


def _by_strength(antonyms: list[int]) -> dict[int, float]:
    """The lexicon lists the user's own first, then those of the commonest senses."""
    return {antonym: 1 / place for place, antonym in enumerate(antonyms, 1)}


def _borrowed_antonyms(model: Queries, lexicon: Lexicon, word: str) -> dict[int, float]:
    votes: dict[int, float] = {}
    for neighbour, cosine in model.most_similar(word, topn=_NEIGHBOURS_ASKED):
        antonyms = _rows(model, lexicon.antonyms(neighbour)) if cosine > 0 else []
        for antonym, strength in _by_strength(antonyms).items():
            votes[antonym] = votes.get(antonym, 0.0) + cosine * strength
    return {antonym: vote for antonym, vote in votes.items() if vote >= _FEWEST_VOTES}


def _rows(model: Queries, words: list[str]) -> list[int]:
    return list(dict.fromkeys(row for row in map(model.find, words) if row is not None))
