"""A teacher: another model that knows single words."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lexcontrast.errors import InputError
from lexcontrast.norms import Floats

_WORDS_CHECKED = 256


class Teacher(NamedTuple):
    vectors_of: Callable[[list[str]], Floats]
    """A row for each word, of zeros where the teacher does not know it."""
    description: dict[str, Any]
    """What the teacher is, as JSON, for a model's settings and a checkpoint."""
    most_words: int | None = None
    """How many it is asked about, where asking takes time."""

    def check(self, words: list[str]) -> None:
        """Fail now, and not after the training, if the teacher can answer for none of the words."""
        asked = words[: self.most_words]
        runs = (asked[at : at + _WORDS_CHECKED] for at in range(0, len(asked), _WORDS_CHECKED))
        if not any(self.vectors_of(run).any() for run in runs):
            raise InputError(
                f"The teacher has no vector for the words, such as {words[0]!r}. "
                "Give one for their language."
            )
