"""The names of PyTorch and the standard library that scripts use, often without importing them."""

import re

EXPORT = re.compile(
    r"(?<!onnx\.)(?<!def )\b(?:(?:torch_|draft_)?export|export_for_training|export_to_edge"
    r"|export_to_exec_prog|capture_pre_autograd_graph|exir\.capture)\("
)
MODEL = re.compile(r"\bclass \w+\((?:\w+\.){0,3}Module\)|\bnn\.Sequential\(")
MODEL_LIBRARIES = ("torchvision", "timm", "transformers")
MODULES = frozenset({"numpy", "packaging", "pytest", "sympy", "torch", "typing_extensions"})
"""What any runtime has."""

# These count only before a dot: a bare `F` or `time` is the reporter's own variable.
MODULE_IMPORTS = {
    "torch": "import torch",
    "nn": "from torch import nn",
    "F": "import torch.nn.functional as F",
    "np": "import numpy as np",
    "models": "from torchvision import models",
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
}

MEMBER_MODULES = {name: module for module, names in _MEMBERS.items() for name in names.split()}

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
