"""What this machine offers: its instruction set, cores and memory."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from lexcontrast import _core
from lexcontrast.errors import InputError

_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def instruction_set() -> str:
    """The fastest build of the kernel that runs here, or the one that LEXCONTRAST_ISA names."""
    supported = _core.instruction_sets()
    name = os.environ.get("LEXCONTRAST_ISA", "").lower().replace("-", "") or supported[0]
    if name not in supported:
        raise InputError(f"LEXCONTRAST_ISA is {name!r}; this processor has {', '.join(supported)}.")
    return name


def worker_count(workers: int) -> int:
    if workers > 0:
        return workers
    # joblib honours affinity and container quotas.
    from joblib import cpu_count

    return cpu_count()


def numpy_threads() -> int:
    """As many as NumPy's products use, so that OMP_NUM_THREADS and threadpoolctl bind ours too."""
    counts = [library.num_threads for library in _blas_libraries()]
    return min(counts, default=os.cpu_count() or 1)


@cache
def _blas_libraries() -> list[Any]:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers


def usable_memory() -> int:
    import psutil

    available = psutil.virtual_memory().available + psutil.swap_memory().free
    with suppress(OSError, ValueError):
        return min(available, int(_CONTAINER_LIMIT.read_text()))
    return available
