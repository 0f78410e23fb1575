"""What this machine offers: its instruction set, cores and memory."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from lexcontrast import _core
from lexcontrast.errors import InputError

_OWN_GROUPS = Path("/proc/self/cgroup")
_ALL_GROUPS = Path("/sys/fs/cgroup")
# For cgroup v2 and v1: the limit, the use, and the prefix of the totals in memory.stat.
_MEMORY_FILES = (
    ("memory.max", "memory.current", ""),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
)


def instruction_set() -> str:
    """The fastest build of the kernel that runs here, or the one that LEXCONTRAST_ISA names."""
    supported = _core.instruction_sets()
    name = os.environ.get("LEXCONTRAST_ISA", "").lower().replace("-", "") or supported[0]
    if name not in supported:
        raise InputError(f"LEXCONTRAST_ISA is {name!r}; this processor has {', '.join(supported)}.")
    return name


def worker_count(workers: int) -> int:
    """`workers`, or for -1 the cores that affinity and container quotas leave to this process."""
    if workers > 0:
        return workers
    cores = os.process_cpu_count() or 1
    return min([cores, *filter(None, map(_core_quota, _control_groups("cpu")))])


def _core_quota(group: Path) -> int | None:
    for names in ("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us"):
        # No quota reads "max" in cgroup v2, and -1 in v1.
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((group / name).read_text() for name in names).split())
            return math.ceil(quota / period) if quota > 0 else None
    return None


def numpy_threads() -> int:
    """As many as NumPy's products use, so that OMP_NUM_THREADS and threadpoolctl bind ours too."""
    counts = [library.num_threads for library in _blas_libraries()]
    return min(counts, default=os.cpu_count() or 1)


@cache
def _blas_libraries() -> list[Any]:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers


def usable_memory() -> int:
    """The bytes that this process can still take, within its containers' limits and its own."""
    import psutil

    free = [psutil.virtual_memory().available + psutil.swap_memory().free]
    free += (room for room in map(_memory_left, _control_groups("memory")) if room is not None)
    if hasattr(psutil, "RLIMIT_AS"):
        process = psutil.Process()
        used = process.memory_info()
        for kind, taken in (psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data):
            if (limit := process.rlimit(kind)[0]) != psutil.RLIM_INFINITY:
                free.append(limit - taken)
    return max(min(free), 0)


def _memory_left(group: Path) -> int | None:
    for limit, use, prefix in _MEMORY_FILES:
        try:
            room = int((group / limit).read_text())
        except OSError, ValueError:
            continue
        with suppress(OSError, ValueError, KeyError):
            stats = dict(map(str.split, (group / "memory.stat").read_text().splitlines()))
            # The kernel drops cached files before it kills anything.
            cached = sum(int(stats[f"{prefix}{age}_file"]) for age in ("active", "inactive"))
            room -= int((group / use).read_text()) - cached
        return room
    return None


def _control_groups(controller: str) -> Iterator[Path]:
    """The folders of this process's Linux control groups and all above them, whose limits bind too.

    Inside a container, only the top one may exist.
    """
    with suppress(OSError):
        for line in _OWN_GROUPS.read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                top, own = _ALL_GROUPS / (controllers and controller), Path(name.lstrip("/"))
                yield from (top / group for group in (own, *own.parents))
