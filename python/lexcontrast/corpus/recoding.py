"""From the ids of pieces, which each table gave in its own way, to the ids of words."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import numpy as np

from lexcontrast import _core
from lexcontrast.corpus.pieces import VERBATIM, Ids, Numbering, pack, starts_of, table_of
from lexcontrast.corpus.reading import Segment, results_in_order


def word_ids(
    segments: list[Segment], words: list[str], workers: int, *, keep_gaps: bool
) -> Iterator[Ids]:
    """Each segment as ids into `words`. Other words are dropped, or become `len(words)`."""
    vocabulary = table_of(pack(words))
    # Workers wait for a table that is being made, rather than each making it.
    locks = {part.numbering: threading.Lock() for part in segments}

    @lru_cache(maxsize=4 * workers)
    def recoding(numbering: Numbering) -> tuple[Ids, Ids]:
        table = numbering.words
        members = vocabulary.find(table.spelling.read().tobytes(), VERBATIM)[table.members.read()]
        if keep_gaps:
            return table.starts.read(), np.minimum(members, len(words))
        is_known = members != _core.NO_WORD
        return starts_of(is_known)[table.starts.read()], members[is_known]

    def recode(segment: Segment) -> Ids:
        with locks[segment.numbering]:
            starts, members = recoding(segment.numbering)
        return _core.recode(segment.ids.read(), starts, members)

    with ThreadPoolExecutor(workers) as pool:
        yield from results_in_order((pool.submit(recode, part) for part in segments), 2 * workers)
