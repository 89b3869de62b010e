import pytest

from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Attachment, Thread
from edgetriage.script import Missing
from edgetriage.script.linked import with_linked_scripts
from tests.script.finding import USUAL_MODULES, find_snippet

SETUP = "import torch\nnet, sample = torch.nn.ReLU(), (torch.ones(1),)\n"
EXPORT = "program = torch.export.export(net, sample)\n"


def find(code, release=None, **options):
    return find_snippet(Thread(body=SETUP + code + "\n" + EXPORT), release, **options)


@pytest.mark.parametrize(
    ("release", "expected"),
    [
        ("0.4.0", "from torch._export import capture_pre_autograd_graph"),
        ("0.6.0", "graph = torch.export.export_for_training(net, sample).module()"),
        ("1.5.1+cpu", "graph = torch.export.export(net, sample).module()"),
    ],
)
def test_capture_follows_the_release(release, expected):
    code = find("graph = capture_pre_autograd_graph(net, sample)", release).code
    assert expected in code
    assert ("capture_pre" in code) == (release == "0.4.0")


@pytest.mark.parametrize("written", ["torch.ao.quantization", "torchao.quantization.pt2e"])
@pytest.mark.parametrize(
    ("release", "home"),
    [("0.6.0", "torch.ao.quantization"), ("0.7.0", "torchao.quantization.pt2e")],
)
def test_moves_are_followed_both_ways(written, release, home):
    snippet = find(f"from {written}.quantize_pt2e import convert_pt2e as c\nc(net)", release)
    assert f"from {home}.quantize_pt2e import convert_pt2e as c\n" in snippet.code
    assert len(snippet.repairs) == (written != home)


@pytest.mark.parametrize(("release", "kept"), [("1.3.1", True), ("1.4.0", False)])
def test_an_option_is_removed_only_where_it_is_gone(release, kept):
    assert ("_use_edge_ops" in find("EdgeCompileConfig(_use_edge_ops=True)", release).code) == kept


def test_unused_imports_go_unless_they_register_operators():
    snippet = find(
        "import onnx, os\nfrom torch._old import gone\nimport executorch.kernels.quantized"
    )
    assert snippet.code == SETUP + "import os\nimport executorch.kernels.quantized\n" + EXPORT
    assert snippet.repairs == ("Removed imports that nothing uses: `onnx`, `torch._old.gone`.",)


def test_added_imports_go_below_future_imports():
    body = "from __future__ import annotations\nexport(nn.ReLU(), ())"
    lines = find_snippet(Thread(body=body)).code.splitlines()
    assert lines[:2] == ["from __future__ import annotations", "from torch import nn"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('open("/a/b/n.pte", "wb")', 'open("n.pte", "wb")'),
        ('open(r"C:\\a\\n.pte", mode="wb")', 'open("n.pte", mode="wb")'),
        ('p = "out/n.pt"\ntorch.save(net, p)\ntorch.load(p)', 'p = "n.pt"\n'),
        ('d = "/a"\nopen(f"{d}/n.pte", "wb")', "open(os.path.basename(f'{d}/n.pte'), \"wb\")"),
        ('def keep(p):\n    open(p, "wb")\nkeep("/a/n.pte")', 'keep("n.pte")'),
        ('open(where, "wb")', 'where = "where.pte"'),
    ],
)
def test_saves_go_to_the_working_directory(code, expected):
    snippet = find(code)
    assert expected in snippet.code
    assert snippet.complete


@pytest.mark.parametrize(
    ("code", "missing"),
    [
        ("net = Mine(width, F)", Missing(names=("Mine", "width", "F"))),
        ("net = torch.load(path)", Missing(names=("path",))),
        ('p = "w/best.pt"\nnet = torch.load(p)', Missing(files=("w/best.pt",))),
        ('net.load_state_dict(torch.load("w/best.pt"))', Missing()),
        ('with open("c.json") as f:\n    c = torch.load(f)', Missing(files=("c.json",))),
        ("from mine.nets import Mine\nnet = Mine()", Missing(modules=("mine",))),
        ("from .nets import *\nnet = Mine()", Missing(modules=(".nets",))),
        ("import my_custom_ops", Missing(modules=("my_custom_ops",))),
        (
            'from diffusers import Auto\nnet = Auto.from_pretrained("./a/b")',
            Missing(files=("./a/b",), modules=("diffusers",)),
        ),
        ("net = torch.nn.Linear(...)", Missing(steps=("the code that `...` stands for",))),
        (
            'argparse.ArgumentParser().add_argument("--size", required=True)',
            Missing(steps=("a value for the command-line argument `--size`",)),
        ),
        ("try:\n    import fast\nexcept ImportError:\n    fast = None", Missing()),
        ('def unused():\n    return torch.load("a.pt"), other', Missing()),
        ("first = sample[0][..., 0]", Missing()),
    ],
)
def test_what_is_missing_is_listed_exactly(code, missing):
    assert find(code).missing == missing


def test_a_model_library_is_missing_only_from_a_runtime_without_it():
    code = "net = torchvision.models.resnet18(pretrained=True)"
    assert find(code, installed=USUAL_MODULES - {"torchvision"}).missing.modules == ("torchvision",)
    assert find(code).complete


@pytest.mark.parametrize(
    ("body", "step"),
    [
        ("class A(nn.Module):\n    pass", "the export call, with example inputs"),
        ("def save(net, x=1):\n    export(net, x)", "a call of `save(net)`"),
    ],
)
def test_no_model_or_input_is_invented(body, step):
    assert find_snippet(Thread(body=body)).missing == Missing(steps=(step,))


def test_a_broken_line_is_reported_and_not_dropped():
    assert find("net = <your `model`>").missing.items() == (
        "valid Python at `net = <your 'model'>: invalid syntax`",
    )


@pytest.mark.parametrize(
    "code",
    [
        "x = " + "1+" * 9000 + "1",
        "x = " + "(" * 500 + ")" * 500,
        "x = " + "-" * 20_000 + "1",
        "x = '\0'",
        "x = '\udc80'",
    ],
    ids=["sum", "brackets", "model_patterns", "nul", "surrogate"],
)
def test_code_that_would_upset_the_parser_is_a_syntax_problem(code):
    assert find(code).missing.syntax


def test_nothing_is_executed(tmp_path):
    canary = tmp_path / "canary"
    assert find(f"import os\nos.mknod({str(canary)!r})").complete
    assert not canary.exists()


def pasted(code):
    return find_snippet(Thread(body=f"```python\n{code}\n```"))


@pytest.mark.parametrize(
    ("model", "line"),
    [
        (
            "mobilenet_v2(weights=MobileNet_V2_Weights.DEFAULT)",
            "from torchvision.models import Mob",
        ),
        ("models.resnet18(pretrained=True)", "from torchvision import models"),
        ("timm.create_model('resnet18', pretrained=True)", "import timm"),
        ("BertModel.from_pretrained('bert-base-uncased')", "from transformers import BertModel"),
        ("Sequential(Linear(2, 2))", "from torch.nn import Linear, Sequential"),
    ],
)
def test_a_librarys_model_is_imported_and_its_weights_are_not_asked_for(model, line):
    snippet = pasted(f"export({model}, (torch.ones(2),))")
    assert (snippet.missing.items(), line in snippet.code) == ((), True)


@pytest.mark.parametrize(
    ("parameters", "other", "is_complete"),
    [
        ("self", "", True),
        ("self, width", "", False),
        ("self", "class B(nn.Module):\n    pass\n", False),
    ],
)
def test_a_lone_class_without_arguments_is_the_model(parameters, other, is_complete):
    own = f"class A(nn.Module):\n    def __init__({parameters}):\n        pass\n"
    snippet = pasted(f"{own}{other}export(net, (torch.ones(2),))")
    assert (snippet.complete, "net = A().eval()" in snippet.code) == (is_complete, is_complete)


def test_a_script_that_is_attached_counts_and_a_log_does_not():
    code = b"import torch\ntorch.export.export(torch.nn.ReLU(), (torch.ones(2),))\n"
    for name, is_found in (("export.py", True), ("run.log", False)):
        excerpts = diagnose(Thread(body="See the file."), [Attachment(name, code)]).excerpts
        snippet = find_snippet(with_linked_scripts(Thread(body="See the file."), excerpts))
        assert bool(snippet and snippet.complete) is is_found
