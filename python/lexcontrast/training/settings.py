"""The trainer's settings, their defaults, and what each may be."""

import math
import os
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any, Literal, get_args

from lexcontrast import limits
from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.words.tokenizer import TokenizerName

Objective = Literal["graded", "mlcm"]

_WHOLE_NUMBERS = {
    "vector_size": (1, limits.MAX_VECTOR_SIZE),
    "window": (1, limits.MAX_WINDOW),
    "negative": (1, limits.MAX_NEGATIVE),
    "min_count": (0, 2**62),
    "max_final_vocab": (1, limits.MAX_VOCABULARY),
    "epochs": (1, limits.MAX_EPOCHS),
    "workers": (1, limits.MAX_WORKERS),
    "seed": (0, 2**64 - 1),
}
# These change how a run is carried out, but not what it learns.
_CIRCUMSTANCES = ("workers", "temp_dir", "checkpoint_seconds")


@dataclass(frozen=True, kw_only=True)
class Settings:
    vector_size: int = 300
    window: int = 5
    negative: int = 5
    sample: float = 1e-4
    min_count: int = 5
    max_final_vocab: int | None = None
    epochs: int = 5
    alpha: float = 0.05
    min_alpha: float = 1e-4
    objective: Objective = "graded"
    contrast: float = 0.5
    tokenizer: TokenizerName = "unicode"
    encoding: str | None = None
    text_field: str | None = None
    seed: int = 1
    workers: int = -1
    temp_dir: StrPath | None = None
    checkpoint_seconds: float = 300.0

    def __post_init__(self) -> None:
        checked: dict[str, Any] = {}
        for name, (low, high) in _WHOLE_NUMBERS.items():
            value = getattr(self, name)
            if (name, value) not in (("max_final_vocab", None), ("workers", -1)):
                is_whole = isinstance(value, Integral) and not isinstance(value, bool)
                allowed = f"a whole number from {low} to {high:,}"
                require(is_whole and low <= value <= high, name, allowed, value)
                checked[name] = int(value)
        for name in ("sample", "alpha", "min_alpha", "checkpoint_seconds"):
            value = getattr(self, name)
            is_number = isinstance(value, Real) and 0 <= float(value) < math.inf
            require(is_number, name, "a finite number, and not negative", value)
            checked[name] = float(value)
        require(self.alpha > 0, "alpha", "above 0", self.alpha)
        checked["contrast"] = checked_contrast(self.contrast)
        for name, choices in {"objective": Objective, "tokenizer": TokenizerName}.items():
            value = getattr(self, name)
            require(
                value in get_args(choices), name, " or ".join(map(repr, get_args(choices))), value
            )
        for name in ("encoding", "text_field"):
            value = getattr(self, name)
            require(isinstance(value, str | None), name, "a string", value)
        is_folder = isinstance(self.temp_dir, str | os.PathLike | None)
        require(is_folder, "temp_dir", "the path of a folder", self.temp_dir)
        # NumPy's numbers become Python's, which JSON can hold.
        vars(self).update(checked)

    def to_dict(self) -> dict[str, Any]:
        """The settings that decide the vectors."""
        names = (field.name for field in fields(self) if field.name not in _CIRCUMSTANCES)
        return {name: getattr(self, name) for name in names}


def require(holds: bool, name: str, allowed: str, value: object) -> None:
    if not holds:
        raise InputError(f"{name} must be {allowed}, not {value!r}.")


def checked_contrast(value: float) -> float:
    require(isinstance(value, Real) and 0 <= value <= 1, "contrast", "from 0 to 1", value)
    return float(value)
