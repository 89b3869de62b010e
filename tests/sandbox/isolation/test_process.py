"""The isolation, on real bubblewrap. Every file, secret and listener here is the test's own."""

import json
import os
import socket
import subprocess
import sys
import textwrap
import time
import uuid
from pathlib import Path

import pytest

from edgetriage.limits import KB, MB
from edgetriage.sandbox.isolation.interpreter import Interpreter
from edgetriage.sandbox.isolation.limits import Limits, OverLimit, SandboxUnavailable
from edgetriage.sandbox.isolation.process import SandboxProcess, check_isolation
from tests.sandbox.needs import require_isolation

require_isolation()

PRELUDE = """
import errno, json, mmap, os, socket, sys, threading, time
def say(value): print(json.dumps(value))
def refusal(action):
    try:
        action()
    except OSError as error:
        return errno.errorcode[error.errno]
"""


def sandboxed(code, *arguments, **limits):
    program = PRELUDE + textwrap.dedent(code)
    return SandboxProcess(Interpreter.current(), ["-c", program, *arguments], {}, Limits(**limits))


def answer(code, *arguments, **limits):
    with sandboxed(code, *arguments, **limits) as running:
        line = running.receive()
        assert line, running.take_output()
        return json.loads(line)


def exceeded_cap(code, **limits):
    with sandboxed(code, **limits) as running, pytest.raises(OverLimit) as passed:
        while running.receive() is not None:
            pass
    return passed.value.cap


def processes_marked(marker):
    def is_marked(entry):
        try:
            return marker.encode() in (entry / "cmdline").read_bytes()
        except OSError:
            return False

    return [entry.name for entry in Path("/proc").glob("[0-9]*") if is_marked(entry)]


def test_lines_go_both_ways_and_output_is_kept_apart():
    with sandboxed("line = input(); print('noise', file=sys.stderr); say(len(line))") as running:
        running.send("x" * 200_000)
        assert running.receive() == b"200000"
        assert running.receive() is None
        assert running.take_output() == "noise\n"


def test_a_host_file_that_anyone_may_read_does_not_exist(tmp_path):
    canary = tmp_path / "canary"
    canary.write_text("secret")
    canary.chmod(0o644)
    code = "say([refusal(lambda: open(path)) for path in sys.argv[1:]])"
    assert answer(code, str(canary), __file__) == ["ENOENT", "ENOENT"]


def test_a_python_in_a_private_folder_runs_and_its_neighbours_stay_hidden(tmp_path):
    home = tmp_path / "home"
    (home / "site").mkdir(parents=True)
    (home / "site" / "library.py").write_text("WORD = 'imported'")
    (home / "canary").write_text("secret")
    home.chmod(0o700)
    current = Interpreter.current()
    private = Interpreter(current.executable, current.libraries, (home / "site",))
    code = f"import library, os; print(library.WORD, *os.listdir({str(home)!r}))"
    with SandboxProcess(private, ["-c", code], {}, Limits()) as running:
        assert running.receive() == b"imported site"
    assert home.stat().st_mode & 0o777 == 0o700


def test_a_secret_in_the_environment_is_nowhere_inside(monkeypatch):
    monkeypatch.setenv("CANARY", "the-secret")
    seen = answer("""
        ids = [name for name in os.listdir("/proc") if name.isdigit()]
        paths = [f"/proc/{id}/environ" for id in ids]
        say([ids, dict(os.environ), [refusal(lambda: open(p)) or open(p).read() for p in paths]])
    """)
    assert seen[0] == ["1", "2"]
    assert seen[1]["HOME"] == "/scratch"
    assert "the-secret" not in json.dumps(seen)


def test_a_listener_is_not_reached():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        code = """
            connect = lambda: socket.create_connection(("127.0.0.1", int(sys.argv[1])), 5)
            say([refusal(connect), os.readlink("/proc/self/ns/net")])
        """
        refused, network = answer(code, str(listener.getsockname()[1]))
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert refused == "EPERM"
    assert network != str(Path("/proc/self/ns/net").readlink())


def test_it_has_no_privileges():
    status = answer("say(dict(line.split(':', 1) for line in open('/proc/self/status')))")
    assert "0" not in status["Uid"].split()
    assert int(status["CapEff"], 16) == int(status["CapBnd"], 16) == 0
    assert (status["NoNewPrivs"].strip(), status["Seccomp"].strip()) == ("1", "2")


def test_only_the_scratch_folder_can_be_written():
    folders = ["/", "/dev", "/usr/lib", *map(str, Interpreter.current().site_packages)]
    code = "say([bool(os.statvfs(path).f_flag & os.ST_RDONLY) for path in sys.argv[1:]])"
    assert answer(code, "/scratch", *folders) == [False] + [True] * len(folders)


def test_memory_that_the_watchdog_could_not_count_is_refused():
    code = """
        ways = [lambda: os.memfd_create("x"), lambda: mmap.mmap(-1, 4096), lambda: open("/dev/zero")]
        say([refusal(way) for way in ways])
    """
    assert answer(code) == ["EPERM", "EPERM", "ENOENT"]


DETACH = """
    if os.fork() == 0:
        os.setsid()
        if os.fork() == 0:
            say("detached")
        os.closerange(0, 3)
    time.sleep(300)
"""


def test_a_detached_process_does_not_outlive_the_run():
    marker = uuid.uuid4().hex
    with sandboxed(DETACH, marker) as running:
        assert running.receive() == b'"detached"'
        assert len(processes_marked(marker)) >= 3
    assert processes_marked(marker) == []


def test_nothing_outlives_a_worker_that_is_killed():
    marker = uuid.uuid4().hex
    worker = f"""
from tests.sandbox.isolation.test_process import DETACH, sandboxed
print(sandboxed(DETACH, {marker!r}).receive().decode(), flush=True)
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", worker], cwd=Path(__file__).parents[3], **pipes
    ) as process:
        assert process.stdout.readline() == b'"detached"\n'
        process.kill()
    deadline = time.monotonic() + 60
    while processes_marked(marker) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert processes_marked(marker) == []


def test_an_endless_loop_is_stopped():
    assert exceeded_cap("while True: pass", seconds=1) == "time"


@pytest.mark.parametrize("stream", [1, 2])
def test_a_flood_is_stopped(stream):
    code = f"while True: os.write({stream}, b'x' * 1000)"
    with sandboxed(code, output_bytes=100 * KB) as running:
        with pytest.raises(OverLimit, match="output"):
            running.receive()
        assert len(running.take_output()) <= 100 * KB


def test_one_process_cannot_take_more_than_the_memory_cap():
    code = """
        try:
            b"x" * 300_000_000
        except MemoryError:
            say("refused")
    """
    assert answer(code, memory_bytes=200 * MB) == "refused"


def test_memory_is_capped_for_the_whole_tree():
    code = """
        os.fork(); os.fork()
        held = b"x" * 80_000_000
        time.sleep(300)
    """
    assert exceeded_cap(code, memory_bytes=200 * MB) == "memory"


def test_processes_are_capped():
    code = """
        for _ in range(40):
            try:
                if os.fork() == 0:
                    break
            except OSError:
                break
        time.sleep(300)
    """
    assert exceeded_cap(code, processes=16) == "processes"
    code = "import resource; say(resource.getrlimit(resource.RLIMIT_NPROC))"
    assert answer(code, processes=16) == [16, 16]


def test_a_full_disk_stops_the_run():
    code = """
        refusal(lambda: open("big", "wb").write(b"x" * 20_000_000))
        assert os.path.getsize("big") <= 4 * 2**20
        time.sleep(300)
    """
    assert exceeded_cap(code, disk_bytes=4 * MB) == "disk"


def test_empty_files_count_too():
    code = """
        for number in range(500):
            open(f"/dev/shm/{number}", "w").close()
        time.sleep(300)
    """
    assert exceeded_cap(code, files=100) == "disk"


def test_without_bubblewrap_nothing_runs(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxUnavailable, match="apt install bubblewrap"):
        sandboxed("")


def test_a_bubblewrap_that_cannot_start_is_explained(monkeypatch, tmp_path):
    refusing = tmp_path / "bwrap"
    refusing.write_text(
        "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2\nexit 1\n"
    )
    refusing.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    with pytest.raises(SandboxUnavailable, match=r"user namespaces.*No permissions"):
        check_isolation(Interpreter.current())
