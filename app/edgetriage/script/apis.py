"""Rewrites calls that the target release no longer has, or does not have yet."""

import ast
from collections.abc import Callable
from copy import copy

from edgetriage.script.editor import Edit, Script
from edgetriage.script.history import REMOVED_OPTIONS, Release, name_on
from edgetriage.script.syntax import argument, calls, dotted, last_name, source, string_value
from edgetriage.script.values import quoted

_Rewrite = tuple[str, str] | None
"""The new code for a call, and the repair in words."""
# Of two nested edits only the outer is applied, so the rules run several times.
_ROUNDS = 3


def update_apis(script: Script, release: Release) -> None:
    rules: list[Callable[[ast.Call, Release], _Rewrite]] = [
        _pre_autograd_capture,
        _exir_capture,
        _removed_options,
        _named_planner,
        _save_method,
    ]
    own = {node.name for node in ast.walk(script.tree) if isinstance(node, ast.FunctionDef)}
    for rule in rules * _ROUNDS:
        found = [
            (call, rewrite)
            for call in calls(script.tree)
            if dotted(call.func) not in own and (rewrite := rule(call, release))
        ]
        script.edit([(call, new) for call, (new, _) in found], [note for _, (_, note) in found])
    _move_attributes(script, release)


def _pre_autograd_capture(call: ast.Call, release: Release) -> _Rewrite:
    if last_name(call.func) != "capture_pre_autograd_graph" or release < (0, 5):
        return None
    successor = "torch.export.export" + ("_for_training" if release < (0, 7) else "")
    renamed = [
        ast.keyword("mod" if option.arg == "f" else option.arg, option.value)
        for option in call.keywords
    ]
    # Its fourth parameter became keyword-only.
    renamed += [ast.keyword("dynamic_shapes", shapes) for shapes in call.args[3:4]]
    new = ast.Call(ast.Name(successor), call.args[:3], renamed)
    return (
        f"{source(new)}.module()",
        f"Replaced `capture_pre_autograd_graph`, which is gone, with `{successor}(...).module()`.",
    )


def _exir_capture(call: ast.Call, release: Release) -> _Rewrite:
    if not (isinstance(call.func, ast.Attribute) and call.func.attr == "to_edge"):
        return None
    capture = call.func.value
    if not (isinstance(capture, ast.Call) and dotted(capture.func).endswith("exir.capture")):
        return None
    model, inputs = argument(capture, 0, "f"), argument(capture, 1, "args")
    if model is None or inputs is None:
        return None
    config = argument(call, 0, "config")
    suffix = f", compile_config={source(config)}" if config else ""
    return (
        f"to_edge(torch.export.export({source(model)}, {source(inputs)}){suffix})",
        "Replaced the retired `exir.capture(...).to_edge()` with `to_edge(export(...))`.",
    )


def _removed_options(call: ast.Call, release: Release) -> _Rewrite:
    name = last_name(call.func)
    gone = [
        option
        for option in call.keywords
        if (since := REMOVED_OPTIONS.get((name, option.arg or ""))) and release >= since
    ]
    if not gone:
        return None
    new = copy(call)
    new.keywords = [option for option in call.keywords if option not in gone]
    options = " and ".join(f"`{option.arg}`" for option in gone)
    return source(new), f"Removed {options}, which `{name}` no longer takes."


def _named_planner(call: ast.Call, release: Release) -> _Rewrite:
    algorithm = argument(call, 0, "memory_planning_algo")
    if last_name(call.func) != "MemoryPlanningPass" or string_value(algorithm) != "greedy":
        return None
    if len(call.args) > 1:
        return None
    new = ast.Call(
        call.func, [], [option for option in call.keywords if option.value is not algorithm]
    )
    return source(new), 'Removed `"greedy"`: `MemoryPlanningPass` no longer takes a name.'


def _save_method(call: ast.Call, release: Release) -> _Rewrite:
    if release >= (0, 5) or not isinstance(call.func, ast.Attribute) or call.func.attr != "save":
        return None
    path = string_value(argument(call, 0, "path"))
    if not (path and path.endswith(".pte")):
        return None
    return (
        f"Path({path!r}).write_bytes({source(call.func.value)}.buffer)",
        "Replaced `save`, which this release does not have yet, with a plain write.",
    )


def _move_attributes(script: Script, release: Release) -> None:
    """Updates moved names written in full, as in `torch.export.export_for_training(...)`."""
    edits: list[Edit] = []
    repairs, modules = [], []
    nodes = [node for node in ast.walk(script.tree) if isinstance(node, ast.Attribute)]
    inner = {node.value for node in nodes}
    for node in nodes:
        old = dotted(node)
        if node not in inner and (new := name_on(release, old)) != old:
            edits.append((node, new))
            repairs.append(moved(old, new))
            modules.append(f"import {new.rpartition('.')[0]}\n")
    script.edit(edits, repairs)
    if modules:
        script.prepend("".join(dict.fromkeys(modules)), [])


def moved(old: str, new: str) -> str:
    """Describes a move. If only the module changed it names just that, so repeats collapse."""
    if old.rpartition(".")[2] == new.rpartition(".")[2]:
        old, new = old.rpartition(".")[0], new.rpartition(".")[0]
    return f"Replaced {quoted(old)} with {quoted(new)}, to suit this release."
