"""Scripts that lower a model to a backend, and healthy models for them."""

from edgetriage.sandbox.executorch.api import imports_for
from edgetriage.sandbox.executorch.backends import backend_named
from tests.sandbox.models import vision


def layers(listed, *shape):
    return f"model, inputs = nn.Sequential({listed}).eval(), (torch.randn{shape},)\n"


def computing(expression, inputs="torch.randn(2, 4, 8, 8)"):
    return f"""class Model(nn.Module):
    def forward(self, x):
        return {expression}
model, inputs = Model(), ({inputs},)
"""


def lowered(model, name):
    partitioner = backend_named(name).partitioner
    lowering = f"to_edge_transform_and_lower(exported, partitioner=[{partitioner}]).to_executorch()"
    imports = [
        "import torch, torch.nn.functional as F",
        "from torch import nn",
        *imports_for(lowering),
    ]
    return "\n".join([*imports, model, "exported = torch.export.export(model, inputs)", lowering])


HEALTHY = {
    "perceptron": layers("nn.Linear(64, 256), nn.GELU(), nn.Linear(256, 10), nn.Softmax(-1)", 4, 64),
    "convolutions": layers("nn.Conv2d(3, 8, 3), nn.BatchNorm2d(8), nn.ReLU(), nn.MaxPool2d(2)", 1, 3, 16, 16),
    "depthwise": layers("nn.Conv2d(8, 8, 3, groups=8), nn.Hardswish(), nn.AdaptiveAvgPool2d(1)", 1, 8, 12, 12),
    "audio": layers("nn.Conv1d(2, 8, 5, stride=2), nn.SiLU(), nn.Conv1d(8, 1, 3), nn.Tanh()", 1, 2, 200),
    "norms": layers("nn.GroupNorm(2, 4), nn.Linear(8, 8), nn.LayerNorm(8)", 2, 4, 8),
    "encoder layer": layers("nn.TransformerEncoderLayer(32, 4, 64, batch_first=True)", 1, 8, 32),
    "large and small outputs": computing("x.sum((2, 3)) * 1000, x.sigmoid() / 1000"),
    "slices": computing("torch.cat([x[:, :2].exp(), F.interpolate(x[:, 2:, ::2, ::2], scale_factor=2)], 1).permute(0, 2, 3, 1)"),
    "resnet18": vision("resnet18", 64),
    "mobilenet_v2": vision("mobilenet_v2", 64),
    "squeezenet1_1": vision("squeezenet1_1", 64),
}  # fmt: skip
ETHOS_U_QUANTIZING = """from executorch.backends.arm.ethosu import EthosUCompileSpec
from executorch.backends.arm.quantizer import EthosUQuantizer, get_symmetric_quantization_config
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e
quantizer = EthosUQuantizer(EthosUCompileSpec("ethos-u55-128"))
quantizer.set_global(get_symmetric_quantization_config())
model = prepare_pt2e(torch.export.export(model, inputs).module(), quantizer)
model(*inputs)
model = convert_pt2e(model)
"""
