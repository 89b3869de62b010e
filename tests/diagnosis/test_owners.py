import pytest

from edgetriage.pipeline import diagnose
from tests.reports import thread

TORCH = "/venv/lib/python3.11/site-packages/torch/fx/node.py"


def owners(body):
    return diagnose(thread(f"With executorch:\n{body}")).diagnosis.owners


def traceback(*paths):
    frames = (f'  File "{path}", line 3, in run\n    edge = to_edge(program)\n' for path in paths)
    return f"```\n{''.join(frames)}RuntimeError: it broke\n```"


@pytest.mark.parametrize(
    ("paths", "frame", "last_frame"),
    [
        (["export.py", TORCH], "reporter", "tool"),
        (["/src/executorch/my_model.py", "<frozen importlib._bootstrap>"], "reporter", "reporter"),
        (["export.py", "/src/executorch/examples/models/llama/rope.py", TORCH], "project", "tool"),
        ([r"C:\et\executorch\examples\xnnpack\quantization.py"], "project", "project"),
        (["export.py", TORCH.replace("torch/fx", "transformers")], "library", "library"),
        (["/usr/lib/python3.10/runpy.py", "/src/executorch/exir/passes/a.py"], None, "tool"),
    ],
)
def test_a_traceback_shows_whose_code_failed(paths, frame, last_frame):
    found = owners(traceback(*paths))
    assert (found.frame, found.last_frame, found.export) == (frame, last_frame, None)


@pytest.mark.parametrize(
    ("body", "export", "call"),
    [
        ("```python\nedge = to_edge(program)\n```", "reporter", None),
        ("edge = to_edge(program)", "reporter", None),
        ("It stops in to_edge(program) every time.", None, None),
        ("```\npython -m examples.xnnpack.aot_compiler\n./executor_runner\n```", "project", "project"),
        ("```kotlin\nval out = module.forward(EValue.from(x))\n```", None, "reporter"),
        ("```\n  at org.pytorch.executorch.Module.forward(Module.java:5)\n```", None, None),
        ("It is in react-native-executorch.", None, "library"),
    ],
)  # fmt: skip
def test_only_pasted_code_is_visibly_the_reporters(body, export, call):
    assert (owners(body).export, owners(body).call) == (export, call)
