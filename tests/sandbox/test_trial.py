"""Many kinds of report on real ExecuTorch. They share one sandbox, so torch is imported once."""

import pytest

from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from edgetriage.sandbox.executorch.classifier import ExecutorchClassifier
from edgetriage.sandbox.executorch.trial import ExecutorchRunner
from edgetriage.script import Missing, Snippet
from tests.sandbox.needs import installed, require_current_release
from tests.sandbox.scripts import IMPORTS, LOAD, RESIZE_LOG, STATIC_LINEAR, XNNPACK, model, report
from tests.script.finding import find_snippet

require_current_release()
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def session(session_on):
    return session_on(next(runtime for runtime in installed() if runtime.release == "1.5.1"))


@pytest.fixture
def trial(session):
    def run(script, log="", **words):
        thread = report(script, log, **words)
        classifier = ExecutorchClassifier(thread, diagnose(thread).diagnosis, shipped_knowledge())
        return ExecutorchRunner(session, classifier).run(
            Snippet(script, script, (), Missing(), (0,)), "search"
        )

    return run


def verified(result):
    assert result.run.outcome == "reproduced", result.run
    assert result.fix and result.fix.verified, result.fix
    return result.fix.diff


def test_a_script_that_only_exports_is_lowered_and_run(trial):
    run = trial(
        model("x.relu()") + "def main():\n    export(Model(), (torch.ones(2),))\nmain()"
    ).run
    assert (run.outcome, run.stage, run.operators, run.difference) == (
        "not-reproduced",
        "done",
        ("aten::relu.out",),
        0,
    )


def test_a_delegated_program_is_also_run_portably(trial):
    lower = "to_edge(export(torch.nn.Linear(4, 2), (torch.randn(3, 4),))).to_backend(XnnpackPartitioner())"
    run = trial(IMPORTS + XNNPACK + lower).run
    assert (run.outcome, run.delegates) == ("not-reproduced", ("XnnpackBackend",))
    assert max(run.difference, run.portable_difference) < 1e-5


def test_a_backend_that_the_host_lacks_is_not_their_bug(trial):
    script = model("x + x") + (
        "from executorch.backends.vulkan.partitioner.vulkan_partitioner import VulkanPartitioner\n"
        "program = to_edge(export(Model(), (torch.ones(2, 2),))).to_backend(VulkanPartitioner()).to_executorch()\n"
    )
    for code in (script, script + LOAD):
        result = trial(code, "Backend VulkanBackend is not registered.")
        assert (result.run.outcome, result.missing) == ("cannot-run-here", ("`VulkanBackend`",))


def test_wrong_numbers_are_a_mismatch(trial):
    script = (
        model("x + 1 if torch.compiler.is_exporting() else x")
        + "export(Model().eval(), (torch.ones(2),))"
    )
    result = trial(script)
    assert (result.run.outcome, result.run.difference, result.fix) == ("output-mismatch", 1, None)


def test_tokens_and_their_mask_get_one_dynamic_size(trial):
    script = model(
        "self.table(ids) * mask[..., None]", "ids, mask", "self.table = torch.nn.Embedding(9, 4)"
    )
    script += "export(Model(), (torch.randint(9, (1, 8)),), {'mask': torch.ones(1, 8)})"
    log = "Attempted to resize a static tensor. Expected shape (1, 8), but received (1, 50)."
    assert 'dynamic_shapes={"ids": {1: size}, "mask": {1: size}}' in verified(trial(script, log))


def test_a_batch_of_one_becomes_dynamic(trial):
    script = STATIC_LINEAR.replace("27", "1")
    log = "Attempted to resize a static tensor. Expected shape (1, 4), but received (8, 4)."
    assert "torch.randn(2, 4)" in verified(trial(script, log))


def test_the_shape_is_taken_from_java_where_the_log_has_only_a_code(trial):
    java = "```java\nTensor t = Tensor.fromBlob(new float[400], new long[] {100, 4});\n```"
    log = "java.lang.Exception: Execution of method forward failed with status 0x12"
    result = trial(STATIC_LINEAR, log, prose=f"My ExecuTorch app:\n{java}")
    assert result.run.replayed == "forward(float32 (100, 4))"
    assert "max=100" in verified(result)


def test_a_script_that_makes_the_failing_call_itself(trial):
    script = f"{STATIC_LINEAR}{LOAD}method.execute([torch.ones(40, 4)])"
    assert "max=40" in verified(trial(script, "Attempted to resize a static tensor"))


def test_a_bound_is_raised(trial):
    script = STATIC_LINEAR.replace(
        ",)))", ",), dynamic_shapes=[{0: torch.export.Dim('n', max=64)}]))"
    )
    log = "Attempted to resize a bounded tensor with a maximum capacity of 256 elements to 260 elements."
    assert "Dim('n', max=65)" in verified(trial(script, log))


def test_a_model_that_cannot_take_the_size_is_not_verified(trial):
    log = "Attempted to resize a static tensor. Expected shape (27, 4), but received (27, 9)."
    result = trial(STATIC_LINEAR, log)
    assert (result.run.outcome, result.fix.verified) == ("reproduced", False)
    assert result.fix.error


def test_a_log_from_another_export_is_not_reproduced(trial):
    result = trial(STATIC_LINEAR.replace("27", "32"), RESIZE_LOG)
    assert (result.run.outcome, result.fix) == ("not-reproduced", None)
    assert "another export" in result.run.reason


def test_all_inputs_are_passed(trial):
    script = (
        model("a * b + c", "a, b, c")
        + "export(Model(), (torch.ones(2), torch.ones(2), torch.ones(2)))"
    )
    log = "Invalid number of inputs provided. Expected 3, but got 1"
    result = trial(script, log)
    assert verified(result).startswith("-forward(a)\n+forward(a, b, c)")
    assert result.fix.sketch


def test_a_wrong_dtype_is_replayed(trial):
    log = "Input 0 has unexpected scalar type: expected Float but was Long."
    run = trial(STATIC_LINEAR, log).run
    assert (run.outcome, run.replayed) == ("reproduced", "forward(int64 (27, 4))")


def test_eval_is_called(trial):
    script = (
        IMPORTS
        + "model = torch.nn.BatchNorm1d(3)\nto_edge(export(model, (torch.randn(4, 3),))).to_executorch()"
    )
    log = "SpecViolationError: Operator torch._ops.aten._native_batch_norm_legit_functional.default is not Aten Canonical."
    assert "+to_edge(export(model.eval(), " in verified(trial(script, log))


def test_a_failure_that_the_report_does_not_show_gets_no_fix(trial):
    result = trial(model("x.sort()[0]") + "export(Model(), (torch.ones(27, 4),))", RESIZE_LOG)
    assert (result.run.outcome, result.run.stage, result.fix) == ("different-failure", "load", None)
    assert "aten::sort" in result.run.error


@pytest.mark.parametrize(
    ("code", "outcome", "words"),
    [
        ("import os; os.kill(os.getpid(), 11)", "different-failure", "SIGSEGV"),
        ("import os; os._exit(0)", "different-failure", "ended early"),
        ("torch.ones(2**40)", "over-limit", "4 GB of memory"),
        ("torch.load('weights.pt').eval()", "incomplete", "the file `weights.pt`"),
        ("import my_model", "incomplete", "the module `my_model`"),
        ("from executorch.exir import gone", "cannot-run-here", "wheel does not have"),
        ("torch.ones(1).cuda()", "cannot-run-here", "GPU"),
        ("print('no export')", "incomplete", "torch.export.export"),
    ],
)
def test_each_way_of_ending_has_a_clear_outcome(trial, code, outcome, words):
    result = trial(IMPORTS + code)
    assert result.run.outcome == outcome
    assert words in " ".join([result.run.reason, *result.missing])


@pytest.fixture
def old_api_trial(session):
    def run(script, log):
        thread = report(IMPORTS + script, log)
        classifier = ExecutorchClassifier(thread, diagnose(thread).diagnosis, shipped_knowledge())
        written, updated = (find_snippet(thread, "1.5.1", keep_apis=keep) for keep in (True, False))
        return ExecutorchRunner(session, classifier).run_with_old_apis(written, updated, "search")

    return run


def test_an_unused_import_that_is_gone_is_reproduced_and_removed(old_api_trial):
    script = "import executorch.sdk as sdk\nexport(torch.nn.ReLU(), (torch.ones(2),))"
    log = "ModuleNotFoundError: No module named 'executorch.sdk'"
    assert "-import executorch.sdk as sdk" in verified(old_api_trial(script, log))


def test_another_old_api_is_not_taken_for_the_reported_one(old_api_trial):
    script = "import executorch.sdk as sdk\nexport(torch.nn.ReLU(), (torch.ones(2),))"
    result = old_api_trial(script, "ImportError: cannot import name 'dynamic_dim'")
    assert (result.run.outcome, result.fix) == ("not-reproduced", None)
    assert "old APIs replaced" in result.run.reason


@pytest.mark.parametrize(
    ("log", "is_fixed"),
    [("", True), ("Execution of method forward failed with status 0x12", False)],
)
def test_eval_fixes_wrong_numbers_but_not_an_error(trial, log, is_fixed):
    script = model("x + 1 if self.training else x") + "export(Model(), (torch.ones(2),))"
    result = trial(script, log, prose="ExecuTorch gives me trouble.")
    assert result.run.outcome == "output-mismatch"
    assert bool(result.fix and result.fix.verified) == is_fixed


def test_a_save_that_fails_does_not_stop_the_run(trial):
    run = trial(STATIC_LINEAR + "open('/no/such/folder/model.pte', 'wb')").run
    assert (run.outcome, run.stage) == ("not-reproduced", "done")
    assert "stopped after building" in run.reason


def test_another_missing_operator_is_another_failure(trial):
    script = model("x.sort()[0]") + "export(Model(), (torch.ones(3),))"
    assert trial(script, "Missing operator: [0] aten::sort.values").run.outcome == "reproduced"
    assert trial(script, "Missing operator: [0] aten::rand.out").run.outcome == "different-failure"


def test_a_model_with_state_is_compared_from_its_first_call(trial):
    script = model(
        "self.total.add_(x) + x.mul_(2)", parts="self.register_buffer('total', torch.zeros(2))"
    )
    run = trial(script + "export(Model(), (torch.ones(2),))").run
    assert (run.outcome, run.difference) == ("not-reproduced", 0)


@pytest.mark.parametrize(
    ("body", "example"),
    [
        ("torch.nn.functional.gelu(x) * 640", "torch.randn(64)"),
        ("(x @ x.T).softmax(1)", "torch.randn(32, 32).half()"),
        ("x.cumsum(0) - x.sum()", "torch.randn(4096) * 100"),
        ("x.argmax(1)", "torch.randn(8, 8)"),
    ],
)
def test_rounding_raises_no_alarm(trial, body, example):
    run = trial(model(body) + f"export(Model(), ({example},))").run
    assert (run.outcome, run.reason) == ("not-reproduced", "")
    assert run.matches == "its output matches eager PyTorch on the example inputs and a second call"


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("torch.tensor([640.0, 0.4])", "torch.tensor([640.0, 0.0])"),
        ("torch.tensor([10**6, 7])", "torch.tensor([10**6 + 1, 7])"),
        ("torch.tensor([1e-6, 2e-6])", "torch.tensor([1e-6, 3e-6])"),
    ],
)
def test_a_small_wrong_value_is_not_hidden_by_a_large_one(trial, right, wrong):
    body = f"x * ({wrong} if torch.compiler.is_exporting() else {right})"
    script = model(body) + "export(Model().eval(), (torch.ones(2, dtype=torch.int64),))"
    assert trial(script).run.outcome == "output-mismatch"


def test_every_method_and_every_call_is_judged(trial):
    script = f"""{IMPORTS}from executorch.runtime import Runtime
x = torch.randn(3)
methods = {{"a": export(torch.nn.ReLU(), (x,)), "b": export(torch.nn.Tanh(), (x,))}}
loaded = Runtime.get().load_program(to_edge(methods).to_executorch().buffer)
for scale in (2, 3):
    print(loaded.load_method("a").execute([x * scale])[0].shape)
"""
    run = trial(script).run
    assert run.matches == (
        "2 methods match eager PyTorch on the script's own 2 calls, the example inputs and a second call"
    )
    assert run.printed == "torch.Size([3])\ntorch.Size([3])"


def test_a_state_that_is_not_stored_is_explained_and_mended(trial):
    parts = "self.register_buffer('total', torch.ones(2))"
    script = model("self.total.add_(x) * 1", parts=parts)
    result = trial(script + "to_edge(export(Model().eval(), (torch.ones(2),))).to_executorch()")
    assert (result.run.outcome, result.run.worst) == ("output-mismatch", ("2", "1"))
    assert (result.fix.remedy, result.fix.verified) == ("initial-state", True)


def test_a_status_code_on_our_own_call_is_not_the_reported_failure(trial):
    script = IMPORTS + "export(torch.nn.Embedding(3, 2), (torch.tensor([9]),))"
    run = trial(script, "Execution of method forward failed with status 0x12").run
    assert (run.outcome, run.status) == ("different-failure", "0x12")
    assert "Only the status code" in run.reason
    assert run.eager_error.startswith("IndexError")


@pytest.mark.parametrize(
    "loading",
    [
        "model.load_state_dict(torch.load('best.pt', map_location='cpu'))",
        "state = torch.load('best.pt')['model']\nmodel.load_state_dict({k[7:]: v for k, v in state.items()})",
    ],
)
def test_random_weights_stand_in_for_a_checkpoint(trial, loading):
    result = trial(
        f"{IMPORTS}model = torch.nn.Linear(2, 2)\n{loading}\nexport(model, (torch.ones(2),))"
    )
    assert (result.run.outcome, result.substitutes) == ("not-reproduced", ("`best.pt`",))


def test_a_crash_is_searched_from_the_step_before_it(trial):
    script = model("(x + 1).relu().remainder(y).abs() * 2", "x, y")
    script += """
from executorch.exir.pass_base import ExportPass
class Crashes(ExportPass):
    def call_operator(self, op, *rest):
        if "remainder" in str(op):
            import os; os.abort()
        return super().call_operator(op, *rest)
to_edge(export(Model(), (torch.ones(2), torch.ones(2)))).transform([Crashes()])
"""
    result = trial(script, "Aborted (core dumped)")
    assert (result.search.culprit.operator, result.search.culprit.symptom) == (
        "aten.remainder.Tensor",
        "crash",
    )
    assert result.search.minimal is None  # The pass is the script's own, so ours does not crash.
