import os

import pytest

from hitchpost.hosting.capacity import MEGABYTE, Capacity, measure_capacity


@pytest.mark.parametrize(
    ("cores", "megabytes", "processes"),
    [(1, 8000, 1), (2, 2000, 2), (2, 1000, 2), (2, 512, 1), (2, 256, 1), (16, 32_000, 4)],
)
def test_there_is_a_web_process_for_each_core_as_far_as_memory_goes(cores, megabytes, processes):
    assert Capacity(cores, megabytes * MEGABYTE).web_processes == processes


@pytest.fixture
def capacity_with(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(32), raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 32)

    def capacity_with(membership, files):
        files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
        for name, text in {"proc/self/cgroup": membership, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        return measure_capacity(tmp_path)

    return capacity_with


def test_a_container_counts_only_its_share(capacity_with):
    files = {"cpu.max": "150000 100000", "memory.max": 512 * MEGABYTE}
    assert capacity_with("0::/", files) == (2, 512 * MEGABYTE)


def test_a_limit_on_a_group_above_ours_counts(capacity_with):
    files = {"a/b/cpu.max": "max 100000", "a/cpu.max": "50000 100000", "a/b/memory.max": 1000}
    assert capacity_with("0::/a/b", files) == (1, 1000)


def test_the_first_version_of_cgroups_counts_too(capacity_with):
    files = {
        "cpu,cpuacct/cpu.cfs_quota_us": 300_000,
        "cpu,cpuacct/cpu.cfs_period_us": 100_000,
        "memory/memory.limit_in_bytes": 1000,
    }
    assert capacity_with("4:memory:/docker/1\n1:cpu,cpuacct:/docker/1", files) == (3, 1000)


def test_without_limits_the_whole_machine_counts(capacity_with, tmp_path):
    files = {"cpu.max": "max 100000", "memory.max": "max"}
    unlimited = capacity_with("0::/", files)
    assert unlimited == measure_capacity(tmp_path / "a system with no cgroups")
    assert unlimited.cores == 32
