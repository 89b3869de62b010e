"""Scripts for library models: healthy ones, and ones with a real fault in the middle."""

HEAD = """import torch, torch.nn.functional as F
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.exir import to_edge_transform_and_lower
"""
QUANTIZE = """from executorch.backends.xnnpack.quantizer.xnnpack_quantizer import XNNPACKQuantizer, get_symmetric_quantization_config
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e
quantizer = XNNPACKQuantizer().set_global(get_symmetric_quantization_config(is_per_channel=True, is_dynamic={dynamic}))
model = prepare_pt2e(torch.export.export(model, inputs).module(), quantizer)
model(*inputs)
model = convert_pt2e(model)
"""
LOWER = """exported = torch.export.export(model, inputs)
program = to_edge_transform_and_lower(exported, partitioner=[XnnpackPartitioner()]).to_executorch()
"""
IMAGE = "inputs = (torch.randn(1, 3, {size}, {size}),)\n"
TOKENS = "inputs = (torch.randint(0, 1000, (1, 12)),)\n"


def vision(name, size=96):
    model = f"import torchvision\nmodel = torchvision.models.{name}(weights='DEFAULT').eval()\n"
    return model + IMAGE.format(size=size)


def timm(name, size=96):
    model = f"import timm\nmodel = timm.create_model('{name}', pretrained=True).eval()\n"
    return model + IMAGE.format(size=size)


def language(name, options):
    model = f"model = transformers.AutoModel.from_pretrained('{name}', {options})\n"
    return f"import transformers\n{model}{TOKENS}"


BERT = language("bert-base-uncased", "num_hidden_layers=2")
DISTILBERT = language("distilbert/distilbert-base-uncased", "n_layers=2")
STATIC, DYNAMIC = QUANTIZE.format(dynamic=False), QUANTIZE.format(dynamic=True)
ENCODER = """model = torch.nn.TransformerEncoderLayer(32, 4, 64, batch_first=True).eval()
inputs = (torch.randn(1, 8, 32),)
shapes = [{1: torch.export.Dim("length", max=256)}]
"""
CACHED = """class Attention(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.project = torch.nn.Linear(32, 96)
        self.register_buffer("keys", torch.zeros(1, 16, 32))
        self.register_buffer("values", torch.zeros(1, 16, 32))
    def forward(self, x, positions):
        query, key, value = self.project(x).chunk(3, -1)
        self.keys[:, positions] = key
        self.values[:, positions] = value
        mask = torch.arange(16)[None] <= positions[:, None]
        return F.scaled_dot_product_attention(query, self.keys, self.values, mask)
model = Attention().eval().requires_grad_(False)
"""
STREAMING = """class Streaming(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = torch.nn.Conv1d(4, 4, 3)
        self.register_buffer("tail", torch.zeros(1, 4, 2))
    def forward(self, x):
        x = torch.cat([self.tail, x], 2)
        self.tail.copy_(x[:, :, -2:])
        return self.conv(x)
model, inputs = Streaming().eval(), (torch.randn(1, 4, 10),)
"""
RECURRENT = """class Recurrent(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.cell = torch.nn.GRUCell(8, 16)
        self.register_buffer("hidden", torch.zeros(1, 16))
    def forward(self, x):
        hidden = self.cell(x, self.hidden)
        self.hidden.copy_(hidden)
        return hidden * 2
model, inputs = Recurrent().eval().requires_grad_(False), (torch.randn(1, 8),)
"""
CACHE_AS_INPUT = """class Step(torch.nn.Module):
    def forward(self, cache, x):
        cache.mul_(0.5).add_(x.tanh())
        return cache.sum(1)
model, inputs = Step(), (torch.randn(2, 8), torch.randn(2, 8))
"""
HEALTHY = {
    "resnet18": vision("resnet18"),
    "resnet50": vision("resnet50"),
    "mobilenet_v2": vision("mobilenet_v2"),
    "mobilenet_v3_small": vision("mobilenet_v3_small"),
    "squeezenet1_1": vision("squeezenet1_1"),
    "shufflenet_v2_x0_5": vision("shufflenet_v2_x0_5"),
    "efficientnet_b0": vision("efficientnet_b0"),
    "convnext_tiny": vision("convnext_tiny", 64),
    "resnet18, int8": vision("resnet18") + STATIC,
    "mobilenet_v2, int8": vision("mobilenet_v2") + STATIC,
    "squeezenet1_1, int8": vision("squeezenet1_1") + STATIC,
    "timm mobilenetv3_small_050": timm("mobilenetv3_small_050"),
    "timm regnetx_002": timm("regnetx_002"),
    "timm vit_tiny": timm("vit_tiny_patch16_224", 224),
    "timm resnet10t, int8": timm("resnet10t") + STATIC,
    "timm regnetx_002, int8": timm("regnetx_002") + STATIC,
    "bert": BERT,
    "distilbert": DISTILBERT,
    "gpt2": language("gpt2", "n_layer=2, use_cache=False"),
    "bert, dynamic int8": BERT + DYNAMIC,
    "resnet18, any batch": vision("resnet18", 64).replace("randn(1,", "randn(2,")
    + "shapes = [{0: torch.export.Dim('batch', max=16)}]\n",
    "mobilenet_v2, any size": vision("mobilenet_v2")
    + "shapes = [{2: 32 * torch.export.Dim('h', min=2, max=8), 3: 32 * torch.export.Dim('w', min=2, max=8)}]\n",
    "bert, any length": BERT + "shapes = [{1: torch.export.Dim('length', max=128)}]\n",
    "gpt2, any length": language("gpt2", "n_layer=2, use_cache=False")
    + "shapes = [{1: torch.export.Dim('length', max=64)}]\n",
    "encoder layer, any length": ENCODER,
    "attention with a cache": CACHED + "inputs = (torch.randn(1, 1, 32), torch.tensor([3]))\n",
    "attention with a cache, any length": CACHED
    + "inputs = (torch.randn(1, 4, 32), torch.arange(4))\n"
    + "length = torch.export.Dim('length', max=15)\nshapes = [{1: length}, {0: length}]\n",
    "streaming convolution": STREAMING,
    "recurrent cell": RECURRENT,
    "cache as an input": CACHE_AS_INPUT,
}


def healthy(name):
    if "shapes =" not in HEALTHY[name]:
        return HEAD + HEALTHY[name] + LOWER
    return HEAD + HEALTHY[name] + LOWER.replace("inputs)", "inputs, dynamic_shapes=shapes)")


def with_fault(expression, network="resnet18", part="layer2"):
    """The network, with the expression applied to `x` after one of its parts."""
    return f"""{HEAD}import torchvision

class Step(torch.nn.Module):
    def forward(self, x):
        return {expression}

model = torchvision.models.{network}()
model.{part} = torch.nn.Sequential(model.{part}, Step())
model.eval()
{IMAGE.format(size=64)}{LOWER}"""
