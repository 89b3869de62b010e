"""What the sandbox adds to a script, and what proving a fix adds to one run."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Thread
from edgetriage.sandbox import Limits, rerun, why_unavailable
from edgetriage.sandbox.runtimes import installed

ROUNDS = 3
SANDBOX_TARGET = 1.15
PROOF_TARGET = 1.5

_SCRIPT = """import torch
from executorch.exir import to_edge_transform_and_lower
from executorch.runtime import Runtime
{imports}
model = torch.nn.Sequential(torch.nn.Linear(4, 2), torch.nn.ReLU()).eval()
inputs = (torch.randn(27, 4),)
exported = torch.export.export(model, inputs)
program = to_edge_transform_and_lower(exported, partitioner=[{partitioner}]).to_executorch()
loaded = Runtime.get().load_program(program.buffer)
loaded.load_method("forward").execute(inputs)
"""
_XNNPACK = "executorch.backends.xnnpack.partition.xnnpack_partitioner"
_SCRIPTS = {
    "portable": _SCRIPT.format(imports="", partitioner=""),
    "XNNPACK": _SCRIPT.format(
        imports=f"from {_XNNPACK} import XnnpackPartitioner", partitioner="XnnpackPartitioner()"
    ),
}
_LOG = "Attempted to resize a static tensor. Expected shape (27, 4), but received (14415, 4)."


def _bare(script: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "export.py").write_text(script)
        python = installed()[-1].location / "bin" / "python"
        subprocess.run([python, "export.py"], cwd=folder, capture_output=True, check=True)


def _sandboxed(script: str, log: str) -> None:
    thread = Thread(body=f"```python\n{script}```\n\n{log}")
    diagnosis = diagnose(thread).diagnosis
    newest, limits = installed()[-1].release, Limits(seconds=900)
    result = rerun(thread, diagnosis, shipped_knowledge(), version=newest, limits=limits)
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
    for name, script in _SCRIPTS.items():
        works = [partial(_bare, script), *(partial(_sandboxed, script, log) for log in ("", _LOG))]
        # Taking turns, and the best of each, keeps other load on the machine out of the ratios.
        rounds = [[_seconds(work) for work in works] for _ in range(ROUNDS)]
        bare, once, proven = map(min, zip(*rounds, strict=True))
        for label, cost, base, target in (
            ("sandboxed / bare", once, bare, SANDBOX_TARGET),
            ("reproduced and verified / one run", proven, once, PROOF_TARGET),
        ):
            ratio = cost / base
            print(f"{name}, {label}: {ratio:.2f} ({cost:.1f} s / {base:.1f} s), target {target}")
            met &= ratio <= target
    return met


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
