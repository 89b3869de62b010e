"""What finding the faulty operator costs, against one run and against the size of the graph."""

import sys
import time

from benchmarks.sandbox import newest_release
from edgetriage.evidence.rerun import Rerun
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Thread
from edgetriage.sandbox import Limits, rerun, why_unavailable
from edgetriage.sandbox.executorch.project import EXECUTORCH
from edgetriage.sandbox.project import Project
from edgetriage.sandbox.runtimes.catalogue import installed
from edgetriage.sandbox.tvm.project import TVM

TIME_TARGET = 4
LOWERINGS_TARGET = 2
TVM_TARGET = 3
# Each block has three operators. XNNPACK's bilinear upsampling is wrong for a scale of 1.7.
_SCRIPT = """import torch
from torch import nn
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.exir import to_edge_transform_and_lower

class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(8, 8, 3, padding=1)
    def forward(self, x):
        return x + self.conv(x).sigmoid()

layers = [Block() for _ in range({blocks})]
layers.insert({blocks} // 3, nn.Upsample(scale_factor=1.7, mode="bilinear"))
exported = torch.export.export(nn.Sequential(*layers).eval(), (torch.randn(1, 8, 16, 16) * 99,))
to_edge_transform_and_lower(exported, partitioner=[XnnpackPartitioner()]).to_executorch()
"""
# TVM's linear `Resize` is wrong for a scale of 1.4.
_TVM_SCRIPT = """import numpy as np, tvm
from onnx import TensorProto, helper, numpy_helper
from tvm.relax.frontend.onnx import from_onnx

rng, nodes, last = np.random.default_rng(0), [], "x"
weights = [numpy_helper.from_array(np.array([1, 1, 1.4, 1.4], "float32"), "scales")]
for at in range(20):
    if at == 7:
        nodes.append(helper.make_node("Resize", [last, "", "scales"], ["large"], mode="linear"))
        last = "large"
    weight = rng.normal(0, 0.1, (8, 8, 3, 3)).astype("float32")
    weights.append(numpy_helper.from_array(weight, f"w{at}"))
    nodes.append(helper.make_node("Conv", [last, f"w{at}"], [f"c{at}"], pads=[1, 1, 1, 1]))
    nodes.append(helper.make_node("Tanh", [f"c{at}"], [f"t{at}"]))
    nodes.append(helper.make_node("Add", [f"t{at}", last], [last := f"a{at}"]))
x = helper.make_tensor_value_info("x", TensorProto.FLOAT, [1, 8, 8, 8])
y = helper.make_tensor_value_info(last, TensorProto.FLOAT, None)
graph = helper.make_graph(nodes, "chain", [x], [y], weights)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=9)
vm = tvm.relax.VirtualMachine(tvm.compile(from_onnx(model), target="llvm"), tvm.cpu())
vm["main"](tvm.runtime.tensor(rng.standard_normal((1, 8, 8, 8)).astype("float32")))
"""


def _timed(project: Project, script: str, search_seconds: float) -> tuple[float, Rerun]:
    thread = Thread(body=f"The output is wrong.\n```python\n{script}```")
    limits, start = Limits(seconds=1800, search_seconds=search_seconds), time.perf_counter()
    diagnosis, runtimes = diagnose(thread).diagnosis, [newest_release(project.runtime)]
    result = rerun(thread, diagnosis, shipped_knowledge(), runtimes=runtimes, limits=limits)
    if result.outcome != "output-mismatch" or (search_seconds and not result.minimal):
        raise RuntimeError(
            f"the re-run did not do its work: {result.outcome}. {result.search_note}"
        )
    return time.perf_counter() - start, result


def _executorch() -> bool:
    (once, _), (searched, small), (_, large) = (
        _timed(EXECUTORCH, _SCRIPT.format(blocks=blocks), seconds)
        for blocks, seconds in ((20, 0), (20, 1800), (200, 1800))
    )
    slower, more = searched / once, large.lowerings / small.lowerings
    print(
        f"culprit among 61 operators, with its script, test and workaround / one run: {slower:.2f} "
        f"({searched:.1f} s / {once:.1f} s), target {TIME_TARGET}"
    )
    print(
        f"lowerings for 601 operators / for 61: {more:.2f} "
        f"({large.lowerings} / {small.lowerings}), target {LOWERINGS_TARGET}"
    )
    return slower <= TIME_TARGET and more <= LOWERINGS_TARGET


def _tvm() -> bool:
    turns = [[_timed(TVM, _TVM_SCRIPT, seconds)[0] for seconds in (0, 1800)] for _ in range(3)]
    once, searched = map(min, zip(*turns, strict=True))
    print(
        f"TVM's culprit among 61 nodes, with its script and test / one run: {searched / once:.2f} "
        f"({searched:.1f} s / {once:.1f} s), target {TVM_TARGET}"
    )
    return searched / once <= TVM_TARGET


def main() -> bool:
    met = []
    for project, measure in ((TVM, _tvm), (EXECUTORCH, _executorch)):
        if reason := why_unavailable(installed(project.runtime), project.runtime):
            print(f"{project.runtime.title}'s culprit: not measured. {reason}")
        met.append(not reason and measure())
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
