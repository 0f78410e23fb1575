"""How much to subsample and how long to train, chosen from the counts."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from lexcontrast.settings import AUTO, Settings
from lexcontrast.training.epochs import keep_probabilities

# word2vec's threshold for running text.
_TEXT_SAMPLE = 1e-4
# Thinning a long line widens its windows, which helps. Thinning a short one leaves no pairs.
_TOKENS_KEPT_IN_A_LINE = 8
_LEAST_SHARE_KEPT = 0.16

_FEWEST_EPOCHS = 5
_FEWEST_EPOCHS_OF_AN_UPDATE, _MOST_EPOCHS_OF_AN_UPDATE = 3, 12
# The most epochs that paid on development sets, by tokens. A tiny corpus needs many to leave its
# random start, a small one is soon learned by heart, and a large one repeats itself.
_MOST_EPOCHS = {
    10_000: 40,
    100_000: 25,
    300_000: 17,
    1_000_000: 32,
    5_000_000: 22,
    20_000_000: 10,
    60_000_000: _FEWEST_EPOCHS,
}
# Running text has a long tail of rare words, and needs all those epochs. Baskets and walks often
# have none, and get worse once the median word has been trained this many times min_count.
_USES_OF_THE_MEDIAN_WORD = 66


def with_schedule(
    settings: Settings,
    counts: NDArray[np.int64],
    lines: int,
    totals: NDArray[np.int64] | None = None,
) -> Settings:
    """`settings` with numbers for "auto". An update is sampled by `totals`, not by `counts`."""
    most = _most_epochs(int(counts.sum()))
    if totals is None:
        totals = counts
    else:
        most = min(most, _MOST_EPOCHS_OF_AN_UPDATE)
    sample = settings.sample
    if sample == AUTO:
        sample = _sample(int(np.count_nonzero(totals)), counts.sum() / max(lines, 1))
    epochs = settings.epochs
    if epochs == AUTO:
        kept = (counts * keep_probabilities(totals, sample))[counts > 0]
        uses = _USES_OF_THE_MEDIAN_WORD * max(settings.min_count, Settings.min_count)
        wanted = min(uses / float(np.median(kept)), most)
        # A small update has only to fit its new words in among rows that are trained already.
        new_share = counts.sum() / totals.sum()
        fewest = _FEWEST_EPOCHS if new_share > 0.5 else _FEWEST_EPOCHS_OF_AN_UPDATE
        epochs = max(round(wanted * new_share), fewest)
    return replace(settings, sample=sample, epochs=epochs)


def _sample(words: int, line_length: float) -> float:
    """In a small vocabulary every word is common, so the threshold follows the average word."""
    kept = min(max(_TOKENS_KEPT_IN_A_LINE / line_length, _LEAST_SHARE_KEPT), 1)
    # word2vec keeps sqrt(r) + r of a word whose frequency is 1 / r times the threshold.
    ratio = ((math.sqrt(1 + 4 * kept) - 1) / 2) ** 2
    return float(f"{max(ratio / words, _TEXT_SAMPLE):.2g}")


def _most_epochs(tokens: int) -> float:
    sizes, epochs = np.log(list(_MOST_EPOCHS.items())).T
    return math.exp(np.interp(math.log(tokens), sizes, epochs))
