"""What the `lexicon` argument means, which partly depends on the text's language."""

import operator
import warnings
from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexcontrast.files import StrPath
from lexcontrast.lexicon import Lexicon, as_lexicon, english
from lexcontrast.lexicon.recipes import RecipeName

AUTO = "auto"
LexiconArgument = Lexicon | StrPath | Sequence[Lexicon | StrPath] | None


class LexiconChoice(NamedTuple):
    wordnet_if_english: bool
    given: Lexicon | None

    @classmethod
    def of(cls, argument: LexiconArgument) -> Self:
        parts: Any = argument if isinstance(argument, list | tuple) else [argument]
        given = [as_lexicon(part) for part in parts if part not in (None, AUTO)]
        return cls(AUTO in parts, reduce(operator.or_, given) if given else None)

    def as_argument(self) -> LexiconArgument:
        if not self.wordnet_if_english:
            return self.given
        return AUTO if self.given is None else [AUTO, self.given]

    def for_english(self, recipe: RecipeName) -> Lexicon | None:
        if not self.wordnet_if_english:
            return self.given
        wordnet = Lexicon.wordnet(recipe=recipe)
        return wordnet if self.given is None else wordnet | self.given

    def for_words(
        self, words: Sequence[str], counts: NDArray[np.int64] | None, recipe: RecipeName
    ) -> Lexicon | None:
        if not self.wordnet_if_english or english.looks_english(words, counts):
            return self.for_english(recipe)
        result = "training is plain skip-gram" if self.given is None else "only your pairs count"
        warnings.warn(
            f"The words do not look English, so English WordNet is left out and {result}. "
            "Give a lexicon for their language, or lexicon=None (--no-wordnet).",
            stacklevel=4,
        )
        return self.given
