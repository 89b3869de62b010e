"""The Python names that moved or were removed between ExecuTorch releases or their torch."""

from dataclasses import dataclass

from packaging.version import InvalidVersion, Version

from edgetriage.errors import InputError

Release = tuple[int, int]
_NEWEST: Release = (9999, 0)


@dataclass(frozen=True)
class _Move:
    old: str
    new: str
    old_ends: Release
    """The first release on which the old name is gone, or no longer fits the rest."""
    new_starts: Release = (0, 0)


_AO, _PT2E = "torch.ao.quantization", "torchao.quantization.pt2e"
# The first match wins, so a module stands before its package.
_MOVES = (
    _Move(
        f"{_AO}.quantizer.xnnpack_quantizer",
        "executorch.backends.xnnpack.quantizer.xnnpack_quantizer",
        old_ends=(0, 7),
        new_starts=(0, 6),
    ),
    *(
        _Move(f"{_AO}.{name}", f"{_PT2E}.{name}", old_ends=(0, 7), new_starts=(0, 7))
        for name in (
            "quantize_pt2e",
            "quantizer",
            "allow_exported_model_train_eval",
            "move_exported_model_to_eval",
            "move_exported_model_to_train",
        )
    ),
    _Move("executorch.sdk", "executorch.devtools", (0, 4)),
    _Move(
        "executorch.exir.backend.utils.get_delegation_info",
        "executorch.devtools.backend_debug.get_delegation_info",
        (0, 4),
    ),
    _Move("executorch.backends.arm.ethosu_partitioner", "executorch.backends.arm.ethosu", (1, 0)),
    _Move("torch._export.export", "torch.export.export", (0, 4)),
    _Move("torch.export.export_for_training", "torch.export.export", (1, 1)),
)

REMOVED_OPTIONS: dict[tuple[str, str], Release] = {
    ("ExecutorchBackendConfig", "extract_constant_segment"): (0, 4),
    ("EdgeCompileConfig", "_skip_type_promotion"): (1, 0),
    ("EdgeCompileConfig", "_use_edge_ops"): (1, 4),
}


def parse_release(release: str | None) -> Release:
    try:
        version = Version(release) if release is not None else None
    except InvalidVersion:
        raise InputError(f"{release!r} is not an ExecuTorch release number") from None
    return (version.major, version.minor) if version else _NEWEST


def name_on(release: Release, name: str) -> str:
    """The full dotted name that a module, class or function has on this release."""
    for move in _MOVES:
        if f"{name}.".startswith(f"{move.old}."):
            return move.new + name.removeprefix(move.old) if release >= move.old_ends else name
        if f"{name}.".startswith(f"{move.new}.") and release < move.new_starts:
            return move.old + name.removeprefix(move.new)
    return name
