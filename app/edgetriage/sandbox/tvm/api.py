"""TVM's Python names: where they are imported from, and how they have changed."""

import ast
import json
import re

from edgetriage.script import torch_names
from edgetriage.script.api import Api
from edgetriage.script.editor import Edit, Script
from edgetriage.script.moves import Move, Release
from edgetriage.script.syntax import calls, dotted, last_name

_MEMBERS = {
    "onnx": "TensorProto",
    "tvm": "IRModule",
    "tvm.relax.frontend": "detach_params",
    "tvm.relax.frontend.onnx": "from_onnx",
    "tvm.relax.frontend.torch": "from_exported_program from_fx",
}
_MODULE_IMPORTS = {
    **{name: f"import {name}" for name in ("tvm", "onnx", "onnxruntime")},
    **{name: f"from tvm import {name}" for name in ("relax", "te", "topi", "tirx", "s_tir")},
    **{name: f"from onnx import {name}" for name in ("helper", "numpy_helper")},
    "ort": "import onnxruntime as ort",
    "fx": "from torch import fx",
    "I": "from tvm.script import ir as I",
    "R": "from tvm.script import relax as R",
    "T": "from tvm.script import tirx as T",
}
# All are gone from the oldest release that can be installed.
_RENAMED = {
    "tvm.nd.array": "tvm.runtime.tensor",
    "tvm.nd.empty": "tvm.runtime.empty",
    "tvm.nd.NDArray": "tvm.runtime.Tensor",
    "tvm.runtime.NDArray": "tvm.runtime.Tensor",
    "tvm.script.tir": "tvm.script.tirx",
    "tvm.tir.Schedule": "tvm.s_tir.Schedule",
    "tir.Schedule": "tvm.s_tir.Schedule",
    "tvm.tir.transform.DefaultGPUSchedule": "tvm.s_tir.transform.DefaultGPUSchedule",
    "tvm.tir": "tvm.tirx",
    "tvm.dlight": "tvm.s_tir.dlight",
    "tvm.meta_schedule": "tvm.s_tir.meta_schedule",
    "T.block": "T.sblock",
    "T.block_attr": "T.sblock_attr",
}
_COMMAND_LINE_TARGET = re.compile(r"(?:llvm|c|cuda|opencl|vulkan|metal)(?: -[\w-]+=[\w+,.-]+)+")
_LISTS = ("mattr", "keys", "libs")


def _update(script: Script, release: Release) -> None:
    _write_targets_as_dictionaries(script)
    if re.search(r"\bT\.s?block\(", script.code) and "s_tir=" not in script.code:
        _mark_functions_with_blocks(script)


def _write_targets_as_dictionaries(script: Script) -> None:
    wrapped = {c.args[0] for c in calls(script.tree) if c.args and last_name(c.func) == "Target"}
    edits: list[Edit] = []
    for node in ast.walk(script.tree):
        if isinstance(node, ast.Constant) and _COMMAND_LINE_TARGET.fullmatch(str(node.value)):
            kind, *options = str(node.value).split()
            settings: dict[str, object] = {"kind": kind}
            for name, value in (option[1:].split("=") for option in options):
                is_a_number = value.isdecimal() and len(value) < 10
                settings[name] = (
                    value.split(",") if name in _LISTS else int(value) if is_a_number else value
                )
            text = json.dumps(settings)
            edits.append((node, text if node in wrapped else f"tvm.target.Target({text})"))
    script.edit(edits, ["Wrote the target as a dictionary, as its command-line form is gone."])


def _mark_functions_with_blocks(script: Script) -> None:
    edits: list[Edit] = []
    for node in ast.walk(script.tree):
        for decorator in node.decorator_list if isinstance(node, ast.FunctionDef) else ():
            if dotted(decorator) == "T.prim_func":
                edits.append((decorator, "T.prim_func(s_tir=True)"))
            elif isinstance(decorator, ast.Call) and dotted(decorator.func) == "T.prim_func":
                edits.append(script.keyword_edit(decorator, "s_tir", "True"))
        if isinstance(node, ast.Attribute) and dotted(node) == "T.alloc_buffer":
            edits.append((node, "T.sblock_alloc_buffer"))
    script.edit(edits, ["Marked each `T.prim_func` with `s_tir=True`, which blocks now need."])


API = Api(
    export=re.compile(
        r"\bfrom_(?:onnx|exported_program|fx|pytorch|tflite)\(|\bexport_tvm\(|\bBlockBuilder\("
        r"|\bcreate_prim_func\(|\bfrom_source\(|@(?:\w+\.){0,3}ir_module\b"
    ),
    lowering=re.compile(
        r"\b(?:tvm|relax|relay|tirx?)\.(?:build|compile|lower)\(|\btransform\.[A-Z]\w+\("
        r"|\bget_(?:default_)?pipeline\(|\bSchedule\("
    ),
    model=re.compile(rf"\bmake_graph\(|@T\.prim_func|@R\.function|{torch_names.MODEL.pattern}"),
    export_in_words="the code that imports, transforms or compiles the model",
    modules=frozenset(
        {"tvm", "tvm_ffi", "onnx", "onnxruntime", "ml_dtypes", *torch_names.MODEL_LIBRARIES}
    ),
    changing=("tvm.",),
    module_imports=_MODULE_IMPORTS,
    member_modules={name: module for module, names in _MEMBERS.items() for name in names.split()},
    moves=tuple(Move(old, new, old_ends=(0, 25)) for old, new in _RENAMED.items()),
    update=_update,
)
