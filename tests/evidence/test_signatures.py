import pytest

from edgetriage.evidence.signatures import signature_of
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Attachment
from tests.reports import MISSING, thread


def signatures(text):
    return [(found.kind, found.text) for found in diagnose(thread(text)).diagnosis.signatures]


def test_a_fingerprint_never_changes_within_its_version():
    assert signature_of("Missing operator: [2] aten::sort.values") == (
        "v1-19427fbf1aa8b581",
        "Missing operator: [<n>] aten::sort.values",
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Cannot map /data/a/m.pte at 0x7f00aa10", r"Cannot map C:\et\x.pte at 0x20000e20"),
        ("Took 12.5ms for 48B at 10:11:12.5", "Took 3ms for 2048B at 23:00:01.25"),
        ("shape (27, 4) is wrong", "shape (1, 3, 224, 224) is wrong"),
        ("load, error: 0x:14", "load, error: 0x14"),
        ("node aten_add_default_24 failed", "node aten_add_default failed"),
    ],
)
def test_what_varies_between_runs_is_masked(one, other):
    assert signature_of(one) == signature_of(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("failed with status 0x12", "failed with status 0x14"),
        ("failed with error 18", "failed with error 20"),
        ("no aten::conv1d.out", "no aten::conv2d.out"),
        ("Fatal signal 6", "Fatal signal 11"),
    ],
)
def test_codes_and_operators_are_kept(one, other):
    assert signature_of(one)[0] != signature_of(other)[0]


def test_a_chained_traceback_gives_each_exception_and_no_source_line():
    text = """Traceback (most recent call last):
  File "/home/ana/a.py", line 3, in <module>
    raise KeyError(f"Error: no {name}")
KeyError: 'size'

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "/home/ana/a.py", line 5, in <module>
    lower()
torch._dynamo.exc.Odd: cannot lower 3 nodes
"""
    assert signatures(text) == [
        ("exception", "torch._dynamo.exc.Odd: cannot lower <n> nodes"),
        ("exception", "KeyError: 'size'"),
    ]


def test_a_java_trace_gives_its_causes_once():
    text = """E/AndroidRuntime( 9): FATAL EXCEPTION: main
E/AndroidRuntime( 9): java.lang.RuntimeException: java.io.IOException: gone
E/AndroidRuntime( 9): \tat com.a.Main.run(Main.kt:4)
E/AndroidRuntime( 9): Caused by: java.io.IOException: gone
E/AndroidRuntime( 9): Caused by: kotlin.KotlinNullPointerException
E/AndroidRuntime( 9): \t... 2 more
"""
    assert signatures(text) == [
        ("exception", "kotlin.KotlinNullPointerException"),
        ("exception", "java.io.IOException: gone"),
    ]


def test_a_tombstone_is_known_by_where_it_crashed():
    text = """F/libc    ( 9): Fatal signal 6 (SIGABRT), code -1 (SI_QUEUE) in tid 12 (Thread-2)
F/DEBUG   (11): signal 6 (SIGABRT), code -1 (SI_QUEUE), fault addr --------
F/DEBUG   (11):       #00 pc 00000000000527b4  /apex/lib64/bionic/libc.so (abort+168)
F/DEBUG   (11):       #01 pc 0000000000b95590  /data/app/x/base.apk!libapp.so (offset 0x1b) (app::Cache::find(int)+8)
"""
    assert signatures(text) == [("crash", "signal 6 (SIGABRT) in libapp.so (app::Cache::find)")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "CMake Error at a/CMakeLists.txt:12 (message):\n  No widget.",
            "CMake Error at <path>:<n> (message): No widget",
        ),
        ("/src/a.cpp:3:17: error: no member named 'b'", "error: no member named 'b'"),
        ("a.cpp:(.text+0x1c): undefined reference to `f()'", "undefined reference to `f()'"),
        ("ld.lld: error: undefined symbol: g()", "ld.lld: error: undefined symbol: g()"),
        (
            'Undefined symbols for architecture arm64:\n  "_h", referenced from:',
            'Undefined symbols for architecture arm64: "_h", referenced from',
        ),
        (
            "* What went wrong:\nTask ':app:x' is broken.",
            "* What went wrong: Task ':app:x' is broken",
        ),
        ("zsh: segmentation fault  python x.py", "Segmentation fault"),
        ("Illegal instruction (core dumped)", "Illegal instruction"),
        ("Fatal Python error: Aborted", "Fatal Python error: Aborted"),
        ("e: Unresolved reference: Thing", "e: Unresolved reference: Thing"),
        (
            "terminate called after throwing an instance of 'E'\n  what():  bad widget",
            "terminate called after throwing an instance of 'E' what(): bad widget",
        ),
        ("Thread 1: EXC_BAD_ACCESS (code=1, address=0x0)", "EXC_BAD_ACCESS"),
    ],
)
def test_build_tools_and_xcode_are_understood(text, expected):
    assert [text for _, text in signatures(text)] == [expected]


def test_harmless_lines_and_sentences_are_no_errors():
    text = """I get an error: it is sad.
[cpuinfo_utils.cpp:87] Failed to open midr file /sys/devices/soc0/image_version
E 00:00:07.1 executorch:method.cpp:937] Output 0 is memory planned, or is a constant.
I 00:00:07.2 executorch:runner.cpp:9] Model loaded.
"""
    assert signatures(text) == []


def test_a_new_error_is_seen_behind_a_flood_of_another():
    flood = "".join(
        f"E 00:00:00.{n:06} executorch:a.cpp:1] Step {n % 10} failed\n" for n in range(40_000)
    )
    log = f"{flood}E 00:00:01.0 executorch:b.cpp:2] Odd failure\n{flood}{MISSING}\n{flood}"
    diagnosis = diagnose(thread(), [Attachment("x.log", log.encode())]).diagnosis
    lines = {found.text: found.place.line for found in diagnosis.signatures}
    assert lines["Odd failure"] == 40_001
    assert diagnosis.findings[0].evidence[0].place.line == 80_002


def test_a_tombstone_with_a_cut_prefix_is_one_crash_and_its_frames_are_no_errors():
    log = (
        "F DEBUG   : signal 6 (SIGABRT), code -1 (SI_QUEUE)\n"
        "F DEBUG   :   #00 pc 000000000004e2c0  /system/lib64/libc.so (abort+164)\n"
        "F DEBUG   :   #01 pc 0000000000a41f10  /data/app/lib/arm64/libexecutorch.so\n"
    )
    [signature] = diagnose(thread(f"```\n{log}```")).diagnosis.signatures
    assert (signature.kind, signature.text.endswith("in libexecutorch.so")) == ("crash", True)
