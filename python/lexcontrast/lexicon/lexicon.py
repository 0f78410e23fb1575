"""The public face of a set of word pairs."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.lexicon import shipped
from lexcontrast.lexicon.links import Kind, Link, Links, Source
from lexcontrast.lexicon.recipes import Recipe, RecipeName, Spread
from lexcontrast.lexicon.spellings import as_typed, entries, entry
from lexcontrast.words.languages import ENGLISH, language_code

Relation = Literal["synonym", "antonym"]
Pairs = Iterable[tuple[str, str]]

_KINDS = {kind.name.lower(): kind for kind in Kind}


def _links_of(pairs: Pairs, kind: Kind) -> list[Link]:
    links = []
    for pair in pairs:
        terms = list(pair) if isinstance(pair, Iterable) and not isinstance(pair, str) else []
        if len(terms) != 2 or not all(isinstance(term, str) and entry(term) for term in terms):
            raise InputError(f"Each pair must be two words, such as ('hot', 'cold'), not {pair!r}.")
        links.append((as_typed(terms[0]), as_typed(terms[1]), kind, 1.0))
    return links


def _pair_of(link: Link) -> frozenset[str]:
    return frozenset(map(entry, link[:2]))


class Lexicon:
    """Synonym and antonym pairs. It never changes: each operation gives a new lexicon.

    Order within a pair does not matter. Its calls ignore case and give `Low cost` as `low_cost`,
    while `links` keeps each term as typed, so that `US` can be told from `us` in a vocabulary.
    """

    links: Links

    def __init__(self, synonyms: Pairs = (), antonyms: Pairs = ()) -> None:
        alike, opposed = _links_of(synonyms, Kind.SYNONYM), _links_of(antonyms, Kind.ANTONYM)
        if both := set(map(_pair_of, alike)) & set(map(_pair_of, opposed)):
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
        """A table of `word, related, relation`, Solr's synonym rules, or JSON.

        `relation` is that of the pairs for which the file gives none.
        """
        from lexcontrast.lexicon.pair_files.reading import read_links

        return cls.of_links(read_links(path, relation, encoding))

    def write(self, path: StrPath) -> None:
        """Write a `.csv` or `.tsv` table, from which `read` gives the same lexicon."""
        from lexcontrast.lexicon.pair_files.writing import write_links

        write_links(path, self.links)

    @classmethod
    def for_language(cls, language: str) -> Self:
        """The default lexicon of a language, named by its ISO 639-1 or 639-3 code.

        English's comes with the package. The others' wordnets are downloaded on first use.
        """
        if (code := language_code(language)) == ENGLISH:
            return cls.of_links(shipped.english_links())
        from lexcontrast.lexicon.synsets import catalogue

        return cls.of_links(catalogue.language_links(code))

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
            return cls.of_links(shipped.wordnet_links(recipe))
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
        """The pairs of one Open Multilingual WordNet tab file.

        Its synsets are those of Princeton's WordNet 3.0, or of the database in `folder`.
        """
        from lexcontrast.lexicon.synsets import graph, omw

        recipe = Recipe.named("graded", pos, spread)
        if folder is None:
            synsets = graph.princeton_graph()
        else:
            from lexcontrast.lexicon import wordnet

            synsets = wordnet.synset_graph(wordnet.open_wordnet(folder))
        return cls.of_links(omw.file_links(path, recipe, synsets))

    def synonyms(self, word: str) -> list[str]:
        """The user's own first, then those of the word's commonest senses."""
        return list(self._partners(word, Kind.SYNONYM))

    def antonyms(self, word: str) -> list[str]:
        """The user's own first, then those of the word's commonest senses."""
        return list(self._partners(word, Kind.ANTONYM))

    def inflections(self, word: str) -> list[str]:
        """The other forms of the word, such as `cheaper` for `cheap`, and the lemma of a form."""
        return list(self._partners(word, Kind.INFLECTION))

    def siblings(self, word: str) -> list[str]:
        """Words that exclude this one without being its opposite: `friday` for `monday`."""
        return list(self._partners(word, Kind.SIBLING))

    def partners(self, word: str, kind: Kind) -> list[tuple[str, float, Source]]:
        """The words linked to this one, with each link's strength and source, the surest first."""
        links, chosen = self._by_entry, self._partner_slots(word, kind) // 2
        strengths, sources = links.strengths[chosen].tolist(), links.sources[chosen].tolist()
        return list(zip(self._partners(word, kind), strengths, map(Source, sources), strict=True))

    def relation(self, word: str, other: str) -> Relation | None:
        if self._entry(other) in self.antonyms(word):
            return "antonym"
        return "synonym" if self._entry(other) in self.synonyms(word) else None

    def pairs(self, relation: Relation | Literal["kin", "sibling"]) -> list[tuple[str, str]]:
        links = self._by_entry
        words, ends = links.words, links.ends[links.kinds == _KINDS[relation]]
        return [(words[first], words[second]) for first, second in ends.tolist()]

    @property
    def language(self) -> str | None:
        """That of its wordnet. The user's pairs alone have none."""
        return self.links.language

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word that has a synonym or an antonym."""
        links = self._by_entry
        return frozenset(links.select(links.kinds <= Kind.ANTONYM).trimmed().words)

    @cached_property
    def entries(self) -> list[str]:
        """The entry of each of `links.words`."""
        return entries(self.links.words, self.language)

    def without(self, words: str | Iterable[str]) -> Self:
        """Without every link of these words and of their inflected forms."""
        links = self._respelled
        unwanted = map(self._entry, [words] if isinstance(words, str) else words)
        gone = np.zeros(len(links.words), bool)
        gone[[links.index[word] for word in unwanted if word in links.index]] = True
        forms, lemmas = links.ends[links.kinds == Kind.INFLECTION].T
        gone[forms[gone[lemmas]]] = True
        return self.of_links(self.links.without(gone[[links.index[word] for word in self.entries]]))

    def without_pairs(self, pairs: Pairs) -> Self:
        """Without any link between the two words of each pair."""
        unwanted = self.of_links(Links.of(_links_of(pairs, Kind.KIN), Source.OWN))
        return self.of_links(self.links.select(~self._is_shared_with(unwanted)))

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return self.links.to_arrays()

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        return cls.of_links(Links.from_arrays(arrays))

    def __or__(self, other: Lexicon) -> Self:
        """Both lexicons' pairs. Where they disagree the right side wins, unless its pair is grown
        and the left side's is not."""
        if not isinstance(other, Lexicon):
            return NotImplemented
        both = self.of_links(self.links.followed_by(other.links))
        keys = both._respelled.pair_keys()
        ranks = 2 * (both.links.sources > Source.GROWN) + (np.arange(len(keys)) >= len(self.links))
        pairs, places = np.unique(keys, return_inverse=True)
        best = np.zeros(len(pairs), ranks.dtype)
        np.maximum.at(best, places, ranks)
        return self.of_links(both.links.select(ranks == best[places]))

    def __len__(self) -> int:
        """The number of synonym and antonym pairs."""
        return int(np.count_nonzero(self._by_entry.kinds <= Kind.ANTONYM))

    def __contains__(self, word: str) -> bool:
        return self._entry(word) in self.words

    def __repr__(self) -> str:
        synonyms, antonyms = np.bincount(self._by_entry.kinds, minlength=2)[:2]
        return f"<lexcontrast.Lexicon: {synonyms:,} synonym and {antonyms:,} antonym pairs>"

    def __getstate__(self) -> dict[str, Any]:
        return {"links": self.links}

    def _entry(self, term: str) -> str:
        return entry(term, self.language)

    @cached_property
    def _respelled(self) -> Links:
        """The links in their order, between entries."""
        if self.entries == self.links.words:
            return self.links
        index: dict[str, int] = {}
        places = [index.setdefault(word, len(index)) for word in self.entries]
        return self.links.renamed(list(index), np.array(places, np.int32))

    @cached_property
    def _by_entry(self) -> Links:
        """One link for each two entries."""
        return self.links if self._respelled is self.links else self._respelled.distinct()

    def _is_shared_with(self, other: Lexicon) -> NDArray[np.bool_]:
        keys = self._respelled.followed_by(other._respelled).pair_keys()
        return np.isin(keys[: len(self.links)], keys[len(self.links) :])

    @cached_property
    def _adjacency(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        links = self._by_entry
        slots = (links.ends.astype(np.int64) * len(Kind) + links.kinds[:, None]).ravel()
        order = np.lexsort((-np.repeat(links.strengths + links.sources, 2), slots))
        sizes = np.bincount(slots, minlength=len(links.words) * len(Kind))
        return np.cumulative_sum(sizes, include_initial=True), order ^ 1

    def _partner_slots(self, word: str, kind: Kind) -> NDArray[np.intp]:
        """Places in `_by_entry.ends.ravel()`."""
        starts, order = self._adjacency
        place = self._by_entry.index.get(self._entry(word))
        if place is None:
            return order[:0]
        slot = place * len(Kind) + kind
        return order[starts[slot] : starts[slot + 1]]

    def _partners(self, word: str, kind: Kind) -> Iterable[str]:
        links = self._by_entry
        places = links.ends.take(self._partner_slots(word, kind))
        return map(links.words.__getitem__, places.tolist())


def as_lexicon(source: Lexicon | StrPath) -> Lexicon:
    if isinstance(source, Lexicon):
        return source
    if isinstance(source, str | os.PathLike):
        try:
            return Lexicon.read(source)
        except InputError as error:
            # The caller's own encoding= is the corpus's, and it has no relation=.
            if option := re.search(r"\b(encoding|relation)=", str(error)):
                raise InputError(
                    f"{error} In Python, pass lexcontrast.Lexicon.read(path, {option[1]}=...) in "
                    "place of the path."
                ) from error
            raise
    raise InputError(f"lexicon must be a Lexicon or the path of a table, not {source!r:.60}.")
