"""The backends that a re-run can lower to. A new one is one more entry in `BACKENDS`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Bypass:
    """A change to a script that keeps some operators away from a partitioner.

    In the code, `{names}` is a list like `["aten.round.default"]`, `{short_names}` the same
    without `aten.`, and `{operators}` the operators of the Edge dialect themselves.
    """

    keyword: str = ""
    value: str = ""
    """What to pass to the partitioner under that keyword."""
    lines: tuple[str, ...] = ()
    """What must stand before its call."""


@dataclass(frozen=True)
class Backend:
    name: str
    title: str
    delegate: str
    """Its id in a program."""
    package: str
    """The part of ExecuTorch that holds it."""
    partitioner: str
    """How it is usually lowered to."""
    bypasses: tuple[Bypass, ...]
    runner: Literal["runtime", "reference-model"] | None = None
    """What runs its programs on a Linux CPU, if anything can."""
    dtype: str = "float32"
    """The coarsest type that it may compute a float32 model in, which sets the tolerance."""
    packages: tuple[str, ...] = ()
    """What `runtimes add --backends` installs."""
    modules: frozenset[str] = frozenset()
    """The top-level modules of those packages."""
    tester: str = ""
    """The class with which its own tests are written, in full."""

    @property
    def partitioner_class(self) -> str:
        return self.partitioner.partition("(")[0]


def _openvino_dtype() -> str:
    """It computes in 16 bits, except on an x86 CPU that has no instructions for that."""
    info = Path("/proc/cpuinfo")
    flags = info.read_text() if info.exists() else ""
    return "float32" if "sse2" in flags and "bf16" not in flags else "bfloat16"


_BACKENDS = "executorch.backends"
_EDGE_OPERATORS = "from executorch.exir.dialects._ops import ops as exir_ops"
_ARM_BYPASS = Bypass("additional_checks", "[DontPartition(*{operators})]", (_EDGE_OPERATORS,))
_TOSA_PACKAGES = ("tosa-tools==2026.5.0", "ml-dtypes==0.5.1")
_TOSA_MODULES = frozenset({"tosa_serializer", "tosa_reference_model", "ml_dtypes"})

XNNPACK = Backend(
    name="xnnpack",
    title="XNNPACK",
    delegate="XnnpackBackend",
    package=f"{_BACKENDS}.xnnpack",
    partitioner="XnnpackPartitioner()",
    bypasses=(
        Bypass(
            "configs",
            "[c for c in ALL_PARTITIONER_CONFIGS if c.target_name not in {short_names}]",
            (f"from {_BACKENDS}.xnnpack.partition.config import ALL_PARTITIONER_CONFIGS",),
        ),
    ),
    runner="runtime",
    tester=f"{_BACKENDS}.xnnpack.test.tester.Tester",
)
BACKENDS = (
    XNNPACK,
    Backend(
        name="vulkan",
        title="Vulkan",
        delegate="VulkanBackend",
        package=f"{_BACKENDS}.vulkan",
        partitioner="VulkanPartitioner()",
        bypasses=(Bypass("operator_blocklist", "{operators}", (_EDGE_OPERATORS,)),),
        tester=f"{_BACKENDS}.vulkan.test.tester.VulkanTester",
    ),
    Backend(
        name="coreml",
        title="Core ML",
        delegate="CoreMLBackend",
        package=f"{_BACKENDS}.apple.coreml",
        partitioner="CoreMLPartitioner()",
        bypasses=(Bypass("skip_ops_for_coreml_delegation", "{names}"),),
        packages=("coremltools",),
        modules=frozenset({"coremltools"}),
        tester=f"{_BACKENDS}.apple.coreml.test.tester.CoreMLTester",
    ),
    Backend(
        name="openvino",
        title="OpenVINO",
        delegate="OpenvinoBackend",
        package=f"{_BACKENDS}.openvino",
        partitioner='OpenvinoPartitioner([CompileSpec("device", b"CPU")])',
        # Its own `op_types_to_skip` is read only for operators that it does not support.
        bypasses=(
            Bypass(
                lines=(
                    f"from {_BACKENDS}.openvino.partitioner import OpenvinoOperatorsSupport",
                    "is_supported = OpenvinoOperatorsSupport.is_node_supported",
                    "OpenvinoOperatorsSupport.is_node_supported = lambda self, modules, node: (",
                    '    getattr(node.target, "__name__", "") not in {names}',
                    "    and is_supported(self, modules, node)",
                    ")",
                )
            ),
        ),
        runner="runtime",
        dtype=_openvino_dtype(),
        # The partitioner needs nncf, and no other release of it suits both openvino and torch.
        packages=("openvino==2025.4.1", "nncf==3.1.0"),
        modules=frozenset({"openvino", "nncf"}),
        tester=f"{_BACKENDS}.openvino.test.tester.OpenVINOTester",
    ),
    Backend(
        name="tosa",
        title="TOSA",
        delegate="TOSABackend",
        package=f"{_BACKENDS}.arm",
        partitioner='TOSAPartitioner(TosaCompileSpec("TOSA-1.0+FP"))',
        bypasses=(_ARM_BYPASS,),
        runner="reference-model",
        packages=_TOSA_PACKAGES,
        modules=_TOSA_MODULES,
        tester=f"{_BACKENDS}.arm.test.tester.test_pipeline.TosaPipelineFP",
    ),
    Backend(
        name="ethos-u",
        title="Ethos-U",
        delegate="EthosUBackend",
        package=f"{_BACKENDS}.arm",
        partitioner='EthosUPartitioner(EthosUCompileSpec("ethos-u55-128"))',
        bypasses=(_ARM_BYPASS,),
        packages=("ethos-u-vela", *_TOSA_PACKAGES),
        modules=_TOSA_MODULES | {"ethosu"},
    ),
)


def backend_named(name: str) -> Backend | None:
    """By its name, the id of its delegate, or the class of one of its partitioners."""
    by_name = name.lower().replace("_", "").replace("-", "")
    return next((one for one in BACKENDS if by_name.startswith(one.name.replace("-", ""))), None)
