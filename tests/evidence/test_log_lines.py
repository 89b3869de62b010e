import pytest

from edgetriage.evidence.log_lines import split_prefix
from edgetriage.evidence.values import LogLine
from edgetriage.knowledge.load import shipped_knowledge

SAID = "Bad thing: 3 [x]"
FORMS = {
    "03-04 10:11:12.130  4100  4122 E ExecuTorch: ": ("E", "ExecuTorch"),
    "2026-03-04 10:11:12.130 u0_a12  4100  4122 F libc    : ": ("F", "libc"),
    "03-04 10:11:12.130 W/ExecuTorch( 4100): ": ("W", "ExecuTorch"),
    "03-04 10:11:12.130: I/ETLOG(4100): ": ("I", "ETLOG"),
    "E/ExecuTorch( 4100): ": ("E", "ExecuTorch"),
    "A/DEBUG: ": ("F", "DEBUG"),
    "2026-03-04 10:11:12.130 4100-4122/com.a.b E/ExecuTorch: ": ("E", "ExecuTorch"),
    "2026-03-04 10:11:12.130  4100-4122  ExecuTorch      com.a.b      E  ": ("E", "ExecuTorch"),
    "2026-03-04 10:11:12.130  4100-4122  [Qnn ExecuTorch]  com.a.b    W   ": (
        "W",
        "[Qnn ExecuTorch]",
    ),
    "ExecuTorch    com.a.b    E  ": ("E", "ExecuTorch"),
    "2026-03-04 10:11:12.130456+0100 My App[410:9921] [ml] ": (None, "ml"),
    "E 00:00:00.1 executorch:method.cpp:12] ": ("E", "executorch", "method.cpp", 12),
    "F executorch:result.h:165] ": ("F", "executorch", "result.h", 165),
    "[method.cpp:12] ": (None, None, "method.cpp", 12),
    "2026-03-04T10:11:12.1300000Z [method.cpp:12] ": (None, None, "method.cpp", 12),
    "test\tRun it\t2026-03-04T10:11:12.13Z ##[error]": (None, None),
    "E0000 00:00:1747.21   243 re2.cc:237] ": ("E", None, "re2.cc", 237),
    "[10:11:12] /src/tvm/codegen.cc:27: ": (None, None, "codegen.cc", 27),
    "[ERROR] [Qnn ExecuTorch]: ": ("E", "Qnn ExecuTorch"),
    "E   ": ("E", None),
    "": (None, None),
}


@pytest.mark.parametrize("prefix", FORMS)
def test_a_prefix_is_split_off(prefix):
    prefixes = shipped_knowledge().vocabulary.log_prefixes
    assert split_prefix(prefix + SAID, prefixes) == LogLine(SAID, *FORMS[prefix])


@pytest.mark.parametrize(
    "line", ["I think that: it fails", "I/O error: disk full", "A model fails"]
)
def test_a_sentence_keeps_its_first_words(line):
    assert split_prefix(line) == LogLine(line)
