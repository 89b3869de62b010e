"""Adds the imports that reporters leave out, updates moved ones, and drops unused ones."""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from pyflakes import checker, messages

from edgetriage.script.api import Api
from edgetriage.script.editor import Edit, Script
from edgetriage.script.moves import Release
from edgetriage.script.syntax import FILENAME, dotted, names_read
from edgetriage.script.updates import moved
from edgetriage.script.values import quoted

Import = ast.Import | ast.ImportFrom

# Importing one of these registers operators, so it matters even when its name is never used.
_REGISTERS = re.compile(r"kernels|(?:\b|_)ops\b|_lib\b|_decomposed|regist")


def undefined_names(script: Script, *, behind_star: bool = False) -> list[tuple[str, int]]:
    """Each undefined name and its line. `behind_star` adds those that a `*` import might supply."""
    kinds = (messages.UndefinedName, *([messages.ImportStarUsage] if behind_star else []))
    # pyflakes leaves links to parents on the nodes, so it gets a tree of its own.
    tree = ast.parse(script.code, FILENAME)
    # It would also read a string in an annotation as code, which Python never does.
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = "None"
    found = checker.Checker(tree, FILENAME).messages
    ordered = sorted(found, key=lambda message: (message.lineno, message.col))
    return [
        (message.message_args[0], message.lineno)
        for message in ordered
        if isinstance(message, kinds)
    ]


def add_usual_imports(script: Script, api: Api, release: Release) -> None:
    before_a_dot = {
        dotted(node.value) for node in ast.walk(script.tree) if isinstance(node, ast.Attribute)
    }
    names = dict.fromkeys(name for name, _ in undefined_names(script, behind_star=True))
    modules = sorted(name for name in names if api.import_of(name) and name in before_a_dot)
    members = sorted(name for name in names if api.home_of(name))
    lines = sorted(filter(None, map(api.import_of, modules)), reverse=True)
    lines += _from_imports(
        (api.name_on(release, f"{api.home_of(name)}.{name}"), name) for name in members
    )
    if lines:
        listed = ", ".join(f"`{name}`" for name in [*modules, *members])
        script.prepend("\n".join(lines), [f"Added missing imports: {listed}."])


def repair_imports(
    script: Script, api: Api, release: Release | None, installed: Collection[str]
) -> None:
    """Updates moved imports, and drops unused ones that may fail.

    With no `release`, it only drops the unused imports of absent modules.
    """
    used = names_read(script.tree)
    edits: list[Edit] = []
    repairs, dropped = [], []
    for node in required_imports(script.tree):
        names = {alias: full_name(node, alias) for alias in node.names}
        kept = {
            alias: api.name_on(release, name) if release else name
            for alias, name in names.items()
            if _bound_name(alias) in used or not _may_fail(name, api, release, installed)
        }
        if kept == names:
            continue
        dropped += [quoted(name) for alias, name in names.items() if alias not in kept]
        repairs += [moved(names[alias], new) for alias, new in kept.items() if new != names[alias]]
        edits.append((node, _statement(node, kept)) if kept else script.removal(node))
    if dropped:
        repairs.append(f"Removed imports that nothing uses: {', '.join(dict.fromkeys(dropped))}.")
    script.edit(edits, repairs)


def required_imports(tree: ast.AST) -> list[Import]:
    """Every import but those in a `try` or under TYPE_CHECKING, which may fail without harm."""
    optional = {
        inner
        for node in ast.walk(tree)
        if (isinstance(node, ast.Try) and node.handlers)
        or (isinstance(node, ast.If) and dotted(node.test).endswith("TYPE_CHECKING"))
        for inner in node.body
    }
    return [node for node in ast.walk(tree) if isinstance(node, Import) and node not in optional]


def full_name(node: Import, alias: ast.alias) -> str:
    if isinstance(node, ast.Import):
        return alias.name
    return "." * node.level + (f"{node.module}." if node.module else "") + alias.name


def absent_module(name: str, installed: Collection[str]) -> str | None:
    """The top-level module of a dotted name, if the runtime lacks it."""
    dots = len(name) - len(name.lstrip("."))
    top = name[:dots] + name[dots:].partition(".")[0]
    return None if top in installed or top in sys.stdlib_module_names else top


def _bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _may_fail(name: str, api: Api, release: Release | None, installed: Collection[str]) -> bool:
    if name.endswith("*") or _REGISTERS.search(name):
        return False
    home, _, member = name.rpartition(".")
    is_usual = (
        api.import_of(member) == f"from {home} import {member}" or api.home_of(member) == home
    )
    is_stable = name == "torch.export" or (is_usual and "._" not in home)
    changing = release is not None and name.startswith(api.changing) and not is_stable
    return changing or absent_module(name, installed) is not None


def _statement(node: Import, names: Mapping[ast.alias, str]) -> str:
    if isinstance(node, ast.Import):
        aliases = [ast.alias(name, alias.asname) for alias, name in names.items()]
        return ast.unparse(ast.Import(aliases))
    lines = _from_imports((name, alias.asname or alias.name) for alias, name in names.items())
    return ("; " if node.col_offset else "\n").join(lines)


def _from_imports(names: Iterable[tuple[str, str]]) -> list[str]:
    """An import line for each module, from pairs of a full name and its name in the script."""
    members = defaultdict(list)
    for name, local in names:
        module, _, member = name.rpartition(".")
        module += "" if module.strip(".") else "."
        members[module].append(member if member == local else f"{member} as {local}")
    return [f"from {module} import {', '.join(listed)}" for module, listed in members.items()]
