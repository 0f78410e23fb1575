"""Training an earlier model further, with each word moved only as far as its new uses warrant.

Gradient descent on a little text would fit common words to that text, and undo what much more text
taught. So the tables are trained freely, and each old row is then put back on the line from its old
value to its new one, by the share of its word's uses that are new.
"""

import numpy as np
from numpy.typing import NDArray

from lexcontrast.model import Model
from lexcontrast.norms import Floats, lengths
from lexcontrast.training import state
from lexcontrast.weights import row_blocks

Counts = NDArray[np.int64]

# Others' vectors come with no counts, or with ranks in their place. Each is taken to be this sure.
_USES_BEHIND_A_FOREIGN_VECTOR = 2_000
# Text that is trained alone is partly learned by heart, so its uses count for less.
_NEW_USE_WEIGHT = 0.5
# Skip-gram's steps suit rows of about this length.
_USUAL_LENGTH = 3.0
_ROWS_SAMPLED = 20_000


class Start:
    """The model to start from, whose words are the first rows of a run's tables."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.words, self.contexts = model.corpus_tables()
        self._counts = np.zeros(len(model), np.int64) if model.counts is None else model.counts
        self._scale = 1.0
        if self.is_foreign:
            found = lengths(self.words[:: len(model) // _ROWS_SAMPLED + 1].astype(np.float32))
            self._scale = _USUAL_LENGTH / float(np.median(found[found > 0])) if found.any() else 1.0

    @property
    def is_foreign(self) -> bool:
        """Whether it lacks the context vectors that its words were trained against."""
        return self.contexts is None

    @property
    def has_corpus_vectors(self) -> bool:
        """If not, its vectors have contrast in them, and no longer add up from its n-grams."""
        return state.is_mapped(self.model) or not state.has_contrast(self.model)

    def total_counts(self, counts: Counts) -> Counts:
        return counts + np.pad(self._counts, (0, len(counts) - len(self._counts)))

    def sampling_counts(self, counts: Counts) -> Counts:
        """Noise and subsampling stay as the old rows knew them, or new rows would not fit in."""
        return counts if self.is_foreign else self.total_counts(counts)

    def earlier_uses(self, words: int) -> Counts:
        """How much text stands behind each word of the grown vocabulary."""
        uses = np.maximum(self._counts, _USES_BEHIND_A_FOREIGN_VECTOR if self.is_foreign else 1)
        return np.pad(uses, (0, words - len(uses)))

    def copy_into(self, table: Floats, old: NDArray[np.floating]) -> None:
        for block in row_blocks(*old.shape):
            table[block] = self._scale * old[block]

    def hold_back(
        self, table: Floats, old: NDArray[np.floating], counts: Counts, earlier_uses: Counts
    ) -> None:
        """Weigh each old row's training, in place. A row that the text never used is as it was."""
        uses = _NEW_USE_WEIGHT * counts
        shares = (uses / np.maximum(uses + earlier_uses, 1)).astype(np.float32)[:, None]
        if self.is_foreign:
            table /= self._scale
        for block in row_blocks(*old.shape):
            table[block] = old[block] + shares[block] * (table[block] - old[block])
