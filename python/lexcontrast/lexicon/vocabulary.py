"""A vocabulary as a lexicon sees it: the rows that spell each entry."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon.links import Kind, Links, crossed
from lexcontrast.lexicon.spellings import entries, entry
from lexcontrast.words.languages import ENGLISH

Rows = NDArray[np.intp]

# Bits, so that one number can hold all the styles in which an entry is spelled.
_LOWER, _CAPITALISED, _UPPER = 1, 2, 4


class Vocabulary:
    """An entry's main row spells it in lower case, or else is its first. Others are variants."""

    def __init__(
        self, words: list[str], counts: NDArray[np.int64] | None, language: str | None
    ) -> None:
        self.words, self.language = words, language
        self._commonness = -np.arange(len(words)) if counts is None else counts
        self.entries = entries(words, language)
        self.main_row = dict(zip(self.entries[::-1], range(len(words))[::-1], strict=True))
        self._variants: dict[int, list[int]] = {}
        if len(self.main_row) < len(words):
            spelled = enumerate(zip(words, self.entries, strict=True))
            self.main_row |= {word: row for row, (word, plain) in spelled if word == plain}
            for row, plain in enumerate(self.entries):
                if (main := self.main_row[plain]) != row:
                    self._variants.setdefault(main, []).append(row)
        self._is_open = np.ones(len(words), bool)

    @property
    def has_variants(self) -> bool:
        return bool(self._variants)

    def spellings(self, term: str) -> list[int]:
        main = self.main_row.get(entry(term, self.language))
        return [] if main is None else [main, *self._variants.get(main, ())]

    def commonest_first(self) -> list[str]:
        order = np.argsort(-self._commonness, kind="stable").tolist()
        return list(dict.fromkeys(map(self.entries.__getitem__, order)))

    def stand_in(self, form: str, lemma: str) -> bool:
        """Give `lemma` the row of `form` if it has none, and say whether it had none."""
        return self.main_row.setdefault(lemma, self.main_row[form]) == self.main_row[form]

    def set_aside(self, rows: list[int]) -> None:
        """Keep these rows out of what `in_every_spelling` gives."""
        self._is_open[rows] = False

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
        if self._variants:
            rows = [[m, *self._variants.get(m, ())] if m >= 0 else [] for m in mains.tolist()]
            links = self.between(links, rows)
            links = links.select((links.kinds == Kind.ANTONYM) | self._are_in_style(links.ends))
        else:
            links = links.renamed(self.words, mains)
        return links if self._is_open.all() else links.select(self._is_open[links.ends].all(1))

    def count_pairs(self, links: Links) -> int:
        """How many pairs of entries the links join."""
        if not self._variants:
            return len(links)
        return len(links.renamed(self.words, self._mains()).distinct())

    def _mains(self) -> Rows:
        return np.fromiter(map(self.main_row.__getitem__, self.entries), np.intp)

    def _are_in_style(self, ends: NDArray[np.int32]) -> NDArray[np.bool_]:
        mains = self._mains()
        styles = np.fromiter(map(_style, self.words), np.uint8)
        offered = np.zeros_like(styles)
        np.bitwise_or.at(offered, mains, styles)
        is_main = mains == np.arange(len(mains))
        others = ends[:, ::-1]
        stands_in = is_main[others] & (styles[ends] & offered[mains[others]] == 0)
        fits = (styles[ends] == styles[others]) | stands_in
        # English capitals that outnumber the plain word are a name: `Bush` is no shrub.
        is_name = (self._commonness > self._commonness[mains]) & (self.language == ENGLISH)
        return (is_main[ends].all(1) | fits.any(1)) & ~is_name[ends].any(1)


def _style(word: str) -> int:
    return _UPPER if word.isupper() else _CAPITALISED if word[:1].isupper() else _LOWER
