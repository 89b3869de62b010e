"""The imports that reporters often leave out, with each name's module in the newest release."""

# These count only before a dot: a bare `F` or `time` is the reporter's own variable.
MODULE_IMPORTS = {
    "torch": "import torch",
    "nn": "from torch import nn",
    "F": "import torch.nn.functional as F",
    "np": "import numpy as np",
    "exir": "from executorch import exir",
    "executorch": "import executorch.exir",
} | {
    name: f"import {name}"
    for name in (
        "argparse", "copy", "functools", "io", "itertools", "json", "logging", "math", "numpy",
        "operator", "os", "random", "sys", "tempfile", "time", "torchvision", "warnings",
    )
}  # fmt: skip

_MEMBERS = {
    "collections": "OrderedDict namedtuple",
    "copy": "deepcopy",
    "dataclasses": "dataclass",
    "functools": "partial",
    "pathlib": "Path",
    "typing": "Any Callable Dict List NamedTuple Optional Sequence Tuple Union",
    "torch": "Tensor",
    "torch._export": "capture_pre_autograd_graph",
    "torch.export": "Dim ExportedProgram export export_for_training",
    "torch.nn.attention": "SDPBackend sdpa_kernel",
    "torchao.quantization.pt2e.quantize_pt2e": "convert_pt2e prepare_pt2e prepare_qat_pt2e",
    "executorch.exir": (
        "CaptureConfig EdgeCompileConfig EdgeProgramManager ExecutorchBackendConfig "
        "ExecutorchProgramManager to_edge to_edge_transform_and_lower"
    ),
    "executorch.exir.backend.backend_api": "LoweredBackendModule to_backend",
    "executorch.exir.backend.compile_spec_schema": "CompileSpec",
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
    "executorch.backends.xnnpack.utils.configs": "get_xnnpack_edge_compile_config",
    "executorch.extension.pybindings.portable_lib": (
        "_load_for_executorch _load_for_executorch_from_buffer"
    ),
    "executorch.runtime": "Runtime Verification",
}

MEMBER_MODULES = {name: module for module, names in _MEMBERS.items() for name in names.split()}
USUAL_NAMES = {*MODULE_IMPORTS, *MEMBER_MODULES}
