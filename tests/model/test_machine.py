"""Limits on memory and cores, as containers and batch schedulers set them."""

import os

import psutil
import pytest

from lexcontrast import machine

MB = 2**20


@pytest.fixture
def groups(tmp_path, monkeypatch):
    def make(own, files):
        for name, content in {"own": own, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{content}\n")
        monkeypatch.setattr(machine, "_OWN_GROUPS", tmp_path / "own")
        monkeypatch.setattr(machine, "_ALL_GROUPS", tmp_path)

    return make


def test_tightest_of_nested_v2_limits_binds_and_cached_files_count_as_free(groups):
    files = {
        "job/step/memory.max": "max",
        "job/memory.max": 100 * MB,
        "job/memory.current": 90 * MB,
        "job/memory.stat": f"anon 5\nactive_file {20 * MB}\ninactive_file {30 * MB}",
        "memory.max": 200 * MB,
    }
    groups("0::/job/step", files)
    assert machine.usable_memory() == 60 * MB


@pytest.mark.parametrize("folder", ["memory/docker/abc", "memory"])
def test_v1_limit_binds_from_outside_and_inside_a_container(groups, folder):
    files = {
        f"{folder}/memory.limit_in_bytes": 100 * MB,
        f"{folder}/memory.usage_in_bytes": 40 * MB,
        f"{folder}/memory.stat": f"total_active_file 0\ntotal_inactive_file {10 * MB}",
    }
    groups("5:cpu,cpuacct:/other\n4:memory:/docker/abc", files)
    assert machine.usable_memory() == 70 * MB


def test_address_space_limit_binds():
    if not hasattr(psutil, "RLIMIT_AS"):
        pytest.skip("this system has no limit on address space")
    process = psutil.Process()
    previous = process.rlimit(psutil.RLIMIT_AS)
    process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + 100 * MB, previous[1]))
    try:
        usable = machine.usable_memory()
    finally:
        process.rlimit(psutil.RLIMIT_AS, previous)
    assert 80 * MB < usable < 120 * MB


@pytest.mark.parametrize(
    ("own", "files", "cores"),
    [
        ("0::/a/b", {"a/cpu.max": "250000 100000", "a/b/cpu.max": "max 100000"}, 3),
        ("3:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": 50, "cpu/cpu.cfs_period_us": 100}, 1),
        ("3:cpu:/", {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100}, 8),
    ],
)
def test_all_cores_means_those_within_the_quota(groups, monkeypatch, own, files, cores):
    groups(own, files)
    monkeypatch.setattr(os, "process_cpu_count", lambda: 8)
    assert (machine.worker_count(-1), machine.worker_count(16)) == (cores, 16)
