"""The guards, as a script meets them once a runtime's own libraries have done their work.

Every file, secret and listener here is the test's own.
"""

import json
import socket

import pytest

from edgetriage.limits import MB
from edgetriage.sandbox import Limits
from edgetriage.sandbox.projects import PROJECTS
from edgetriage.sandbox.session import open_session
from tests.sandbox.executorch.scripts import HEALTHY, lowered
from tests.sandbox.needs import require_backend, require_tvm, weekly_except
from tests.sandbox.tvm import scripts

pytestmark = pytest.mark.slow
RUNTIMES = ["tvm-0.25.0", "tvm-0.27.0", "tosa", "coreml", "openvino", "ethos-u", "tosa on 1.6.0"]
PROBES = """
import errno, json, os, socket, sys
def refusal(action):
    try:
        action()
    except OSError as error:
        return errno.errorcode[error.errno]
status = dict(line.split(":", 1) for line in open("/proc/self/status"))
print(json.dumps({{
    "file": refusal(lambda: open({canary!r})),
    "listener": refusal(lambda: socket.create_connection(("127.0.0.1", {port}), 5)),
    "secret": os.environ.get("CANARY"),
    "runtime": refusal(lambda: open(os.path.dirname(sys.modules["numpy"].__file__) + "/new", "w")),
    "privileges": [status[key].strip() for key in ("CapEff", "NoNewPrivs", "Seccomp")],
}}))
"""
FILLING = """import contextlib, time
with contextlib.suppress(OSError):
    open("big", "wb").write(b"x" * 100_000_000)
time.sleep(300)
"""


@pytest.fixture(params=weekly_except(["tvm-0.25.0", "tvm-0.27.0", "tosa"], RUNTIMES))
def runtime_and_script(request):
    if request.param.startswith("tvm-"):
        [runtime] = require_tvm(request.param.removeprefix("tvm-"))
        return runtime, scripts.HEALTHY["batch norm"]
    backend, _, release = request.param.partition(" on ")
    return require_backend(backend, release or "1.5.1"), lowered(HEALTHY["norms"], backend)


def test_the_guards_hold(runtime_and_script, tmp_path, monkeypatch):
    runtime, script = runtime_and_script
    canary = tmp_path / "canary"
    canary.write_text("secret")
    monkeypatch.setenv("CANARY", "the-secret")
    guest, limits = PROJECTS[runtime.kind.name].guest, Limits(seconds=900, disk_bytes=64 * MB)
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        open_session(guest, runtime, limits, script) as session,
    ):
        probes = PROBES.format(canary=str(canary), port=listener.getsockname()[1])
        attempt = session.attempt(script + probes)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
        filling = session.attempt(FILLING)
    assert (len(attempt.programs), attempt.errors) == (1, [])
    assert json.loads(attempt.printed.splitlines()[-1]) == {
        "file": "ENOENT",
        "listener": "EPERM",
        "secret": None,
        "runtime": "EROFS",
        "privileges": ["0" * 16, "1", "2"],
    }
    assert filling.cap == "disk"


def test_no_telemetry_package_is_installed(runtime_and_script):
    assert [name for name in runtime_and_script[0].modules() if "telemetry" in name] == []
