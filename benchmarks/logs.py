"""Seeded logs in the shapes that reporters attach. Each hides one known failure near its middle."""

import random
from collections.abc import Callable, Iterator

FAILURE = "Missing operator: [7] aten::sort.values"
FAILURE_ID = "operator-not-registered"

_LOGCAT = [
    (
        "I",
        "ActivityManager",
        "Start proc {n}:com.{w}.{v}/u0a{m} for service {{com.{w}/.{v}Service}}",
    ),
    ("D", "WifiHAL", "event received NL80211_CMD_VENDOR, vendor_id = 0x{x}, subcmd = 0x{m}"),
    ("W", "BroadcastQueue", "Background execution not allowed: receiving Intent {{ act={w}.{v} }}"),
    ("I", "chatty", "uid={n}(com.{w}.{v}) RenderThread identical {m} lines"),
    (
        "D",
        "XNNPACK",
        "allocated {n} bytes for packed weights in Fully Connected (NC, F32) operator",
    ),
    ("V", "WindowManager", "Relayout Window{{{x} u0 com.{w}/{v}}}: viewVisibility=0 req={m}x{n}"),
    ("I", "zygote64", "Background concurrent copying GC freed {n}({m}KB) objects, paused {m}us"),
    ("D", "ConnectivityService", "NetworkAgentInfo [WIFI () - {m}] validation passed for {w}"),
    ("W", "libc", 'Access denied finding property "ro.vendor.{w}.{v}"'),
    ("D", "SurfaceFlinger", "duplicate layer name: changing {w}#{m} to {v}#{n}"),
    ("I", "ExecuTorch", "Prefill token result numel(): {n}"),
    ("W", "System.err", "\tat com.{w}.{v}.Worker.run(Worker.java:{m})"),
    ("D", "OkHttp", "<-- 200 https://{w}.example/api/{v}?id={x}&page={m} ({m}ms, {n}-byte body)"),
    ("D", "audio_hw", "adev_set_parameters: enter: {w}={v};routing={m}"),
]
_LOGCAT_ERRORS = [
    ("E", "SELinux", "avc:  denied  {{ find }} for pid={n} uid={m} name={w}.{v} permissive=0"),
    ("E", "Sensors", "Failed to read {w} node /sys/class/{v}/{m}: No such file or directory"),
    ("E", "GmsClient", "unable to connect to service: com.{w}.{v}.START, error {m}"),
    ("W", "System.err", "java.net.UnknownHostException: Unable to resolve host {w}.{v}.example"),
    ("E", "SQLiteLog", "({m}) no such table: {w}_{v}"),
]
_BUILD = [
    "[{p:3}%] Building CXX object kernels/{w}/CMakeFiles/{w}_kernels.dir/cpu/op_{v}.cpp.o",
    "[{p:3}%] Building C object backends/xnnpack/third-party/XNNPACK/src/f32-{w}/gen/{v}-{m}.c.o",
    "[{p:3}%] Linking CXX static library lib{w}_{v}.a",
    "-- Performing Test HAVE_{w}_{v} - Failed",
    "-- Installing: /home/builder/executorch/cmake-out/include/executorch/{w}/{v}.h",
    "/home/builder/executorch/{w}/{v}.h:{m}:{p}: warning: unused parameter '{v}' [-Wunused-parameter]",
    "  {m} |   const auto* {w} = static_cast<const float*>({v}->data());",
    "      |               ^~~~~~~",
    "/usr/bin/c++ -DET_LOG_ENABLED=0 -I/home/builder/{w} -O3 -std=gnu++17 -Werror -o {v}.o -c {v}.cpp",
]
_WORDS = (  # noqa: SIM905
    "camera audio maps photos clock mail drive sync media radio store games health wallet "
    "notes voice input launcher weather player reader backup search tasks"
).split()


def _fill(template: str, rng: random.Random) -> str:
    return template.format(
        n=rng.randrange(100_000),
        m=rng.randrange(1000),
        p=rng.randrange(101),
        x=f"{rng.getrandbits(28):x}",
        w=rng.choice(_WORDS),
        v=rng.choice(_WORDS),
    )


def _logcat_line(level: str, tag: str, message: str, rng: random.Random) -> str:
    stamp = f"03-04 10:11:{rng.randrange(60):02}.{rng.randrange(1000):03}"
    return f"{stamp} {rng.randrange(400, 30000):5} {rng.randrange(400, 30000):5} {level} {tag}: {message}"


def _logcat(rng: random.Random) -> Iterator[str]:
    """One line in ten is some other app's error."""
    while True:
        level, tag, template = rng.choice(_LOGCAT_ERRORS if rng.random() < 0.1 else _LOGCAT)
        yield _logcat_line(level, tag, _fill(template, rng), rng) + "\n"


def _coloured_logcat(rng: random.Random) -> Iterator[str]:
    for line in _logcat(rng):
        yield f"\x1b[38;5;{rng.choice((40, 75, 166, 196))}m{line[:-1]}\x1b[0m\r\n"


def _cmake_build(rng: random.Random) -> Iterator[str]:
    while True:
        yield _fill(rng.choice(_BUILD), rng) + "\n"


def _one_line(rng: random.Random) -> Iterator[str]:
    for line in _logcat(rng):
        yield line[:-1] + " "


def _repeated_error(rng: random.Random) -> Iterator[str]:
    while True:
        yield _logcat_line("E", "ExecuTorch", FAILURE, rng) + "\n"


SHAPES: dict[str, Callable[[random.Random], Iterator[str]]] = {
    "busy logcat": _logcat,
    "logcat with colours and CRLF": _coloured_logcat,
    "CMake build": _cmake_build,
    "one huge line": _one_line,
    "one error repeated": _repeated_error,
}


def make_log(shape: str, size: int, seed: int = 1) -> bytes:
    """A log of just under `size` bytes."""
    lines, total = [], len(FAILURE) + 100
    for line in SHAPES[shape](random.Random(seed)):
        total += len(line)
        if total > size:
            break
        lines.append(line)
    lines.insert(len(lines) // 2, f"[method.cpp:726] {FAILURE}{lines[0][-1]}")
    return "".join(lines).encode()
