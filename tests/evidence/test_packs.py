"""A project is taught by its pack alone. tests/data/packs holds a small one for ONNX Runtime."""

from pathlib import Path

import pytest

from edgetriage.errors import InputError
from edgetriage.knowledge.load import load_knowledge, shipped_knowledge
from edgetriage.pipeline import diagnose
from tests.reports import MISSING, ids, thread, toy_knowledge

ONNX_LINE = "2026-03-04 10:11:12.130456789 [{}:onnxruntime:Default, executor.cc:514 Run] {}"


@pytest.fixture(scope="module")
def knowledge():
    return load_knowledge([Path(__file__).parents[1] / "data" / "packs"])


def signatures(text, knowledge):
    return [
        found.text for found in diagnose(thread(text), knowledge=knowledge).diagnosis.signatures
    ]


@pytest.mark.parametrize(("level", "count"), [("E", 1), ("F", 1), ("W", 0), ("I", 0)])
def test_a_packs_levels_decide_which_lines_are_errors(knowledge, level, count):
    line = ONNX_LINE.format(level, "Node 12 cannot be run")
    assert signatures(line, knowledge) == ["Node <n> cannot be run"] * count
    assert signatures(line, shipped_knowledge()) == []


def test_a_pack_gives_its_own_topics_calls_and_reruns(knowledge):
    diagnosis = diagnose(thread("onnxruntime: export(m, (a, b))"), knowledge=knowledge).diagnosis
    pack = knowledge.packs[diagnosis.pack]
    assert (pack.ask_topics, pack.settings.reruns) == (["model"], False)
    assert "export_inputs" not in diagnosis.environment


def test_a_harmless_line_is_hidden_from_its_own_pack_only(knowledge):
    assert signatures(ONNX_LINE.format("E", MISSING), knowledge) == []
    both = f"onnxruntime loads it.\n```\nE/ExecuTorch( 1): {MISSING}\n```"
    assert ids(diagnose(thread(both), knowledge=knowledge)) == ["operator-not-registered"]
    assert len(signatures(both, knowledge)) == 1


@pytest.mark.parametrize("before", ["", "ExecuTorch is fine.\n"])
def test_executorchs_harmless_lines_do_not_hide_tvms_errors(knowledge, before):
    assert signatures(f"{before}TVMError: Cache Miss in f", knowledge) == [
        "TVMError: Cache Miss in f"
    ]


def test_a_pack_without_the_newer_keys_reads_prefixes_and_calls_as_before(tmp_path):
    toy = toy_knowledge(tmp_path, runtime_lines=[r"\btoy:\w+\.cpp"])
    report = "export(m, (a, b))\nE 00:00:00.1 toy:run.cpp:12] Gear 3 slipped"
    assert signatures(report, toy) == ["Gear <n> slipped"]
    assert diagnose(thread(report), knowledge=toy).diagnosis.environment["export_inputs"] == "a, b"
    assert not toy.packs["toy"].settings.reruns


def test_a_fingerprint_does_not_depend_on_the_chosen_packs():
    line = "[10:11:12] /src/codegen.cc:27: InternalError: no such buffer"
    for name in shipped_knowledge().packs:
        only = shipped_knowledge().only([name])
        assert signatures(line, only) == ["InternalError: no such buffer"]


@pytest.mark.parametrize(
    "settings",
    [{"log_prefixes": [{"match": "("}]}, {"calls": {"run": ["("]}}, {"needs": {"model": ["("]}}],
)
def test_a_bad_pattern_is_refused_with_its_line(tmp_path, settings):
    with pytest.raises(InputError, match=r"pack.yaml:\d: bad pattern"):
        toy_knowledge(tmp_path, **settings)
