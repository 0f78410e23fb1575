"""Adding up the counts of many tables, and choosing the words to train."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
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

# Each row is a word's count, a hash that breaks ties the same way every time, and if it is wanted.
Facts = NDArray[np.int64]


@dataclass(frozen=True)
class VocabularyRules:
    min_count: int
    max_size: int | None = None
    wanted: Collection[str] = ()
    """Words that are kept however rare they are."""
    phrases: Collection[str] = ()
    """Tokens such as `low_cost`, which replace their words wherever those stand together."""
    own_terms: Collection[str] = ()
    """The user's words and phrases as typed. Each is one token, kept however rare it is."""


class Vocabulary(NamedTuple):
    words: list[str]
    counts: NDArray[np.int64]


def table_of(spelling: bytes) -> _core.WordTable:
    """A table that numbers these words in order."""
    table = _core.WordTable()
    table.add(spelling, VERBATIM)
    return table


def merge_counts(
    tables: Sequence[CountedWords], rules: VocabularyRules, workers: int
) -> Vocabulary:
    """Exact counts of the words that `rules` admit, commonest first, in bounded memory."""
    entries = sum(table.counts.size for table in tables)
    # Each merge looks up every wanted word, which should not become most of its work.
    step = max(HASH_BUCKETS * max(WORDS_PER_MERGE, len(rules.wanted)) // max(entries, 1), 1)
    ranges = [(first, min(first + step, HASH_BUCKETS)) for first in range(0, HASH_BUCKETS, step)]
    wanted = pack(rules.wanted)
    words: list[str] = []
    facts: list[Facts] = []
    with ThreadPoolExecutor(workers) as pool:
        jobs = (pool.submit(_merge, tables, each, wanted, rules.min_count) for each in ranges)
        for spelling, new in results_in_order(jobs, workers):
            words += unpack(spelling)
            facts.append(new)
            if rules.max_size is None and len(words) > MAX_VOCABULARY:
                raise InputError(
                    f"More than {MAX_VOCABULARY:,} words occur min_count={rules.min_count} times, "
                    "which is the limit. Raise min_count, or set max_final_vocab."
                )
            if rules.max_size is not None and len(words) > 2 * rules.max_size:
                words, ranked = _commonest(words, np.concatenate(facts), rules.max_size)
                facts = [ranked]
    words, ranked = _commonest(words, np.concatenate(facts), rules.max_size)
    return Vocabulary(words, ranked[:, 0].copy())


def _merge(
    tables: Sequence[CountedWords], buckets: tuple[int, int], wanted: bytes, min_count: int
) -> tuple[bytes, Facts]:
    merged = _core.WordTable()
    parts = [table.in_buckets(*buckets) for table in tables]
    ids = merged.add(b"".join(spelling for spelling, _ in parts), VERBATIM)
    totals = np.bincount(ids, np.concatenate([[], *(counts for _, counts in parts)])).astype(int)
    found = merged.find(wanted, VERBATIM)
    is_wanted = np.zeros(len(merged), bool)
    is_wanted[found[found < len(merged)]] = True
    kept = np.flatnonzero(is_wanted | (totals >= min_count)).astype(np.uint32)
    facts = np.column_stack([totals, merged.hashes().view(np.int64), is_wanted])
    return merged.spell(kept), facts[kept]


def _commonest(words: list[str], facts: Facts, max_size: int | None) -> tuple[list[str], Facts]:
    order = np.lexsort((facts[:, 1], -facts[:, 0]))
    order = order[within_size(facts[order, 2] > 0, max_size)]
    return [words[index] for index in order.tolist()], facts[order]


def within_size(is_wanted: NDArray[np.bool_], max_size: int | None) -> NDArray[np.intp]:
    """Which words of a list sorted by count to keep: the wanted ones first, then the commonest."""
    return np.sort(np.argsort(~is_wanted, kind="stable")[:max_size])
