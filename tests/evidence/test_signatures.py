import pytest

from edgetriage.evidence.learned import LearnedFiles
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


SITE = "SIGSEGV at tvm::relax::Folder::Fold, called from tvm::relax::FoldConstant"
BACKTRACES = [
    """!!!!!!! Segfault encountered !!!!!!!
  File "./signal/../sysdeps/unix/sysv/linux/x86_64/libc_sigaction.c", line 0, in 0x00007fbceca5a04f
  File "<unknown>", line 0, in tvm::relax::Folder::Fold(tvm::relax::Call const&)
  File "<unknown>", line 0, in tvm::relax::Folder::Fold(tvm::relax::Call const&)
  File "<unknown>", line 0, in tvm::relax::FoldConstant()::{lambda(tvm::IRModule)#1}::operator()() const
  File "Objects/call.c", line 214, in _PyObject_MakeTpCall""",
    """!!!!!!! Segfault encountered !!!!!!!
  File "/src/ffi/backtrace.cc", line 154, in TVMFFISegFaultHandler
  File "/src/include/tvm/ffi/object.h", line 412, in tvm::ffi::ObjectPtr<tvm::ffi::Object>::get() const
  File "/src/relax/fold.cc", line 80, in std::optional<tvm::Expr> tvm::relax::Folder::Fold<std::pair<int, long> >(int)
  File "/usr/include/c++/11/bits/invoke.h", line 61, in std::__invoke_impl<void>(int)
  File "/src/relax/fold.cc", line 99, in tvm::relax::FoldConstant()""",
    """!!!!!!! TVM FFI encountered a Segfault !!!!!!!
  File "<unknown>", in __pyx_pw_3tvm_3ffi_4core_8Function_1__call__(_object*)
  File "<unknown>", in tvm::transform::Pass::operator()(tvm::IRModule) const
  File "<unknown>", in tvm::relax::FoldConstant()
  File "<unknown>", in tvm::relax::(anonymous namespace)::Folder::Fold(tvm::relax::Call const&)""",
    """!!!!!!! TVM encountered a Segfault !!!!!!!
Stack trace:
  0: tvm::runtime::(anonymous namespace)::backtrace_handler(int)
        at /src/runtime/logging.cc:214
  1: 0x00007f2a1c04251f
  2: tvm::relax::Folder::Fold(tvm::relax::Call const&)
        at /src/relax/fold.cc:80
  3: tvm::relax::FoldConstant()""",
    """Thread 1 "python" received signal SIGSEGV, Segmentation fault.
0x00007fff in tvm::relax::Folder::Fold(int) () from /lib/libtvm.so
(gdb) bt
#0  0x00007fff in tvm::relax::Folder::Fold(int) () from /lib/libtvm.so
#1  tvm::relax::FoldConstant (mod=...) at fold.cc:99""",
    """* thread #1, queue = 'com.apple.main-thread', stop reason = signal SIGSEGV
  * frame #0: 0x0000000104a0 libtvm.dylib`tvm::relax::Folder::Fold(int) + 24
    frame #1: 0x0000000104b0 libtvm.dylib`tvm::relax::FoldConstant() + 8""",
    """*** SIGSEGV (@0x0) received by PID 71 (TID 0x7f10) from PID 0; stack trace: ***
    @     0x7f10a2c42520 (unknown)
    @     0x7f10a1000010 tvm::relax::Folder::Fold()
    @     0x7f10a1000020 tvm::relax::FoldConstant()""",
]


@pytest.mark.parametrize("backtrace", BACKTRACES)
@pytest.mark.parametrize("form", ["{}", "```\n{}\n```"])
def test_a_crash_has_one_signature_whichever_handler_printed_its_frames(backtrace, form):
    [signature] = diagnose(thread(form.format(backtrace))).diagnosis.signatures
    assert (signature.kind, signature.text, signature.specific) == ("crash", SITE, True)


def test_a_crash_without_named_frames_links_no_other_report():
    [signature] = diagnose(thread("!!!!!!! Segfault encountered !!!!!!!")).diagnosis.signatures
    assert (signature.text, signature.specific) == ("SIGSEGV", False)


@pytest.mark.parametrize(
    "crash",
    [
        BACKTRACES[1],
        "F/libc    ( 9): Fatal signal 11 (SIGSEGV), code 1\n"
        + "I/Other(  1): busy\n" * 9
        + "I/DEBUG   (11):       #00 pc 0000000000b95590  /data/app/libapp.so (app::find(int)+8)",
        "Exception Type:  EXC_BAD_ACCESS (SIGSEGV)\n"
        + "Note: none\n" * 9
        + "Thread 0 Crashed:\n0   App   0x1028 app::run(int) + 12",
    ],
)
def test_the_excerpts_of_a_large_log_name_a_crash_as_the_whole_log_does(crash):
    noise = "I/Other(  1): nothing to see\n" * 4000
    whole = diagnose(thread(), [Attachment("x.log", f"{noise}{crash}\n{noise}".encode())])
    again = diagnose(thread(), [LearnedFiles(whole.excerpts)])
    texts = [[one.text for one in triage.diagnosis.signatures] for triage in (whole, again)]
    assert texts[0] == texts[1]
    assert "::" in texts[0][0]


@pytest.mark.parametrize(
    "line",
    [
        "Error: tensor(0.31)",
        "Error: tensor([[0.3100, 0.0021],",
        "Error:  tensor(0.31, grad_fn=<MaxBackward1>)",
        "Error: 0.31",
        "error: 1e-05",
        "ERROR: nan",
        "Error: 12.5%",
        "Error: [0.1 0.2 0.3]",
        "Error: np.float32(0.25)",
        "Error: 0.31, cosine: 0.99",
        "Error: 0.31 (allowed 0.01)",
        "layer 3: error: 0.004",
        "Max abs Error: 3.2e-04",
    ],
)
def test_an_error_that_a_script_measured_is_no_failure(line):
    assert signatures(f"```\n{line}\n```") == signatures(f"It prints `{line}` for me.") == []


@pytest.mark.parametrize(
    "line",
    [
        "Error: 18",
        "Error: 0x12",
        "KeyError: 0.5",
        "AssertionError: tensor(0.31)",
        "Error: 1.5 is not a valid size",
        "Error: tensor is not contiguous",
        "error: inference failed",
        'open("m.pte") failed: no such file',
    ],
)
def test_an_error_with_a_number_or_a_string_in_it_is_still_one(line):
    assert len(signatures(f"```\n{line}\n```")) == 1
