"""Small reports, and programs as the guest would describe them."""

from edgetriage.report.thread import Thread
from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.events import Axis, Input, ProgramEvent
from edgetriage.sandbox.executorch.events import Argument, ExportEvent

IMPORTS = "import torch\nfrom torch.export import export\nfrom executorch.exir import to_edge\n"

STATIC_LINEAR = f"""{IMPORTS}
model = torch.nn.Linear(4, 2).eval()
program = to_edge(export(model, (torch.randn(27, 4),))).to_executorch()
"""
RESIZE_LOG = "12-05 16:48:50.467: I/ETLOG(16887): Attempted to resize a static tensor to a new shape at dimension 0 old_size: 27 new_size: 14415"


XNNPACK = (
    "from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner\n"
)
LOAD = "from executorch.runtime import Runtime\nmethod = Runtime.get().load_program(program.buffer).load_method('forward')\n"


def model(body, arguments="x", parts="pass"):
    return f"""{IMPORTS}
class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        {parts}
    def forward(self, {arguments}):
        return {body}
"""


def report(script, log="", prose="My ExecuTorch model fails."):
    return Thread(body=f"{prose}\n\n```python\n{script}\n```\n\n```\n{log}\n```\n")


def tensor(name, *shape, dtype="float32", dynamic=()):
    axes = tuple(
        Axis(dimension=place, symbol=symbol, lower=0, upper=upper)
        for place, symbol, upper in dynamic
    )
    return Input(name=name, dtype=dtype, shape=shape, dynamic=axes)


def program(*inputs):
    return ProgramEvent(event="program", operators=(), delegates=(), planned_bytes=0, inputs=inputs)


def attempt(source, *inputs, line=None, training=False, arguments=None):
    """The source's last line exports a model with these inputs."""
    arguments = arguments or {
        declared.name: Argument(place=place) for place, declared in enumerate(inputs)
    }
    line = line or len(source.splitlines())
    export = ExportEvent(event="export", line=line, arguments=arguments, training=training)
    return Attempt(source, others=[export], programs=[program(*inputs)])
