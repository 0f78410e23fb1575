"""WordNet's synsets and their relations, which the wordnets of all languages share."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon.shipped import DATA

PARTS_OF_SPEECH = "anrv"


def synset_key(offset: int, pos: str) -> int:
    """One number for a synset's place in WordNet's files. A satellite, `s`, is an adjective."""
    return PARTS_OF_SPEECH.index(pos.replace("s", "a")) * 10**8 + offset


@dataclass(frozen=True)
class SynsetGraph:
    keys: NDArray[np.int32]
    """Sorted. A synset's number is its place here."""
    uses: NDArray[np.uint16]
    """How often each occurs in SemCor, which is English text."""
    is_name: NDArray[np.bool_]
    edges: dict[str, NDArray[np.int32]]
    """Pairs of synsets, for each of `recipes.RELATIONS`."""

    def numbers(self, keys: NDArray[np.integer]) -> NDArray[np.intp]:
        """-1 for a key that is no synset's."""
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[places] == keys, places, -1)

    def has_pos(self, letters: str) -> NDArray[np.bool_]:
        return np.isin(self.keys // 10**8, [PARTS_OF_SPEECH.index(letter) for letter in letters])

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        # As differences, sorted numbers compress to a third.
        numbers = {"keys": self.keys} | {name: pairs.T for name, pairs in self.edges.items()}
        steps = {name: np.diff(n, prepend=np.int32(0)) for name, n in numbers.items()}
        return steps | {"uses": self.uses, "is_name": self.is_name}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        steps = (name for name in arrays if name not in ("uses", "is_name"))
        numbers = {name: np.cumsum(arrays[name], axis=-1, dtype=np.int32).T for name in steps}
        return cls(numbers.pop("keys"), arrays["uses"], arrays["is_name"], numbers)


@cache
def princeton_graph() -> SynsetGraph:
    """That of Princeton's WordNet 3.0, which comes with the package."""
    with np.load(DATA / "synsets.npz") as arrays:
        return SynsetGraph.from_arrays(arrays)
