"""Measures a sandbox from outside, for the caps that no rlimit puts on a whole process tree."""

import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from edgetriage.sandbox.isolation.bubblewrap import SCRATCH
from edgetriage.sandbox.isolation.limits import Cap, Limits

_MEMORY_FIELDS = (b"RssAnon:", b"RssShmem:", b"VmSwap:", b"VmPTE:")
_SHARE_FIELDS = (b"Pss_Anon:", b"Pss_Shmem:", b"SwapPss:")


def descendants(root: int) -> list[int]:
    """All processes below `root`, parents first. Orphans stay, under the sandbox's init."""
    children = defaultdict(list)
    for name in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
        # The process chooses its name, which ends at the last bracket.
        if fields := _read(f"/proc/{name}/stat").rpartition(b")")[2].split():
            children[int(fields[1])].append(int(name))
    found = [root]
    for process in found:
        found += children.pop(process, ())
    return found[1:]


def exceeded(root: int, limits: Limits) -> Cap | None:
    processes = descendants(root)
    threads = {process: _threads(process) for process in processes}
    if sum(map(len, threads.values())) >= limits.processes:
        return "processes"
    sizes = {process: _memory(process, threads[process]) for process in processes}
    # Forks share most of their pages. Counting those once is slow, so it is done only at the cap.
    if sum(sizes.values()) > limits.memory_bytes and (
        sum(_own_share(process) or size for process, size in sizes.items()) > limits.memory_bytes
    ):
        return "memory"
    return "disk" if _scratch_is_full(processes, limits) else None


def _threads(process: int) -> list[str]:
    try:
        return os.listdir(f"/proc/{process}/task")  # noqa: PTH208
    except OSError:
        return []


def _memory(process: int, threads: list[str]) -> int:
    # A first thread that has ended reports no memory, though the others still hold it.
    for thread in threads:
        if size := _total(_read(f"/proc/{process}/task/{thread}/status"), _MEMORY_FIELDS):
            return size
    return 0


def _own_share(process: int) -> int:
    """Its memory with each shared page divided among the sharers, or 0 if it cannot be read."""
    shares = _total(_read(f"/proc/{process}/smaps_rollup"), _SHARE_FIELDS)
    return shares and shares + _total(_read(f"/proc/{process}/status"), (b"VmPTE:",))


def _total(table: bytes, fields: tuple[bytes, ...]) -> int:
    lines = table.split(b"\n")
    return sum(int(line.split()[1]) for line in lines if line.startswith(fields)) * 1024


def _scratch_is_full(processes: list[int], limits: Limits) -> bool:
    for process in processes:
        with suppress(OSError):
            usage = os.statvfs(f"/proc/{process}/root{SCRATCH}")
            # While it starts, bubblewrap still sees the host, which may have such a folder too.
            if abs(usage.f_blocks * usage.f_frsize - limits.disk_bytes) < usage.f_frsize:
                return usage.f_bfree == 0 or usage.f_files - usage.f_ffree > limits.files
    return False


def _read(path: str) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError:  # It has ended.
        return b""
