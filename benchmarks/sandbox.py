"""What the sandbox adds to a script, and what proving a fix adds to one run."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Thread
from edgetriage.sandbox import Limits, rerun, why_unavailable
from edgetriage.sandbox.executorch.runtime import RUNTIME
from edgetriage.sandbox.runtimes.catalogue import Runtime, RuntimeKind, installed, newest

ROUNDS = 3
STATIC_TARGET = 1.3
VARIED_TARGET = 1.6
PROOF_TARGET = 1.5

_SCRIPT = """import torch
from executorch.exir import to_edge_transform_and_lower
from executorch.runtime import Runtime
{imports}
{model}
exported = torch.export.export(model.eval(), inputs, dynamic_shapes=shapes)
program = to_edge_transform_and_lower(exported, partitioner=[{partitioner}]).to_executorch()
loaded = Runtime.get().load_program(program.buffer)
loaded.load_method("forward").execute(inputs)
"""
_XNNPACK = "executorch.backends.xnnpack.partition.xnnpack_partitioner"
_BACKENDS = {
    "portable": {"imports": "", "partitioner": ""},
    "XNNPACK": {
        "imports": f"from {_XNNPACK} import XnnpackPartitioner",
        "partitioner": "XnnpackPartitioner()",
    },
}
_STATIC = """model = torch.nn.Sequential(torch.nn.Linear(4, 2), torch.nn.ReLU())
inputs, shapes = (torch.randn(27, 4),), None"""
_DYNAMIC = """model = torch.nn.TransformerEncoderLayer(64, 4, 128, batch_first=True)
inputs, shapes = (torch.randn(1, 8, 64),), [{1: torch.export.Dim("length", max=512)}]"""
_STATEFUL = """class Stream(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = torch.nn.Conv1d(16, 16, 3)
        self.register_buffer("tail", torch.zeros(1, 16, 2))
    def forward(self, x):
        x = torch.cat([self.tail, x], 2)
        self.tail.copy_(x[:, :, -2:])
        return self.conv(x)
model, inputs, shapes = Stream(), (torch.randn(1, 16, 100),), None"""
_MODELS = {
    "static": (_STATIC, STATIC_TARGET),
    "dynamic": (_DYNAMIC, VARIED_TARGET),
    "stateful": (_STATEFUL, VARIED_TARGET),
}
_LOG = "Attempted to resize a static tensor. Expected shape (27, 4), but received (14415, 4)."


def newest_release(kind: RuntimeKind = RUNTIME) -> Runtime:
    """Each ratio is for one release, so that it does not depend on how many are installed."""
    return newest(installed(kind))


def _bare(script: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "export.py").write_text(script)
        python = newest_release().location / "bin" / "python"
        subprocess.run([python, "export.py"], cwd=folder, capture_output=True, check=True)


def _sandboxed(script: str, log: str) -> None:
    thread = Thread(body=f"```python\n{script}```\n\n{log}")
    diagnosis = diagnose(thread).diagnosis
    runtimes, limits = [newest_release()], Limits(seconds=900)
    result = rerun(thread, diagnosis, shipped_knowledge(), runtimes=runtimes, limits=limits)
    done = bool(result.fix and result.fix.verified) if log else result.outcome == "not-reproduced"
    if not done:
        raise RuntimeError(f"the re-run did not do its work: {result.outcome}. {result.reason}")


def _seconds(work: Callable[[], None]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> bool:
    if reason := why_unavailable():
        print(f"sandbox: not measured. {reason}")
        return False
    met = True
    for (backend, lowering), (kind, (model, target)) in product(_BACKENDS.items(), _MODELS.items()):
        script = _SCRIPT.format(model=model, **lowering)
        logs = ("", _LOG) if kind == "static" else ("",)
        works = [partial(_bare, script), *(partial(_sandboxed, script, log) for log in logs)]
        # Taking turns, and the best of each, keeps other load on the machine out of the ratios.
        rounds = [[_seconds(work) for work in works] for _ in range(ROUNDS)]
        bare, once, *proven = map(min, zip(*rounds, strict=True))
        ratios = [(f"{kind}, re-run / bare", once, bare, target)]
        ratios += [("reproduced and verified / one run", t, once, PROOF_TARGET) for t in proven]
        for label, cost, base, most in ratios:
            ratio = cost / base
            print(f"{backend}, {label}: {ratio:.2f} ({cost:.1f} s / {base:.1f} s), target {most}")
            met &= ratio <= most
    return met


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
