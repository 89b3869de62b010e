"""Stands in for what the sandbox lacks: a GPU, and the C compiler that saving a library needs."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import tvm

from edgetriage.sandbox.guest.channel import Channel

from .running import runnable

_GPUS = ("cuda", "opencl", "vulkan", "metal", "rocm", "webgpu", "hexagon")


def use_the_cpu(asked_for: set[str]) -> None:
    """Gives the CPU to a script that asks for another device, and notes which that was."""

    def named(name: str) -> Callable[..., Any]:
        def device(*_: Any, **__: Any) -> Any:
            asked_for.add(name)
            return tvm.cpu()

        return device

    def by_kind(real: Callable[..., Any]) -> Callable[..., Any]:
        def device(kind: Any, *args: Any, **kwargs: Any) -> Any:
            name = next((name for name in _GPUS if name in str(kind)), None)
            return named(name)() if name else real(kind, *args, **kwargs)

        return device

    for module in (tvm, tvm.runtime):
        for name in vars(module).keys() & _GPUS:
            setattr(module, name, named(name))
        for name in vars(module).keys() & {"device", "device_from_target"}:
            setattr(module, name, by_kind(getattr(module, name)))


def keep_libraries_in_memory(channel: Channel) -> None:
    saved: dict[Path, Any] = {}
    load = tvm.runtime.load_module

    def export_library(built: Any, file_name: Any, *_: Any, **__: Any) -> None:
        channel.send("library-kept-in-memory")
        Path(file_name).touch()
        saved[Path(file_name).resolve()] = runnable(built)

    def load_module(path: Any) -> Any:
        known = saved.get(Path(path).resolve())
        return load(path) if known is None else known

    tvm.runtime.Executable.export_library = tvm.runtime.Module.export_library = export_library
    tvm.runtime.load_module = load_module
