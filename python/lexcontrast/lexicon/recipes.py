"""Which of a wordnet's relations make a lexicon, and how much each counts."""

from dataclasses import dataclass, replace
from typing import Literal, Self, get_args

from lexcontrast.errors import InputError
from lexcontrast.lexicon.links import Kind

RecipeName = Literal["graded", "mlcm"]
Spread = Literal["direct", "synset", "cluster"]

# Each relation's kind, and its strength between words that have no other sense.
RELATIONS = {
    "synset": (Kind.SYNONYM, 1.0),
    "similar": (Kind.SYNONYM, 0.8),
    "see also": (Kind.KIN, 0.6),
    "hypernym": (Kind.KIN, 0.7),
    "derivation": (Kind.KIN, 0.4),
    "direct antonym": (Kind.ANTONYM, 1.0),
    "synset antonym": (Kind.ANTONYM, 0.8),
    "cluster antonym": (Kind.ANTONYM, 0.3),
}
# A link is weakened by this power of the chance that both words have the linked senses. It is
# small because people judge two words by their closest senses, unless those are very rare.
SENSE_EXPONENT = 0.2
WEAKEST_LINK = 0.25


@dataclass(frozen=True)
class Recipe:
    is_graded: bool
    """Whether links are weighted by how common their senses are, and kin and phrases count."""
    pos: str
    spread: Spread

    @classmethod
    def named(cls, name: RecipeName, pos: str | None = None, spread: Spread | None = None) -> Self:
        if name not in get_args(RecipeName):
            raise InputError(f"recipe must be 'graded' or 'mlcm', not {name!r}.")
        if pos is not None and (not pos or set(pos) - set("nvar")):
            raise InputError(
                f"pos must be letters of 'nvar' (noun, verb, adjective, adverb), not {pos!r}."
            )
        if spread not in (None, *get_args(Spread)):
            raise InputError(f"spread must be 'direct', 'synset' or 'cluster', not {spread!r}.")
        usual = cls(True, "anrv", "cluster") if name == "graded" else cls(False, "anv", "synset")
        letters = "".join(sorted(set(pos or usual.pos)))
        return replace(usual, pos=letters, spread=spread or usual.spread)

    @property
    def relations(self) -> list[str]:
        kin = ["see also", "hypernym", "derivation"] if self.is_graded else []
        reach = 1 + get_args(Spread).index(self.spread)
        antonyms = ["direct antonym", "synset antonym", "cluster antonym"][:reach]
        return ["synset", "similar", *kin, *antonyms]
