"""Exports the programs in this folder. Needs the `sandbox` extra: python export.py"""

from pathlib import Path

import torch
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.exir import to_edge, to_edge_transform_and_lower
from torch.export import Dim, export


class Blend(torch.nn.Module):
    def forward(self, first, second, weight):
        return first * weight + second


class Mixed(torch.nn.Module):
    def forward(self, tokens, count: int, flag: bool, scale: float, half):
        return tokens + count, half * scale


def programs():
    torch.manual_seed(0)
    layer = torch.nn.Sequential(torch.nn.Linear(5, 3), torch.nn.Sigmoid()).eval()
    rows = (torch.ones(12, 5),)
    mixed = (torch.ones(7, dtype=torch.int64), 2, True, 0.5, torch.ones((), dtype=torch.float16))
    blend = export(Blend(), tuple(torch.ones(2, 3) for _ in range(3)))
    yield "static", to_edge(export(layer, rows))
    yield "bounded", to_edge(export(layer, rows, dynamic_shapes=({0: Dim("rows", max=48)},)))
    yield "three_inputs", to_edge(blend)
    yield "mixed_inputs", to_edge(export(Mixed(), mixed))
    yield (
        "xnnpack",
        to_edge_transform_and_lower(export(layer, rows), partitioner=[XnnpackPartitioner()]),
    )
    yield (
        "methods",
        to_edge({"blend": blend, "forward": export(layer, rows)}, constant_methods={"width": 5}),
    )


if __name__ == "__main__":
    for name, edge in programs():
        Path(__file__).with_name(f"{name}.pte").write_bytes(edge.to_executorch().buffer)
