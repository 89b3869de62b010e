"""Builds the bubblewrap command line, which lists everything that the program can see."""

import os
import shutil
import stat
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from edgetriage.sandbox.isolation.interpreter import Interpreter
from edgetriage.sandbox.isolation.limits import Limits, SandboxUnavailable

SCRATCH = "/scratch"
_CODE = "/job"
_NOBODY = "65534"
_SYSTEM = ("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache")
# No /dev/zero: a shared mapping of it is memory that the watchdog could not count.
_DEVICES = ("/dev/null", "/dev/random", "/dev/urandom")
_PACKAGES = {"bwrap": "bubblewrap", "prlimit": "util-linux", "setpriv": "util-linux"}


def command(
    interpreter: Interpreter,
    arguments: Sequence[str],
    *,
    files: Mapping[str, int],
    seccomp: int,
    limits: Limits,
) -> list[str]:
    """A command that runs Python confined. `files` are descriptors to copy onto its path."""
    bwrap, prlimit = tool("bwrap"), tool("prlimit")
    visible = [Path(prlimit), interpreter.executable]
    visible += [*interpreter.libraries, *interpreter.site_packages]
    line = [*_as_nobody(visible), bwrap, "--unshare-all", "--unshare-user", "--disable-userns"]
    line += ["--cap-drop", "ALL", "--die-with-parent", "--new-session", "--hostname", "sandbox"]
    line += ["--seccomp", str(seccomp), "--clearenv"]
    for name, value in _environment(interpreter).items():
        line += ["--setenv", name, value]
    line += ["--size", str(limits.disk_bytes), "--tmpfs", SCRATCH, "--chdir", SCRATCH]
    line += [*_read_only(visible), "--proc", "/proc"]
    for device in _DEVICES:
        line += ["--dev-bind", device, device]
    for name, descriptor in files.items():
        line += ["--file", str(descriptor), f"{_CODE}/{name}"]
    line += ["--symlink", SCRATCH, "/dev/shm", "--remount-ro", "/"]
    # Set inside the user namespace, so that the process count is this sandbox's alone.
    line += [prlimit, f"--nproc={limits.processes}", f"--data={limits.memory_bytes}"]
    line += ["--nofile=256", "--core=0", "--memlock=0"]
    return [*line, str(interpreter.executable), "-s", "-u", *arguments]


def tool(name: str) -> str:
    if sys.platform != "linux":
        raise SandboxUnavailable("The sandbox needs Linux.")
    if found := shutil.which(name):
        return os.path.realpath(found)
    raise SandboxUnavailable(f"{name} is not on PATH (apt install {_PACKAGES[name]}).")


def _environment(interpreter: Interpreter) -> dict[str, str]:
    sites = interpreter.site_packages
    return {
        "PATH": "",
        "PYTHONPATH": os.pathsep.join([_CODE, *map(str, sites)]),
        "PYTHONUTF8": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "HOME": SCRATCH,
        "TMPDIR": SCRATCH,
        "USER": "nobody",
        # Thread pools would grow with the host's cores, and do not survive a fork.
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }


def _read_only(paths: Iterable[Path]) -> list[str]:
    # Parents are created explicitly, as bubblewrap would make them unreadable to other users.
    line = ["--dir", "/usr", "--dir", "/etc"]
    for name in _SYSTEM:
        path = Path(name)
        if path.is_symlink() and path.is_dir():
            line += ["--symlink", str(path.readlink()), name]
        else:
            line += ["--ro-bind-try", name, name]
    for path in sorted(set(paths)):
        line += ["--dir", str(path.parent), "--ro-bind", str(path), str(path)]
    return line


def _as_nobody(visible: Sequence[Path]) -> list[str]:
    """A command prefix that drops root, because the kernel exempts root from the process cap."""
    if os.geteuid() != 0:
        return []
    setpriv = tool("setpriv")
    drop = [setpriv, "--reuid", _NOBODY, "--regid", _NOBODY, "--clear-groups"]
    tools = [Path(setpriv), Path(tool("bwrap"))]
    if all(_reachable_by_anyone(path) for path in (*visible, *tools)):
        return drop
    # The interpreter lies behind a private folder, such as root's home. While still root, make a
    # view in which only these paths exist, under open parents. The real folder is not touched.
    view = [tool("bwrap"), *_read_only([*visible, *tools]), "--dev", "/dev", "--dir", "/tmp"]
    # With its own process namespace, killing the view also kills the other user's processes.
    view += ["--die-with-parent", "--unshare-pid", "--proc", "/proc"]
    # The inner bubblewrap may mount /proc only if the view has a whole one. It does not pass it on.
    return [*view, "--bind", "/proc", "/whole-proc", *drop]


def _reachable_by_anyone(path: Path) -> bool:
    return all(parent.stat().st_mode & stat.S_IXOTH for parent in path.parents)
