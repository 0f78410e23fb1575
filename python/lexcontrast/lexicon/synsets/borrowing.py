"""Links for another language, borrowed from those of its words' English translations.

A synset translates its words. English has links that no relation between synsets gives: the
model-labelled ones, and antonyms that WordNet lists for only one sense of a word.
"""

from dataclasses import replace
from functools import reduce

import numpy as np
from scipy import sparse

from lexcontrast.lexicon import shipped
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.lexicon.recipes import WEAKEST_LINK
from lexcontrast.lexicon.synsets.linking import Senses

# An English word translates a synset by this power of the share of its uses that have that sense.
USUAL_SENSE_EXPONENT = 0.75
WEAKEST_TRANSLATION = 0.15
# Translation blurs. So what English opposes only ever comes out as siblings, which are pushed apart
# gently and never reported as opposites, with its strength times one of these.
SIBLING_STRENGTH = 0.45
ANTONYM_STRENGTH = 1.8


def borrowed_links(senses: Senses) -> Links:
    english = shipped.english_links()
    translations = _translations(senses, len(english.words))
    is_grown = english.sources == Source.GROWN
    is_alike = (english.kinds == Kind.SYNONYM) | (english.kinds == Kind.KIN)
    parts = [
        _through(translations, english.select(lent), kind, senses.words)
        for lent, kind in (
            (is_grown & is_alike, Kind.KIN),
            (english.kinds == Kind.SIBLING, Kind.SIBLING),
            (english.kinds == Kind.ANTONYM, Kind.SIBLING),
        )
    ]
    links = reduce(Links.followed_by, parts)
    factors = np.repeat([1, SIBLING_STRENGTH, ANTONYM_STRENGTH], list(map(len, parts)))
    strengths = np.minimum(links.strengths * factors, 1).round(2).astype(np.float32)
    # Of several links between two words, the last is kept.
    surest_last = np.argsort(links.strengths, kind="stable")
    return replace(links, strengths=strengths).select(surest_last).distinct()


def _translations(senses: Senses, english_words: int) -> sparse.csr_array:
    """How well each English word translates each of the language's, from 0 to 1."""
    words, synsets, shares = shipped.english_senses()
    count = max(int(synsets.max()), int(senses.synset_of.max(initial=0))) + 1
    theirs = sparse.csr_array(
        (senses.weights, (senses.word_of, senses.synset_of)), (len(senses.words), count)
    )
    ours = sparse.csr_array(
        (shares**USUAL_SENSE_EXPONENT, (synsets, words)), (count, english_words)
    )
    translations = theirs @ ours
    np.minimum(translations.data, 1, out=translations.data)
    translations.data[translations.data < WEAKEST_TRANSLATION] = 0
    translations.eliminate_zeros()
    return translations


def _through(translations: sparse.csr_array, lent: Links, kind: Kind, words: list[str]) -> Links:
    between = sparse.csr_array((lent.strengths, lent.ends.T), (len(lent.words),) * 2)
    one_way = translations @ between @ translations.T
    pairs = sparse.triu(one_way + one_way.T, 1, format="coo")
    return Links(
        words,
        np.stack(pairs.coords, axis=1).astype(np.int32),
        np.full(pairs.nnz, kind, np.uint8),
        np.minimum(pairs.data, 1).astype(np.float32),
        np.full(pairs.nnz, Source.GROWN, np.uint8),
    ).select(pairs.data >= WEAKEST_LINK)
