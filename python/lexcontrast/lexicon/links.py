"""Pairs of words as arrays: the form in which lexicons are combined, saved and trained."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from itertools import repeat
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lexcontrast.words.languages import ENGLISH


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

_COLUMNS = ("ends", "kinds", "strengths", "sources")


@dataclass(frozen=True)
class Links:
    """Link i joins words[ends[i, 0]] and words[ends[i, 1]]."""

    words: list[str]
    ends: NDArray[np.int32]
    kinds: NDArray[np.uint8]
    strengths: NDArray[np.float32]
    """From 0 to 1: how far the link holds for the words' usual senses."""
    sources: NDArray[np.uint8]
    language: str | None = None
    """That of the wordnet among the links. The user's pairs alone have none."""
    licences: dict[str, str] = field(default_factory=dict)
    """The licence of each wordnet file that the links were made from."""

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

    @classmethod
    def none_among(cls, words: list[str]) -> Self:
        return replace(cls.of([], Source.OWN), words=words)

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @property
    def is_own(self) -> NDArray[np.bool_]:
        """Which links the user gave. What follows from that has a name of its own in each case:
        `distinct` ranks them first, `matching.own_terms` keeps their words in the vocabulary, and
        `is_enforced` says which must hold."""
        return self.sources == Source.OWN

    @property
    def is_enforced(self) -> NDArray[np.bool_]:
        """The user's synonyms and antonyms of full strength, which hold whatever a corpus says."""
        return self.is_own & (self.kinds <= Kind.ANTONYM) & (self.strengths >= 1)

    def __len__(self) -> int:
        return len(self.kinds)

    def pair_keys(self) -> NDArray[np.int64]:
        """One number for each pair of words, in either order."""
        first, second = self.ends.astype(np.int64).T
        return np.minimum(first, second) * len(self.words) + np.maximum(first, second)

    def select(self, which: NDArray[Any]) -> Self:
        at = np.flatnonzero(which) if which.dtype == bool else which
        return replace(self, **{name: getattr(self, name).take(at, axis=0) for name in _COLUMNS})

    def without(self, is_gone: NDArray[np.bool_]) -> Self:
        """Without the links of the words that are gone."""
        if not is_gone.any():
            return self
        return self.select(~(is_gone[self.ends[:, 0]] | is_gone[self.ends[:, 1]]))

    def distinct(self) -> Self:
        """One link between each two words: the highest source's, and of those the last.

        Links from a word to itself are dropped.
        """
        keys = self.pair_keys()
        order = np.argsort(keys * len(Source) + self.sources, kind="stable")
        last = order[np.diff(keys[order], append=-1) != 0]
        return self.select(last[self.ends[last, 0] != self.ends[last, 1]])

    def renamed(self, words: list[str], places: NDArray[np.integer]) -> Self:
        """The links among `words`, where old word i is now places[i], or is gone if that is -1."""
        ends = places.astype(np.int32).take(self.ends)
        return replace(self, words=words, ends=ends).select((ends[:, 0] >= 0) & (ends[:, 1] >= 0))

    def trimmed(self) -> Self:
        """Without the words that have no link."""
        used = np.zeros(len(self.words), bool)
        used[self.ends.ravel()] = True
        words = [self.words[place] for place in np.flatnonzero(used).tolist()]
        return self.renamed(words, np.cumsum(used) - 1)

    def own(self) -> Self:
        """The user's links, and only their words."""
        return self.select(self.is_own).trimmed()

    def followed_by(self, other: Self) -> Self:
        """These links, then the other's. These words keep their places."""
        words = self.words
        if other.words is not words:
            # The other side is mostly the smaller, so its index is the cheaper to build.
            theirs = np.fromiter(map(other.index.get, words, repeat(-1)), np.intp, len(words))
            places = np.full(len(other.words), -1)
            places[theirs[theirs >= 0]] = np.flatnonzero(theirs >= 0)
            new = np.flatnonzero(places < 0)
            places[new] = len(words) + np.arange(len(new))
            words = words + [other.words[place] for place in new.tolist()]
            other = other.renamed(words, places)
        return replace(
            self,
            words=words,
            language=other.language or self.language,
            licences=self.licences | other.licences,
            **{
                name: np.concatenate([getattr(self, name), getattr(other, name)])
                for name in _COLUMNS
            },
        )

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        spelling = "\0".join([*self.words, ""]).encode()
        about = json.dumps({"language": self.language, "licences": self.licences}).encode()
        return {
            "words": np.frombuffer(spelling, np.uint8),
            **{name: getattr(self, name) for name in _COLUMNS},
            "about": np.frombuffer(about, np.uint8),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        words = arrays["words"].tobytes().decode().split("\0")[:-1]
        if "is_own" in arrays:
            arrays = _from_version_1(arrays)
        ends, kinds, strengths, sources = (arrays[name] for name in _COLUMNS)
        fits = all(ends.shape == (*column.shape, 2) for column in (kinds, strengths, sources))
        if not fits or (ends.size and not 0 <= ends.min() <= ends.max() < len(words)):
            raise ValueError("the lexicon's arrays do not fit each other")
        about = json.loads(arrays["about"].tobytes()) if "about" in arrays else {}
        language, licences = about.get("language"), about.get("licences", {})
        return cls(words, ends, kinds, strengths, sources, language, licences)


def crossed(
    pairs: NDArray[np.integer], sizes: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For pairs of groups, each member of one with each of the other, and the pair that gave them.

    The members are numbered through, group after group.
    """
    # Each step has a name and a type, or mypy takes many minutes over NumPy's overloads.
    firsts: NDArray[np.intp] = sizes[pairs[:, 0]]
    seconds: NDArray[np.intp] = sizes[pairs[:, 1]]
    copies = firsts * seconds
    origins = np.repeat(np.arange(len(pairs)), copies)
    begun: NDArray[np.intp] = np.cumsum(copies) - copies
    turns: NDArray[np.intp] = np.arange(len(origins)) - begun[origins]
    within_groups = np.divmod(turns, seconds[origins])
    starts: NDArray[np.intp] = np.cumsum(sizes) - sizes
    offsets: NDArray[np.intp] = np.column_stack(within_groups)
    return origins, starts[pairs[origins]] + offsets


def _from_version_1(arrays: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """That format knew two sources and no language, but only English had inflections."""
    language = ENGLISH if np.any(arrays["kinds"] == Kind.INFLECTION) else None
    return {
        **arrays,
        "sources": np.where(arrays["is_own"], Source.OWN, Source.WORDNET).astype(np.uint8),
        "about": np.frombuffer(json.dumps({"language": language}).encode(), np.uint8),
    }
