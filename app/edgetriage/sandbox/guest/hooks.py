"""Watches a snippet export and lower, so that its program is known even if it is never saved."""

import functools
import os
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

import torch
from executorch import exir

from . import describe
from .channel import Channel

SNIPPET = "snippet.py"
_Hook = Callable[..., Any]


class Recorder:
    def __init__(self, channel: Channel, planned_limit: int) -> None:
        self._channel = channel
        self._planned_limit = planned_limit
        self._busy = False
        self._models: list[tuple[Any, Any]] = []
        self._exported: Any = None
        self._edge: Any = None
        self.program: Any = None

    def install(self) -> None:
        for name in ("export", "export_for_training"):
            self._wrap(torch.export, name, self._on_export)
        for module in (exir, exir.program, exir.program._program):
            for name in ("to_edge", "to_edge_transform_and_lower"):
                self._wrap(module, name, self._on_to_edge)
        for name in ("to_backend", "transform"):
            self._wrap(exir.EdgeProgramManager, name, self._on_edge_step)
        self._wrap(exir.EdgeProgramManager, "to_executorch", self._on_to_executorch)

    def finish_lowering(self) -> None:
        """Takes the furthest stage that the snippet reached on to a program."""
        if self.program is None and self._edge is not None:
            self._edge.to_executorch()
        elif self.program is None and self._exported is not None:
            exir.to_edge(self._exported).to_executorch()

    def main_method(self) -> tuple[str, Any]:
        """The name of the method to run, and the exported program that it came from."""
        origins = self.program.triage_origins
        name = "forward" if "forward" in origins else next(iter(origins))
        return name, origins[name]

    def model_of(self, exported: Any) -> Any:
        for known, model in self._models:
            if known is exported:
                return model
        return exported.module()

    def stop(self) -> None:
        self._busy = True

    def _wrap(self, owner: Any, name: str, hook: _Hook) -> None:
        original = getattr(owner, name, None)
        if original is None:
            return

        @functools.wraps(original)
        def watched(*args: Any, **kwargs: Any) -> Any:
            # Backends export and lower small patterns of their own along the way.
            if self._busy:
                return original(*args, **kwargs)
            self._busy = True
            try:
                return hook(sys._getframe(1), lambda: original(*args, **kwargs), *args, **kwargs)
            finally:
                self._busy = False

        setattr(owner, name, watched)

    def _on_export(
        self,
        caller: FrameType,
        proceed: _Hook,
        mod: Any = None,
        args: Any = (),
        kwargs: Any = None,
        *_: Any,
        **__: Any,
    ) -> Any:
        if not _in_snippet(caller):
            return proceed()
        self._channel.send("stage", stage="export")
        self._channel.send("export", line=caller.f_lineno, **describe.export(mod, args, kwargs))
        self._exported = proceed()
        self._models.append((self._exported, mod))
        return self._exported

    def _on_to_edge(
        self, caller: FrameType, proceed: _Hook, programs: Any = None, *_: Any, **__: Any
    ) -> Any:
        if _in_snippet(caller):
            self._channel.send("stage", stage="lower")
        origins = programs if isinstance(programs, dict) else {"forward": programs}
        return self._keep_edge(caller, proceed(), origins)

    def _on_edge_step(
        self, caller: FrameType, proceed: _Hook, edge: Any, *_: Any, **__: Any
    ) -> Any:
        return self._keep_edge(caller, proceed(), getattr(edge, "triage_origins", {}))

    def _keep_edge(self, caller: FrameType, edge: Any, origins: dict[str, Any]) -> Any:
        edge.triage_origins = origins
        if _in_snippet(caller):
            self._edge = edge
        return edge

    def _on_to_executorch(
        self, caller: FrameType, proceed: _Hook, edge: Any, *_: Any, **__: Any
    ) -> Any:
        self._channel.send("stage", stage="lower")
        program = self.program = proceed()
        program.triage_origins = getattr(edge, "triage_origins", None) or {
            name: edge.exported_program(name) for name in edge.methods
        }
        facts = describe.program(program, *self.main_method())
        self._channel.send("program", **facts)
        if facts["planned_bytes"] > self._planned_limit:
            os._exit(0)  # Before the snippet itself can load it.
        self._channel.send("stage", stage="execute")
        return program


def _in_snippet(frame: FrameType) -> bool:
    return frame.f_code.co_filename == SNIPPET
