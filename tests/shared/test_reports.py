"""The founding reports, from the command line."""

import json

import pytest

ANSWERS = {
    "executorch-2163.txt": (
        ["stale-native-library"],
        [
            "older than",
            "libexecutorch_jni.so",
            "libexecutorch.so",
            "Java classes",
            "AAR",
            "range 0",
        ],
    ),
    "executorch-2163.thread.txt": (
        ["static-input-resized", "stale-native-library*"],
        ["27", "14415", "four inputs", "passes one"],
    ),
    "executorch-1350.txt": (
        ["static-input-resized"],
        ["27", "12716", "dimension 0", "dynamic_shapes", "planned for the maximum"],
    ),
    "executorch-14804.txt": (["missing-inputs"], ["input 1 is none"]),
    "executorch-14804.thread.txt": (
        ["missing-inputs"],
        [
            "enc_input",
            "dec_input",
            "dec_source_mask",
            "dec_target_mask",
            "nference",
            "unprinted array",
            "String.join",
        ],
    ),
    "executorch-4462.txt": (
        ["operator-not-registered"],
        ["0x14", "OperatorMissing", "logcat", "suspect is `aten::rand`"],
    ),
    "tvm-6649.txt": (["vendor-gpu-compiler-crash"], ["libllvm-qcom.so"]),
}
UNSAID = {
    "executorch-14804.thread.txt": "MethodMetadata",
    "tvm-6649.txt": "ExecuTorch",
}


@pytest.mark.parametrize("name", ANSWERS)
def test_the_answer_is_right(cli, shared, name):
    result = json.loads(cli("diagnose", shared / "reports" / name, "--format", "json")[1])
    assert (result["answer"]["action"], result["answer"]["basis"]) == ("post", "certain")
    classes, words = ANSWERS[name]
    assert [one["id"] + "*" * one["superseded"] for one in result["findings"]] == classes
    assert [word for word in words if word not in result["comment"]] == []
    assert name not in UNSAID or UNSAID[name] not in result["comment"]
