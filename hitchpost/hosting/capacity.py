"""How much of the machine is ours, and how many web processes fit in that."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

MEGABYTE = 1024 * 1024
# This is for the main process and the background worker, while it prints a pack.
BYTES_BESIDE_THE_WEB = 400 * MEGABYTE
BYTES_PER_WEB_PROCESS = 150 * MEGABYTE
# A game of a thousand needs two. Past four, they would only take memory from the host's laptop.
MOST_WEB_PROCESSES = 4


class Capacity(NamedTuple):
    cores: int
    memory: int

    @property
    def web_processes(self) -> int:
        that_fit = (self.memory - BYTES_BESIDE_THE_WEB) // BYTES_PER_WEB_PROCESS
        return max(1, min(self.cores, that_fit, MOST_WEB_PROCESSES))


def measure_capacity(root: Path = Path("/")) -> Capacity:
    """In a container, the system reports the whole machine, and Linux's cgroups have our share."""
    cores = [os.cpu_count() or 1]
    if sys.platform == "linux":
        cores.append(len(os.sched_getaffinity(0)))
    memory = [psutil.virtual_memory().total]
    for group in _own_cgroups(root):
        # Versions 2 and 1 of cgroups name their files differently.
        match _numbers_in(group, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                cores.append(math.ceil(quota / period))
        memory += _numbers_in(group, "memory.max", "memory.limit_in_bytes")
    return Capacity(min(cores), min(memory))


def _own_cgroups(root: Path) -> Iterator[Path]:
    """Yield the folder of each group that this process is in, and of each group above that."""
    with suppress(OSError):  # Only Linux has them.
        for line in (root / "proc/self/cgroup").read_text(encoding="utf-8").splitlines():
            _, controllers, name = line.split(":", 2)
            group = Path(name.lstrip("/"))
            for each in (group, *group.parents):
                yield root / "sys/fs/cgroup" / controllers / each


def _numbers_in(folder: Path, *names: str) -> list[int]:
    """Leave out "max" and "-1", which mean that there is no limit."""
    words = []
    for name in names:
        with suppress(OSError):
            words += (folder / name).read_text(encoding="utf-8").split()
    return [int(word) for word in words if word.isdigit()]
