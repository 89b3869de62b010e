import pytest

from edgetriage.evidence.learned import LearnedFiles
from edgetriage.pipeline import diagnose
from edgetriage.report.chunks import CHUNK_BYTES
from edgetriage.report.thread import Attachment
from tests.reports import MISSING, RESIZE, ids, thread

NOISE = "I/Other(  1): nothing to see\n"


def attached(text):
    return diagnose(thread(), [Attachment("x.log", text.encode())])


@pytest.mark.parametrize("filler", ["x", "word ", "line\n"])
@pytest.mark.parametrize("shift", range(-100, 20, 17))
def test_a_message_is_whole_wherever_a_chunk_ends(filler, shift):
    before = (filler * CHUNK_BYTES)[: CHUNK_BYTES + shift]
    (finding,) = attached(f"{before} {RESIZE} {filler * CHUNK_BYTES}").diagnosis.findings
    assert (finding.facts["exported"], finding.facts["given"]) == ("16", "40")
    assert finding.evidence[0].place.line == before.count("\n") + 1
    assert len(finding.evidence[0].text) < 2000


@pytest.mark.parametrize(
    "text",
    [
        f'  File "a.py", line 3, in run\n    check(ok, "{MISSING}")\nValueError: other',
        f'raise RuntimeError("{MISSING}")',
    ],
)
def test_source_code_is_no_evidence(text):
    assert ids(diagnose(thread(text))) == []


def test_the_latest_run_in_a_logcat_leads():
    log = f"03-04 10:00:00.0 E/ExecuTorch( 1): {MISSING}\n03-04 10:09:00.0 E/ExecuTorch( 2): {RESIZE}\n"
    assert ids(attached(log)) == ["static-input-resized", "operator-not-registered*"]


def test_a_large_log_keeps_masked_excerpts_that_diagnose_the_same():
    log = f"{NOISE * 9000}opening /home/ana/m.pte\n{RESIZE}\n{NOISE * 9000}"
    first = attached(log)
    kept = "".join(excerpt.text for excerpt in first.excerpts)
    assert len(kept) < 3000
    assert "/home/user/m.pte" in kept
    assert diagnose(thread(), [LearnedFiles(first.excerpts)]).text == first.text


@pytest.mark.parametrize(
    ("code", "facts"),
    [
        ("export(m, (ids, mask), strict=False)", {"export_inputs": "ids, mask"}),
        (
            "args = (\n torch.rand(1, 2),  # a, b\n mask,\n)\ntorch.export.export(M().eval(), args)",
            {"export_inputs": "input 0, mask"},
        ),
        ("export(m, inputs)", {}),
        ("torch.onnx.export(m, (a, b), 'x')", {}),
        ("module.forward(EValue.from(f(a, b)), EValue.from(c))", {"call_inputs": "2"}),
        ("module.forward(inputs); old.forward(IValue.from(a))", {}),
    ],
)
def test_inputs_are_counted_in_pasted_code(code, facts):
    environment = diagnose(thread(code)).diagnosis.environment
    assert {key: environment[key] for key in environment if key.endswith("_inputs")} == facts


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("[pip3] executorch==0.6.0a0+ab12cd3", "exporter", "0.6.0a0+ab12cd3"),
        ("Package     Version\nexecutorch          1.0.1\ntorch  2.9.0", "exporter", "1.0.1"),
        ("Name: executorch\nVersion: 1.1.0", "exporter", "1.1.0"),
        ("executorch==0.5.0.dev20241203", "exporter", "0.5.0.dev20241203"),
        ("implementation 'org.pytorch:executorch-android:0.7.0'", "runtime", "0.7.0"),
        ("I use ExecuTorch v1.1.0.", "version", "1.1.0"),
        ("PyTorch version: 2.9.0+cpu", "torch", "2.9.0"),
        ("OS: macOS 15.1 (arm64)\nIt fails on Android.", "platform", "android"),
        ("OS: macOS 15.1 (arm64)\nIt fails on Android.", "os", "macos"),
    ],
)
def test_versions_and_platforms_are_read(text, name, value):
    assert diagnose(thread(text)).diagnosis.environment[name] == value
