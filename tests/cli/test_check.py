import json

import pytest

from tests.sandbox.needs import require_current_release, require_tvm
from tests.sandbox.scripts import model
from tests.sandbox.tvm.scripts import PRELU

require_current_release()

EXPORT = """import sys, torch
from executorch.exir import to_edge
from nets.small import Net

model = Net().eval()
model.load_state_dict(torch.load("weights.pt"))
inputs = (torch.tensor([int(sys.argv[2])]),)
program = to_edge(torch.export.export(model, inputs)).to_executorch()
for path in ("model.pte", "nets/model.pte"):
    with open(path, "wb") as file:
        program.write_to_file(file)
print(sorted(__import__("os").listdir()))
"""
NET = """import torch
class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("shift", torch.zeros(1, dtype=torch.long))
    def forward(self, x):
        return (x + self.shift).remainder(5)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "nets").mkdir()
    (tmp_path / "nets" / "small.py").write_text(NET)
    saving = "import torch\ntorch.save({'shift': torch.tensor([-10])}, 'new.pt')\n"
    (tmp_path / "export.py").write_text(saving + EXPORT.replace("weights.pt", "new.pt"))
    for name in ("model.pte", ".env"):
        (tmp_path / name).write_text("kept")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.slow
def test_a_fault_in_a_local_module_gets_a_report_and_the_folder_is_left_alone(cli, folder):
    before = sorted(folder.rglob("*"))
    status, report, progress = cli("check", "--on", "1.5.1", "export.py", "--value", "3")
    assert status == 1
    assert report.startswith("**`aten.remainder.Scalar` gives wrong values")
    assert "`python export.py --value 3`" in report
    assert ("'nets'" in report, ".env" in report) == (True, False)
    assert "Looking for the faulty operator" in progress
    assert progress.endswith("which the script imports: nets\n")
    assert (sorted(folder.rglob("*")), (folder / "model.pte").read_text()) == (before, "kept")


@pytest.mark.slow
def test_a_healthy_script_passes_on_one_release_and_is_timed(cli, folder):
    status, printed, _ = cli("check", "--format", "json", "export.py", "--value", "13")
    result = json.loads(printed)["rerun"]
    assert (status, len(result["runs"]), result["reason"]) == (0, 1, "")
    assert (result["random_weights"], result["timing"]["operators"]) == ([], 2)


@pytest.mark.slow
def test_a_known_failure_gets_its_advice(cli, folder):
    branching = model("x if x.sum() > 0 else -x") + "export(Model(), (torch.ones(2),))\n"
    (folder / "branch.py").write_text(branching)
    status, report, _ = cli("check", "--on", "1.5.1", "branch.py")
    assert (status, "**This is a known failure." in report, "torch.cond" in report) == (
        1,
        True,
        True,
    )


@pytest.mark.slow
def test_a_tvm_script_is_known_by_its_imports(cli, folder):
    require_tvm("0.25.0", "0.27.0")
    (folder / "compile.py").write_text(PRELU)
    assert cli("check", "compile.py")[0] == 0
    status, report, _ = cli("check", "--on", "tvm-0.25.0", "compile.py")
    assert (status, report.startswith("**Importing `PRelu` fails.**")) == (1, True)
    assert "an upgrade is enough" in report


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.py"], "cannot read gone.py"),
        (["broken.py"], "not valid Python"),
        (["export.py", "--format", "json"], "put --format before export.py"),
        (["--on", "0.4.0", "export.py"], "runtimes add 0.4.0"),
        (["--mount", "gone", "export.py"], "cannot mount gone"),
    ],
)
def test_bad_input_is_named(cli, folder, arguments, cause):
    (folder / "broken.py").write_text("def (")
    status, _, error = cli("check", *arguments)
    assert (status, cause in error) == (2, True)
