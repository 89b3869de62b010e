import json

import pytest

from tests.sandbox.needs import require_old_release


def diagnosed(cli, report):
    status, printed, _ = cli("diagnose", report, "--rerun", "--format", "json")
    assert status == 0
    return json.loads(printed)


@pytest.mark.slow
def test_the_random_model_fails_on_an_old_release_only(cli, shared):
    require_old_release()
    answer = diagnosed(cli, shared / "reports" / "executorch-4462.txt")
    rerun = answer["rerun"]
    assert (rerun["outcome"], rerun["operators"]) == ("reproduced", ["aten::rand.out"])
    assert [(run["outcome"], run["status"]) for run in rerun["runs"]] == [
        ("reproduced", "0x14"),
        ("not-reproduced", ""),
    ]
    assert any("indentation" in repair for repair in rerun["repairs"])
    assert answer["findings"][0]["facts"]["operator"] == "aten::rand.out"


def test_a_script_without_its_model_is_incomplete_and_the_diagnosis_stands(cli, shared):
    answer = diagnosed(cli, shared / "reports" / "executorch-2163.txt")
    assert answer["rerun"]["outcome"] == "incomplete"
    names = ["m", "enc_input", "dec_input", "dec_source_mask", "dec_target_mask"]
    assert [item.split("`")[1] for item in answer["rerun"]["missing"]] == names
    assert answer["findings"][0]["id"] == "stale-native-library"
