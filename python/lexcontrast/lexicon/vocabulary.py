"""A vocabulary as a lexicon sees it: the rows that spell each entry."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress, repeat
from operator import ne

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon.links import Kind, Links, crossed
from lexcontrast.lexicon.spellings import entries, entry
from lexcontrast.words.languages import ENGLISH

# Bits, so that one number can hold all the styles in which an entry is spelled.
_LOWER, _CAPITALISED, _UPPER = 1, 2, 4


class Vocabulary:
    """An entry's main row spells it in lower case, or else is its first. The rest are variants."""

    def __init__(
        self, words: list[str], counts: NDArray[np.int64] | None, language: str | None
    ) -> None:
        self.words, self.language = words, language
        self.entries = entries(words, language)
        self.main_row = dict(zip(words, range(len(words)), strict=True))
        self._mains = np.arange(len(words))
        self._commonness = -self._mains if counts is None else counts
        self._is_set_aside = np.zeros(len(words), bool)
        respelled = list(compress(range(len(words)), map(ne, words, self.entries, strict=True)))
        for row in respelled:
            self.main_row.pop(words[row], None)
        self._mains[respelled] = [self.main_row.setdefault(self.entries[r], r) for r in respelled]
        # The rows of each entry, one entry after another, and how many each main row has.
        self._grouped = np.argsort(self._mains, kind="stable")
        self._sizes = np.bincount(self._mains, minlength=len(words))
        self._starts = np.cumsum(self._sizes) - self._sizes

    def spellings(self, term: str) -> list[int]:
        main = self.main_row.get(entry(term, self.language))
        if main is None:
            return []
        return self._grouped[self._starts[main] :][: self._sizes[main]].tolist()

    def commonest_first(self) -> list[str]:
        order = np.argsort(-self._commonness, kind="stable").tolist()
        return list(dict.fromkeys(map(self.entries.__getitem__, order)))

    def stand_in(self, form: str, lemma: str) -> bool:
        """Give `lemma` the row of `form` if it has none, and say whether it had none."""
        return self.main_row.setdefault(lemma, self.main_row[form]) == self.main_row[form]

    def set_aside(self, rows: list[int]) -> None:
        """Keep these rows out of what `in_every_spelling` gives."""
        self._is_set_aside[rows] = True

    def between(self, links: Links, rows_of_words: Sequence[Sequence[int]]) -> Links:
        """Each link, from every row of its first word to every row of its second."""
        sizes = np.fromiter(map(len, rows_of_words), np.intp, len(rows_of_words))
        rows = np.fromiter(chain.from_iterable(rows_of_words), np.int32)
        origins, members = crossed(links.ends, sizes)
        return replace(links.select(origins), words=self.words, ends=rows[members])

    def in_every_spelling(self, links: Links, its_entries: Sequence[str]) -> Links:
        """The links between rows. Antonyms are opposed in all spellings. Other links keep to one
        style where they can, which gives `Big` the neighbours of `big` without tripling both."""
        mains = np.fromiter(map(self.main_row.get, its_entries, repeat(-1)), np.intp)
        links = links.renamed(self.words, mains)
        if np.any(self._sizes[mains[mains >= 0]] > 1):
            has_variants = self._sizes > 1
            varied = links.select(has_variants[links.ends[:, 0]] | has_variants[links.ends[:, 1]])
            origins, members = crossed(varied.ends, self._sizes)
            varied = replace(varied.select(origins), ends=self._grouped[members].astype(np.int32))
            is_new = np.any(self._mains[varied.ends] != varied.ends, axis=1)
            is_wanted = (varied.kinds == Kind.ANTONYM) | self._are_in_style(varied.ends)
            links = links.followed_by(varied.select(is_new & is_wanted))
        return links.without(self._is_set_aside)

    def count_pairs(self, links: Links) -> int:
        """How many pairs of entries the links join."""
        if self._sizes.all():
            return len(links)
        return len(links.renamed(self.words, self._mains).distinct())

    def _are_in_style(self, ends: NDArray[np.int32]) -> NDArray[np.bool_]:
        mains, others = self._mains, ends[:, ::-1]
        rows = np.flatnonzero(np.bincount(ends.ravel()))
        styles, offered = np.zeros((2, len(mains)), np.uint8)
        styles[rows] = [_style(self.words[row]) for row in rows.tolist()]
        np.bitwise_or.at(offered, mains, styles)
        stands_in = (mains[others] == others) & (styles[ends] & offered[mains[others]] == 0)
        fits = (styles[ends] == styles[others]) | stands_in
        # English capitals that outnumber the plain word are a name: `Bush` is no shrub.
        is_name = (self._commonness > self._commonness[mains]) & (self.language == ENGLISH)
        return fits.any(axis=1) & ~is_name[ends].any(axis=1)


def _style(word: str) -> int:
    return _UPPER if word.isupper() else _CAPITALISED if word[:1].isupper() else _LOWER
