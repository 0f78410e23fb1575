"""Links from the inflected forms in a vocabulary to the listed words that they belong to."""

from collections.abc import Container

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon import english, shipped
from lexcontrast.lexicon.lemmatizing import lemmas_of
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.lexicon.spellings import entries, is_acronym
from lexcontrast.lexicon.vocabulary import Vocabulary
from lexcontrast.words.tokenizer import PHRASE_JOINER


def by_lemmatizer(vocabulary: Vocabulary, listed: Container[str], of_all: bool) -> Links:
    """Links between entries, to the `listed` lemmas or to all. No listed word counts as a form.

    Where the vocabulary lacks a lemma, its commonest form is made to stand in for it.
    """
    assert vocabulary.language is not None
    forms = [word for word in vocabulary.commonest_first() if word not in listed]
    lemmas = entries(lemmas_of(forms, vocabulary.language), vocabulary.language)
    links = []
    for form, lemma in zip(forms, lemmas, strict=True):
        if form != lemma and (of_all or lemma in listed) and not vocabulary.stand_in(form, lemma):
            links.append((form, lemma, Kind.INFLECTION, 1.0))
    return Links.of(links, Source.WORDNET)


def of_english(matched: Links, vocabulary: Vocabulary) -> Links:
    """WordNet's single words come with their forms, which leaves the user's, and phrases."""
    own = _entries_of(matched.ends[matched.is_own], vocabulary)
    is_linked = np.zeros(len(vocabulary.words), bool)
    is_linked[matched.ends.ravel()] = True
    is_phrase = np.array([PHRASE_JOINER in word for word in vocabulary.entries], bool)
    phrases = _entries_of(np.flatnonzero(is_linked & is_phrase), vocabulary)
    if not own and not phrases:
        return Links.of([], Source.WORDNET)
    known = shipped.wordnet_links("graded")
    is_own = np.zeros(len(known.words), bool)
    is_own[[known.index[word] for word in own if word in known.index]] = True
    listed = known.select((known.kinds == Kind.INFLECTION) & is_own[known.ends[:, 1]])
    nouns = own.difference(known.index) | phrases
    plurals = [
        (form, noun, Kind.INFLECTION, 1.0)
        for noun in sorted(nouns)
        for form in english.regular_forms(noun, "n")
        if form in vocabulary.main_row and form not in known.index
    ]
    return listed.trimmed().followed_by(Links.of(plurals, Source.WORDNET))


def _entries_of(rows: NDArray[np.integer], vocabulary: Vocabulary) -> set[str]:
    """But for acronyms, whose entries are other words."""
    return {vocabulary.entries[row] for row in rows.flat if not is_acronym(vocabulary.words[row])}
