"""Fast word vectors that keep synonyms near and antonyms apart."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lexcontrast.errors import InputError as InputError
    from lexcontrast.evaluation import evaluate as evaluate
    from lexcontrast.growing import grow as grow
    from lexcontrast.lexicon import Lexicon as Lexicon
    from lexcontrast.model import Model as Model
    from lexcontrast.model import load as load
    from lexcontrast.training import Trainer as Trainer
    from lexcontrast.training import specialize as specialize

# Names load on first use, so that the command line starts at once.
_HOMES = {
    "InputError": "errors",
    "Lexicon": "lexicon",
    "Model": "model",
    "Trainer": "training",
    "evaluate": "evaluation",
    "grow": "growing",
    "load": "model",
    "specialize": "training",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'lexcontrast' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"lexcontrast.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
