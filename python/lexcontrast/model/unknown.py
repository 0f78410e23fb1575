"""Vectors for words outside the vocabulary, in the same space as those inside it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from lexcontrast.norms import Floats, lengths, unit
from lexcontrast.words.languages import ENGLISH
from lexcontrast.words.phrases import PHRASE_JOINER

if TYPE_CHECKING:
    from lexcontrast.model.model import Model


def unknown_vectors(model: Model, terms: list[str]) -> Floats:
    """A word's vector comes from its n-grams, and a phrase's is the mean of its words'."""
    # With no tokenizer on record, n-grams are of the word as typed, as they are in fastText.
    phrases = [
        model.spelling(term).split(PHRASE_JOINER) if model.splitter else term.split()
        for term in terms
    ]
    words = list(dict.fromkeys(word for phrase in phrases for word in phrase if word))
    table, places = _word_vectors(model, words), {word: at for at, word in enumerate(words)}
    vectors = np.zeros((len(terms), model.vector_size), np.float32)
    for vector, phrase in zip(vectors, phrases, strict=True):
        rows = [places[word] for word in phrase if word]
        if len(rows) == 1:
            vector[:] = table[rows[0]]
        elif rows:
            vector[:] = unit(unit(table[rows]).sum(axis=0)) * lengths(table[rows]).mean()
    _part_negations(model, ["-".join(phrase) for phrase in phrases], vectors)
    return vectors


def _word_vectors(model: Model, words: list[str]) -> Floats:
    assert model.subwords is not None
    rows = np.array([model.key_to_index.get(word, -1) for word in words], np.intp)
    made = model.subwords.vectors([word for word in words if word not in model.key_to_index])
    if model.contrast_map is not None and (has_vector := made.any(axis=1)).any():
        made[has_vector] = model.contrast_map.apply(made[has_vector])
    vectors = np.empty((len(words), model.vector_size), np.float32)
    vectors[rows >= 0], vectors[rows < 0] = model.vectors[rows[rows >= 0]], made
    return vectors


def _part_negations(model: Model, words: list[str], vectors: Floats) -> None:
    """N-grams put `nonwaterproof` beside `waterproof`. Move it to the other side."""
    if model.contrast_map is None:
        return
    from lexcontrast.contrast.word_forms import negated_stem

    stems = {at: stem for at, word in enumerate(words) if (stem := negated_stem(word, model))}
    if stems and model.lexicon is not None and model.lexicon.language == ENGLISH:
        negated = list(stems)
        vectors[negated] = model.contrast_map.negate(vectors[negated], model[stems.values()])
