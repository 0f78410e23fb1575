"""The language of the searched text, and the lexicon that goes with it."""

from collections import Counter

import numpy as np

from lexcontrast.files import StrPath
from lexcontrast.lexicon import Lexicon, as_lexicon, english
from lexcontrast.lexicon.synsets.catalogue import files_by_language
from lexcontrast.model import Model
from lexcontrast.search.analyzer import Analyzer
from lexcontrast.words.languages import ENGLISH, language_code

_DOCUMENTS_SAMPLED = 2000


def language_of(model: Model, given: str | None) -> str | None:
    if given is not None:
        return language_code(given)
    known = model.language or (None if model.lexicon is None else model.lexicon.language)
    return english.language_of(known, model.index_to_key, model.counts)


def language_of_texts(texts: list[str]) -> str | None:
    split, sample = Analyzer(None).split, texts[:: len(texts) // _DOCUMENTS_SAMPLED + 1]
    commonest = Counter(word for text in sample for word in split(text)).most_common()
    counts = np.array([count for _, count in commonest], np.int64)
    return english.language_of(None, [word for word, _ in commonest], counts)


def known_pairs(
    model: Model, language: str | None, is_given: bool, lexicon: Lexicon | StrPath | None
) -> Lexicon:
    """The language's, then the model's, then the user's. Where they disagree, the later wins."""
    # A model keeps only its own words' pairs. English's come with the package, and another
    # language's are fetched only when the user names it.
    known = Lexicon()
    if language and (language == ENGLISH or (is_given and language in files_by_language())):
        known = Lexicon.for_language(language)
    if model.lexicon is not None and model.lexicon.language in (None, language):
        known |= model.lexicon
    elif model.lexicon is not None:
        known |= Lexicon.of_links(model.lexicon.links.own())
    return known if lexicon is None else known | as_lexicon(lexicon)
