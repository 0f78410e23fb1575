"""Finding a model's words and phrases in running text."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.model.lookup import Lookup
from lexcontrast.norms import Floats
from lexcontrast.words.phrases import PHRASE_JOINER, PhraseMatcher
from lexcontrast.words.tokenizer import tokenize

Text = str | Iterable[object]


class EncodedTexts(NamedTuple):
    """Text `i` has the tokens `rows[ends[i] : ends[i + 1]]`."""

    rows: NDArray[np.intp]
    ends: NDArray[np.intp]
    extra: Floats
    """Rows past the model's last are these, which subwords gave to unknown words."""


class TextLookup:
    """Splits texts the way the model's corpus was split, and gives the rows of what it knows."""

    def __init__(self, model: Lookup) -> None:
        self._model = model

    def __reduce__(self) -> tuple[object, ...]:
        # Without the matcher, which is native.
        return TextLookup, (self._model,)

    def encode(self, texts: Iterable[Text]) -> EncodedTexts:
        """The row of each token in order. The longest phrase wins over its words.

        An unknown word is left out, unless subwords say something of it.
        """
        numbers: dict[str, int] = {}
        numbered: list[int] = []
        ends = [0]
        for text in texts:
            numbered += [numbers.setdefault(token, len(numbers)) for token in self._tokens(text)]
            ends.append(len(numbered))

        model, tokens = self._model, list(numbers)
        rows = np.array([model.get_index(token, -1) for token in tokens], np.intp)
        unknown = np.flatnonzero((rows < 0) & (model.subwords is not None))
        extra = model[[tokens[at] for at in unknown]]
        has_vector = extra.any(axis=1)
        rows[unknown[has_vector]] = len(model) + np.arange(has_vector.sum())
        rows = rows[numbered]
        kept = np.flatnonzero(rows >= 0)
        return EncodedTexts(rows[kept], np.searchsorted(kept, ends), extra[has_vector])

    def _tokens(self, text: Text) -> list[str]:
        if isinstance(text, bytes):
            raise InputError("A text is bytes. Decode it first.")
        model = self._model
        if isinstance(text, str) and model.splitter and model.tokenizer == "unicode":
            words = model.splitter.words(text)
        else:
            typed = self._split(text) if isinstance(text, str) else map(str, text)
            known = model.key_to_index
            words = [word if word in known else model.spelling(word) for word in typed]
        return self._matcher.join(words) if self._matcher else words

    def _split(self, text: str) -> list[str]:
        if self._model.tokenizer:
            return text.split()
        # Nobody recorded how these vectors' text was split. Keep what they know as it is.
        return [
            token
            for piece in text.split()
            for token in ([piece] if piece in self._model else tokenize(piece))
        ]

    @cached_property
    def _matcher(self) -> PhraseMatcher | None:
        """From the vocabulary, since phrases may have been joined before any tokenizer saw them."""
        model = self._model
        joined = (token for token in model if PHRASE_JOINER in token or " " in token)
        phrases = {
            tuple(token.replace(" ", PHRASE_JOINER).split(PHRASE_JOINER)) for token in joined
        }
        phrases.update(model.splitter.phrases if model.splitter else ())
        return PhraseMatcher(phrases) if phrases else None
