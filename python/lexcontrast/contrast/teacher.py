"""Another model's knowledge of single words, blended in where the corpus agrees with it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from lexcontrast.contrast.algebra import (
    as_long_as,
    centre_of,
    centred,
    principal_axes,
    ridge,
    rotation_onto,
)
from lexcontrast.errors import InputError
from lexcontrast.norms import Floats, lengths, unit

_WORDS_CHECKED = 256


class Teacher(NamedTuple):
    vectors_of: Callable[[list[str]], Floats]
    """A row for each word, of zeros where the teacher does not know it."""
    description: dict[str, Any]
    """What the teacher is, as JSON, for a model's settings and a checkpoint."""
    most_words: int | None = None
    """How many it is asked about, where asking takes time."""

    def check(self, words: list[str]) -> None:
        """Fail now, and not after the training, if the teacher cannot answer for these words."""
        asked = words if self.most_words is None else words[:_WORDS_CHECKED]
        runs = (asked[at : at + _WORDS_CHECKED] for at in range(0, len(asked), _WORDS_CHECKED))
        if not any(self.vectors_of(run).any() for run in runs):
            raise InputError(
                f"The teacher has no vector for the words, such as {words[0]!r}. "
                "Give one for their language."
            )


@dataclass(frozen=True)
class Teaching:
    """Joins a corpus vector to the teacher's, and brings the two back to the corpus's axes."""

    centre: Floats
    prediction: Floats
    """From a corpus vector to the teacher's. It stands in where the teacher is not trusted."""
    projection: Floats
    shares: Floats
    agreement: Floats

    @classmethod
    def fit(
        cls,
        directions: Floats,
        taught: Floats,
        ordinariness: Floats,
        shares: tuple[float, float],
        agreement: tuple[float, float],
    ) -> Self:
        known = lengths(taught) > 0
        centre = centre_of(unit(taught[known]))
        inputs, answers = directions[known], centred(taught[known], centre)
        prediction = ridge(inputs, answers)
        # A small corpus agrees less with any teacher.
        usual = np.median(np.vecdot(unit(inputs @ prediction), answers))
        numbers = np.array([shares, usual * np.array(agreement)], np.float32)
        joining = cls(centre, prediction, np.empty(0, np.float32), *numbers)
        joined = joining._joined(directions, taught, ordinariness)
        axes = principal_axes(joined)[1][:, -directions.shape[1] :]
        return replace(joining, projection=axes @ rotation_onto(joined @ axes, directions))

    def __call__(self, vectors: Floats, taught: Floats | None, ordinariness: Floats) -> Floats:
        joined = self._joined(unit(vectors), taught, ordinariness)
        return as_long_as(joined @ self.projection, vectors)

    def _joined(self, directions: Floats, taught: Floats | None, ordinariness: Floats) -> Floats:
        believed = unit(directions @ self.prediction)
        if taught is not None:
            # It knows a rare word only by its spelling, and a field's own sense not at all.
            taught = centred(taught, self.centre)
            trust = np.interp(np.vecdot(believed, taught), self.agreement, (0, 1))
            believed = unit(believed + trust.astype(np.float32)[:, None] * (taught - believed))
        share = np.interp(ordinariness, (0, 1), self.shares).astype(np.float32)[:, None]
        return np.hstack([share**0.5 * believed, (1 - share) ** 0.5 * directions])
