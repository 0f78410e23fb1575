"""Which words must never be expanded to each other.

It errs towards opposing: a lost expansion costs a little recall, and a wrong one shows the
shopper the opposite of what was asked for.
"""

import re
from collections import defaultdict
from functools import cache

from lexcontrast.lexicon import Lexicon
from lexcontrast.lexicon.inflection import regular_forms
from lexcontrast.words.tokenizer import PHRASE_JOINER, as_token

_MEN = re.compile("mens?$")


class Antonymy:
    """A lexicon's antonyms, extended to any spelling, to inflections and to phrases."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        own = Lexicon.of_links(lexicon.links.select(lexicon.links.is_own))
        self._own_synonyms = _partners(own.pairs("synonym"))
        self._own_antonyms = _partners(own.pairs("antonym"))
        # No wordnet lists the forms of the user's jargon.
        self._own_lemmas: dict[str, set[str]] = defaultdict(set)
        for word in map(as_token, own.words):
            forms = [form for pos in "nva" for form in regular_forms(word, pos, set())]
            for form in (*forms, word.removesuffix("s")):
                self._own_lemmas[form].add(word)
        self._token = cache(as_token)
        self._forms = cache(self._find_forms)
        self._opposites = cache(self._find_opposites)

    def opposes(self, word: str, other: str) -> bool:
        word, other = self._token(word), self._token(other)
        if other in self._own_synonyms.get(word, ()):
            return False
        if self._are_antonyms(word, other):
            return True
        # `low_cost` and `high_cost` differ by an antonym.
        parts, other_parts = _parts(word), _parts(other)
        return len(parts) + len(other_parts) > 2 and any(
            self._are_antonyms(part, other_part)
            for part in {word, *parts} - other_parts
            for other_part in {other, *other_parts} - parts
        )

    def _are_antonyms(self, word: str, other: str) -> bool:
        return not (
            self._opposites(word).isdisjoint(self._forms(other))
            and self._opposites(other).isdisjoint(self._forms(word))
        )

    def _find_forms(self, word: str) -> set[str]:
        # Catalogues are full of `women's` and `mens`, which WordNet does not list.
        plain = word.removesuffix("'s")
        forms = {word, plain, _MEN.sub("man", plain)}
        return forms.union(
            *(self._lexicon.inflections(form) for form in forms),
            *(self._own_lemmas.get(form, ()) for form in forms),
        )

    def _find_opposites(self, word: str) -> set[str]:
        opposites: set[str] = set()
        for form in self._forms(word):
            opposites.update(self._lexicon.antonyms(form))
            for antonym in self._own_antonyms.get(form, ()):
                opposites.update([antonym], self._own_synonyms.get(antonym, ()))
        return opposites


def _partners(pairs: list[tuple[str, str]]) -> dict[str, set[str]]:
    partners = defaultdict(set)
    for word, other in pairs:
        partners[as_token(word)].add(as_token(other))
        partners[as_token(other)].add(as_token(word))
    return partners


def _parts(token: str) -> set[str]:
    # Search engines split at hyphens too.
    return set(token.replace("-", PHRASE_JOINER).split(PHRASE_JOINER))
