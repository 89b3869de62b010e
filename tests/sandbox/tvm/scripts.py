"""Scripts for TVM as reporters write them, and healthy models."""

ONNX_HEAD = """import numpy as np
import onnxruntime as ort
import tvm
from onnx import TensorProto, helper, numpy_helper
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

rng = np.random.default_rng(0)
def rand(*shape):
    return (0.3 * rng.standard_normal(shape)).astype("float32")
def ints(*values):
    return np.array(values, dtype="int64")
node = helper.make_node
"""
RUN = """vm = relax.VirtualMachine(tvm.compile(mod, target="llvm"), tvm.cpu())
vm["main"](tvm.runtime.tensor(x))
"""


def onnx_model(nodes, weights="", shape=(1, 4, 8, 8), dtype="float32", declared=None):
    """The nodes take `x` and give `y`. It ends by defining `model` and `x`."""
    kind = f'helper.np_dtype_to_tensor_dtype(np.dtype("{dtype}"))'
    listed = "".join(f"    {node},\n" for node in nodes)
    return f"""{ONNX_HEAD}nodes = [
{listed}]
weights = dict({weights})
graph = helper.make_graph(
    nodes,
    "model",
    [helper.make_tensor_value_info("x", {kind}, {list(declared or shape)})],
    [helper.make_tensor_value_info("y", {kind}, None)],
    [numpy_helper.from_array(value, name) for name, value in weights.items()],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=9)
x = (3 * rand{tuple(shape)}).astype("{dtype}")
"""


def imported(*arguments, **options):
    return f"{onnx_model(*arguments, **options)}mod = from_onnx(model)\n{RUN}"


def chain(blocks, fault):
    """Three nodes for each block, and the fault, which takes `f` and gives `g`, a third of the way."""
    nodes, last = [], "x"
    for at in range(blocks):
        is_before, is_last = at == blocks // 3, at == blocks - 1
        result = "f" if is_before else "y" if is_last else f"a{at}"
        nodes += [
            f'node("Conv", ["{last}", "w"], ["c{at}"], pads=[1, 1, 1, 1])',
            f'node("Tanh", ["c{at}"], ["t{at}"])',
            f'node("Add", ["t{at}", "{last}"], ["{result}"])',
            *[fault] * is_before,
        ]
        last = "g" if is_before else result
    return nodes


RESIZE = 'node("Resize", ["f", "", "scales"], ["g"], mode="linear")'
RESIZE_WEIGHTS = 'w=rand(4, 4, 3, 3), scales=np.array([1, 1, 1.4, 1.4], dtype="float32")'


PRELU = imported(
    chain(3, 'node("PRelu", ["f", "s"], ["g"])'), "w=rand(4, 4, 3, 3), s=rand(4, 1, 1)"
)
PRELU_LOG = "ValueError: Unsupported PRelu slope shape: R.shape([4, 1, 1])"


def torch_model(body, parts="pass", shape=(1, 4, 8, 8)):
    return f"""import torch
import torch.nn.functional as F
import tvm
from torch import nn
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program, from_fx

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        {parts}
    def forward(self, x):
        return {body}

model, x = Net().eval(), torch.randn{tuple(shape)}
"""


FROM_EXPORT = f"mod = from_exported_program(torch.export.export(model, (x,)))\nx = x.numpy()\n{RUN}"
WITH_PARAMETERS = """mod = from_exported_program(torch.export.export(model, (x,)), keep_params_as_input=True)
mod, params = relax.frontend.detach_params(mod)
mod = relax.get_pipeline("zero")(mod)
vm = relax.VirtualMachine(tvm.compile(mod, target="llvm"), tvm.cpu())
vm["main"](tvm.runtime.tensor(x.numpy()), *params["main"])
"""
FROM_FX = f"""mod = from_fx(torch.fx.symbolic_trace(model), [(x.shape, "float32")])
x = x.numpy()
{RUN}"""


def tvmscript(*bindings, shape=(4, 8), before=""):
    """The bindings read `x`, and the last gives `y`."""
    body = "".join(f"            {line}\n" for line in bindings)
    return f"""import numpy as np
import tvm
from tvm import relax
from tvm.script import ir as I, relax as R, tirx as T
{before}
@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor({shape}, "float32")):
        with R.dataflow():
{body}            R.output(y)
        return y

mod, x = Module, np.random.randn{shape}.astype("float32")
"""


BUCKETIZE = tvmscript(
    "a = R.exp(x)",
    "b = R.bucketize(a, R.const(w), out_int32=False, right=False)",
    "y = R.add(b, b)",
    before='w = np.array([0.5, 1, 2], "float32")',
)


SCHEDULE = """import tvm
from tvm.script import tirx as T

@T.prim_func(s_tir=True)
def product(a: T.Buffer((8, 8), "float32"), b: T.Buffer((8, 8), "float32")):
    total = T.sblock_alloc_buffer((8, 8), "float32")
    for i, j, k in T.grid(8, 8, 8):
        with T.sblock("sum"):
            row, column, step = T.axis.remap("SSR", [i, j, k])
            with T.init():
                total[row, column] = T.float32(0)
            total[row, column] = total[row, column] + a[row, step] * a[step, column]
    for i, j in T.grid(8, 8):
        with T.sblock("relu"):
            row, column = T.axis.remap("SS", [i, j])
            b[row, column] = T.max(total[row, column] + T.float32(1), T.float32(0))

schedule = tvm.s_tir.Schedule(product)
"""


def after_a_convolution(*bindings):
    """The bindings read `c`, and may use `b` as one value for each channel."""
    weights = 'w, b = np.random.rand(4, 4, 1, 1).astype("float32"), np.full(4, 2, "float32")'
    convolution = ["a = R.nn.relu(x)", "c = R.nn.conv2d(a, R.const(w))"]
    return tvmscript(*convolution, *bindings, shape=(1, 4, 4, 4), before=weights)


def passes(*names):
    listed = ", ".join(f"relax.transform.{name}()" for name in names)
    return f"mod = tvm.transform.Sequential([{listed}])(mod)\n"


FUSING = passes("LegalizeOps", "AnnotateTIROpPattern", "FoldConstant", "FuseOps", "FuseTIR")
_BATCH_NORM = 'node("BatchNormalization", ["c", "scale", "b", "b", "var"], ["n"])'
_ATTENTION = [
    'node("MatMul", ["x", "w"], ["q"])',
    'node("Transpose", ["x"], ["k"], perm=[0, 2, 1])',
    'node("MatMul", ["q", "k"], ["s"])',
    'node("Softmax", ["s"], ["p"], axis=-1)',
    'node("MatMul", ["p", "x"], ["a"])',
    'node("LayerNormalization", ["a", "g", "g"], ["y"])',
]
_CONVOLUTION = "self.net = nn.Sequential(nn.Conv2d(4, 8, 3), nn.BatchNorm2d(8), nn.ReLU(), nn.MaxPool2d(2), nn.Flatten(), nn.Linear(72, 5))"
HEALTHY = {
    "60 residual nodes": imported(
        chain(20, 'node("Relu", ["f"], ["g"])'), "w=rand(4, 4, 3, 3) / 3"
    ),
    "batch norm": imported(
        ['node("Conv", ["x", "w"], ["c"])', _BATCH_NORM, 'node("GlobalAveragePool", ["n"], ["y"])'],
        "w=rand(6, 4, 3, 3), scale=rand(6), b=rand(6), var=rand(6) ** 2 + 1",
    ),
    "attention": imported(_ATTENTION, "w=rand(16, 16), g=rand(16)", (2, 12, 16)),
    "a dynamic batch": imported(
        ['node("Gemm", ["x", "w"], ["h"])', 'node("Sigmoid", ["h"], ["y"])'],
        "w=rand(512, 9)",
        (3, 512),
        declared=["batch", 512],
    ),
    "float16": imported(
        ['node("MatMul", ["x", "w"], ["h"])', 'node("Relu", ["h"], ["y"])'],
        'w=rand(128, 32).astype("float16")',
        (8, 128),
        "float16",
    ),
    "integers": imported(
        ['node("Mul", ["x", "w"], ["h"])', 'node("ReduceMax", ["h"], ["y"])'],
        "w=ints(7)",
        dtype="int64",
    ),
    "no kernel": imported(['node("Identity", ["x"], ["y"])']),
    "only imported": onnx_model(_ATTENTION, "w=rand(16, 16), g=rand(16)", (2, 12, 16))
    + "from_onnx(model)",
    "torch": torch_model("self.net(x)", _CONVOLUTION) + FROM_EXPORT,
    "torch, weights as inputs": torch_model("self.net(x)", _CONVOLUTION) + WITH_PARAMETERS,
    "a transformer layer": torch_model(
        "self.net(x)",
        "self.net = nn.TransformerEncoderLayer(16, 2, 32, batch_first=True)",
        (2, 5, 16),
    )
    + FROM_EXPORT,
    "torch.fx": torch_model("F.gelu(self.net(x))", "self.net = nn.Conv2d(4, 2, 3)") + FROM_FX,
    "fused TVMScript": tvmscript(
        "a = R.matmul(x, R.const(w))",
        "y = R.nn.softmax(R.exp(a))",
        before='w = np.random.randn(8, 8).astype("float32") / 4',
    )
    + FUSING
    + RUN,
    "TIR": """import tvm
from tvm.script import ir as I, tirx as T

@I.ir_module
class Module:
    @T.prim_func(s_tir=True)
    def main(a: T.Buffer((16,), "float32"), b: T.Buffer((16,), "float32")):
        for i in T.unroll(16):
            b[i] = a[i] * T.float32(2)

tvm.tirx.transform.UnrollLoop()(Module)
""",
}
