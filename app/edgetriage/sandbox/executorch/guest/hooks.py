"""Watches a script export and lower, so that its programs are known even if none is saved."""

import dataclasses
import functools
import importlib
import os
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import torch
from executorch import exir

from edgetriage.sandbox.guest.progress import Progress, script_line, summary_of
from edgetriage.sandbox.pytorch.guest.models import Export, has_same_weights, is_quantized, snapshot

from . import describe
from .lowering import Case, Lowering, Program, Step

_Function = Callable[..., Any]
_Hook = Callable[[_Function, Any, Any], Any]
_MOST_PROGRAMS = 64
# These export small patterns of their own, to look for in the model. A `Tester` does not.
_PATTERN_EXPORTERS = ("torch.", "torchao.", "executorch.backends.", "executorch.exir.")


class Recorder:
    def __init__(self, progress: Progress, planned_limit: int) -> None:
        self._progress = progress
        self._planned_limit = planned_limit
        self._busy = False
        self._exports: list[Export] = []
        self._unfinished: list[Any] = []
        self._float_models: Any = weakref.WeakKeyDictionary()
        self._module_lines: Any = weakref.WeakKeyDictionary()
        self._trains = False
        self.programs: list[Program] = []
        self.lowered_here = False

    def install(self, source: str) -> None:
        for name in ("export", "export_for_training"):
            self._wrap(torch.export, name, self._on_export)
        self._wrap(torch.export.ExportedProgram, "module", self._on_module)
        self._wrap(torch.export.ExportedProgram, "run_decompositions", self._on_decompose)
        for module in (exir, exir.program, exir.program._program):
            for name in ("to_edge", "to_edge_transform_and_lower"):
                self._wrap(module, name, self._on_lowering)
        for name in ("to_backend", "transform", "to_executorch"):
            self._wrap(exir.EdgeProgramManager, name, self._on_lowering)
        if "quantize_" in source:
            for name in ("torchao.quantization", "torchao.quantization.quant_api"):
                with suppress(ImportError):
                    self._wrap(importlib.import_module(name), "quantize_", self._on_quantize)
        # Training leaves the float model behind, so it is no measure of the quantization.
        self._trains = "prepare_qat" in source
        torch.nn.modules.module.register_module_module_registration_hook(self._on_submodule)

    def finish_lowering(self) -> None:
        """If the script built no program, takes the furthest that it got on to programs."""
        if self.programs:
            return
        unused = [export for export in self._exports if not export.used]
        self.lowered_here = bool(unused) and not self._unfinished
        if self.lowered_here:
            self._progress.channel.send("lowered-here")
        for edge in [*self._unfinished] or [exir.to_edge(export.program) for export in unused]:
            edge.to_executorch()

    def stop(self) -> None:
        self._busy = True

    def _wrap(self, owner: Any, name: str, hook: _Hook) -> None:
        original = getattr(owner, name, None)
        if original is None:
            return

        @functools.wraps(original)
        def watched(*args: Any, **kwargs: Any) -> Any:
            # Backends export and lower small patterns of their own along the way.
            caller = str(sys._getframe(1).f_globals.get("__name__"))
            is_a_pattern = caller.startswith(_PATTERN_EXPORTERS) and ".test." not in caller
            if self._busy or (hook == self._on_export and is_a_pattern):
                return original(*args, **kwargs)
            self._busy = True
            try:
                return hook(original, args, kwargs)
            finally:
                self._busy = False

        setattr(owner, name, watched)

    def _on_submodule(self, parent: Any, name: str, module: Any) -> None:
        if not self._busy and module is not None:
            with suppress(TypeError):  # One that cannot be hashed.
                self._module_lines.setdefault(module, script_line())

    def _on_quantize(self, quantize: _Function, args: Any, kwargs: Any) -> Any:
        model = args[0] if args else kwargs["model"]
        self._float_models.setdefault(model, snapshot(model))
        return quantize(*args, **kwargs)

    def _on_export(self, export: _Function, args: Any, kwargs: Any) -> Any:
        with self._progress.step("export"):
            model, step = Step.of(export, args, kwargs)
            facts = describe.export(model, step.options.get("args"), step.options.get("kwargs"))
            self._progress.channel.send("export", line=script_line(), **facts)
            try:
                exported = export(*args, **kwargs)
            except Exception:
                if refusal := _refusal(model, step):
                    self._progress.channel.send("stage", stage="export", eager_error=refusal)
                raise
        self._exports.append(self._with_models(exported, model))
        return exported

    def _with_models(self, exported: Any, model: Any) -> Export:
        if not isinstance(model, torch.fx.GraphModule):
            lines = {path: self._module_lines.get(part, 0) for path, part in model.named_modules()}
            return Export(exported, snapshot(model), self._float_models.get(model), lines)
        if "triage_export" not in model.meta:
            return Export(exported)
        first = self._exports[model.meta["triage_export"]]
        if is_quantized(exported.graph):
            float_model = None if self._trains else first.float_model or first.model
            return Export(exported, None, float_model, first.module_lines)
        unchanged = first.model is not None and has_same_weights(first.model, model)
        return Export(exported, first.model if unchanged else None, None, first.module_lines)

    def _on_module(self, module_of: _Function, args: Any, kwargs: Any) -> Any:
        module = module_of(*args, **kwargs)
        # Quantizing and copying both keep `meta`.
        module.meta = {**module.meta, "triage_export": self._exports.index(self._known(args[0]))}
        return module

    def _on_decompose(self, decompose: _Function, args: Any, kwargs: Any) -> Any:
        first, exported = self._known(args[0]), decompose(*args, **kwargs)
        exported._example_inputs = exported.example_inputs or first.program.example_inputs
        first.used = True
        self._exports.append(Export(exported, first.model, first.float_model, first.module_lines))
        return exported

    def _known(self, exported: Any) -> Export:
        if not any(export.program is exported for export in self._exports):
            # It was loaded from a file, or is a quantizer's pattern: never ours to lower.
            self._exports.append(Export(exported, used=True))
        return next(export for export in self._exports if export.program is exported)

    def _on_lowering(self, function: _Function, args: Any, kwargs: Any) -> Any:
        try:
            subject, step = Step.of(function, args, kwargs)
            lowering = self._lowering_of(subject).then(step)
        except (TypeError, AttributeError):  # The call is about to say what is wrong with it.
            return function(*args, **kwargs)
        cases = [Case(lowering, name, export.examples) for name, export in lowering.exports.items()]
        self._unfinished = [edge for edge in self._unfinished if edge is not subject]
        with self._progress.step("lower", cases):
            if step.name == "to_executorch" and _changes_buffers(subject):
                result = function(subject, **_naming_buffers(step).options)
            else:
                result = function(*args, **kwargs)
        if step.name == "to_executorch":
            self._add_program(result, lowering)
        else:
            result.triage_lowering = _Uncopied(lowering)
            self._unfinished.append(result)
        return result

    def _lowering_of(self, subject: Any) -> Lowering:
        if not isinstance(subject, exir.EdgeProgramManager):
            programs = subject if isinstance(subject, dict) else {"forward": subject}
            exports = {name: self._known(program) for name, program in programs.items()}
            for export in exports.values():
                export.used = True
            return Lowering(exports, ())
        if known := getattr(subject, "triage_lowering", None):
            lowering: Lowering = known.lowering
            return lowering
        exports = {name: Export(subject.exported_program(name)) for name in sorted(subject.methods)}
        return Lowering(exports, ())

    def _add_program(self, manager: Any, lowering: Lowering) -> None:
        if len(self.programs) >= _MOST_PROGRAMS:
            self._progress.channel.send("unjudged")
            return
        facts = describe.program(manager, lowering)
        self._progress.channel.send("program", **facts)
        if facts["planned_bytes"] > self._planned_limit:
            os._exit(0)  # Before the script itself can load it.
        self.programs.append(
            Program(
                len(self.programs), manager, lowering, {*facts["delegates"]}, not facts["not_run"]
            )
        )


class _Uncopied:
    """Holds a lowering on an object that the script may deep-copy."""

    def __init__(self, lowering: Lowering) -> None:
        self.lowering = lowering

    def __deepcopy__(self, memo: Any) -> "_Uncopied":
        return self


def _refusal(model: Any, export: Step) -> str:
    """How the model fails on the example inputs without any export, if it does."""
    args, kwargs = export.options.get("args"), export.options.get("kwargs") or {}
    if (copy := snapshot(model)) is None or not isinstance(args, tuple):
        return ""
    try:
        copy(*args, **kwargs)
    except Exception as error:
        return summary_of(error)
    return ""


def _changes_buffers(edge: Any) -> bool:
    programs = map(edge.exported_program, edge.methods)
    return any(program.graph_signature.buffers_to_mutate for program in programs)


def _naming_buffers(step: Step) -> Step:
    """The call of `to_executorch`, made to store names by which changed buffers can be read."""
    config = step.options.get("config") or exir.ExecutorchBackendConfig()
    if not hasattr(config, "emit_mutable_buffer_names"):
        return step
    config = dataclasses.replace(config, emit_mutable_buffer_names=True)
    return Step(step.function, {**step.options, "config": config})
