"""Builds the environment for a TVM release, with onnxruntime and torch to compare it with."""

from packaging.version import Version

from edgetriage.errors import ExternalError, InputError
from edgetriage.sandbox.runtimes.catalogue import RuntimeKind
from edgetriage.sandbox.runtimes.environment import Environment, distribution_in
from edgetriage.sandbox.runtimes.torch_packages import install_torch

# These ask for any later release of their FFI, and fail to import beside it.
_FFI = {(0, 25): "apache-tvm-ffi==0.1.12"}
_TORCH = "2.13"
_CHECK = """
import numpy, onnxruntime, tvm
from onnx import TensorProto, helper
from tvm.relax.frontend.onnx import from_onnx
x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [4]) for name in "xy")
graph = helper.make_graph([helper.make_node("Sigmoid", ["x"], ["y"])], "check", [x], [y])
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=9)
machine = tvm.relax.VirtualMachine(tvm.compile(from_onnx(model), target="llvm"), tvm.cpu())
values = numpy.arange(4, dtype="float32")
[expected] = onnxruntime.InferenceSession(model.SerializeToString()).run(None, {"x": values})
numpy.testing.assert_allclose(machine["main"](tvm.runtime.tensor(values)).numpy(), expected, 1e-4)
"""
_TORCH_CHECK = """
import torch, tvm
from tvm.relax.frontend.torch import from_exported_program
exported = torch.export.export(torch.nn.Linear(4, 2), (torch.ones(3, 4),))
tvm.compile(from_exported_program(exported), target="llvm")
"""


def _build(environment: Environment, release: Version | None) -> None:
    if release is None:
        raise InputError("no nightly of TVM can be added: build it, and use `runtimes link`")
    pins = [_FFI[series] for series in [release.release[:2]] if series in _FFI]
    packages = [f"apache-tvm=={release}", *pins, "onnx", "onnxruntime", "pytest"]
    environment.install(f"tvm {release}", "--only-binary", ":all:", *packages)
    environment.check(_CHECK, "the runtime")


def _add_torch(environment: Environment) -> None:
    def finish() -> None:
        environment.install("what torch needs", *map(str, environment.needs_of(["torch"])))
        environment.check(_TORCH_CHECK, "torch")

    if not distribution_in(environment.interpreter, ["torch"]):
        try:
            install_torch(environment, _TORCH, finish)
        except ExternalError as error:
            environment.progress(f"Until this is run again, no torch model can be re-run: {error}")


RUNTIME = RuntimeKind(
    name="tvm",
    title="TVM",
    prefix="tvm-",
    distributions=("apache-tvm", "tvm"),
    needs="onnxruntime",
    oldest=Version("0.25.0"),
    usual="tvm-0.27.0",
    check=_CHECK,
    build=_build,
    complete=_add_torch,
)
