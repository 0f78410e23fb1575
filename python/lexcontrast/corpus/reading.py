"""The one pass over the text, on all workers."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from typing import NamedTuple

from lexcontrast.corpus.blocks import Block
from lexcontrast.corpus.pieces import Numbering
from lexcontrast.corpus.sources import Sources
from lexcontrast.corpus.spill import Spilled, SpillFile
from lexcontrast.progress import progress
from lexcontrast.words.tokenizer import Tokenizer

# For all workers' tables together, though each may have enough to stay efficient.
TABLE_MEMORY = 128 << 20
LEAST_TABLE_MEMORY = 16 << 20
# Blocks that one reader may be ahead of the numbering. More readers share them out.
_READ_AHEAD_PER_WORKER = 2


class Segment(NamedTuple):
    """One block of the corpus, as piece ids."""

    ids: Spilled
    numbering: Numbering


class Reading(NamedTuple):
    segments: list[Segment]
    """The corpus's blocks, in order."""
    has_integers: bool

    @property
    def numberings(self) -> list[Numbering]:
        return list(dict.fromkeys(segment.numbering for segment in self.segments))


def read_segments(
    sources: Sources, tokenizer: Tokenizer, workers: int, new_spill: Callable[[], SpillFile]
) -> Reading:
    table_memory = max(TABLE_MEMORY // workers, LEAST_TABLE_MEMORY)
    readers = max(min(workers, len(sources.parts)), 1) if sources.are_files else 1
    read_ahead = _READ_AHEAD_PER_WORKER * workers // readers
    spills: dict[int, SpillFile] = {}
    numberings: dict[tuple[int, bool], Numbering] = {}
    has_integers = False
    stop = threading.Event()

    def number(block: Block) -> Segment:
        nonlocal has_integers
        thread = threading.get_ident()
        key = thread, block.is_split
        if thread not in spills:
            spills[thread] = new_spill()
        if key not in numberings:
            numberings[key] = Numbering(None if block.is_split else tokenizer, spills[thread])
        if block.has_integers:
            has_integers = True
        segment = Segment(numberings[key].add(block), numberings[key])
        if segment.numbering.memory > table_memory:
            numberings.pop(key).finish()
        return segment

    def read(blocks: Iterator[Block]) -> list[Segment]:
        def jobs() -> Iterator[Future[Segment]]:
            for block in blocks:
                if stop.is_set():
                    return
                advance(len(block.data))
                yield numberers.submit(number, block)

        return list(results_in_order(jobs(), read_ahead))

    with (
        progress("Reading", None, "B") as advance,
        ThreadPoolExecutor(workers) as numberers,
        ThreadPoolExecutor(readers) as file_readers,
    ):
        try:
            if sources.are_files:
                jobs = [file_readers.submit(read, part) for part in sources.parts]
                wait(jobs, return_when=FIRST_EXCEPTION)
                stop.set()
                parts = [job.result() for job in jobs]
            else:
                parts = [read(part) for part in sources.parts]
            list(numberers.map(Numbering.finish, numberings.values()))
        finally:
            stop.set()
            file_readers.shutdown(cancel_futures=True)
    return Reading([segment for part in parts for segment in part], has_integers)


def results_in_order[T](jobs: Iterable[Future[T]], ahead: int) -> Iterator[T]:
    """Each job's result, with at most `ahead` later jobs started, so that memory stays bounded."""
    pending: deque[Future[T]] = deque()
    for job in jobs:
        pending.append(job)
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
