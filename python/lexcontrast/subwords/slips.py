"""Known words that are one slip from an unknown one: a letter added, lost, changed or swapped.

Two such words are equal once each has lost at most one letter. So every word is indexed by a hash
of itself, and of itself less each letter.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Places = NDArray[np.intp]

# Shorter words are all a slip from each other, and longer ones are well served by their n-grams.
_SHORTEST, _LONGEST = 4, 32
# Part numbers can be a slip from thousands of others.
_MOST_PER_KEY = 8
_FACTORS = np.random.default_rng(0).integers(0, 2**64, _LONGEST, np.uint64)
# A key's low bits hold its word's place, and the rest its hash.
_PLACE = np.uint64(2**26 - 1)


class SlipIndex:
    def __init__(self, words: Sequence[str]) -> None:
        self._words, self._keys = words, np.sort(_keys(words))

    def near(self, words: Sequence[str]) -> tuple[Places, Places]:
        """Pairs of a place in `words` and the row of a known word, in that order and once each."""
        from rapidfuzz.distance import OSA

        asked = _keys(words)
        firsts = np.searchsorted(self._keys, asked & ~_PLACE)
        ends = np.searchsorted(self._keys, asked | _PLACE, "right")
        found = firsts[:, None] + np.arange(_MOST_PER_KEY)
        is_match = found < ends[:, None]
        askers = np.repeat(asked & _PLACE, is_match.sum(axis=1))
        pairs = np.unique(askers * (_PLACE + 1) + (self._keys[found[is_match]] & _PLACE))
        places, rows = np.divmod(pairs.astype(np.intp), int(_PLACE) + 1)
        # Words that lose letters in different places are two slips apart.
        edits = [
            OSA.distance(words[at], self._words[row]) for at, row in np.c_[places, rows].tolist()
        ]
        is_near = np.equal(edits, 1)
        return places[is_near], rows[is_near]


def _keys(words: Sequence[str]) -> NDArray[np.uint64]:
    lengths = np.fromiter(map(len, words), np.intp, len(words))
    text = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), np.uint32)
    starts = np.cumsum(lengths) - lengths
    keys = [np.empty(0, np.uint64)]
    for length in range(_SHORTEST, min(int(lengths.max(initial=0)), _LONGEST) + 1):
        places = np.flatnonzero(lengths == length)
        letters = text[np.arange(length)[:, None] + starts[places]]
        # Row i leaves out letter i: those before it keep their factors, and those after it shift.
        hashes = np.zeros((length + 1, len(places)), np.uint64)
        hashes[1:] = np.cumsum(letters * _FACTORS[:length, None], axis=0)
        hashes[:-2] += np.cumsum((letters[1:] * _FACTORS[: length - 1, None])[::-1], axis=0)[::-1]
        keys.append((hashes & ~_PLACE | places.astype(np.uint64)).ravel())
    return np.concatenate(keys)
