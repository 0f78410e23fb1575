"""What the `lexicon` argument means, which depends on the language and on any earlier model."""

import operator
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple, Self

from lexcontrast.errors import warn
from lexcontrast.files import StrPath
from lexcontrast.lexicon import Lexicon, as_lexicon
from lexcontrast.lexicon.recipes import RecipeName
from lexcontrast.model import Model
from lexcontrast.settings import AUTO
from lexcontrast.training import state
from lexcontrast.words.languages import ENGLISH

LexiconArgument = Lexicon | StrPath | Sequence[Lexicon | StrPath] | None


class LexiconChoice(NamedTuple):
    built_in: bool
    """Whether the pairs that come with the text's language are wanted."""
    given: Lexicon | None
    files: tuple[StrPath, ...] = ()

    @classmethod
    def of(cls, argument: LexiconArgument) -> Self:
        parts: Any = argument if isinstance(argument, list | tuple) else [argument]
        given = [part for part in parts if part not in (None, AUTO)]
        files = tuple(part for part in given if not isinstance(part, Lexicon))
        return cls(AUTO in parts, _union(map(as_lexicon, given)), files)

    def added_to(self, model: Model) -> Self:
        had_built_in, had_given = state.lexicon_of(model)
        given = _union([had_given, self.given])
        return self._replace(built_in=self.built_in or had_built_in, given=given)

    def continuing(self, model: Model, wants_built_in: bool) -> Self:
        """With an earlier model, "auto" stands for the pairs that it was trained with."""
        if not self.built_in or (model.settings is None and model.lexicon is None):
            return self
        # Beside a table, "auto" is only how one says to add to the model's own pairs.
        built_in = wants_built_in and (model.lexicon is None or self.given is None)
        return self._replace(built_in=built_in).added_to(model)

    def for_language(self, language: str | None, recipe: RecipeName) -> Lexicon | None:
        """`language` is None for text that is not English, and whose language was not given."""
        if not self.built_in:
            return self.given
        if language is None:
            result = "training is plain skip-gram" if self.given is None else "only yours count"
            warn(
                f"The words do not look English, so English's pairs are left out and {result}. "
                "Name the language, such as language='de' (--language), or set lexicon=None "
                "(--no-wordnet)."
            )
            return self.given
        # The paper's objective takes the paper's pairs.
        is_papers = (language, recipe) == (ENGLISH, "mlcm")
        built_in = Lexicon.wordnet(recipe=recipe) if is_papers else Lexicon.for_language(language)
        return _union([built_in, self.given])


def _union(lexicons: Iterable[Lexicon | None]) -> Lexicon | None:
    present = [lexicon for lexicon in lexicons if lexicon is not None]
    return reduce(operator.or_, present) if present else None
