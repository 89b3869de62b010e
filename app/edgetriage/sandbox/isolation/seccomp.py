"""The system calls that a confined program may not make, compiled by libseccomp."""

import ctypes
import errno
import mmap
import os
import tempfile
from functools import cache

from edgetriage.sandbox.isolation.limits import SandboxUnavailable

_DENIED = (
    # The network.
    *("socket", "socketpair"),
    # Other processes.
    *("ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd", "kcmp"),
    # Namespaces and mounts.
    *("unshare", "setns", "mount", "umount2", "pivot_root", "chroot", "open_by_handle_at"),
    *("fsopen", "fsconfig", "fsmount", "fspick", "open_tree", "move_mount", "mount_setattr"),
    # Large parts of the kernel that an export never needs.
    *("bpf", "perf_event_open", "userfaultfd", "keyctl", "add_key", "request_key", "syslog"),
    *("io_uring_setup", "io_setup", "modify_ldt", "fanotify_init", "inotify_add_watch"),
    # Memory that belongs to no process, which the watchdog could not count.
    *("memfd_create", "memfd_secret", "shmget", "msgget", "semget", "mq_open", "vmsplice"),
    *("setxattr", "lsetxattr", "fsetxattr"),
)
_ALLOW = 0x7FFF0000
_FAIL_WITH = 0x00050000
_MASKED_EQUAL = 7


class _Comparison(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operation", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


@cache
def compiled_filter() -> bytes:
    """The BPF program. It also kills a process that uses another architecture's calls."""
    try:
        library = ctypes.CDLL("libseccomp.so.2")
    except OSError:
        raise SandboxUnavailable("libseccomp is not installed (apt install libseccomp2).") from None
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(_ALLOW))

    def deny(name: str, *only_if: _Comparison) -> None:
        number = library.seccomp_syscall_resolve_name(name.encode())
        if number == -1:  # Newer than this libseccomp.
            return
        action = _FAIL_WITH | errno.EPERM
        conditions = (_Comparison * len(only_if))(*only_if)
        _check(library.seccomp_rule_add_array(context, action, number, len(only_if), conditions))

    try:
        for name in _DENIED:
            deny(name)
        # Shared anonymous pages outlive their mapping, so they too would go uncounted.
        flags = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS
        deny("mmap", _Comparison(3, _MASKED_EQUAL, flags, flags))
        with tempfile.TemporaryFile() as file:
            _check(library.seccomp_export_bpf(context, file.fileno()))
            file.seek(0)
            return file.read()
    finally:
        library.seccomp_release(context)


def _check(result: int) -> None:
    if result < 0:
        raise SandboxUnavailable(f"libseccomp could not build the filter: {os.strerror(-result)}.")
