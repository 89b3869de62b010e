import pytest

from edgetriage.diagnosis.releases import kernel_lookup, origin_of, runtime_age
from edgetriage.diagnosis.values import RuntimeAge
from edgetriage.evidence.values import LogLine, Place, RuntimeLine
from edgetriage.knowledge.load import SHIPPED
from edgetriage.knowledge.releases import load_index
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Thread
from tests.knowledge.releases.project import index_of, make_project

EXECUTORCH = load_index(SHIPPED / "executorch")
OVERFLOWED = "Tank 3 overflowed past its brim by 12"
SPRINKLER = "Sprinkler 1 refused to rotate clockwise"


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return index_of(
        make_project(tmp_path_factory.mktemp("project")), tmp_path_factory.mktemp("pack")
    )


def age_of(index, *logs, exporter=None):
    lines = [
        RuntimeLine(Place(0, 0, number, "body"), LogLine(log) if isinstance(log, str) else log)
        for number, log in enumerate(logs, 1)
    ]
    return runtime_age(index, lines, exporter)


def bounds(index, *logs):
    age = age_of(index, *logs)
    return age.after, age.before


def pump(line):
    return LogLine("Pump 1 stalled under heavy load", file="pump.cpp", file_line=line)


def valve(line):
    return LogLine("Valve left is jammed shut", file="pump.cpp", file_line=line)


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        pytest.param(OVERFLOWED, (None, "0.2.0"), id="gone"),
        pytest.param(SPRINKLER, ("0.2.1", None), id="still there, so perhaps newer than the index"),
        pytest.param(
            "Filter 2 wants replacing very soon", ("0.1.0", "0.3.0"), id="a patch bounds nothing"
        ),
        pytest.param(
            "Gauge needle looks badly bent", (None, None), id="a longer message, cut short"
        ),
        pytest.param(
            "Gauge needle looks badly bent near zero", ("0.1.0", None), id="that message whole"
        ),
        pytest.param("Hose red came loose again", (None, None), id="a later message fits too"),
        pytest.param(
            "Demo finished watering every single plant", (None, None), id="apps copy examples"
        ),
        pytest.param(
            LogLine(OVERFLOWED, file="mine.cpp", file_line=1), (None, None), id="another file"
        ),
    ],
)
def test_dates_by_wording(index, log, expected):
    assert bounds(index, log) == expected


@pytest.mark.parametrize(
    ("logs", "expected"),
    [
        pytest.param([pump(20), valve(23)], ("0.1.0", "0.3.0"), id="first line, as GCC prints"),
        pytest.param([pump(32), valve(33)], ("0.2.1", "0.10.0"), id="last line, as Clang prints"),
        pytest.param([pump(40), valve(43)], ("0.3.0", None), id="the newest release"),
        pytest.param([pump(20), pump(20)], (None, None), id="one line number"),
        pytest.param([pump(20), valve(25)], (None, None), id="a build between releases"),
        pytest.param([pump(20), valve(33)], (None, None), id="two releases"),
    ],
)
def test_dates_by_line_numbers(index, logs, expected):
    assert bounds(index, *logs) == expected


def test_lines_that_contradict_each_other_date_nothing(index):
    assert age_of(index, OVERFLOWED, SPRINKLER, exporter="1.0.0") == RuntimeAge()


def test_quotes_the_lines_that_set_the_bounds(index):
    age = age_of(index, "Starting", pump(1), OVERFLOWED)
    assert [(hit.place.line, hit.text) for hit in age.evidence] == [(3, OVERFLOWED)]


@pytest.mark.parametrize(
    ("exporter", "older"),
    [
        ("0.2.0", True),
        ("0.3.0a0+1a2b3c", True),
        ("0.2.0a0+1a2b3c", False),
        ("0.1.0", False),
        ("main", False),
        (None, False),
    ],
)
def test_is_older_than_the_exporter_only_when_sure(index, exporter, older):
    assert age_of(index, OVERFLOWED, exporter=exporter).older_than_exporter is older


@pytest.mark.parametrize(
    ("log", "version", "link"),
    [
        (pump(32), "0.1.0", "v0.3.0/runtime/pump.cpp#L30-L32"),
        (pump(77), "0.2.0", "v0.2.0/runtime/pump.cpp#L20-L22"),
        (LogLine("Valve 2 is jammed shut"), None, "v0.10.0/runtime/pump.cpp#L43"),
        (LogLine(OVERFLOWED), "0.3.0", "v0.1.0/runtime/tank.cpp#L1"),
        (
            LogLine("Nozzle clogged with limescale and rust", file="b.cpp"),
            None,
            "v0.10.0/backends/b/b.cpp#L1",
        ),
        (LogLine("Not ready", tag="ExecuTorch"), None, "v0.10.0/backends/a/a.cpp#L2"),
    ],
)
def test_links_to_the_call_that_printed_a_line(index, log, version, link):
    origin = origin_of(index, log, RuntimeAge(), version)
    assert origin.permalink == f"https://github.com/pytorch/executorch/blob/{link}"


@pytest.mark.parametrize(
    "text",
    [
        "Nozzle clogged with limescale and rust",
        "Not ready",
        "Only a test ever prints this sentence",
        "",
    ],
)
def test_gives_no_link_rather_than_a_guess(index, text):
    assert origin_of(index, LogLine(text), RuntimeAge(), None) is None


@pytest.mark.parametrize(
    ("operator", "age", "environment", "answer"),
    [
        ("aten::add.out", RuntimeAge(), {}, "link"),
        ("aten::sym_numel.default", RuntimeAge(after="0.2.1"), {}, "link"),
        ("aten::rand.out", RuntimeAge(), {}, "unsure"),
        ("aten::rand.out", RuntimeAge(), {"version": "0.3.0+cpu"}, "link"),
        ("aten::rand.out", RuntimeAge(), {"version": "7.0.0"}, "link"),
        ("aten::rand.out", RuntimeAge(), {"version": "0.3.0a0+1a2b3c"}, "unsure"),
        ("aten::rand.out", RuntimeAge(), {"runtime": "0.2.1", "exporter": "0.3.0"}, "upgrade"),
        ("aten::rand.out", RuntimeAge(before="0.3.0"), {"version": "0.10.0"}, "upgrade"),
        ("aten::old.out", RuntimeAge(), {"version": "0.1.0"}, "link"),
        ("aten::old.out", RuntimeAge(), {"version": "0.3.0"}, "none"),
        ("aten::never.out", RuntimeAge(), {}, "none"),
        (None, RuntimeAge(), {}, "none"),
    ],
)
def test_answers_for_a_missing_operator(index, operator, age, environment, answer):
    assert kernel_lookup(index, age, environment)(operator).answer == answer


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ("Constant buffer 1 out of program buffer range 0", (None, "0.2.0")),
        ("input 1 is none", ("0.3.0", "1.0.0")),
        ("RuntimeError: input 1 is none", ("0.3.0", "1.0.0")),
        ("What does `input 1 is none` mean?", ("0.3.0", "1.0.0")),
        ("App logs Constant buffer 1 out of program buffer range 0 on load", (None, "0.2.0")),
        ("I checked that input 1 is none of those types", (None, None)),
        ("the input is none", (None, None)),
        ("Attempted to resize a static tensor", (None, None)),
    ],
)
def test_the_shipped_index_dates_real_messages(log, expected):
    assert bounds(EXECUTORCH, log) == expected


@pytest.mark.parametrize(
    "log",
    [
        LogLine("Failed to load model"),
        LogLine("Not yet implemented"),
        LogLine("the kernel for my operator was not found anywhere"),
        LogLine("Failed to open file cat.png", tag="Gallery"),
    ],
)
def test_the_shipped_index_gives_no_link_for_common_words(log):
    assert origin_of(EXECUTORCH, log, RuntimeAge(), None) is None


def test_the_shipped_index_knows_when_a_kernel_came():
    kernel = kernel_lookup(EXECUTORCH, RuntimeAge(), {"version": "0.6.0"})("aten::rand.out")
    assert (kernel.answer, kernel.library, kernel.since) == ("upgrade", "portable", "0.7.0")


MISSING_ON_0_6 = """[operator_registry.cpp:252] kernel 'aten::sort.values' not found.
[method.cpp:726] Missing operator: [0] aten::sort.values
"""


@pytest.mark.parametrize(
    "others",
    [
        "[cpuinfo_utils.cpp:71] Reading file /sys/devices/soc0/image_version\n"
        "[cpuinfo_utils.cpp:87] Failed to open midr file /sys/devices/soc0/image_version\n",
        "[cpuinfo_utils.cpp:167] Number of efficient cores 4\n",
        "[text_llm_runner.cpp:1] RSS after loading model: 12.000000 MiB (0 if unsupported)\n",
    ],
)
@pytest.mark.parametrize("order", ["{0}{1}", "{1}{0}"])
def test_the_lines_of_another_library_do_not_change_the_dating(others, order):
    age = diagnose(Thread(body=order.format(others, MISSING_ON_0_6))).diagnosis.runtime
    assert (age.after, age.before) == ("0.5.0", "0.7.0")


def test_harmless_lines_alone_date_nothing():
    log = "[cpuinfo_utils.cpp:71] Reading file /sys/devices/soc0/image_version"
    assert diagnose(Thread(body=log)).diagnosis.runtime == RuntimeAge()
