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
        model.spelling(term).replace(PHRASE_JOINER, " ").split() if model.splitter else term.split()
        for term in terms
    ]
    words = list(dict.fromkeys(word for phrase in phrases for word in phrase))
    table = dict(zip(words, _word_vectors(model, words), strict=True))
    vectors = np.zeros((len(terms), model.vector_size), np.float32)
    for vector, phrase in zip(vectors, phrases, strict=True):
        if phrase:
            parts = [table[word] for word in phrase]
            vector[:] = parts[0] if len(parts) == 1 else _between(np.array(parts))
    _part_negations(model, ["-".join(phrase) for phrase in phrases], vectors)
    return vectors


def _word_vectors(model: Model, words: list[str]) -> Floats:
    assert model.subwords is not None
    rows = np.array([model.key_to_index.get(word, -1) for word in words], np.intp)
    unknown = [word for word in words if word not in model.key_to_index]
    made = model.subwords.vectors(unknown)
    if model.contrast_map is not None and (has_vector := made.any(axis=1)).any():
        made[has_vector] = model.contrast_map.apply(made[has_vector])
    # A table that fastText trained gives just the vectors that fastText would.
    if unknown and model.subwords.keys is not None:
        _draw_to_near_spellings(model, unknown, made)
    vectors = np.empty((len(words), model.vector_size), np.float32)
    vectors[rows >= 0], vectors[rows < 0] = model.vectors[rows[rows >= 0]], made
    return vectors


def _draw_to_near_spellings(model: Model, words: list[str], vectors: Floats) -> None:
    """One slip spoils most of a word's n-grams. Go halfway to the words that may be meant."""
    places, rows = model._slips.near(words)
    drawn, firsts = np.unique(places, return_index=True)
    counts = np.ones(len(rows)) if model.counts is None else np.maximum(model.counts[rows], 1)
    meant = np.add.reduceat(model.vectors[rows] * counts[:, None], firsts)
    meant /= np.add.reduceat(counts, firsts)[:, None]
    vectors[drawn] = _between(np.array([vectors[drawn], meant], np.float32))


def _part_negations(model: Model, words: list[str], vectors: Floats) -> None:
    """N-grams put `nonwaterproof` beside `waterproof`. Keep its topic, but change its side."""
    if model.contrast_map is None:
        return
    from lexcontrast.lexicon.english import negated_stems

    stems = {}
    for at, word in enumerate(words):
        if known := [stem for stem in negated_stems(word.lower(), is_coined=True) if stem in model]:
            stems[at] = known[0]
    if stems and model.lexicon is not None and model.lexicon.language == ENGLISH:
        negated, stem_vectors = list(stems), model[stems.values()]
        on_topic = _between(np.array([vectors[negated], stem_vectors]))
        vectors[negated] = model.contrast_map.negate(on_topic, stem_vectors)


def _between(vectors: Floats) -> Floats:
    """Along the first axis, the mean direction at the greatest length. Zero vectors have no say."""
    return unit(unit(vectors).sum(axis=0)) * lengths(vectors).max(axis=0)[..., None]
