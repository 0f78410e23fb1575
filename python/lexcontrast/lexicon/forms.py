"""Links from the inflected forms in a vocabulary to the listed words that they belong to."""

import numpy as np

from lexcontrast.lexicon import english, shipped
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.lexicon.spellings import is_acronym
from lexcontrast.lexicon.vocabulary import Vocabulary
from lexcontrast.words.languages import ENGLISH


def inflections(matched: Links, vocabulary: Vocabulary) -> Links:
    """The links that `matched` lacks, between entries."""
    if vocabulary.language == ENGLISH:
        return _english(matched, vocabulary)
    return Links.of([], Source.WORDNET)


def _english(matched: Links, vocabulary: Vocabulary) -> Links:
    """WordNet's own words come with their forms, which leaves the user's."""
    rows = np.unique(matched.ends[matched.is_own]).tolist()
    lemmas = {vocabulary.entries[row] for row in rows if not is_acronym(vocabulary.words[row])}
    if not lemmas:
        return Links.of([], Source.WORDNET)
    known = shipped.wordnet_links("graded")
    is_lemma = np.zeros(len(known.words), bool)
    is_lemma[[known.index[lemma] for lemma in lemmas if lemma in known.index]] = True
    listed = known.select((known.kinds == Kind.INFLECTION) & is_lemma[known.ends[:, 1]])
    plurals = [
        (form, lemma, Kind.INFLECTION, 1.0)
        for lemma in sorted(lemmas.difference(known.index))
        for form in english.regular_forms(lemma, "n")
        if form in vocabulary.main_row and form not in known.index
    ]
    return listed.trimmed().followed_by(Links.of(plurals, Source.WORDNET))
