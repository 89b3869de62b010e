"""Runs the script as `python` would, and then its tests."""

import ast
import os
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy

from . import folder, own_tests
from .own_comparisons import WATCHED, OwnComparisons, Watch
from .progress import SNIPPET, Progress, cause_of, modules_in

_CAUGHT = "__triage_caught__"
_PRINTED_CHARACTERS = 2000


@contextmanager
def printing_kept(progress: Progress) -> Iterator[None]:
    """Tells the host the end of what is printed to standard output in the block."""
    printed = sys.stdout = _Printed(sys.stdout)
    try:
        yield
    finally:
        progress.channel.send("printed", text=printed.text)


def execute(
    request: dict[str, Any],
    progress: Progress,
    *,
    libraries: tuple[str, ...],
    has_a_program: Callable[[], bool],
    is_tracing: Callable[[], bool] = lambda: False,
) -> None:
    """An error of `libraries` is reported even if the script catches it.

    Once there is a program to judge, a lacking file or name only cuts the script short.
    """
    try:
        _execute(request, progress, libraries, is_tracing)
    except (ImportError, NameError, OSError) as error:
        if not has_a_program() or cause_of(error) in ("memory", "disk", "processes"):
            raise
        progress.channel.send("cut-short")


def _execute(
    request: dict[str, Any],
    progress: Progress,
    libraries: tuple[str, ...],
    is_tracing: Callable[[], bool],
) -> None:
    def report_caught() -> None:
        error = sys.exc_info()[1]
        if not isinstance(error, Exception) or isinstance(error, ImportError | OSError):
            return
        by_library = any(name.startswith(libraries) for name in modules_in(error))
        if by_library or isinstance(error, AssertionError | RuntimeError):
            progress.report(error)

    source = request["source"]
    path = folder.enter(**request["folder"]) if request["folder"] else SNIPPET
    Path(SNIPPET).write_text(source)  # The tracer and tracebacks read it.
    tree = ast.parse(source, SNIPPET)
    progress.expecting = _lines_that_expect_errors(tree)
    module = sys.modules["__main__"] = ModuleType("__main__")
    compared = OwnComparisons(progress.channel, is_tracing).watched
    module.__dict__.update({"__file__": path, _CAUGHT: report_caught, WATCHED: compared})
    sys.argv = [path, *request["arguments"]]
    os.environ.update(request["variables"])
    own_tests.hold_back_runners(source)
    numpy.random.seed(0)
    random.seed(0)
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


class _Printed:
    """Stands in for standard output, and keeps the end of what was printed to it."""

    def __init__(self, stream: Any) -> None:
        self._stream, self.text = stream, ""

    def write(self, text: str) -> Any:
        self.text = (self.text + text.encode(errors="replace").decode())[-_PRINTED_CHARACTERS:]
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
