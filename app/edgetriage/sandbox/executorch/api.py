"""ExecuTorch's Python names: where they are imported from, and how they have changed."""

import ast
import re
from copy import copy
from functools import partial

from edgetriage.script import torch_names
from edgetriage.script.api import Api
from edgetriage.script.moves import Move, Release
from edgetriage.script.syntax import argument, dotted, last_name, source, string_value
from edgetriage.script.updates import Rewrite, rewrite_calls

_MEMBERS = {
    "executorch.backends.arm.ethosu": "EthosUCompileSpec EthosUPartitioner",
    "executorch.backends.arm.test.runner_utils": "TosaReferenceModelDispatch",
    "executorch.backends.arm.tosa.compile_spec": "TosaCompileSpec",
    "executorch.backends.arm.tosa.partitioner": "TOSAPartitioner",
    "executorch.backends.apple.coreml.compiler": "CoreMLBackend",
    "executorch.backends.openvino.partitioner": "OpenvinoPartitioner",
    "executorch.exir": (
        "CaptureConfig EdgeCompileConfig EdgeProgramManager ExecutorchBackendConfig "
        "ExecutorchProgramManager to_edge to_edge_transform_and_lower"
    ),
    "executorch.exir.backend.backend_api": "LoweredBackendModule to_backend",
    "executorch.exir.backend.compile_spec_schema": "CompileSpec",
    "executorch.exir.backend.operator_support": "DontPartition",
    "executorch.exir.passes": "MemoryPlanningPass",
    "executorch.exir.passes.sym_shape_eval_pass": "ConstraintBasedSymShapeEvalPass",
    "executorch.backends.apple.coreml.partition": "CoreMLPartitioner",
    "executorch.backends.transforms.duplicate_dynamic_quant_chain": (
        "DuplicateDynamicQuantChainPass"
    ),
    "executorch.backends.vulkan.partitioner.vulkan_partitioner": "VulkanPartitioner",
    "executorch.backends.xnnpack.partition.xnnpack_partitioner": (
        "XnnpackDynamicallyQuantizedPartitioner XnnpackFloatingPointPartitioner XnnpackPartitioner"
    ),
    "executorch.backends.xnnpack.quantizer.xnnpack_quantizer": (
        "XNNPACKQuantizer get_symmetric_quantization_config"
    ),
    "executorch.backends.xnnpack.test.tester": "Tester",
    "executorch.backends.xnnpack.utils.configs": "get_xnnpack_edge_compile_config",
    "executorch.extension.pybindings.portable_lib": (
        "_load_for_executorch _load_for_executorch_from_buffer"
    ),
    "executorch.runtime": "Runtime Verification",
}
_AO, _PT2E = "torch.ao.quantization", "torchao.quantization.pt2e"
_MOVES = (
    Move(
        f"{_AO}.quantizer.xnnpack_quantizer",
        "executorch.backends.xnnpack.quantizer.xnnpack_quantizer",
        old_ends=(0, 7),
        new_starts=(0, 6),
    ),
    *(
        Move(f"{_AO}.{name}", f"{_PT2E}.{name}", old_ends=(0, 7), new_starts=(0, 7))
        for name in (
            "quantize_pt2e",
            "quantizer",
            "allow_exported_model_train_eval",
            "move_exported_model_to_eval",
            "move_exported_model_to_train",
        )
    ),
    Move("executorch.sdk", "executorch.devtools", (0, 4)),
    Move(
        "executorch.exir.backend.utils.get_delegation_info",
        "executorch.devtools.backend_debug.get_delegation_info",
        (0, 4),
    ),
    Move("executorch.backends.arm.ethosu_partitioner", "executorch.backends.arm.ethosu", (1, 0)),
    Move("torch._export.export", "torch.export.export", (0, 4)),
    Move("torch.export.export_for_training", "torch.export.export", (1, 1)),
)

_REMOVED_OPTIONS: dict[tuple[str, str], Release] = {
    ("ExecutorchBackendConfig", "extract_constant_segment"): (0, 4),
    ("EdgeCompileConfig", "_skip_type_promotion"): (1, 0),
    ("EdgeCompileConfig", "_use_edge_ops"): (1, 4),
}


def _pre_autograd_capture(call: ast.Call, release: Release) -> Rewrite:
    if last_name(call.func) != "capture_pre_autograd_graph" or release < (0, 5):
        return None
    successor = "torch.export.export" + ("_for_training" if release < (0, 7) else "")
    renamed = [
        ast.keyword("mod" if option.arg == "f" else option.arg, option.value)
        for option in call.keywords
    ]
    # Its fourth parameter became keyword-only.
    renamed += [ast.keyword("dynamic_shapes", shapes) for shapes in call.args[3:4]]
    new = ast.Call(ast.Name(successor), call.args[:3], renamed)
    return (
        f"{source(new)}.module()",
        f"Replaced `capture_pre_autograd_graph`, which is gone, with `{successor}(...).module()`.",
    )


def _exir_capture(call: ast.Call, release: Release) -> Rewrite:
    if not (isinstance(call.func, ast.Attribute) and call.func.attr == "to_edge"):
        return None
    capture = call.func.value
    if not (isinstance(capture, ast.Call) and dotted(capture.func).endswith("exir.capture")):
        return None
    model, inputs = argument(capture, 0, "f"), argument(capture, 1, "args")
    if model is None or inputs is None:
        return None
    config = argument(call, 0, "config")
    suffix = f", compile_config={source(config)}" if config else ""
    return (
        f"to_edge(torch.export.export({source(model)}, {source(inputs)}){suffix})",
        "Replaced the retired `exir.capture(...).to_edge()` with `to_edge(export(...))`.",
    )


def _removed_options(call: ast.Call, release: Release) -> Rewrite:
    name = last_name(call.func)
    gone = [
        option
        for option in call.keywords
        if (since := _REMOVED_OPTIONS.get((name, option.arg or ""))) and release >= since
    ]
    if not gone:
        return None
    new = copy(call)
    new.keywords = [option for option in call.keywords if option not in gone]
    options = " and ".join(f"`{option.arg}`" for option in gone)
    return source(new), f"Removed {options}, which `{name}` no longer takes."


def _named_planner(call: ast.Call, release: Release) -> Rewrite:
    algorithm = argument(call, 0, "memory_planning_algo")
    if last_name(call.func) != "MemoryPlanningPass" or string_value(algorithm) != "greedy":
        return None
    if len(call.args) > 1:
        return None
    new = ast.Call(
        call.func, [], [option for option in call.keywords if option.value is not algorithm]
    )
    return source(new), 'Removed `"greedy"`: `MemoryPlanningPass` no longer takes a name.'


def _save_method(call: ast.Call, release: Release) -> Rewrite:
    if release >= (0, 5) or not isinstance(call.func, ast.Attribute) or call.func.attr != "save":
        return None
    path = string_value(argument(call, 0, "path"))
    if not (path and path.endswith(".pte")):
        return None
    return (
        f"Path({path!r}).write_bytes({source(call.func.value)}.buffer)",
        "Replaced `save`, which this release does not have yet, with a plain write.",
    )


API = Api(
    export=torch_names.EXPORT,
    lowering=re.compile(r"\bto_(?:edge|edge_transform_and_lower|backend|executorch)\("),
    model=torch_names.MODEL,
    export_in_words="the export call, with example inputs",
    modules=frozenset(
        {"executorch", "torchao", "parameterized", "yaml", *torch_names.MODEL_LIBRARIES}
    ),
    changing=("executorch.", "torchao.", "torch._", "torch.ao.", "torch.export."),
    module_imports={"exir": "from executorch import exir", "executorch": "import executorch.exir"},
    member_modules={name: module for module, names in _MEMBERS.items() for name in names.split()},
    moves=_MOVES,
    update=partial(
        rewrite_calls,
        (_pre_autograd_capture, _exir_capture, _removed_options, _named_planner, _save_method),
    ),
)


def imports_for(code: str) -> list[str]:
    """The imports of the ExecuTorch names that a piece of our own code uses."""
    names = API.member_modules.keys() & re.findall(r"(?<![\w.])\w+", code)
    return sorted(f"from {API.member_modules[name]} import {name}" for name in names)
