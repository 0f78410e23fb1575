"""A word's opposites: related words on the other side of the contrast, not the farthest words."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from lexcontrast.errors import InputError
from lexcontrast.lexicon.links import Kind, Source
from lexcontrast.model.queries import Neighbours
from lexcontrast.norms import unit

if TYPE_CHECKING:
    from lexcontrast.lexicon import Lexicon
    from lexcontrast.model.model import Model

# A link's strength falls as its senses get rarer: `doctor` is opposed to `bust` at 0.38.
_USUAL_STRENGTH, _SURE_STRENGTH = 0.6, 0.9
# Below the sure strength, the corpus must find the words related. `bank` and `distrust` are not.
_RELATED = 0.25
# A synonym speaks for a word if its link is this strong, and a neighbour if it is this near.
_SAME_SENSE = 0.6
_NEIGHBOURS_ASKED = 10
# One very near word, or several that agree. Less would give `book` an opposite by accident.
_FEWEST_VOTES = 0.8
_CANDIDATES_PER_ANSWER = 10
# A word further than this from the antonyms only shares their topic.
_SAME_SIDE = 0.5
# Among words that lean to the other side alike, this much favours those on the word's topic.
_TOPIC_WEIGHT = 0.25


def find_opposites(model: Model, lexicon: Lexicon | None, word: str, topn: int) -> Neighbours:
    """The antonyms of the word's usual sense, best first, then other words on their side.

    Those antonyms score 1. The others score their cosine with the opposite pole, which is the
    antonyms' weighted mean. A word with no antonym may borrow those of words that mean the same.
    """
    row = model.get_index(word)
    if lexicon is None:
        raise InputError(
            "This model has no lexicon, so it knows no opposites. Train it with one, or add one "
            "with lexcontrast.specialize (lexcontrast specialize)."
        )
    word = model.index_to_key[row]
    antonyms = _usual_antonyms(model, lexicon, row)
    poles = antonyms or _borrowed_antonyms(model, lexicon, row)
    if not poles or topn < 1:
        return []

    own = unit(model.vectors[row])
    pole = unit(np.array([*poles.values()], np.float32) @ unit(model.vectors[[*poles]]))
    barred = [*lexicon.synonyms(word), *lexicon.siblings(word), *lexicon.antonyms(word)]
    excluded = [row, *{at for at in map(model.find, barred) if at is not None}]
    found, _ = model.nearest(
        pole + _TOPIC_WEIGHT * own, _CANDIDATES_PER_ANSWER * topn, exclude=[excluded]
    )
    others = found[found >= 0]
    theirs = unit(model.vectors[others])
    others = others[theirs @ pole > np.maximum(theirs @ own, _SAME_SIDE)][:topn]

    scores = unit(model.vectors[others]) @ pole
    answers = [(antonym, 1.0) for antonym in antonyms]
    answers += [(int(others[at]), float(scores[at])) for at in np.argsort(-scores)]
    return [(model.index_to_key[at], score) for at, score in answers[:topn]]


def _usual_antonyms(model: Model, lexicon: Lexicon, row: int) -> dict[int, float]:
    """Rows with weights, best first. The user's own are never doubted."""
    ranks = {}
    for antonym, strength, source in lexicon.partners(model.index_to_key[row], Kind.ANTONYM):
        if (other := model.find(antonym)) is None:
            continue
        if source == Source.OWN:
            ranks[other] = 2 + strength
        elif strength >= _USUAL_STRENGTH:
            related = _relatedness(model, row, other)
            if related >= _RELATED or strength >= _SURE_STRENGTH:
                ranks[other] = strength + related / 2
    best = sorted(ranks, key=ranks.__getitem__, reverse=True)
    return {other: 1 / place for place, other in enumerate(best, 1)}


def _borrowed_antonyms(model: Model, lexicon: Lexicon, row: int) -> dict[int, float]:
    """From the word's lemma and synonyms or, if the lexicon knows of none, from its neighbours."""
    word = model.index_to_key[row]
    listed = [*lexicon.partners(word, Kind.INFLECTION), *lexicon.partners(word, Kind.SYNONYM)]
    # A judge's synonyms are too loose for this: `medical` is one of `doctor`'s.
    alike = [(other, strength) for other, strength, source in listed if source != Source.GROWN]
    if not alike:
        alike = model.most_similar(word, topn=_NEIGHBOURS_ASKED)
    votes: dict[int, float] = {}
    for other, nearness in alike:
        if nearness >= _SAME_SENSE and (theirs := model.find(other)) is not None:
            for antonym, weight in _usual_antonyms(model, lexicon, theirs).items():
                votes[antonym] = votes.get(antonym, 0.0) + nearness * weight
    return {
        antonym: vote
        for antonym, vote in votes.items()
        if vote >= _FEWEST_VOTES and _relatedness(model, row, antonym) >= _RELATED
    }


def _relatedness(model: Model, first: int, second: int) -> float:
    """The cosine on the axes that contrast leaves to the corpus; 1 where those are not known."""
    if model.contrast_map is None:
        return 1.0
    related = model.contrast_map.table_subspace.related(model.vectors[[first, second]])
    return float(related[0] @ related[1])
