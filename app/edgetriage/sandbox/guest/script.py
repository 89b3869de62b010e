"""Runs the script as `python` would, and then its tests."""

import ast
import os
import random
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy
import torch

from . import own_tests, project
from .own_comparisons import WATCHED, OwnComparisons, Watch
from .progress import SNIPPET, Progress, modules_in

_CAUGHT = "__triage_caught__"


def execute(request: dict[str, Any], progress: Progress) -> None:
    def report_caught() -> None:
        error = sys.exc_info()[1]
        if not isinstance(error, Exception) or isinstance(error, ImportError | OSError):
            return
        by_library = any(name.startswith(("torch", "executorch")) for name in modules_in(error))
        if by_library or isinstance(error, AssertionError | RuntimeError):
            progress.report(error)

    source = request["source"]
    path = project.enter(**request["project"]) if request["project"] else SNIPPET
    Path(SNIPPET).write_text(source)  # The tracer and tracebacks read it.
    tree = ast.parse(source, SNIPPET)
    progress.expecting = _lines_that_expect_errors(tree)
    module = sys.modules["__main__"] = ModuleType("__main__")
    compared = OwnComparisons(progress.channel).watched
    module.__dict__.update({"__file__": path, _CAUGHT: report_caught, WATCHED: compared})
    sys.argv = [path, *request["arguments"]]
    os.environ.update(request["variables"])
    own_tests.hold_back_runners(source)
    for seed in (torch.manual_seed, numpy.random.seed, random.seed):
        seed(0)
    try:
        exec(compile(_observed(tree), SNIPPET, "exec"), module.__dict__)
    except SystemExit as leaving:
        if leaving.code:
            raise
    own_tests.run(tree, module, progress)


def _observed(tree: ast.Module) -> ast.Module:
    """The script with a call in each `except` block and comparison outside the model's classes."""
    for top in tree.body:
        members = top.body if isinstance(top, ast.ClassDef) else ()
        is_test = any(getattr(member, "name", "").startswith("test") for member in members)
        for node in ast.walk(top) if is_test or not members else ():
            if isinstance(node, ast.ExceptHandler):
                call = ast.Expr(ast.Call(ast.Name(_CAUGHT, ast.Load()), [], []))
                node.body.insert(0, ast.copy_location(call, node.body[0]))
    Watch().visit(tree)
    return ast.fix_missing_locations(tree)


def _lines_that_expect_errors(tree: ast.Module) -> set[int]:
    """Those under `with pytest.raises(...)` or `self.assertRaises(...)`."""
    return {
        line
        for node in ast.walk(tree)
        if isinstance(node, ast.With)
        for call in (item.context_expr for item in node.items)
        if isinstance(call, ast.Call) and "raises" in ast.unparse(call.func).lower()
        for line in range(node.lineno, (node.end_lineno or 0) + 1)
    }
