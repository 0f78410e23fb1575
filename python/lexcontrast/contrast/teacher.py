"""A teacher: another model's knowledge of single words."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lexcontrast.norms import Floats


class Teacher(NamedTuple):
    vectors_of: Callable[[list[str]], Floats]
    """A row for each word, of zeros where the teacher does not know it."""
    description: dict[str, Any]
    """What the teacher is, as JSON, for a model's settings and a checkpoint."""
