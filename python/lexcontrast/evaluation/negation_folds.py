"""Ten-fold cross-validation of the negation operator, by protocols of rising strictness."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from lexcontrast.errors import InputError
from lexcontrast.evaluation.measures import share
from lexcontrast.evaluation.negation import centred, fit_matrix, known_rows, nearest_candidates
from lexcontrast.evaluation.scores import Score
from lexcontrast.evaluation.space import MISSING, Space
from lexcontrast.evaluation.statistics import Array
from lexcontrast.lexicon import Lexicon, english
from lexcontrast.model import as_model

Protocol = Literal["paper", "grouped", "strict"]
Pair = tuple[str, str]
FOLDS = 10
_RESAMPLES = 1000


@dataclass(frozen=True)
class NegationResult:
    """Whether each retrieval was right, over all scored folds. `+` pools different folds."""

    train_outcomes: Array
    test_outcomes: Array
    test_pairs: int

    @property
    def train(self) -> float:
        """Accuracy on the pairs that each fold's matrix was fitted to."""
        return float(self.train_outcomes.mean())

    @property
    def test(self) -> Score:
        return share("accuracy", self.test_outcomes, self.test_pairs, _RESAMPLES)

    def __add__(self, other: NegationResult) -> NegationResult:
        return NegationResult(
            np.concatenate([self.train_outcomes, other.train_outcomes]),
            np.concatenate([self.test_outcomes, other.test_outcomes]),
            self.test_pairs + other.test_pairs,
        )

    def __repr__(self) -> str:
        return f"train {self.train:.3f}, test {self.test}"


def held_out_pairs(folds: Iterable[int], pairs: Iterable[Pair] | None = None) -> list[Pair]:
    """The pairs that a model's lexicon must lack for the strict protocol on these folds."""
    ordered = _ordered(pairs)
    tested = np.isin(_deal(ordered, "strict"), _checked(folds))
    return [ordered[index] for index in np.flatnonzero(tested)]


def cross_validate_negation(
    model: object,
    protocol: Protocol = "paper",
    *,
    folds: Iterable[int] = range(FOLDS),
    pairs: Iterable[Pair] | None = None,
    candidates: Iterable[str] | None = None,
) -> NegationResult:
    """For each fold, fit on the other nine and retrieve each antonym as the nearest candidate.

    Args:
        protocol: "paper" deals pairs at random, so (good, bad) may be tested after fitting
            (bad, good). "grouped" keeps a pair with its reverse. "strict" has the same folds,
            and refuses a model whose lexicon lists a tested pair: see `held_out_pairs`.
        folds: which of the folds 0 to 9 to score.
        pairs: (word, antonym). Left out: WordNet's adjectives, in their first sense.
        candidates: the words to retrieve among, besides the pairs' own. Left out: all of
            WordNet's adjectives.
    """
    if protocol not in get_args(Protocol):
        raise InputError(f"protocol must be 'paper', 'grouped' or 'strict', not {protocol!r}.")
    ordered, scored = _ordered(pairs), _checked(folds)
    loaded = as_model(model)
    if protocol == "strict" and loaded.lexicon is not None:
        _refuse_listed(loaded.lexicon, held_out_pairs(scored, ordered))
    space = Space(loaded, exact_first=True)
    rows, fold_of = space.rows(ordered, 2), _deal(ordered, protocol)
    test_pairs = int(np.isin(fold_of, scored).sum())
    known = (rows != MISSING).all(axis=1)
    rows, fold_of = rows[known], fold_of[known]
    if len(np.unique(fold_of)) < 2:
        raise InputError(
            f"The model has both words of only {len(rows)} of the {len(ordered):,} antonym pairs, "
            "too few to cross-validate. Train on more text, or give other pairs."
        )
    among = known_rows(space, english.adjectives() if candidates is None else candidates)
    among = np.union1d(among, rows)

    vectors = centred(space, among)
    train, test = [], []
    for fold in scored:
        tested = fold_of == fold
        matrix = fit_matrix(vectors, rows[~tested])
        found = nearest_candidates(vectors, vectors[rows[:, 0]] @ matrix.T, among)
        right = found == rows[:, 1]
        train.append(right[~tested])
        test.append(right[tested])
    return NegationResult(np.concatenate(train), np.concatenate(test), test_pairs)


def _ordered(pairs: Iterable[Pair] | None) -> list[Pair]:
    return sorted({(a, b) for a, b in (english.first_sense_antonyms() if pairs is None else pairs)})


def _checked(folds: Iterable[int]) -> list[int]:
    chosen = sorted(set(folds))
    if not chosen or not set(chosen) <= set(range(FOLDS)):
        raise InputError(f"folds must be some of the numbers 0 to {FOLDS - 1}, not {chosen}.")
    return chosen


def _deal(pairs: Sequence[Pair], protocol: Protocol) -> Array:
    """Each pair's fold. No model has a say in it, so folds can be held out before training."""
    keys = [pair if protocol == "paper" else tuple(sorted(pair)) for pair in pairs]
    groups = sorted(set(keys))
    # NumPy promises the same stream in every release for RandomState, but not for Generator.
    dealt = dict(
        zip(groups, np.random.RandomState(0).permutation(len(groups)) % FOLDS, strict=True)
    )
    return np.array([dealt[key] for key in keys], dtype=np.intp)


def _refuse_listed(lexicon: Lexicon, tested: list[Pair]) -> None:
    if listed := [pair for pair in tested if lexicon.relation(*pair) is not None]:
        raise InputError(
            f"The model's lexicon lists {len(listed):,} of the tested pairs, such as {listed[0]}. "
            "For the strict protocol, train with lexicon.without_pairs(held_out_pairs(folds))."
        )
