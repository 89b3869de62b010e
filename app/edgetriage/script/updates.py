"""Rewrites calls that the target release no longer has, or does not have yet."""

import ast
from collections.abc import Callable
from itertools import takewhile

from edgetriage.script.api import Api
from edgetriage.script.editor import Edit, Script
from edgetriage.script.moves import Release
from edgetriage.script.syntax import calls, dotted
from edgetriage.script.values import quoted

Rewrite = tuple[str, str] | None
"""The new code for a call, and the repair in words."""
# Of two nested edits only the outer is applied, so the rules run several times.
_ROUNDS = 3


def update_apis(script: Script, api: Api, release: Release) -> None:
    api.update(script, release)
    _move_attributes(script, api, release)


def rewrite_calls(
    rules: tuple[Callable[[ast.Call, Release], Rewrite], ...], script: Script, release: Release
) -> None:
    own = {node.name for node in ast.walk(script.tree) if isinstance(node, ast.FunctionDef)}
    for rule in rules * _ROUNDS:
        found = [
            (call, rewrite)
            for call in calls(script.tree)
            if dotted(call.func) not in own and (rewrite := rule(call, release))
        ]
        script.edit([(call, new) for call, (new, _) in found], [note for _, (_, note) in found])


def _move_attributes(script: Script, api: Api, release: Release) -> None:
    """Updates moved names written in full, as in `torch.export.export_for_training(...)`."""
    edits: list[Edit] = []
    repairs, modules = [], []
    nodes = [node for node in ast.walk(script.tree) if isinstance(node, ast.Attribute)]
    inner = {node.value for node in nodes}
    for node in nodes:
        old = dotted(node)
        if node not in inner and (new := api.name_on(release, old)) != old:
            edits.append((node, new))
            repairs.append(moved(old, new))
            modules += [f"import {module}\n" for module in _module_of(new)]
    script.edit(edits, repairs)
    if modules:
        script.prepend("".join(dict.fromkeys(modules)), [])


def _module_of(new: str) -> list[str]:
    """The module to import for a moved name. One that is reached through an alias needs none."""
    parts = new.split(".")[:-1]
    module = ".".join(takewhile(str.islower, parts))
    return [module] if module else []


def moved(old: str, new: str) -> str:
    """Describes a move. If only the module changed it names just that, so repeats collapse."""
    if old.rpartition(".")[2] == new.rpartition(".")[2]:
        old, new = old.rpartition(".")[0], new.rpartition(".")[0]
    return f"Replaced {quoted(old)} with {quoted(new)}, to suit this release."
