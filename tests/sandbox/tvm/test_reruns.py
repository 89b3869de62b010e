"""Real faults of TVM, and healthy models, on real releases."""

import pytest

from tests.sandbox.needs import require_tvm, weekly_except
from tests.sandbox.tvm import scripts
from tests.sandbox.tvm.scripts import HEALTHY, RUN, chain, imported, passes, tvmscript

require_tvm("0.25.0", "0.27.0")
pytestmark = pytest.mark.slow
OLD, NEW = "tvm-0.25.0", "tvm-0.27.0"
RESIZING = imported(chain(20, scripts.RESIZE), scripts.RESIZE_WEIGHTS)
TRANSFORMERS = ["a transformer layer", "torch, weights as inputs", "torch.fx"]


@pytest.fixture
def rerun_tvm(rerun_on):
    def run(script, *releases, log="", prose="TVM gives a wrong result with Relax."):
        return rerun_on(script, log, prose, releases or [NEW])

    return run


@pytest.mark.parametrize("name", weekly_except(HEALTHY.keys() - TRANSFORMERS, HEALTHY))
def test_a_healthy_model_is_compared_and_raises_no_alarm(rerun_tvm, name):
    result, words = rerun_tvm(HEALTHY[name])
    assert (result.outcome, result.culprit) == ("not-reproduced", None)
    assert "its output matches" in words


def test_wrong_values_among_sixty_nodes_get_their_node_a_script_and_a_test(rerun_tvm):
    result, words = rerun_tvm(RESIZING)
    assert (result.outcome, result.verdict.kind) == ("output-mismatch", "still-fails")
    assert words.startswith("**`Resize` gives wrong values.**")
    assert 'node("Resize"' in result.culprit.code
    assert (result.minimal.count("make_node"), "def test_resize" in result.test) == (1, True)
    assert result.lowerings <= 10


def test_a_fault_of_an_importer_gets_the_release_that_fixes_it(rerun_tvm):
    result, words = rerun_tvm(scripts.PRELU, OLD, NEW, log=scripts.PRELU_LOG)
    assert words.startswith("**Importing `PRelu` fails.**")
    assert "**Verdict: fixed between 0.25.0 and 0.27.0**" in words
    assert "tvm.compile" not in result.minimal


def test_a_pipeline_is_cut_to_its_pass_and_the_module_to_its_operator(rerun_tvm):
    script = scripts.BUCKETIZE + scripts.FUSING + RUN
    result, words = rerun_tvm(script, OLD, NEW, prose="A Relax pass of TVM raises an error.")
    assert words.startswith("**The pass `LegalizeOps` fails, for `relax.bucketize`.**")
    assert [name in result.minimal for name in ("R.exp", "FuseOps", "LegalizeOps")] == [
        False,
        False,
        True,
    ]
    assert result.releases.fixed_in == "0.27.0"


def test_a_pass_that_changes_the_result_is_found_by_the_module_before_it(rerun_tvm):
    # The fold takes the stored statistics, though by default the norm computes its own.
    norm = f"n = R.nn.batch_norm(c, {'R.const(b), ' * 4}axis=1)"
    folding = passes("CanonicalizeBindings", "FoldBatchnormToConv2D", "DeadCodeElimination")
    result, words = rerun_tvm(scripts.after_a_convolution(norm, "y = n[0]") + folding + RUN, OLD)
    assert (result.outcome, result.culprit.compiler_pass) == (
        "output-mismatch",
        "FoldBatchnormToConv2D",
    )
    assert "differs from the original module's" in words
    assert ("R.nn.relu" in result.minimal, "R.nn.conv2d" in result.minimal) == (False, True)


def test_a_minimal_script_makes_the_pass_with_its_arguments(rerun_tvm):
    script = scripts.after_a_convolution("y = R.nn.rms_norm(c, R.const(b), axes=[-1])")
    script += 'mod = relax.transform.ConvertLayout({"relax.nn.conv2d": ["NHWC", "OHWI"]})(mod)\n'
    result, _ = rerun_tvm(script + RUN, OLD, prose="Compiling fails with TVM after a Relax pass.")
    assert result.culprit.operator == "relax.nn.rms_norm"
    assert "ConvertLayout({\"relax.nn.conv2d\": ['NHWC', 'OHWI']})" in result.minimal


def test_a_module_that_is_only_legalized_is_not_compared_with_itself(rerun_tvm):
    result, words = rerun_tvm(tvmscript("y = R.exp(x)") + passes("LegalizeOps") + RUN)
    assert (result.runs[0].matches, "I have no reference" in words) == ("", True)


def test_a_baseline_that_the_script_builds_does_not_hide_the_fix(rerun_tvm):
    product = [
        "a = R.matmul(R.const(w), R.const(w.T.copy() + 1))",
        "p = R.permute_dims(a, axes=[0, 1])",
    ]
    before = 'w = np.random.rand(16, 2).astype("float32")'
    script = tvmscript(*product, "y = R.matmul(x, p)", shape=(1, 16), before=before)
    result, _ = rerun_tvm(script + RUN + passes("AdjustMatmulOrder") + RUN, OLD, NEW)
    assert (result.culprit.compiler_pass, result.releases.fixed_in) == (
        "AdjustMatmulOrder",
        "0.27.0",
    )
    assert result.culprit.operator == "relax.matmul"
    assert rerun_tvm(result.minimal, NEW)[0].outcome == "not-reproduced"


@pytest.mark.parametrize(
    ("step", "built", "outcome"),
    [
        ('fuse_reduction_epilogue("sum", "relu")', "mod", "output-mismatch"),
        ('fuse_reduction_epilogue("sum", "relu")', 'mod["main"]', "output-mismatch"),
        ('split(schedule.get_loops("sum")[0], [2, 4])', "mod", "not-reproduced"),
    ],
)
def test_a_schedule_is_compared_with_the_function_before_it(rerun_tvm, step, built, outcome):
    script = f'{scripts.SCHEDULE}schedule.{step}\ntvm.compile(schedule.{built}, target="llvm")'
    result, words = rerun_tvm(script)
    assert (result.outcome, "the original module" in words) == (outcome, True)


def test_a_torch_model_is_compared_with_eager(rerun_tvm):
    upsampling = 'F.interpolate(x.relu(), scale_factor=1.4, mode="bilinear").tanh()'
    result, words = rerun_tvm(scripts.torch_model(upsampling) + scripts.FROM_EXPORT)
    assert (result.outcome, result.culprit.operator) == (
        "output-mismatch",
        "aten.upsample_bilinear2d.vec",
    )
    assert "differs from eager PyTorch's" in words
    assert "from_exported_program" in result.minimal


@pytest.mark.parametrize(
    ("script", "clue"),
    [
        (
            HEALTHY["batch norm"],
            "matches onnxruntime. That is a clue, and does not clear the target.",
        ),
        (RESIZING, "differs from onnxruntime"),
        (
            tvmscript("y = R.exp(x)")
            + scripts.FUSING
            + 'with tvm.target.Target({"kind": "cuda", "arch": "sm_80"}):\n'
            + f"    mod = tvm.s_tir.transform.DefaultGPUSchedule()(mod)\n{RUN}",
            "matches the original module",
        ),
    ],
    ids=["healthy", "faulty", "scheduled for it"],
)
def test_a_gpu_target_gets_a_clue_from_the_cpu_and_no_verdict(rerun_tvm, script, clue):
    result, words = rerun_tvm(script.replace('"llvm"', '"cuda"').replace("tvm.cpu()", "tvm.cuda()"))
    assert (result.outcome, result.verdict) == ("cannot-run-here", None)
    assert clue in words


def test_a_model_that_onnx_itself_refuses_is_no_fault_of_tvm(rerun_tvm):
    script = imported(['node("MatMul", ["x", "w"], ["y"])'], "w=rand(5, 5)")
    result, words = rerun_tvm(script, prose="TVM's Relax importer fails on my model.")
    assert (result.verdict.kind, result.culprit) == ("script-mistake", None)
    assert "fails without TVM too" in words


def test_a_script_for_relay_cannot_be_run(rerun_tvm):
    script = scripts.onnx_model(['node("Relu", ["x"], ["y"])'])
    result, words = rerun_tvm(
        f"{script}from tvm import relay\nrelay.build(relay.frontend.from_onnx(model)[0], 'llvm')"
    )
    assert (result.outcome, "It uses Relay" in words) == ("cannot-run-here", True)
