"""Pairs of words as arrays: the form in which lexicons are combined, saved and trained."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray


class Kind(IntEnum):
    """Saved in model files: never renumber."""

    SYNONYM = 0
    ANTONYM = 1
    KIN = 2  # close in meaning, but no synonym: a hypernym, say
    INFLECTION = 3  # from a form to its lemma; the only kind with a direction
    SIBLING = 4  # one of a kind with the other, and so excluding it: `monday` and `friday`


class Source(IntEnum):
    """Where a link came from. A higher source overrules a lower. Saved in files: never renumber."""

    GROWN = 0  # labelled by a model
    WORDNET = 1
    OWN = 2  # given by the user


Link = tuple[str, str, Kind, float]


@dataclass(frozen=True)
class Links:
    """Link i joins words[ends[i, 0]] and words[ends[i, 1]]."""

    words: list[str]
    ends: NDArray[np.int32]
    kinds: NDArray[np.uint8]
    strengths: NDArray[np.float32]
    """From 0 to 1: how far the link holds for the words' usual senses."""
    sources: NDArray[np.uint8]

    @classmethod
    def of(cls, links: Iterable[Link], source: Source) -> Self:
        rows = list(links)
        words = sorted({word for row in rows for word in row[:2]})
        index = {word: place for place, word in enumerate(words)}
        return cls(
            words,
            np.array([(index[row[0]], index[row[1]]) for row in rows], np.int32).reshape(-1, 2),
            np.array([row[2] for row in rows], np.uint8),
            np.array([row[3] for row in rows], np.float32),
            np.full(len(rows), source, np.uint8),
        )

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @property
    def is_own(self) -> NDArray[np.bool_]:
        return self.sources == Source.OWN

    def __len__(self) -> int:
        return len(self.kinds)

    def pair_keys(self) -> NDArray[np.int64]:
        """One number for each pair of words, in either order."""
        first, second = self.ends.astype(np.int64).T
        return np.minimum(first, second) * len(self.words) + np.maximum(first, second)

    def select(self, which: NDArray[Any]) -> Self:
        arrays = (self.ends, self.kinds, self.strengths, self.sources)
        return type(self)(self.words, *(array[which] for array in arrays))

    def distinct(self) -> Self:
        """Only the last link between each two words, and none from a word to itself."""
        last = len(self) - 1 - np.unique(self.pair_keys()[::-1], return_index=True)[1]
        return self.select(last[self.ends[last, 0] != self.ends[last, 1]])

    def renamed(self, words: list[str], places: NDArray[np.integer]) -> Self:
        """The links among `words`, where old word i is now places[i], or is gone if that is -1."""
        ends = places.astype(np.int32)[self.ends]
        return replace(self, words=words, ends=ends).select((ends[:, 0] >= 0) & (ends[:, 1] >= 0))

    def trimmed(self) -> Self:
        """Without the words that have no link."""
        used = np.bincount(self.ends.ravel(), minlength=len(self.words)) > 0
        words = [self.words[place] for place in np.flatnonzero(used).tolist()]
        return self.renamed(words, np.cumsum(used) - 1)

    def followed_by(self, other: Self) -> Self:
        words = list(dict.fromkeys([*self.words, *other.words]))
        index = dict(zip(words, range(len(words)), strict=True))
        moved = other.renamed(words, np.array([index[word] for word in other.words], np.int32))
        return type(self)(
            words,
            np.concatenate([self.ends, moved.ends]),
            np.concatenate([self.kinds, moved.kinds]),
            np.concatenate([self.strengths, moved.strengths]),
            np.concatenate([self.sources, moved.sources]),
        )

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        spelling = "".join(f"{word}\0" for word in self.words).encode()
        return {
            "words": np.frombuffer(spelling, np.uint8),
            "ends": self.ends,
            "kinds": self.kinds,
            "strengths": self.strengths,
            "sources": self.sources,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        words = arrays["words"].tobytes().decode().split("\0")[:-1]
        # Format version 1 knew two sources, and stored which links were the user's.
        sources = arrays["sources"] if "sources" in arrays else arrays["is_own"].astype("u1") + 1
        ends, *columns = arrays["ends"], arrays["kinds"], arrays["strengths"], sources
        fits = all(ends.shape == (*column.shape, 2) for column in columns)
        if not fits or (ends.size and not 0 <= ends.min() <= ends.max() < len(words)):
            raise ValueError("the lexicon's arrays do not fit each other")
        return cls(words, ends, *columns)
