"""Finding a model's words and phrases in running text."""

from collections.abc import Iterable

from lexcontrast.errors import InputError
from lexcontrast.model.lookup import Lookup
from lexcontrast.words.tokenizer import PHRASE_JOINER, tokenize


class TextLookup:
    """Splits texts the way the model's corpus was split, and gives the rows of what it knows."""

    def __init__(self, model: Lookup) -> None:
        self._model = model
        # The lengths of the phrases that start with each word.
        self._phrase_lengths: dict[str, set[int]] = {}
        for token in model:
            first, *others = token.replace(" ", PHRASE_JOINER).split(PHRASE_JOINER)
            if others:
                self._phrase_lengths.setdefault(first.lower(), set()).add(1 + len(others))

    def rows(self, text: str | Iterable[str]) -> list[int]:
        """The row of each known token in order. The longest phrase wins over its words."""
        if isinstance(text, bytes):
            raise InputError("A text is bytes. Decode it first.")
        tokens = self._split(text) if isinstance(text, str) else list(map(str, text))
        find, known = self._model.find, self._model.key_to_index
        rows = []
        taken = 0
        for at, token in enumerate(tokens):
            if at < taken:
                continue
            row = known[token] if token in known else find(token)
            if lengths := self._phrase_lengths.get(token.lower()):
                for length in sorted(lengths, reverse=True):
                    words = tokens[at : at + length]
                    if len(words) == length and (phrase := find(" ".join(words))) is not None:
                        row, taken = phrase, at + length
                        break
            if row is not None:
                rows.append(row)
        return rows

    def _split(self, text: str) -> list[str]:
        if self._model.tokenizer:
            return tokenize(text, self._model.tokenizer)
        # Nobody recorded how these vectors' text was split. Keep what they know as it is.
        return [
            token
            for piece in text.split()
            for token in ([piece] if piece in self._model else tokenize(piece))
        ]
