"""How long a worker may train its own copies of rows, and how their changes are passed on.

For a round of tokens, a worker keeps copies of the common words' rows. Long rounds are fast, but
copies do not see each other's changes, so their sum must be damped. See docs/core.md.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core
from lexcontrast.subwords import Bags

# A word is worth a copy if a round uses it this often.
_LEAST_USES = 2
_LONGEST_ROUND = 100_000
# Merging slows a row about in proportion to the workers past two. So a word is copied only if the
# run uses it this often for each of those.
_SPARE_USES = 8000
_MOST_HOT_ROWS = 1024
_MOST_HOT_FLOATS = 1 << 19
_MOST_HOT_NGRAM_FLOATS = 1 << 20
# The limits on words' rows are for this many workers. Fewer have more of the shared cache each.
_WORKERS_TO_A_CACHE = 8
# A row that every worker copies moves at about the pace that one would give it. So each worker has
# this many rounds in an epoch for every worker that there is.
_ROUNDS_PER_WORKER = 10
# One token takes a word about this much of the way to where its contexts would have it. The many
# tokens of a common word take it all the way.
_PULL_OF_ONE_USE = 0.3
# A word's own row takes one more step for this many n-grams, which keeps look-alikes apart.
_NGRAMS_PER_OWN_STEP = 8


@dataclass(frozen=True)
class Rounds:
    workers: int
    batches: int
    """The length of a round."""
    uses: NDArray[np.float64]
    """How often each word is expected in one."""

    @classmethod
    def plan(cls, kept: NDArray[np.floating], fewest: int, workers: int) -> Rounds:
        """`kept` is how often each word is trained in an epoch of `fewest` rounds or more."""
        total = max(float(kept.sum()), 1)
        tokens = min(total / max(_ROUNDS_PER_WORKER * workers**2, fewest), _LONGEST_ROUND)
        return cls(
            workers, math.ceil(tokens / _core.BATCH_TOKENS), kept * np.float64(tokens / total)
        )

    def hot_rows(self, uses_in_run: NDArray[np.floating], dimensions: int) -> int:
        """How many of the leading rows each worker copies."""
        is_hot = (self.uses >= _LEAST_USES) & (uses_in_run >= _SPARE_USES * (self.workers - 2))
        most = min(_MOST_HOT_ROWS, _MOST_HOT_FLOATS // dimensions)
        most *= max(_WORKERS_TO_A_CACHE // self.workers, 1)
        return int(is_hot[:most].sum()) if self.workers > 1 else 0

    def hot_ngrams(self, bags: Bags, dimensions: int) -> int:
        """The same for the n-grams, whose leading rows are the most widely shared."""
        uses = np.bincount(bags.members, np.repeat(np.minimum(self.uses, 1), bags.sizes))
        is_hot = uses[: _MOST_HOT_NGRAM_FLOATS // dimensions] >= _LEAST_USES * self.workers
        return int(is_hot.sum()) if self.workers > 1 else 0

    def native_bags(self, bags: Bags, ngrams: int, hot_ngrams: int) -> _core.Bags:
        """The bags, and what each row takes of a word's change.

        As in fastText, each row takes the whole change. But where several words that have it are
        composed at once, it takes the mean of their changes.
        """
        is_common = self.uses >= _LEAST_USES
        batch_uses = self.uses * (_core.BATCH_TOKENS / max(self.uses.sum(), 1))
        # Only one worker writes a copy of a hot row.
        writers = np.where(np.arange(ngrams) < hot_ngrams, 1, self.workers)
        shares = []
        for uses in _PULL_OF_ONE_USE * batch_uses * ~is_common, self.uses * is_common:
            pulls = -np.expm1(-uses)
            crowds = np.bincount(bags.members, np.repeat(pulls, bags.sizes), ngrams)
            own = (1 + bags.sizes / _NGRAMS_PER_OWN_STEP) / np.maximum(self.workers * pulls, 1)
            shares += [own, 1 / np.maximum(writers * crowds, 1)]
        return _core.Bags(*bags, is_common, np.concatenate(shares, dtype=np.float32))
