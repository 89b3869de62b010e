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
}


def healthy(name):
    return HEAD + HEALTHY[name] + LOWER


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
