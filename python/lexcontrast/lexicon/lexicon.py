"""The public face of a set of word pairs."""

import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.lexicon import english
from lexcontrast.lexicon.links import Kind, Link, Links, Source
from lexcontrast.lexicon.recipes import Recipe, RecipeName, Spread
from lexcontrast.words.tokenizer import PHRASE_JOINER, fold

Relation = Literal["synonym", "antonym"]
Pairs = Iterable[tuple[str, str]]

_KINDS = {"synonym": Kind.SYNONYM, "antonym": Kind.ANTONYM}


def _entry(term: str) -> str:
    # Punctuation stays until training, when the corpus's tokenizer decides what becomes of it.
    return PHRASE_JOINER.join(fold(term).replace("\0", " ").split())


def _links_of(pairs: Pairs, kind: Kind) -> list[Link]:
    links = []
    for pair in pairs:
        terms = list(pair) if isinstance(pair, Iterable) and not isinstance(pair, str) else []
        if len(terms) != 2 or not all(isinstance(term, str) and _entry(term) for term in terms):
            raise InputError(f"Each pair must be two words, such as ('hot', 'cold'), not {pair!r}.")
        links.append((_entry(terms[0]), _entry(terms[1]), kind, 1.0))
    return links


class Lexicon:
    """Synonym and antonym pairs. It never changes: each operation gives a new lexicon.

    Order within a pair does not matter, case is ignored, and `low cost` becomes `low_cost`.
    """

    links: Links

    def __init__(self, synonyms: Pairs = (), antonyms: Pairs = ()) -> None:
        alike, opposed = _links_of(synonyms, Kind.SYNONYM), _links_of(antonyms, Kind.ANTONYM)
        if both := {frozenset(link[:2]) for link in alike} & {frozenset(a[:2]) for a in opposed}:
            words = " and ".join(map(repr, min(map(sorted, both))))
            raise InputError(f"{words} are given as both synonyms and antonyms. Remove one pair.")
        self.links = Links.of(alike + opposed, Source.OWN).distinct()

    @classmethod
    def of_links(cls, links: Links) -> Self:
        lexicon = cls.__new__(cls)
        lexicon.links = links
        return lexicon

    @classmethod
    def read(
        cls, path: StrPath, relation: Relation | None = None, encoding: str | None = None
    ) -> Self:
        """A table of `word, related, relation`; or, given `relation`, lists of words."""
        from lexcontrast.lexicon.table import read_pairs

        return cls(*read_pairs(path, relation, encoding))

    @classmethod
    def wordnet(
        cls,
        *,
        recipe: RecipeName = "graded",
        pos: str | None = None,
        spread: Spread | None = None,
        folder: StrPath | None = None,
    ) -> Self:
        """English WordNet. With only `recipe` given, the pairs come with the package.

        Otherwise NLTK extracts them, from its own WordNet data or the database in `folder`.
        `pos` has letters of "nvar"; `spread` is "direct", "synset" or "cluster".
        """
        chosen = Recipe.named(recipe, pos, spread)
        if chosen == Recipe.named(recipe) and folder is None:
            return cls.of_links(english.shipped_links(recipe))
        from lexcontrast.lexicon import wordnet

        return cls.of_links(wordnet.extract_english(chosen, folder))

    @classmethod
    def omw(
        cls,
        path: StrPath,
        *,
        pos: str | None = None,
        spread: Spread | None = None,
        folder: StrPath | None = None,
    ) -> Self:
        """Another language's pairs, from an Open Multilingual WordNet tab file."""
        from lexcontrast.lexicon import wordnet

        return cls.of_links(wordnet.extract_omw(path, Recipe.named("graded", pos, spread), folder))

    def synonyms(self, word: str) -> list[str]:
        """The user's own first, then those of the word's commonest senses."""
        return list(self._partners(word, Kind.SYNONYM))

    def antonyms(self, word: str) -> list[str]:
        """The user's own first, then those of the word's commonest senses."""
        return list(self._partners(word, Kind.ANTONYM))

    def inflections(self, word: str) -> list[str]:
        """The other forms of the word, such as `cheaper` for `cheap`, and the lemma of a form."""
        return list(self._partners(word, Kind.INFLECTION))

    def relation(self, word: str, other: str) -> Relation | None:
        if _entry(other) in self.antonyms(word):
            return "antonym"
        return "synonym" if _entry(other) in self.synonyms(word) else None

    def pairs(self, relation: Relation) -> list[tuple[str, str]]:
        words, ends = self.links.words, self.links.ends[self.links.kinds == _KINDS[relation]]
        return [(words[first], words[second]) for first, second in ends.tolist()]

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word that has a synonym or an antonym."""
        return frozenset(self.links.select(self.links.kinds <= Kind.ANTONYM).trimmed().words)

    def without(self, words: str | Iterable[str]) -> Self:
        """Without every link of these words and of their inflected forms."""
        links = self.links
        entries = map(_entry, [words] if isinstance(words, str) else words)
        gone = np.zeros(len(links.words), bool)
        gone[[links.index[entry] for entry in entries if entry in links.index]] = True
        forms, lemmas = links.ends[links.kinds == Kind.INFLECTION].T
        gone[forms[gone[lemmas]]] = True
        return self.of_links(links.select(~(gone[links.ends[:, 0]] | gone[links.ends[:, 1]])))

    def without_pairs(self, pairs: Pairs) -> Self:
        """Without any link between the two words of each pair."""
        both = self.links.followed_by(Links.of(_links_of(pairs, Kind.KIN), Source.OWN))
        keys, count = both.pair_keys(), len(self.links)
        return self.of_links(self.links.select(~np.isin(keys[:count], keys[count:])))

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return self.links.to_arrays()

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        return cls.of_links(Links.from_arrays(arrays))

    def __or__(self, other: "Lexicon") -> Self:
        """Both lexicons' pairs. Where they disagree, the right side wins."""
        if not isinstance(other, Lexicon):
            return NotImplemented
        return self.of_links(self.links.followed_by(other.links).distinct())

    def __len__(self) -> int:
        """The number of synonym and antonym pairs."""
        return int(np.count_nonzero(self.links.kinds <= Kind.ANTONYM))

    def __contains__(self, word: str) -> bool:
        return _entry(word) in self.words

    def __repr__(self) -> str:
        synonyms, antonyms = np.bincount(self.links.kinds, minlength=2)[:2]
        return f"<lexcontrast.Lexicon: {synonyms:,} synonym and {antonyms:,} antonym pairs>"

    def __getstate__(self) -> dict[str, Any]:
        return {"links": self.links}

    @cached_property
    def _adjacency(self) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
        links = self.links
        slots = (links.ends.astype(np.int64) * len(Kind) + links.kinds[:, None]).ravel()
        order = np.lexsort((-np.repeat(links.strengths + links.is_own, 2), slots))
        sizes = np.bincount(slots, minlength=len(links.words) * len(Kind))
        return np.cumulative_sum(sizes, include_initial=True), links.ends[:, ::-1].ravel()[order]

    def _partners(self, word: str, kind: Kind) -> Iterable[str]:
        place = self.links.index.get(_entry(word))
        if place is None:
            return ()
        starts, partners = self._adjacency
        slot = place * len(Kind) + kind
        return map(self.links.words.__getitem__, partners[starts[slot] : starts[slot + 1]].tolist())


def as_lexicon(source: Lexicon | StrPath) -> Lexicon:
    if isinstance(source, Lexicon):
        return source
    if isinstance(source, str | os.PathLike):
        return Lexicon.read(source)
    raise InputError(f"lexicon must be a Lexicon or the path of a table, not {source!r:.60}.")
