"""The imports that reporters often leave out, with each name's module in the newest release."""

import re

# These count only before a dot: a bare `F` or `time` is the reporter's own variable.
MODULE_IMPORTS = {
    "torch": "import torch",
    "nn": "from torch import nn",
    "F": "import torch.nn.functional as F",
    "np": "import numpy as np",
    "exir": "from executorch import exir",
    "models": "from torchvision import models",
    "executorch": "import executorch.exir",
} | {
    name: f"import {name}"
    for name in (
        "argparse", "copy", "functools", "io", "itertools", "json", "logging", "math", "numpy",
        "operator", "os", "random", "sys", "tempfile", "time", "timm", "torchvision",
        "transformers", "warnings", "unittest", "pytest",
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
    "torch.nn": (
        "BatchNorm1d BatchNorm2d Conv1d Conv2d ConvTranspose2d Dropout Embedding GELU LayerNorm "
        "Linear MaxPool2d Module ModuleList ReLU Sequential Sigmoid"
    ),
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
    "executorch.backends.xnnpack.test.tester": "Tester",
    "executorch.backends.xnnpack.utils.configs": "get_xnnpack_edge_compile_config",
    "executorch.extension.pybindings.portable_lib": (
        "_load_for_executorch _load_for_executorch_from_buffer"
    ),
    "executorch.runtime": "Runtime Verification",
}

MEMBER_MODULES = {name: module for module, names in _MEMBERS.items() for name in names.split()}
USUAL_NAMES = {*MODULE_IMPORTS, *MEMBER_MODULES}

# The model libraries have thousands of names, which follow a few forms.
_LIBRARY_NAMES = {
    "torchvision.models": re.compile(
        r"""[A-Z]\w+_Weights | alexnet | googlenet | inception_v3 | vgg\d\d(?:_bn)? | densenet\d{3}
          | (?:wide_)?resnet\d{2,3}(?:_2)? | resnext\d+_\d+x\dd | mobilenet_v(?:2|3_small|3_large)
          | efficientnet_(?:b\d|v2_[sml]) | (?:shufflenet_v2_x|squeezenet|mnasnet)\d_\d+
          | convnext_(?:tiny|small|base|large) | vit_[blh]_\d\d | swin_(?:v2_)?[tsb]""",
        re.VERBOSE,
    ),
    "transformers": re.compile(
        r"""Auto(?:Config|Tokenizer|Model(?:For\w+)?)
          | (?:Albert|Bart|Bert|CLIP|DistilBert|GPT2|Gemma[23]?|Llama|Mistral|MobileBert|Phi3?
              |Qwen[23]|Roberta|T5|ViT|Wav2Vec2|Whisper)
            (?:Config|Model|LMHeadModel|For[A-Z]\w+|Tokenizer(?:Fast)?)""",
        re.VERBOSE,
    ),
}


def home_of(name: str) -> str | None:
    """The module that a bare name is usually imported from."""
    libraries = (module for module, names in _LIBRARY_NAMES.items() if names.fullmatch(name))
    return MEMBER_MODULES.get(name) or next(libraries, None)
