"""The data set: an antonym among a word's nearest neighbours, against a random other neighbour."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon import Lexicon
from lexcontrast.model import Model
from lexcontrast.model.nearest import Rows
from lexcontrast.search.neighbours import nearest_rows

NEIGHBOURS = 500


@dataclass(frozen=True)
class Examples:
    """Rows of (target, candidate), and whether each candidate is an antonym."""

    pairs: NDArray[np.object_]
    labels: NDArray[np.bool_]

    @property
    def targets(self) -> list[str]:
        return list(dict.fromkeys(self.pairs[:, 0]))

    def __add__(self, other: Examples) -> Examples:
        return Examples(np.vstack([self.pairs, other.pairs]), np.append(self.labels, other.labels))

    def rows_of(self, targets: Iterable[str]) -> Rows:
        wanted = set(targets)
        return np.flatnonzero([target in wanted for target in self.pairs[:, 0]])

    def split(
        self, shares: Sequence[float], *, seed: int = 0, most_targets: int | None = None
    ) -> list[Rows]:
        """The rows of random parts that share no target word, and no pair in either order.

        Where a pair is also in a later part, reversed, it leaves the earlier one.
        """
        targets = np.random.default_rng(seed).permutation(self.targets)[:most_targets].tolist()
        ends = np.rint(np.cumsum([0, *shares]) / sum(shares) * len(targets)).astype(int)
        parts: list[Rows] = []
        later: set[tuple[str, ...]] = set()
        for start, end in zip(ends[-2::-1], ends[:0:-1], strict=True):
            rows = self.rows_of(targets[start:end])
            parts.insert(0, rows[[(b, a) not in later for a, b in self.pairs[rows]]])
            later.update(map(tuple, self.pairs[rows]))
        return parts


def neighbours_of(model: Model, rows: Sequence[int], count: int) -> Iterator[tuple[str, list[str]]]:
    """Each row's word with its nearest other words, nearest first."""
    words = model.index_to_key
    for row, found in nearest_rows(model, rows, count):
        yield words[row], [words[other] for other in found]


def collect_examples(
    model: Model,
    antonyms: Lexicon,
    *,
    neighbours: int = NEIGHBOURS,
    hard: bool = False,
    seed: int = 0,
) -> Examples:
    """One positive and one negative example for each word that has a listed antonym nearby.

    Most neighbours are nobody's antonym, which alone gives many negatives away. `hard` draws
    them only from words that are listed as the antonym of some other word.
    """
    listed: dict[str, set[str]] = {}
    spelled = {word: model.find(word) for word in antonyms.words}
    known = {word: model.index_to_key[row] for word, row in spelled.items() if row is not None}
    for word, key in known.items():
        if opposites := {known[other] for other in antonyms.antonyms(word) if other in known}:
            listed.setdefault(key, set()).update(opposites)

    rng = np.random.default_rng(seed)
    pairs = []
    for target, nearby in neighbours_of(model, sorted(map(model.get_index, listed)), neighbours):
        positives = [word for word in nearby if word in listed[target]]
        negatives = [word for word in nearby if word not in listed[target]]
        if hard:
            negatives = [word for word in negatives if word in listed]
        # Drawn before the test, so that `hard` changes no positive example.
        draws = rng.random(2)
        if positives and negatives:
            for side, draw in zip((positives, negatives), draws, strict=True):
                pairs.append((target, side[int(draw * len(side))]))
    return Examples(np.array(pairs, object).reshape(-1, 2), np.arange(len(pairs)) % 2 == 0)


def without_examples(lexicon: Lexicon, examples: Examples) -> Lexicon:
    """The lexicon without the examples' pairs, in any inflection.

    Vectors that were told a pair would give its label away. The training pairs go too, or the
    classifier would learn from pairs far easier than those it will meet.
    """
    forms = {word: [word, *lexicon.inflections(word)] for word in set(examples.pairs.ravel())}
    return lexicon.without_pairs(
        pair for a, b in examples.pairs for pair in product(forms[a], forms[b])
    )
