"""What finding the faulty operator costs, against one run and against the size of the graph."""

import sys
import time

from benchmarks.sandbox import newest_release
from edgetriage.evidence.rerun import Rerun
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Thread
from edgetriage.sandbox import Limits, rerun, why_unavailable

TIME_TARGET = 4
LOWERINGS_TARGET = 2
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


def _timed(blocks: int, search_seconds: float) -> tuple[float, Rerun]:
    thread = Thread(body=f"The output is wrong.\n```python\n{_SCRIPT.format(blocks=blocks)}```")
    limits, start = Limits(seconds=1800, search_seconds=search_seconds), time.perf_counter()
    diagnosis, runtimes = diagnose(thread).diagnosis, [newest_release()]
    result = rerun(thread, diagnosis, shipped_knowledge(), runtimes=runtimes, limits=limits)
    if result.outcome != "output-mismatch" or (search_seconds and not result.minimal):
        raise RuntimeError(
            f"the re-run did not do its work: {result.outcome}. {result.search_note}"
        )
    return time.perf_counter() - start, result


def main() -> bool:
    if reason := why_unavailable():
        print(f"culprit: not measured. {reason}")
        return False
    (once, _), (searched, small), (_, large) = _timed(20, 0), _timed(20, 1800), _timed(200, 1800)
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


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
