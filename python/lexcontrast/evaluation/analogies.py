"""Answering "a is to b as c is to ?" with the word nearest to b - a + c."""

import numpy as np

from lexcontrast.evaluation.space import Space
from lexcontrast.evaluation.statistics import Array
from lexcontrast.norms import unit

_CANDIDATES_AT_ONCE = 4096


def solve_analogies(space: Space, questions: Array, candidates: int) -> Array:
    """Whether each question, the rows of a, b, c and d, is answered d among the first rows.

    A candidate's score is a sum of three cosines. Thousands of questions share a few hundred
    words, so the cosines are taken once for each word, not once for each question. That is twice
    as fast as a search for each question.
    """
    if len(questions) == 0:
        return np.zeros(0, dtype=bool)
    spellings = space.first_spellings(candidates)
    words, asked = np.unique(questions[:, :3], return_inverse=True)
    asked, asked_vectors = asked.reshape(-1, 3), unit(space.model.vectors[words])
    by_offset: dict[tuple[int, int], list[int]] = {}
    for number, (a, b, _) in enumerate(asked.tolist()):
        by_offset.setdefault((a, b), []).append(number)
    groups = [(a, b, np.array(numbers)) for (a, b), numbers in by_offset.items()]

    best_score = np.full(len(questions), -np.inf, dtype=np.float32)
    answer = np.full(len(questions), -1)
    for start in range(0, len(spellings), _CANDIDATES_AT_ONCE):
        block = spellings[start : start + _CANDIDATES_AT_ONCE]
        plus = asked_vectors @ unit(space.model.vectors[start : start + len(block)]).T
        minus = -plus
        # No spelling of a question's own words may answer it.
        own = words[:, None] == block
        plus[own] = minus[own] = -np.inf
        for a, b, numbers in groups:
            scores = plus[asked[numbers, 2]]
            scores += plus[b] + minus[a]
            best = scores.argmax(axis=1)
            top = scores[np.arange(len(numbers)), best]
            better = top > best_score[numbers]
            best_score[numbers[better]] = top[better]
            answer[numbers[better]] = block[best[better]]
    return answer == questions[:, 3]
