"""Blending a teacher's vectors into the corpus's, as far as the corpus agrees with them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast import algebra
from lexcontrast.contrast.teacher import Teacher
from lexcontrast.norms import Floats, unit
from lexcontrast.progress import logger, progress
from lexcontrast.weights import Table

if TYPE_CHECKING:
    from lexcontrast.contrast.objectives import Graded

Rows = NDArray[np.intp]

_WORDS_PER_LESSON = 4096
_WORDS_FITTED = 20_000
# Between these median agreements, a teacher goes from a tenth of its share to all of it. Random
# vectors, or another language's, have about 0.
_USEFUL_AGREEMENT = (0.03, 0.15)


@dataclass(frozen=True)
class Teaching:
    """Joins a corpus vector to the teacher's, and brings the two back to the corpus's axes."""

    centre: Floats
    prediction: Floats
    """From a corpus vector to the teacher's. It stands in where the teacher is not trusted."""
    stand_in: Floats
    """How much of the teacher's share a prediction gets: less, the fewer words it was fitted to."""
    shares: Floats
    agreement: Floats
    projection: Floats

    @classmethod
    def fit(
        cls, objective: Graded, sample: Floats, taught: Floats, ordinariness: Floats
    ) -> tuple[Self, Floats]:
        """`taught` is for the first rows of `sample`. Also gives those rows' leverages."""
        directions, others = np.split(sample, [len(taught)])
        centre, (words, size) = algebra.centre_of(unit(taught)), directions.shape
        answers = algebra.centred(taught, centre)
        prediction, leverages = algebra.ridge(directions, answers), algebra.leverages(directions)
        # A small corpus agrees less with any teacher, so agreement is measured against the median.
        usual = float(np.median(_agreements(directions @ prediction, answers, leverages)))
        if usual < _USEFUL_AGREEMENT[0]:
            logger.warning("The teacher hardly agrees with the corpus, so it is given little say.")
        shares = np.interp(usual, _USEFUL_AGREEMENT, (0.1, 1)) * np.array(objective.teacher_shares)
        agreement = max(usual, _USEFUL_AGREEMENT[1]) * np.array(objective.teacher_agreement)
        numbers = np.array([words / (words + size)]), shares, agreement, np.empty(0)
        joining = cls(centre, prediction, *(part.astype(np.float32) for part in numbers))
        known = joining._joined(directions, ordinariness[:words], taught, leverages)
        joined = np.vstack([known, joining._joined(others, ordinariness[words:], None, None)])
        del known
        axes = algebra.principal_axes(joined)[1][:, -size:]
        projection = axes @ algebra.rotation_onto(joined @ axes, sample)
        return replace(joining, projection=projection), leverages

    def __call__(
        self,
        vectors: Floats,
        ordinariness: Floats,
        taught: Floats | None = None,
        leverages: Floats | None = None,
    ) -> Floats:
        joined = self._joined(unit(vectors), ordinariness, taught, leverages)
        return algebra.as_long_as(joined @ self.projection, vectors)

    def _joined(
        self,
        directions: Floats,
        ordinariness: Floats,
        taught: Floats | None,
        leverages: Floats | None,
    ) -> Floats:
        predicted = directions @ self.prediction
        believed, trust = unit(predicted), np.zeros(len(directions))
        if taught is not None:
            # It knows a rare word only by its spelling, and a field's own sense not at all.
            answers = algebra.centred(taught, self.centre)
            trust = np.interp(_agreements(predicted, answers, leverages), self.agreement, (0, 1))
            believed = unit(believed + trust.astype(np.float32)[:, None] * (answers - believed))
        say = np.interp(ordinariness, (0, 1), self.shares) * (trust + (1 - trust) * self.stand_in)
        share = say.astype(np.float32)[:, None]
        return np.hstack([np.sqrt(share) * believed, np.sqrt(1 - share) * directions])


def _agreements(predicted: Floats, answers: Floats, leverages: Floats | None) -> Floats:
    """The cosine of each answer with what the other words' answers predict of it."""
    if leverages is not None:
        predicted = predicted - leverages[:, None] * answers
    return np.asarray(np.vecdot(unit(predicted), answers))


def teach(
    objective: Graded,
    teacher: Teacher,
    vectors: Table,
    words: list[str],
    order: Rows,
    ordinariness: Floats,
    in_blocks: Callable[[Callable[[slice], None], int], None],
) -> tuple[Teaching | None, NDArray[np.bool_]]:
    """Blend the teacher into the rows in `order`, and say which of them it was asked and knew."""
    asked, is_known = order[: teacher.most_words], np.zeros(len(vectors), bool)

    def blend(rows: Rows, *known: Floats) -> None:
        def job(block: slice) -> None:
            now = rows[block]
            vectors[now] = teaching(vectors[now], ordinariness[now], *(k[block] for k in known))

        in_blocks(job, len(rows))

    with progress("Asking the teacher", len(asked), "words") as advance:

        def ask(start: int) -> tuple[Rows, Floats]:
            rows = asked[start : start + _WORDS_PER_LESSON]
            taught = teacher.vectors_of([words[row] for row in rows.tolist()])
            is_known[rows] = taught.any(axis=1)
            advance(len(rows))
            return rows[is_known[rows]], taught[is_known[rows]]

        lessons, first = map(ask, range(0, len(asked), _WORDS_PER_LESSON)), []
        for lesson in lessons:
            first.append(lesson)
            if is_known.sum() >= _WORDS_FITTED:
                break
        if not is_known.any():
            return None, is_known
        rows, taught = map(np.concatenate, zip(*first, strict=True))
        first.clear()
        unknown = order[:_WORDS_FITTED][~is_known[order[:_WORDS_FITTED]]]
        sample = np.concatenate([rows, unknown])
        teaching, leverages = Teaching.fit(
            objective, unit(vectors[sample]), taught, ordinariness[sample]
        )
        blend(rows, taught, leverages)
        for rows, taught in lessons:
            blend(rows, taught)
    blend(order[~is_known[order]])
    return teaching, is_known
