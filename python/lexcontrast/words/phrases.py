"""Joining the words of phrases into single tokens, in a corpus's ids and in new text alike."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core

Phrase = tuple[str, ...]

# Joins the words of a phrase, as word2vec's and gensim's phrase tools do.
PHRASE_JOINER = "_"


class PhraseMatcher:
    """From the left, the longest phrase wins. None crosses a line's end."""

    def __init__(self, phrases: Iterable[Phrase], ids: Mapping[str, int] | None = None) -> None:
        """`ids` numbers the phrases' words and tokens, if a corpus has done so already."""
        listed = [phrase for phrase in phrases if len(phrase) > 1]
        words = list(chain.from_iterable(listed))
        tokens = list(map(PHRASE_JOINER.join, listed))
        self._spellings = [] if ids else list(dict.fromkeys(words + tokens))
        self._ids = ids or {spelling: id_ for id_, spelling in enumerate(self._spellings)}
        self._table = _core.PhraseTable(
            np.cumsum([0, *map(len, listed)], dtype=np.uint32),
            np.array([self._ids[word] for word in words], np.uint32),
            np.array([self._ids[token] for token in tokens], np.uint32),
        )

    def join(self, tokens: Sequence[str]) -> list[str]:
        # A token that is in no phrase is numbered by its place.
        spellings, known = self._spellings, len(self._spellings)
        places = range(known, known + len(tokens))
        ids = [*map(self._ids.get, tokens, places, strict=True), _core.LINE_END]
        joined = self._table.join(np.array(ids, np.uint32))[0].tolist()[:-1]
        if len(joined) == len(tokens):
            return list(tokens)
        return [spellings[id_] if id_ < known else tokens[id_ - known] for id_ in joined]

    def join_ids(self, blocks: Iterable[NDArray[np.uint32]]) -> Iterator[NDArray[np.uint32]]:
        """A long line spans blocks, so the end of each may wait for the next."""
        rest = np.empty(0, np.uint32)
        for block in chain(blocks, [np.array([_core.LINE_END], np.uint32)]):
            ids = np.concatenate([rest, block])
            joined, consumed = self._table.join(ids)
            rest = ids[consumed:]
            yield joined
