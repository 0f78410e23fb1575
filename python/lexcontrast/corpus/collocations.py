"""Finding the pairs of words that stand together so often that they are one term."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core
from lexcontrast.corpus.pieces import Ids
from lexcontrast.corpus.spill import Spilled, SpillFile

Counts = NDArray[np.int64]
Pairs = NDArray[np.uint64]

# However low min_count is, fewer meetings than this may be chance.
LEAST_COUNT = 5
# The rest were chosen to find WordNet's two-word nouns in Wikipedia.
_LEAST_PMI = math.log(20)
# Count times PMI, the main term of the log-likelihood ratio. PMI alone favours rare names.
_LEAST_EVIDENCE = 40
# Of the commoner word's occurrences, those that are in the pair.
_LEAST_SHARE = 0.005
# Words past this share of the text are mostly grammar, which binds them to much: `it was` has a
# normalised PMI of 0.4, and `new york` of 0.8.
_COMMON_WORD = 0.001
_LEAST_NORMALISED_PMI_OF_A_COMMON_WORD = 0.55

PAIRS_IN_MEMORY = 1 << 20
# Multiplying by an odd number spreads the pairs evenly over all 64 bits, and can be undone.
_SCRAMBLE = 0x9E3779B97F4A7C15
_UNSCRAMBLE = pow(_SCRAMBLE, -1, 2**64)
_BUCKET_BITS = 12


class _Run(NamedTuple):
    """The distinct pairs of a stretch of the corpus, in order, and where each bucket starts."""

    pairs: Spilled
    counts: Spilled
    bounds: NDArray[np.intp]


def find_collocations(
    blocks: Iterable[Ids], counts: Counts, tokens: int, min_count: int, spill: SpillFile
) -> NDArray[np.uint32]:
    """The two ids of each collocation. A word whose count is given as 0 is in none."""
    least_count = max(min_count, LEAST_COUNT)
    # No pair is commoner than its rarer word, so most need not be counted at all.
    least_partner = np.maximum(np.ceil(_LEAST_SHARE * counts).astype(np.int64), least_count)
    runs = [_spilled(pairs, spill) for pairs in _neighbours(blocks, counts, least_partner)]
    found = [np.empty((0, 2), np.uint32)]
    for pairs, together in _totals(runs):
        is_common = together >= least_count
        pairs, together = pairs[is_common] * np.uint64(_UNSCRAMBLE), together[is_common]
        ids = np.column_stack([pairs >> 32, pairs]).astype(np.uint32)
        is_strong = _are_collocations(together, counts[ids[:, 0]], counts[ids[:, 1]], tokens)
        found.append(ids[is_strong & (ids[:, 0] != ids[:, 1])])
    return np.concatenate(found)


def _are_collocations(
    together: Counts, first: Counts, second: Counts, tokens: int
) -> NDArray[np.bool_]:
    # Pointwise mutual information: how much more often they meet than chance would have it.
    pmi = np.log(together / first * tokens / second)
    commoner = np.maximum(first, second)
    is_bound = np.where(
        commoner > _COMMON_WORD * tokens,
        pmi >= _LEAST_NORMALISED_PMI_OF_A_COMMON_WORD * np.log(tokens / together),
        (pmi >= _LEAST_PMI) & (together * pmi >= _LEAST_EVIDENCE),
    )
    return is_bound & (together >= _LEAST_SHARE * commoner)


def _neighbours(blocks: Iterable[Ids], counts: Counts, least_partner: Counts) -> Iterator[Pairs]:
    held: list[Pairs] = []
    last = np.empty(0, np.uint32)
    for block in blocks:
        ids = np.concatenate([last, block])
        last = ids[-1:]
        held.append(_core.neighbours(ids, counts, least_partner))
        if sum(map(len, held)) >= PAIRS_IN_MEMORY:
            yield np.concatenate(held)
            held = []
    if held:
        yield np.concatenate(held)


def _spilled(pairs: Pairs, spill: SpillFile) -> _Run:
    distinct, counts = np.unique(pairs * np.uint64(_SCRAMBLE), return_counts=True)
    bounds = np.searchsorted(
        distinct >> 64 - _BUCKET_BITS, np.arange(2**_BUCKET_BITS + 1, dtype=np.uint64)
    )
    return _Run(spill.append(distinct), spill.append(counts.astype(np.uint32)), bounds)


def _totals(runs: list[_Run]) -> Iterator[tuple[Pairs, Counts]]:
    """Each pair's exact count, a few buckets at a time."""
    buckets, entries = 2**_BUCKET_BITS, sum(run.pairs.size for run in runs)
    step = max(buckets * PAIRS_IN_MEMORY // max(2 * entries, 1), 1)
    for first in range(0, buckets if entries else 0, step):
        spans = [(run, run.bounds[[first, min(first + step, buckets)]].tolist()) for run in runs]
        pairs = np.concatenate([run.pairs.read(*span) for run, span in spans])
        counts = np.concatenate([run.counts.read(*span) for run, span in spans])
        distinct, places = np.unique(pairs, return_inverse=True)
        yield distinct, np.bincount(places, counts).astype(np.int64)
