"""The calls and definitions that mark code as being about a model."""

import re

EXPORT = re.compile(
    r"(?<!onnx\.)(?<!def )\b(?:(?:torch_|draft_)?export|export_for_training|export_to_edge"
    r"|export_to_exec_prog|capture_pre_autograd_graph|exir\.capture)\("
)
LOWERING = re.compile(r"\bto_(?:edge|edge_transform_and_lower|backend|executorch)\(")
MODEL = re.compile(r"\bclass \w+\((?:\w+\.){0,3}Module\)|\bnn\.Sequential\(")
