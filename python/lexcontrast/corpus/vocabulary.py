"""Adding up the counts of many tables, and choosing the words to train."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core
from lexcontrast.corpus.pieces import HASH_BUCKETS, VERBATIM, CountedWords, pack, unpack
from lexcontrast.corpus.reading import results_in_order
from lexcontrast.errors import InputError
from lexcontrast.limits import MAX_VOCABULARY

# Few enough for a table that stays in a core's cache.
WORDS_PER_MERGE = 50_000

# Each row is a word's count, a hash that breaks ties the same way every time, and its Claim.
Facts = NDArray[np.int64]


class Claim(IntEnum):
    """Why a word may stay although it is rare."""

    NONE = 0
    WANTED = 1
    KNOWN = 2


@dataclass(frozen=True)
class Selection:
    """Which of the counted words are trained."""

    min_count: int
    max_size: int | None
    wanted: Collection[str]
    """Kept however rare they are, in as much of `max_size` as is not `reserved`."""
    known: Collection[str]
    """Kept whatever the size."""
    reserved: int
    """Places that go to the commonest words, however many others are wanted."""

    def within_size(self, claims: NDArray[np.integer]) -> NDArray[np.intp]:
        """Which words of a list sorted by count to keep."""
        is_favoured = claims > Claim.NONE
        is_favoured[: self.reserved] = True
        is_kept = claims == Claim.KNOWN
        is_kept[np.argsort(~is_favoured, kind="stable")[: self.max_size]] = True
        return np.flatnonzero(is_kept)

    def claims(self, table: _core.WordTable) -> NDArray[np.int64]:
        claims = np.zeros(len(table), np.int64)
        for claim, words in zip((Claim.WANTED, Claim.KNOWN), self._packed, strict=True):
            found = table.find(words, VERBATIM)
            claims[found[found < len(table)]] = claim
        return claims

    @cached_property
    def _packed(self) -> tuple[bytes, bytes]:
        return pack(self.wanted), pack(self.known)


class Vocabulary(NamedTuple):
    words: list[str]
    counts: NDArray[np.int64]


def merge_counts(tables: Sequence[CountedWords], rules: Selection, workers: int) -> Vocabulary:
    """Exact counts of the words that `rules` admit, commonest first, in bounded memory."""
    entries = sum(table.counts.size for table in tables)
    # Each merge looks up every wanted word, which should not become most of its work.
    claimed = len(rules.wanted) + len(rules.known)
    step = max(HASH_BUCKETS * max(WORDS_PER_MERGE, claimed) // max(entries, 1), 1)
    ranges = [(first, min(first + step, HASH_BUCKETS)) for first in range(0, HASH_BUCKETS, step)]
    words: list[str] = []
    facts: list[Facts] = []
    with ThreadPoolExecutor(workers) as pool:
        jobs = (pool.submit(_merge, tables, each, rules) for each in ranges)
        for spelling, new in results_in_order(jobs, workers):
            words += unpack(spelling)
            facts.append(new)
            if rules.max_size is None and len(words) > MAX_VOCABULARY:
                raise InputError(
                    f"More than {MAX_VOCABULARY:,} words occur min_count={rules.min_count} times, "
                    "which is the limit. Raise min_count, or set max_final_vocab."
                )
            if rules.max_size is not None and len(words) > 2 * (rules.max_size + len(rules.known)):
                words, ranked = _commonest(words, np.concatenate(facts), rules)
                facts = [ranked]
    words, ranked = _commonest(words, np.concatenate(facts), rules)
    return Vocabulary(words, ranked[:, 0].copy())


def _merge(
    tables: Sequence[CountedWords], buckets: tuple[int, int], rules: Selection
) -> tuple[bytes, Facts]:
    merged = _core.WordTable()
    parts = [table.in_buckets(*buckets) for table in tables]
    ids = merged.add(b"".join(spelling for spelling, _ in parts), VERBATIM)
    totals = np.bincount(ids, np.concatenate([[], *(counts for _, counts in parts)])).astype(int)
    claims = rules.claims(merged)
    kept = np.flatnonzero((claims > Claim.NONE) | (totals >= rules.min_count)).astype(np.uint32)
    facts = np.column_stack([totals, merged.hashes().view(np.int64), claims])
    return merged.spell(kept), facts[kept]


def _commonest(words: list[str], facts: Facts, rules: Selection) -> tuple[list[str], Facts]:
    order = np.lexsort((facts[:, 1], -facts[:, 0]))
    order = order[rules.within_size(facts[order, 2])]
    return [words[index] for index in order.tolist()], facts[order]
