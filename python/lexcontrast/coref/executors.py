"""Where shards are mined. Local processes and a Dask cluster both come as an `Executor`."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import NamedTuple

import psutil

from lexcontrast.errors import InputError, needs_extra
from lexcontrast.machine import worker_count
from lexcontrast.progress import logger

_CONNECT_SECONDS = 10
_SECONDS_BETWEEN_LOOKS = 0.5
# Each process takes one core; BLAS threads on top of that would only fight over them.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_WORKER_DIED = "A worker died, perhaps for lack of memory. Run the same command again to resume"


class Pool(NamedTuple):
    executor: Executor
    # How many shards can be in work at once. A cluster may grow, so it is asked each time.
    slots: Callable[[], int]


def open_pool(workers: int | None, scheduler: str | None) -> AbstractContextManager[Pool]:
    if scheduler is not None:
        if workers is not None:
            raise InputError("workers is for local mining. Leave it out when there is a scheduler.")
        return _cluster(scheduler)
    if workers is not None and workers < 1 and workers != -1:
        raise InputError(f"workers must be at least 1, or -1 for all cores; got {workers}.")
    return _local(worker_count(workers or -1))


@contextmanager
def _local(workers: int) -> Iterator[Pool]:
    # Unlike the standard pool, loky's sends closures and needs no `__main__` guard in scripts.
    from joblib.externals.loky import ProcessPoolExecutor

    executor = ProcessPoolExecutor(
        workers, initializer=_end_with, initargs=(os.getpid(),), env=_ONE_THREAD
    )
    try:
        yield Pool(executor, lambda: workers)
    except BrokenExecutor as error:
        raise InputError(f"{_WORKER_DIED}, with fewer workers.") from error
    finally:
        executor.shutdown(kill_workers=True)


def _end_with(parent_id: int) -> None:
    """A parent that is killed cannot stop its workers, so each worker watches for that itself."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_SECONDS_BETWEEN_LOOKS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Pool]:
    with needs_extra("cluster"):
        from distributed import Client, KilledWorker
        from distributed.comm.core import CommClosedError
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address!r} ({error}). Start one with `dask scheduler`, "
            "and give the address that it prints."
        ) from error
    with client:
        if not client.nthreads():
            logger.warning("Waiting for a worker: start one with `dask worker %s`.", address)
        try:
            # The scheduler gives a lost worker's shards to the others.
            yield Pool(client.get_executor(pure=False), lambda: sum(client.nthreads().values()))
        except KilledWorker as error:
            raise InputError(f"{_WORKER_DIED}.") from error
        except (CancelledError, CommClosedError) as error:
            raise InputError(
                f"The scheduler at {address} was lost. Run the same command again to resume."
            ) from error
