"""Phrases that may refer, and the entities that the passes gather them into."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

# What an entity may be, as bits. Each mention rules some out, and two agree if any is left.
MALE, FEMALE, THING, PLURAL = 1, 2, 4, 8
PERSON = MALE | FEMALE

_CANDIDATES = 12


@dataclass(eq=False, slots=True)
class Entity:
    may_be: int
    # The content words of all its mentions.
    words: set[str]
    phrases: list[Phrase]


@dataclass(eq=False, slots=True)
class Phrase:
    start: int
    end: int
    head: int
    sentence: int
    # The head's word, and its relation to its own head.
    word: str
    relation: str
    is_pronoun: bool = False
    is_list: bool = False
    # The first word if it is a determiner, `'s` after a possessor, or nothing.
    determiner: str = ""
    # Its words, without the determiner.
    text: tuple[str, ...] = ()
    # The content words before the head and in the phrases after it.
    modifiers: frozenset[str] = frozenset()
    # Its proper names, from the head and from appositions, and the first one's entity type.
    names: tuple[tuple[str, ...], ...] = ()
    name_type: str = ""
    is_name: bool = False
    # Nouns that the text says it is: `college` from "Pierce is a college".
    roles: tuple[str, ...] = ()
    entity: Entity = field(init=False)

    def contains(self, other: Phrase) -> bool:
        return self.start <= other.start and other.end <= self.end

    def nests_with(self, other: Phrase) -> bool:
        return self.contains(other) or other.contains(self)


# (phrase, antecedent). A pass sees each link merged before it looks for the next.
Links = Iterator[tuple[Phrase, Phrase]]


def recent(phrases: list[Phrase]) -> list[Phrase]:
    """The last few, latest first. Looking no further keeps the time linear in the text."""
    return phrases[: -_CANDIDATES - 1 : -1]


def best_known(phrases: Iterable[Phrase]) -> Phrase | None:
    """The first of those whose entity has the most mentions."""
    return max(phrases, key=lambda phrase: len(phrase.entity.phrases), default=None)


def merge(phrase: Phrase, antecedent: Phrase) -> None:
    kept, absorbed = antecedent.entity, phrase.entity
    if kept is absorbed:
        return
    # Where the two conflict, the earlier mention is believed.
    may_be = kept.may_be & absorbed.may_be or kept.may_be
    # Moving the smaller keeps a long chain from costing its length at every link.
    if len(absorbed.phrases) > len(kept.phrases):
        kept, absorbed = absorbed, kept
    kept.may_be = may_be
    kept.words |= absorbed.words
    kept.phrases += absorbed.phrases
    for moved in absorbed.phrases:
        moved.entity = kept
