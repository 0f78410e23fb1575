"""The public trainer: settings in, and from each corpus a model."""

from copy import copy
from dataclasses import dataclass, fields
from functools import update_wrapper
from typing import Any, Self

from lexcontrast.corpus import Corpus
from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.model import Model, as_model
from lexcontrast.settings import AUTO, DECLARED, Settings
from lexcontrast.training.lexicon_choice import LexiconArgument, LexiconChoice
from lexcontrast.training.plan import Request
from lexcontrast.training.run import EpochCallback, train


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Trainer(Settings):
    """Word vectors with lexical contrast. It holds settings, and nothing that it has learned.

    The names are gensim's wherever gensim has the same idea; docs/api.md describes each.
    `lexicon` left out means the pairs for the text's language; None means no contrast.
    `["auto", "terms.csv"]` adds your own pairs to that default.
    """

    lexicon: LexiconArgument = AUTO
    teacher: Any = None

    def __new__(cls, **given: Any) -> Self:
        trainer = super().__new__(cls)
        # Continued training inherits whatever the caller left out.
        vars(trainer)["_given"] = frozenset(given)
        return trainer

    def __post_init__(self) -> None:
        super().__post_init__()
        # Tables are read now, so that a fault in one is met where it is named.
        vars(self)["_choice"] = LexiconChoice.of(self.lexicon)

    @property
    def settings(self) -> Settings:
        return Settings(**{name: getattr(self, name) for name in DECLARED})

    def fit(
        self,
        corpus: Corpus,
        *,
        checkpoint: StrPath | None = None,
        start_from: object = None,
        on_epoch: EpochCallback | None = None,
    ) -> Model:
        """Train on a path, a folder, a list of paths, or an iterable of strings or token lists.

        `checkpoint` is a folder: the same call resumes from it. `start_from` is a model, a path or
        gensim's vectors to train further, and gives every setting that this trainer was not given.
        `on_epoch(number, model)` may return True to stop.
        """
        start = None if start_from is None else as_model(start_from)
        request = Request(self._given_params(), vars(self)["_choice"], start)
        return train(request, corpus, checkpoint, on_epoch)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **changes: Any) -> Self:
        """Change settings, as scikit-learn's parameter searches do."""
        if unknown := changes.keys() - self.get_params().keys():
            raise InputError(f"Trainer has no setting {min(unknown)!r}.")
        vars(self).update(vars(Trainer(**self._given_params() | changes)))
        return self

    def __sklearn_clone__(self) -> Self:
        return copy(self)

    def __repr__(self) -> str:
        return f"Trainer({', '.join(f'{k}={v!r}' for k, v in self._given_params().items())})"

    def _given_params(self) -> dict[str, Any]:
        given = vars(self)["_given"]
        return {name: value for name, value in self.get_params().items() if name in given}


# `help` and editors show the signature of `__new__`.
update_wrapper(Trainer.__new__, Trainer.__init__, assigned=())
