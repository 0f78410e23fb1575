"""What the corpus alone says of a word: its word and context vectors, centred and added."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexcontrast.contrast.algebra import centre_of, centred, ridge
from lexcontrast.norms import Floats, lengths, unit
from lexcontrast.weights import Table


@dataclass(frozen=True)
class Relatedness:
    word_centre: Floats
    context_centre: Floats
    context_share: Floats
    context_guess: Floats
    """From a centred word vector to its context vector, for a word that has none."""

    @classmethod
    def fit(cls, words: Floats, contexts: Floats, context_share: float) -> Self:
        centres = centre_of(unit(words)), centre_of(unit(contexts))
        guess = ridge(centred(words, centres[0]), centred(contexts, centres[1]))
        return cls(*centres, np.array([context_share], np.float32), guess)

    def __call__(self, words: Floats, contexts: Floats | None) -> Floats:
        related = centred(words, self.word_centre)
        if contexts is None:
            contexts = np.zeros_like(words)
        added, is_missing = centred(contexts, self.context_centre), lengths(contexts) == 0
        added[is_missing] = related[is_missing] @ self.context_guess
        added *= self.context_share
        related += added
        return unit(related)


def pack_tables(vectors: Table, contexts: Table, block: slice) -> None:
    """Keep both tables' rows in the memory of `contexts`, side by side in half precision."""
    contexts[block].view(np.float16)[:] = np.hstack([vectors[block], contexts[block]])
