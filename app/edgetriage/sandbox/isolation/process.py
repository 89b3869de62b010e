"""A confined Python process, reached only through its three standard streams.

Lines go in on its standard input and come back on its standard output. What it prints on standard
error is collected as its output.
"""

import os
import selectors
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Self

from edgetriage.sandbox.isolation import bubblewrap, seccomp, watchdog
from edgetriage.sandbox.isolation.interpreter import Interpreter
from edgetriage.sandbox.isolation.limits import Cap, Limits, OverLimit, SandboxUnavailable

APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_WATCH_SECONDS = 0.1


class SandboxProcess:
    """A running sandbox. Use it from one thread, in a `with` block, which kills it on exit."""

    def __init__(
        self,
        interpreter: Interpreter,
        arguments: Sequence[str],
        files: Mapping[str, bytes],
        limits: Limits,
    ) -> None:
        self._limits = limits
        self._process = _start(interpreter, arguments, files, limits)
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._input = self._process.stdin
        self._unsent, self._lines, self._output = bytearray(), bytearray(), bytearray()
        self._received = 0
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._process.stdout, selectors.EVENT_READ, self._lines)
        self._selector.register(self._process.stderr, selectors.EVENT_READ, self._output)
        os.set_blocking(self._input.fileno(), False)
        self._exceeded: Cap | None = None
        self.allow(limits.seconds)
        self._closing = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="sandbox-watchdog", daemon=True)
        self._watcher.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._closing.set()
        self._watcher.join()
        self._selector.close()
        self._process.__exit__(None, None, None)

    def allow(self, seconds: float) -> None:
        """Sets the time limit to this many seconds from now."""
        self._deadline = time.monotonic() + seconds

    def send(self, line: str) -> None:
        """Queues a line without blocking. It is written while `receive` waits."""
        self._unsent += line.encode() + b"\n"

    def receive(self) -> bytes | None:
        """The next line, or None once the program has ended. Raises OverLimit."""
        while b"\n" not in self._lines and self._selector.get_map() and not self._exceeded:
            self._write()
            self._read(_WATCH_SECONDS)
        if self._exceeded:
            raise OverLimit(self._exceeded)
        line, found, rest = self._lines.partition(b"\n")
        self._lines[:] = rest
        return bytes(line) if found else None

    def take_output(self) -> str:
        """What it has printed since the last call."""
        while self._read(0):
            pass
        text = self._output.decode(errors="replace")
        self._output.clear()
        return text

    def _write(self) -> None:
        with suppress(BlockingIOError, BrokenPipeError):
            if self._unsent:
                del self._unsent[: os.write(self._input.fileno(), self._unsent)]

    def _read(self, timeout: float) -> bool:
        ready = self._selector.select(timeout) if self._exceeded != "output" else []
        for key, _ in ready:
            chunk = os.read(key.fd, 65536)
            if not chunk:
                self._selector.unregister(key.fileobj)
            key.data.extend(chunk[: max(0, self._limits.output_bytes - self._received)])
            self._received += len(chunk)
            if self._received > self._limits.output_bytes:
                self._exceeded = self._exceeded or "output"
        return bool(ready)

    def _watch(self) -> None:
        try:
            while not self._closing.wait(_WATCH_SECONDS) and not self._exceeded:
                late = time.monotonic() > self._deadline
                if cap := "time" if late else watchdog.exceeded(self._process.pid, self._limits):
                    self._exceeded = cap
                    break
        finally:
            self._kill()

    def _kill(self) -> None:
        # The first descendant is the sandbox's init. When it dies the kernel kills all the rest,
        # and only then does bubblewrap exit.
        for init in watchdog.descendants(self._process.pid)[:1]:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.kill(init, signal.SIGKILL)
                self._process.wait(30)
        self._process.kill()


def check_isolation(interpreter: Interpreter) -> None:
    """Raises SandboxUnavailable unless this interpreter starts in a sandbox."""
    with SandboxProcess(
        interpreter, ["-c", "print('confined')"], {}, Limits(seconds=60)
    ) as process:
        with suppress(OverLimit):
            if process.receive() == b"confined":
                return
        message = process.take_output().strip().rpartition("\n")[2]
    if _apparmor_restricts_namespaces():
        raise SandboxUnavailable(
            "The sandbox does not start, and this system restricts user namespaces, as Ubuntu "
            "24.04 does (kernel.apparmor_restrict_unprivileged_userns = 1). Give bwrap an AppArmor "
            "profile with the rule `userns,` (see docs/sandbox.md), or lift the restriction with "
            "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. "
            f"Bubblewrap said: {message or 'nothing'}"
        )
    raise SandboxUnavailable(
        "The sandbox does not start. It needs bubblewrap 0.8 or newer, user namespaces, and a "
        f"Python that any user may read: {message or 'no message'}"
    )


def why_it_fails(interpreter: Interpreter, code: str) -> str | None:
    """The last line that the code prints if it fails in a sandbox. Raises SandboxUnavailable."""
    check_isolation(interpreter)
    with SandboxProcess(interpreter, ["-c", f"{code}\nprint('passed')"], {}, Limits()) as process:
        try:
            if b"passed" in iter(process.receive, None):
                return None
        except OverLimit as passed:
            return f"it passed the limit of {Limits().describe(passed.cap)}"
        return process.take_output().strip().rpartition("\n")[2] or "it ended with no message"


def _apparmor_restricts_namespaces() -> bool:
    try:
        return APPARMOR_SWITCH.read_text().strip() == "1"
    except OSError:  # Only Ubuntu's kernels have it.
        return False


def _start(
    interpreter: Interpreter, arguments: Sequence[str], files: Mapping[str, bytes], limits: Limits
) -> subprocess.Popen[bytes]:
    bubblewrap.tool("bwrap")
    with ExitStack() as stack:

        def descriptor_of(content: bytes) -> int:
            file: IO[bytes] = stack.enter_context(tempfile.TemporaryFile())
            file.write(content)
            file.seek(0)
            return file.fileno()

        rules = descriptor_of(seccomp.compiled_filter())
        copies = {name: descriptor_of(content) for name, content in files.items()}
        line = bubblewrap.command(
            interpreter, arguments, files=copies, seccomp=rules, limits=limits
        )
        try:
            return subprocess.Popen(
                line,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[rules, *copies.values()],
                cwd="/",
                env={},  # Bubblewrap's own environment can be read from inside, in /proc/1.
            )
        except OSError as error:
            raise SandboxUnavailable(f"The sandbox does not start: {error.strerror}.") from None
