"""Adds the imports that reporters leave out, updates moved ones, and drops unused ones."""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from pyflakes import checker, messages

from edgetriage.script.apis import moved
from edgetriage.script.editor import Edit, Script
from edgetriage.script.history import Release, name_on
from edgetriage.script.syntax import FILENAME, dotted, names_read
from edgetriage.script.usual_imports import MEMBER_MODULES, MODULE_IMPORTS, home_of
from edgetriage.script.values import quoted

Import = ast.Import | ast.ImportFrom

MODEL_LIBRARIES = ("torchvision", "timm", "transformers")
USUAL_MODULES = frozenset(
    {"executorch", "numpy", "packaging", "sympy", "torch", "torchao", "typing_extensions", "yaml"}
).union(MODEL_LIBRARIES, {"parameterized", "pytest"})
# Importing one of these registers operators, so it matters even when its name is never used.
_REGISTERS = re.compile(r"kernels|(?:\b|_)ops\b|_lib\b|_decomposed|regist")
_CHANGING = ("executorch.", "torchao.", "torch._", "torch.ao.", "torch.export.")
_STABLE = {"executorch.exir", "torch.export"} | {
    f"{home}.{name}" for name, home in MEMBER_MODULES.items() if home != "torch._export"
}


def undefined_names(script: Script, *, behind_star: bool = False) -> list[tuple[str, int]]:
    """Each undefined name and its line. `behind_star` adds those that a `*` import might supply."""
    kinds = (messages.UndefinedName, *([messages.ImportStarUsage] if behind_star else []))
    try:
        # pyflakes leaves links to parents on the nodes, so it gets a tree of its own.
        found = checker.Checker(ast.parse(script.code, FILENAME), FILENAME).messages
    except (RecursionError, ValueError, MemoryError):
        # It parses string annotations too, and those have passed none of our checks.
        return []
    ordered = sorted(found, key=lambda message: (message.lineno, message.col))
    return [
        (message.message_args[0], message.lineno)
        for message in ordered
        if isinstance(message, kinds)
    ]


def add_usual_imports(script: Script, release: Release) -> None:
    before_a_dot = {
        dotted(node.value) for node in ast.walk(script.tree) if isinstance(node, ast.Attribute)
    }
    names = dict.fromkeys(name for name, _ in undefined_names(script, behind_star=True))
    modules = sorted(name for name in names if name in MODULE_IMPORTS and name in before_a_dot)
    members = sorted(name for name in names if home_of(name))
    lines = sorted((MODULE_IMPORTS[name] for name in modules), reverse=True)
    lines += _from_imports((name_on(release, f"{home_of(name)}.{name}"), name) for name in members)
    if lines:
        listed = ", ".join(f"`{name}`" for name in [*modules, *members])
        script.prepend("\n".join(lines), [f"Added missing imports: {listed}."])


def repair_imports(script: Script, release: Release | None, installed: Collection[str]) -> None:
    """Updates moved imports, and drops unused ones that may fail.

    With no `release`, it only drops the unused imports of absent modules.
    """
    used = names_read(script.tree)
    edits: list[Edit] = []
    repairs, dropped = [], []
    for node in required_imports(script.tree):
        names = {alias: full_name(node, alias) for alias in node.names}
        kept = {
            alias: name_on(release, name) if release else name
            for alias, name in names.items()
            if _bound_name(alias) in used or not _may_fail(name, release, installed)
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


def _may_fail(name: str, release: Release | None, installed: Collection[str]) -> bool:
    if name.endswith("*") or _REGISTERS.search(name):
        return False
    changing = release is not None and name.startswith(_CHANGING) and name not in _STABLE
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
