"""From items to scores, for one model. Items with a word that has no vector are left out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import SupportsInt

import numpy as np

from lexcontrast.evaluation import statistics
from lexcontrast.evaluation.analogies import solve_analogies
from lexcontrast.evaluation.items import Analogy, ContrastQuestion, LabelledPair, RatedPair
from lexcontrast.evaluation.leaks import is_near
from lexcontrast.evaluation.scores import Score
from lexcontrast.evaluation.space import MISSING, Space
from lexcontrast.evaluation.statistics import Array
from lexcontrast.lexicon import Lexicon

NamedScores = Iterator[tuple[str, Score]]


def share(measure: str, outcomes: Array, total: int, resamples: int) -> Score:
    """The share of true outcomes, which are those of the covered items among `total`."""
    return Score(measure, *statistics.estimate_share(outcomes, resamples), len(outcomes), total)


@dataclass(frozen=True)
class Scorer:
    space: Space
    lexicon: Lexicon | None
    resamples: int

    def correlation(self, name: str, pairs: Sequence[RatedPair]) -> NamedScores:
        cosines = self._cosines(pairs)
        covered = ~np.isnan(cosines)
        ratings = np.array([pair.rating for pair in pairs])
        statistic = statistics.spearman(cosines[covered], ratings[covered])
        yield name, self._score("Spearman", statistic, covered.sum(), len(pairs))

    def discrimination(self, name: str, pairs: Sequence[LabelledPair]) -> NamedScores:
        """How well a low cosine tells antonyms from synonyms."""
        cosines = self._cosines(pairs)
        is_antonym = np.array([pair.is_antonym for pair in pairs])
        subsets = self._subsets([pair[:2] for pair in pairs])
        for short, measure, define in (
            ("auc", "AUC", statistics.roc_auc),
            ("ap", "average precision", statistics.average_precision),
        ):
            for suffix, chosen in subsets.items():
                covered = chosen & ~np.isnan(cosines)
                statistic = define(-cosines[covered], is_antonym[covered])
                score = self._score(measure, statistic, covered.sum(), chosen.sum())
                yield f"{name}.{short}{suffix}", score

    def leak_rate(self, name: str, pairs: Sequence[LabelledPair]) -> NamedScores:
        """Of the words with an antonym among `pairs`, the share with one as a near neighbour."""
        antonyms = [pair[:2] for pair in pairs if pair.is_antonym]
        links = list(dict.fromkeys(antonyms + [(second, first) for first, second in antonyms]))
        return self._leaks(name, "leak rate", links, self._subsets(links))

    def sibling_leak_rate(self, name: str, pairs: Sequence[tuple[str, str]]) -> NamedScores:
        """Of the first words of `pairs`, the share with a sibling as a near neighbour."""
        return self._leaks(name, "sibling leak rate", pairs, {"": np.ones(len(pairs), dtype=bool)})

    def _leaks(
        self, name: str, measure: str, links: Sequence[tuple[str, str]], subsets: dict[str, Array]
    ) -> NamedScores:
        rows = self.space.rows(links, 2)
        known = (rows != MISSING).all(axis=1) & (rows[:, 0] != rows[:, 1])
        near = np.zeros(len(links), dtype=bool)
        near[known] = is_near(self.space.model, rows[known])
        for suffix, chosen in subsets.items():
            words = np.unique(rows[chosen & known, 0])
            leaks = np.isin(words, rows[chosen & near, 0])
            asked = {
                self.space.fold(word) if row == MISSING else row
                for (word, _), row in compress(zip(links, rows[:, 0], strict=True), chosen)
            }
            yield name + suffix, share(measure, leaks, len(asked), self.resamples)

    def most_contrasting(self, name: str, questions: Sequence[ContrastQuestion]) -> NamedScores:
        """The model answers with the choice of lowest cosine, if it has all of the words."""
        pairs = [(question.target, choice) for question in questions for choice in question.choices]
        cosines = self._cosines(pairs).reshape(len(questions), -1)
        covered = ~np.isnan(cosines).any(axis=1)
        chosen_words = (q.choices[i] for q, i in zip(questions, cosines.argmin(1), strict=True))
        right = np.array([q.answer == w for q, w in zip(questions, chosen_words, strict=True)])
        for suffix, chosen in self._subsets([(q.target, q.answer) for q in questions]).items():
            outcomes = right[chosen & covered]
            yield name + suffix, share("accuracy", outcomes, int(chosen.sum()), self.resamples)

    def analogies(
        self, name: str, kinds: Mapping[str, Sequence[Analogy]], candidates: int
    ) -> NamedScores:
        outcomes = {}
        for kind, questions in kinds.items():
            rows = self.space.rows(questions, 4)
            covered = ((rows != MISSING) & (rows < candidates)).all(axis=1)
            outcomes[kind] = solve_analogies(self.space, rows[covered], candidates)
        total = sum(map(len, kinds.values()))
        yield name, share("accuracy", np.concatenate([*outcomes.values()]), total, self.resamples)
        for kind, questions in kinds.items():
            yield (
                f"{name}.{kind}",
                share("accuracy", outcomes[kind], len(questions), self.resamples),
            )

    def _cosines(self, pairs: Sequence[RatedPair | LabelledPair | tuple[str, str]]) -> Array:
        return self.space.cosines([pair[:2] for pair in pairs])

    def _subsets(self, pairs: Sequence[tuple[str, str]]) -> dict[str, Array]:
        """Masks by suffix: all pairs, those that the lexicon lists, and those that it does not."""
        subsets = {"": np.ones(len(pairs), dtype=bool)}
        if self.lexicon is not None:
            listed = np.array([self.lexicon.relation(*pair) is not None for pair in pairs], bool)
            subsets |= {".listed": listed, ".unlisted": ~listed}
        return subsets

    def _score(
        self,
        measure: str,
        statistic: statistics.Statistic,
        covered: SupportsInt,
        total: SupportsInt,
    ) -> Score:
        estimate = statistics.estimate(statistic, int(covered), self.resamples)
        return Score(measure, *estimate, int(covered), int(total))
