"""The trainer's settings, declared once for `Trainer`, the command line and saved files."""

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple

from lexcontrast import limits
from lexcontrast.errors import InputError

AUTO: Literal["auto"] = "auto"


class Scope(Enum):
    """What a setting is about."""

    MODEL = auto()
    """Continued training inherits it."""
    CORPUS = auto()
    """It is about one corpus, and decides what is learned from that."""
    MACHINE = auto()
    """It changes how a run is carried out, but not what is learned."""


class Values(NamedTuple):
    """What a setting may be."""

    description: str
    accepts: Callable[[Any], bool]
    plain: Callable[[Any], Any]
    """Makes an accepted value one that JSON can hold: NumPy's numbers become Python's."""
    kind: Any
    """On the command line: a type, `list` for an option that repeats, or a tuple of choices."""
    specials: tuple[object, ...] = ()

    def checked(self, name: str, value: Any) -> Any:
        if isinstance(value, str | Integral | None) and value in self.specials:
            return value if isinstance(value, str | None) else int(value)
        if not self.accepts(value):
            also = f" or {AUTO!r}" if AUTO in self.specials else ""
            raise InputError(f"{name} must be {self.description}{also}, not {value!r}.")
        return self.plain(value)


def _is_whole(value: Any, low: int, high: int) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high


def _whole(low: int, high: int, *specials: object) -> Values:
    description = f"a whole number from {low} to {high:,}"
    return Values(description, lambda value: _is_whole(value, low, high), int, int, specials)


def _number(description: str, holds: Callable[[float], bool], *specials: object) -> Values:
    def accepts(value: Any) -> bool:
        return isinstance(value, Real) and math.isfinite(value) and holds(float(value))

    return Values(description, accepts, float, float, specials)


def _not_negative(*specials: object) -> Values:
    return _number("a finite number, and not negative", lambda value: value >= 0, *specials)


def _one_of(*choices: str) -> Values:
    return Values(" or ".join(map(repr, choices)), choices.__contains__, str, choices)


def _is_switch(value: Any) -> bool:
    # NumPy's is no subclass of Python's, and has the same name.
    return type(value).__name__ == "bool"


def _are_lengths(value: Any) -> bool:
    if not isinstance(value, list | tuple) or len(value) != 2:
        return False
    return _is_whole(value[0], 1, limits.MAX_NGRAM) and _is_whole(
        value[1], value[0], limits.MAX_NGRAM
    )


def _are_names(value: Any) -> bool:
    names = value if isinstance(value, list | tuple) else [value]
    return bool(names) and all(isinstance(name, str) for name in names)


def _language_code(given: str) -> str:
    from lexcontrast.words.languages import language_code

    return language_code(given)


_SWITCH = Values("True or False", _is_switch, bool, bool)
_NGRAM_LENGTHS = Values(
    f"True, False, or the least and most letters, from 1 to {limits.MAX_NGRAM}, such as (3, 6)",
    lambda value: _is_switch(value) or _are_lengths(value),
    lambda value: (bool(value) and (3, 6)) if _is_switch(value) else tuple(map(int, value)),
    bool,
)
_TEXT = Values("a string", lambda value: isinstance(value, str), str, str, (None,))
_LANGUAGE = _TEXT._replace(description="a language's code", plain=_language_code)
_NAMES = Values(
    "a name or a list of names",
    _are_names,
    lambda value: value if isinstance(value, str) else list(value) if value[1:] else value[0],
    list,
    (None,),
)
_FOLDER = Values(
    "the path of a folder",
    lambda value: isinstance(value, str | os.PathLike),
    lambda value: value,
    str,
    (None,),
)


def _setting(default: Any, values: Values, scope: Scope, meaning: str) -> Any:
    return field(default=default, metadata={"values": values, "scope": scope, "meaning": meaning})


@dataclass(frozen=True, kw_only=True, eq=False)
class Settings:
    vector_size: int = _setting(
        300, _whole(1, limits.MAX_VECTOR_SIZE), Scope.MODEL, "Numbers in each vector."
    )
    window: int = _setting(
        5, _whole(1, limits.MAX_WINDOW), Scope.MODEL, "Most words on each side that are context."
    )
    negative: int = _setting(
        5, _whole(1, limits.MAX_NEGATIVE), Scope.MODEL, "Noise words for each pair."
    )
    ns_exponent: float = _setting(
        0.75,
        _number("a finite number", math.isfinite),
        Scope.MODEL,
        "Noise words are drawn by their counts to this power.",
    )
    shrink_windows: bool = _setting(
        True, _SWITCH, Scope.MODEL, "Draw each window's size, so that nearer words count more."
    )
    algorithm: Literal["skipgram", "cbow"] = _setting(
        "skipgram",
        _one_of("skipgram", "cbow"),
        Scope.MODEL,
        "cbow predicts a word from its context.",
    )
    subwords: bool | tuple[int, int] = _setting(
        False, _NGRAM_LENGTHS, Scope.MODEL, "Train character n-grams too, for unknown words."
    )
    sample: float | Literal["auto"] = _setting(
        AUTO, _not_negative(AUTO), Scope.CORPUS, "Commoner words are thinned out; 0 keeps all."
    )
    min_count: int = _setting(5, _whole(0, 2**62), Scope.MODEL, "Rarer words are dropped.")
    max_final_vocab: int | None = _setting(
        None, _whole(1, limits.MAX_VOCABULARY, None), Scope.CORPUS, "Keep at most so many words."
    )
    epochs: int | Literal["auto"] = _setting(
        AUTO, _whole(1, limits.MAX_EPOCHS, AUTO), Scope.CORPUS, "Passes over the corpus."
    )
    alpha: float = _setting(
        0.05,
        _number("a finite number above 0", lambda value: value > 0),
        Scope.CORPUS,
        "The first learning rate.",
    )
    min_alpha: float = _setting(1e-4, _not_negative(), Scope.CORPUS, "The last learning rate.")
    language: str | None = _setting(
        None, _LANGUAGE, Scope.MODEL, "An ISO 639 code, such as de. Left out: English, if it is."
    )
    objective: Literal["graded", "mlcm"] = _setting(
        "graded", _one_of("graded", "mlcm"), Scope.MODEL, "mlcm: the paper's contrast."
    )
    contrast: float = _setting(
        0.5,
        _number("from 0 to 1", lambda value: 0 <= value <= 1),
        Scope.MODEL,
        "From 0 (relatedness) to 1 (contrast).",
    )
    tokenizer: Literal["unicode", "whitespace"] = _setting(
        "unicode",
        _one_of("unicode", "whitespace"),
        Scope.MODEL,
        "whitespace: the text is already split.",
    )
    phrases: bool = _setting(
        False, _SWITCH, Scope.MODEL, "Join words that belong together, as in new_york."
    )
    encoding: str | None = _setting(
        None, _TEXT, Scope.CORPUS, "The corpus's encoding, if it is not UTF-8."
    )
    text_field: str | Sequence[str] | None = _setting(
        None, _NAMES, Scope.CORPUS, "The column or key that has the text. May repeat."
    )
    seed: int = _setting(
        1, _whole(0, 2**64 - 1), Scope.MODEL, "With one worker, a seed gives the same bytes."
    )
    workers: int = _setting(
        -1, _whole(1, limits.MAX_WORKERS, -1), Scope.MACHINE, "Threads; -1 is all usable cores."
    )
    temp_dir: str | os.PathLike[str] | None = _setting(  # noqa: RUF009
        None, _FOLDER, Scope.MACHINE, "Where the corpus's ids wait."
    )
    checkpoint_seconds: float = _setting(
        300.0, _not_negative(), Scope.MACHINE, "The time between checkpoints."
    )

    def __post_init__(self) -> None:
        for name, declared in DECLARED.items():
            vars(self)[name] = declared.metadata["values"].checked(name, getattr(self, name))

    def to_dict(self) -> dict[str, Any]:
        """The settings that decide the vectors."""
        return {name: getattr(self, name) for name in names_in(Scope.MODEL, Scope.CORPUS)}


DECLARED = {declared.name: declared for declared in fields(Settings)}


def names_in(*scopes: Scope) -> list[str]:
    return [name for name, declared in DECLARED.items() if declared.metadata["scope"] in scopes]
