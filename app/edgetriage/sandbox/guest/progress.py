"""Tells the host which step is under way, and how a step failed."""

import errno
import os
import re
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .channel import Channel

SNIPPET = "snippet.py"
# Ends the part of the output that belongs to one failure.
_SEPARATOR = b"\x1e"
_LIMITS = {errno.ENOMEM: "memory", errno.ENOSPC: "disk", errno.EAGAIN: "processes"}
_MISSING_KINDS = {ImportError: "import", NameError: "name", OSError: "file"}
_RUNNERS = re.compile(r"/(?:_pytest|pluggy|unittest)/")
_MOST_CAUGHT = 20
_KEPT_BYTES = 4096


class Progress:
    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.cases: list[Any] = []
        """What the search can be asked about, each in its project's own form."""
        self.on_case: Callable[[int], None] = lambda _: None
        """Called with a case's number just before it runs."""
        self.expecting: set[int] = set()
        """The script's lines on which a test wants an error."""
        self._reported: list[BaseException] = []

    def number(self, case: object) -> int:
        self.cases.append(case)
        return len(self.cases) - 1

    @contextmanager
    def step(self, stage: str, cases: Sequence[object] = (), **facts: Any) -> Iterator[None]:
        """Announces a step of the script, and reports its error even if the script catches it."""
        numbers = [self.number(case) for case in cases[:20]]
        self.channel.send("stage", stage=stage, cases=numbers, **facts)
        for number in numbers:
            self.on_case(number)
        try:
            yield
        except Exception as error:
            if self.expecting.isdisjoint(script_lines()):
                self.report(error)
            else:
                self.channel.send("stage", stage=stage, done=True)
            raise
        self.channel.send("stage", stage=stage, done=True)

    def report(self, error: BaseException, *, fatal: bool = False) -> None:
        """Reports an error once. `fatal` adds that it has ended the script."""
        is_new = not any(error is earlier for earlier in self._reported)
        if is_new and len(self._reported) < _MOST_CAUGHT * (1 + fatal):
            self._reported.append(error)
            _print_traceback(error)
            self.channel.send("error", **_describe(error))
        if fatal:
            self.channel.send("aborted")

    def in_fork(self, work: Callable[[], None], *, brief: bool = False) -> None:
        """Does the work in a child, so that a crash loses nothing. `brief` cuts its output."""
        with tempfile.TemporaryFile() as log:
            if (child := os.fork()) == 0:
                try:
                    for descriptor in (1, 2) if brief else ():
                        os.dup2(log.fileno(), descriptor)
                    self._reported.clear()
                    work()
                except BaseException as error:
                    self.report(error)
                finally:
                    os._exit(0)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            log.seek(max(0, log.seek(0, os.SEEK_END) - _KEPT_BYTES))
            os.write(2, log.read() + _SEPARATOR * (status < 0))
        if status < 0:
            self.channel.send("error", cause="crash", signal=-status)


def script_lines() -> list[int]:
    """The script's lines that are running, the innermost first."""
    frames = traceback.walk_stack(sys._getframe())
    return [line for frame, line in frames if frame.f_code.co_filename == SNIPPET]


def script_line() -> int:
    """The script's line that is running, or 0."""
    return next(iter(script_lines()), 0)


def cause_of(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "memory"
    if "can't start new thread" in str(error):
        return "processes"
    for number, limit in _LIMITS.items():
        # torch wraps the system's errors in its own, but keeps their text.
        if os.strerror(number) in str(error):
            return limit
    if isinstance(error, DownloadNeeded):
        return "download"
    if isinstance(error, SystemExit) and "argparse" in modules_in(error):
        return "arguments"
    if _is_a_failed_check(error):
        return "check"
    return next((lack for kind, lack in _MISSING_KINDS.items() if isinstance(error, kind)), "other")


def _is_a_failed_check(error: BaseException) -> bool:
    """Whether it is how a script or a test says that a result is not as it should be."""
    last = traceback.extract_tb(error.__traceback__)[-1:]
    is_own = any(f.filename == SNIPPET and (f.line or "").startswith("raise ") for f in last)
    is_pytests = type(error).__name__ == "Failed"
    return isinstance(error, AssertionError | SystemExit) or is_pytests or is_own


class DownloadNeeded(OSError):
    def __init__(self, name: object) -> None:
        super().__init__(f"{name} would have to be downloaded")
        self.name = name


def summary_of(error: BaseException) -> str:
    """Its first line, with the next ones for as long as each only announces the cause."""
    lines = [line.strip() for line in str(error).splitlines() if line.strip()]
    last = next((at for at, line in enumerate(lines) if not line.endswith(":")), len(lines))
    return f"{type(error).__name__}: {' '.join(lines[: last + 1])}"[:2000]


def modules_in(error: BaseException) -> list[str]:
    """The modules that the error passed through, outermost first, without the guest's own."""
    names = (frame.f_globals.get("__name__") for frame, _ in traceback.walk_tb(error.__traceback__))
    return [str(name)[:200] for name in names if not str(name).startswith("edgetriage.")]


def _print_traceback(error: BaseException) -> None:
    sys.stdout.flush()
    report = traceback.TracebackException.from_exception(error)
    ours = str(Path(__file__).parents[1])
    report.stack[:] = [
        frame
        for frame in report.stack
        if not frame.filename.startswith(ours) and not _RUNNERS.search(frame.filename)
    ]
    os.write(2, "".join(report.format()).encode(errors="replace")[-16 * _KEPT_BYTES :] + _SEPARATOR)


def _describe(error: BaseException) -> dict[str, Any]:
    root = error
    for _ in range(10):  # A pass manager wraps whatever a pass raises.
        root = root.__cause__ or root
    frames = traceback.extract_tb(root.__traceback__)
    subject = getattr(error, "filename", None) or getattr(error, "name", None) or ""
    return {
        "cause": cause_of(error),
        "summary": summary_of(error),
        "root": summary_of(root),
        "raised_in": frames[-1].name[:200] if frames else "",
        "subject": str(subject)[:200],
        "modules": list(dict.fromkeys(modules_in(error)))[-100:],
    }
