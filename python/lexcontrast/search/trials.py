"""Judged queries, searched with one set of rules or another."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import dcg_score

from lexcontrast.search.analyzer import Term
from lexcontrast.search.bm25 import Index
from lexcontrast.search.collection import Judged
from lexcontrast.search.rules import Choices, Rewriter

NDCG_DEPTH, RECALL_DEPTH = 10, 100


class Trials:
    """A document that nobody judged counts as not relevant."""

    def __init__(self, index: Index, judged: Sequence[Judged]) -> None:
        self.index, self.judged = index, judged
        self.queries = [index.analyzer.split(query) for query, _ in judged]
        self._with_word = defaultdict(list)
        for at, query in enumerate(self.queries):
            for word in dict.fromkeys(query):
                self._with_word[word].append(at)

    def having(self, term: Term) -> list[int]:
        """The queries that a rule for the term could apply to."""
        size, queries = len(term), self.queries
        return [
            at
            for at in min((self._with_word.get(word, []) for word in term), key=len)
            if any(queries[at][start : start + size] == term for start in range(len(queries[at])))
        ]

    def measures(self, at: int, rules: Rewriter) -> tuple[float, float]:
        """A query's nDCG and recall."""
        found = self.index.search(rules(self.queries[at]), RECALL_DEPTH).tolist()
        grades = self.judged[at].grades
        return ndcg(found, grades), len(grades.keys() & found) / len(grades)

    def ndcgs(
        self, asked: Sequence[int], rules: Rewriter, change: Mapping[Term, Choices] | None = None
    ) -> NDArray[np.float64]:
        rankings = (self.index.search(rules(self.queries[at], change), NDCG_DEPTH) for at in asked)
        pairs = zip(rankings, asked, strict=True)
        return np.array([ndcg(found.tolist(), self.judged[at].grades) for found, at in pairs])


def ndcg(ranking: Sequence[int], grades: Mapping[int, float]) -> float:
    gains = tuple(grades.get(document, 0.0) for document in ranking[:NDCG_DEPTH])
    return _dcg(gains) / _dcg(tuple(sorted(grades.values(), reverse=True)[:NDCG_DEPTH]))


def _dcg(gains: tuple[float, ...]) -> float:
    return float(np.dot(gains, _discounts()[: len(gains)]))


@cache
def _discounts() -> list[float]:
    """What a gain is worth in each place. scikit-learn is too slow to ask about every ranking."""
    order = [np.arange(NDCG_DEPTH, 0, -1)]
    return [dcg_score([gains], order) for gains in np.eye(NDCG_DEPTH)]
