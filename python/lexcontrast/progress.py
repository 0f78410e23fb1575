"""Progress: a bar on a terminal or in a notebook, and `logging` everywhere else."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

logger = logging.getLogger("lexcontrast")

_SECONDS_BETWEEN_LOG_LINES = 30
# A closed pipe, terminal or stream. Nobody is watching then, but the work must go on.
_UNHEARD = OSError, ValueError

Advance = Callable[[int], object]


@contextmanager
def progress(task: str, total: int | None, unit: str) -> Iterator[Advance]:
    """Yield a function that takes the amount of work just done."""
    show: Advance = _log_lines(task, total, unit)
    bar = None
    with suppress(*_UNHEARD):
        if "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty()):
            from tqdm.auto import tqdm

            bar = tqdm(desc=task, total=total, unit=f" {unit}", unit_scale=True, leave=False)
            show = bar.update

    def advance(amount: int) -> None:
        with suppress(*_UNHEARD):
            show(amount)

    try:
        yield advance
    finally:
        with suppress(*_UNHEARD):
            if bar is not None:
                bar.close()


def _log_lines(task: str, total: int | None, unit: str) -> Advance:
    done = 0
    logged_at = time.monotonic()
    # The pace is taken from the first report on, which in a resumed run covers all earlier work.
    first: tuple[float, int] | None = None

    def advance(amount: int) -> None:
        nonlocal done, logged_at, first
        done, now = done + amount, time.monotonic()
        first = first or (now, done)
        if now - logged_at <= _SECONDS_BETWEEN_LOG_LINES:
            return
        logged_at = now
        line = f"{task}: {done:,} of {total:,} {unit}" if total else f"{task}: {done:,} {unit}"
        if total and first[1] < done < total:
            seconds = (total - done) * (now - first[0]) / (done - first[1])
            line += f", {timedelta(seconds=round(seconds))} left"
        logger.info("%s", line)

    return advance
