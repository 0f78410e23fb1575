"""Vectors for words outside the vocabulary, in the same space as those inside it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from lexcontrast.norms import Floats, lengths, unit
from lexcontrast.words.languages import ENGLISH
from lexcontrast.words.phrases import PHRASE_JOINER

if TYPE_CHECKING:
    from lexcontrast.model.model import Model

# In a phrase, a word this frequent counts half as much as a rare one.
_HALF_WEIGHT_FREQUENCY = 1e-3


def unknown_vectors(model: Model, terms: list[str]) -> Floats:
    """A word's vector comes from its n-grams, and a phrase's is the mean of its words'."""
    # With no tokenizer on record, n-grams are of the word as typed, as they are in fastText.
    phrases = [
        model.spelling(term).replace(PHRASE_JOINER, " ").split() if model.splitter else term.split()
        for term in terms
    ]
    vectors = _phrase_vectors(model, phrases)
    _part_negations(model, ["-".join(phrase) for phrase in phrases], vectors)
    return vectors


def _phrase_vectors(model: Model, phrases: list[list[str]]) -> Floats:
    words = list(dict.fromkeys(word for phrase in phrases for word in phrase))
    rows = np.array([model.key_to_index.get(word, -1) for word in words], np.intp)
    table = np.empty((len(words), model.vector_size), np.float32)
    table[rows >= 0] = model.vectors[rows[rows >= 0]]
    table[rows < 0] = _spelled_vectors(model, [words[at] for at in np.flatnonzero(rows < 0)])
    weights = np.ones(len(words), np.float32)
    if model.counts is not None and len(words) > 1:
        half = _HALF_WEIGHT_FREQUENCY * max(int(model.counts.sum()), 1)
        weights[rows >= 0] = half / (half + model.counts[rows[rows >= 0]])

    places = {word: at for at, word in enumerate(words)}
    vectors = np.zeros((len(phrases), model.vector_size), np.float32)
    for vector, phrase in zip(vectors, phrases, strict=True):
        parts = [places[word] for word in phrase]
        if len(parts) == 1:
            vector[:] = table[parts[0]]
        elif parts:
            vector[:] = unit(weights[parts] @ unit(table[parts])) * lengths(table[parts]).max()
    return vectors


def _spelled_vectors(model: Model, words: list[str]) -> Floats:
    assert model.subwords is not None
    if not words:
        return np.empty((0, model.vector_size), np.float32)
    vectors = model.subwords.vectors(words)
    if model.contrast_map is not None and (has_vector := vectors.any(axis=1)).any():
        vectors[has_vector] = model.contrast_map.apply(vectors[has_vector])
    # A table that fastText trained gives just the vectors that fastText would.
    if model.subwords.keys is not None:
        if joined := [at for at, word in enumerate(words) if "-" in word]:
            parts = _phrase_vectors(model, [words[at].replace("-", " ").split() for at in joined])
            vectors[joined] = _halfway(vectors[joined], parts)
        _draw_to_near_spellings(model, words, vectors)
    return vectors


def _draw_to_near_spellings(model: Model, words: list[str], vectors: Floats) -> None:
    """One slip spoils most of a word's n-grams. Go halfway to the words that may be meant."""
    places, rows = model._slips.near(words)
    drawn, firsts = np.unique(places, return_index=True)
    counts = np.ones(len(rows)) if model.counts is None else np.maximum(model.counts[rows], 1)
    meant = np.add.reduceat(model.vectors[rows] * counts[:, None], firsts)
    meant /= np.add.reduceat(counts, firsts)[:, None]
    vectors[drawn] = _halfway(vectors[drawn], meant.astype(np.float32))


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
        on_topic = _halfway(vectors[negated], stem_vectors)
        vectors[negated] = model.contrast_map.negate(on_topic, stem_vectors)


def _halfway(first: Floats, second: Floats) -> Floats:
    """In direction, and as long as the longer of the two. A zero vector has no say."""
    return unit(unit(first) + unit(second)) * np.maximum(lengths(first), lengths(second))[:, None]
