"""What the names of columns and of relations mean."""

import re
from enum import Enum, auto
from functools import lru_cache

from lexcontrast.lexicon.links import Kind
from lexcontrast.words.tokenizer import fold

# All names are as `_name` leaves them: with no case, punctuation or plural ending.
_TECHNICAL_NAMES = {
    Kind.SYNONYM: "synonym syn synonymy synonyme synonymen synoniem synoniemen sinónimo sinonimo "
    "sinônimo sinonimi синоним синонимы 同义词 近义词 同義語 類義語",
    Kind.ANTONYM: "antonym antonymy antonyme antoniem antoniemen antónimo antonimo antônimo "
    "антоним антонимы 反义词 対義語 反対語",
}
# These are ordinary words too, so that one alone does not make a row a header.
_EVERYDAY_NAMES = {
    Kind.SYNONYM: "similar same equivalent",
    Kind.ANTONYM: "ant opposite opp contrast gegenteil contraire contrario",
    Kind.KIN: "kin",
    Kind.SIBLING: "sibling incompatible",
    Kind.INFLECTION: "inflection",
}
_TECHNICAL, _EVERYDAY = (
    {name: kind for kind, names in table.items() for name in names.split()}
    for table in (_TECHNICAL_NAMES, _EVERYDAY_NAMES)
)
_RELATIONS = _TECHNICAL | _EVERYDAY

_PART_OF_SPEECH = re.compile(
    r"[nvarsj]|noun|verb|adj(ective|ektiv|ectif)?|adv(erb)?|propn|propernoun|prep(osition)?|"
    r"pron(oun)?|conj(unction)?|interj(ection)?|nnp?|jjr?|vb[dgnpz]?|rb|v[ti]|subst(antiv)?"
)


class Role(Enum):
    WORD = auto()
    RELATED = auto()
    RELATION = auto()
    RATING = auto()
    STRENGTH = auto()
    SOURCE = auto()
    LANGUAGE = auto()
    INDEX = auto()
    NOTE = auto()


_ROLES = {
    Role.WORD: r"(first|head|key|source|base|main|root|original|search)?(word|term|phrase)[1a]?|w1|"
    r"query|lemma|entry|wort|begriff|mot|terme|palabra|parola|palavra|woord|слово|词|词语|単語",
    Role.RELATED: r"related(word|term|phrase|to)?|(second|other|target)(word|term)|"
    r"(word|term|phrase|lemma)[2b]|w2",
    Role.RELATION: r"relation(ship)?(type)?|rel|type|kind|label",
    Role.RATING: r"(human|mean|gold|average)?(score|rating|similarity|sim|relatednes)|simlex999",
    Role.STRENGTH: r"strength",
    Role.SOURCE: r"source",
    Role.LANGUAGE: r"language",
    Role.INDEX: r"id|no|nr|index|row|pair(id)?|objectid|unnamed\d+",
    Role.NOTE: r"po|partofspeech|wordclas|wortart|tag|category|note|comment|definition|glos|"
    r"meaning|example|description|reason|count|frequency|date|author|statu",
}
_ROLE_PATTERNS = {role: re.compile(pattern) for role, pattern in _ROLES.items()}


@lru_cache(maxsize=1024)
def _name(cell: str) -> str:
    return re.sub(r"[\W_]", "", fold(cell).replace("(s)", "")).removesuffix("s")


def relation_named(cell: str) -> Kind | None:
    return _RELATIONS.get(_name(cell))


def listed_relation(heading: str) -> Kind | None:
    """The relation of the words under a heading such as `Synonyms` or `opposite word 2`."""
    return _RELATIONS.get(re.sub(r"s?(word|term|list)?\d*$", "", _name(heading), count=1))


def is_technical(cell: str) -> bool:
    """Whether the cell names a relation, and is hardly a word of anyone's lexicon."""
    return _name(cell).rstrip("0123456789") in _TECHNICAL


def is_part_of_speech(cell: str) -> bool:
    return bool(_PART_OF_SPEECH.fullmatch(_name(cell) or fold(cell)))


def role_of(heading: str) -> Role | None:
    name = _name(heading)
    return next((role for role, pattern in _ROLE_PATTERNS.items() if pattern.fullmatch(name)), None)


def names_a_pair(cells: list[str]) -> bool:
    """Whether these headings say where both words of a pair are."""
    roles = set(map(role_of, cells))
    return Role.WORD in roles and (
        Role.RELATED in roles or any(listed_relation(c) is not None for c in cells)
    )
