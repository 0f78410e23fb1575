"""Which terms must never be expanded to each other: opposites, and siblings such as two colours.

It errs towards opposing: a lost expansion costs a little recall, and a wrong one shows the
shopper the opposite of what was asked for.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from lexcontrast.lexicon import Lexicon, english
from lexcontrast.search.analyzer import Term
from lexcontrast.search.catalogue import Catalogue
from lexcontrast.words.tokenizer import PHRASE_JOINER


class Antonymy:
    """A lexicon's antonyms and siblings, extended to any spelling, to forms and to phrases."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._lexicon = catalogue, catalogue.lexicon
        own = Lexicon.of_links(self._lexicon.links.own())
        self._own_synonyms = self._partners(own.pairs("synonym"))
        self._own_opposites = self._partners(own.pairs("antonym") + own.pairs("sibling"))
        self._keys = cache(self._find_keys)
        self._opposites = cache(self._find_opposites)

    def opposes(self, term: Term, other: Term) -> bool:
        key, other_key = self._key(term), self._key(other)
        if key == other_key or other_key in self._own_synonyms.get(key, ()):
            return False
        # `low cost` and `high cost` differ by an antonym.
        parts, other_parts = {(word,) for word in term}, {(word,) for word in other}
        return any(
            self._are_opposed(part, other_part)
            for part in {term} | parts - other_parts
            for other_part in {other} | other_parts - parts
        )

    def _are_opposed(self, term: Term, other: Term) -> bool:
        return not (
            self._opposites(term).isdisjoint(self._keys(other))
            and self._opposites(other).isdisjoint(self._keys(term))
        )

    def _key(self, term: Term) -> str:
        """The same for `sugar-free`, `sugar free` and `sugarfree`, and for forms of one stem."""
        return self._catalogue.analyzer.stem("".join(term).replace("-", "")) or "".join(term)

    def _forms(self, term: Term) -> set[str]:
        forms = {joiner.join(term) for joiner in (PHRASE_JOINER, "-", "")}
        if self._catalogue.is_english:
            forms = forms.union(*map(english.plain_forms, forms))
        return forms.union(*map(self._lexicon.inflections, forms))

    def _find_keys(self, term: Term) -> set[str]:
        return {self._key(self._catalogue.split(form)) for form in self._forms(term)}

    def _find_opposites(self, term: Term) -> set[str]:
        listed = (word for form in self._forms(term) for word in self._listed_opposites(form))
        opposites = {self._key(self._catalogue.split(word)) for word in listed}
        # A wordnet may oppose two forms of one stem, which the engine cannot tell apart anyway.
        opposites -= self._keys(term)
        for key in self._keys(term):
            for opposite in self._own_opposites.get(key, ()):
                opposites.update([opposite], self._own_synonyms.get(opposite, ()))
        return opposites

    def _listed_opposites(self, word: str) -> Iterator[str]:
        yield from self._lexicon.antonyms(word)
        yield from self._lexicon.siblings(word)
        if self._catalogue.is_english:
            yield from english.negated_stems(word, is_coined=True)

    def _partners(self, pairs: list[tuple[str, str]]) -> dict[str, set[str]]:
        partners = defaultdict(set)
        for pair in pairs:
            first, second = (self._key(self._catalogue.split(word)) for word in pair)
            partners[first].add(second)
            partners[second].add(first)
        return partners
