"""Runs the tests that a script defines, as `pytest` would."""

# ruff: noqa: N802, N815 (the names are unittest's)

import ast
import os
import re
import sys
import unittest
from collections import Counter
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from .progress import SNIPPET, Progress


def hold_back_runners(source: str) -> None:
    """A script's own call of a runner would hide the errors, and end the process."""
    vars(unittest)["main"] = lambda *_, **__: None
    if re.search(r"pytest|testing\.main", source) and find_spec("pytest"):
        vars(__import__("pytest"))["main"] = lambda *_, **__: 0


def run(tree: ast.Module, module: ModuleType, progress: Progress) -> None:
    """Runs each test that the script does not call itself, and reports each failure."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    defined = (node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef))
    names = [name for name in dict.fromkeys(defined) if _is_test(module, name, name in used)]
    if names:
        results = _Results(progress)
        (_with_pytest if find_spec("pytest") else _with_unittest)(module, names, results)
        counts = {kind: results.counts[kind] for kind in ("passed", "failed", "skipped")}
        progress.channel.send("tests", **counts)


def _is_test(module: ModuleType, name: str, is_used: bool) -> bool:
    value = getattr(module, name, None)
    if not isinstance(value, type):
        return name.startswith("test") and not is_used
    has_tests = any(member.startswith("test") for member in dir(value))
    is_named_so = name.startswith("Test") and not (is_used or hasattr(value, "forward"))
    return has_tests and (is_named_so or issubclass(value, unittest.TestCase))


class _Results(unittest.TestResult):
    """Takes the results of either runner. A test that is expected to fail shows a fault too."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress
        self.counts: Counter[str] = Counter()

    def add(self, kind: str, error: BaseException | None = None) -> None:
        self.counts[kind] += 1
        if error:
            self._progress.report(error, fatal=True)

    def addSuccess(self, test: Any) -> None:
        self.add("passed")

    def addSkip(self, test: Any, reason: str) -> None:
        self.add("skipped")

    def addError(self, test: Any, err: Any) -> None:
        self.add("failed", err[1])

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err:
            self.addError(test, err)

    addFailure = addExpectedFailure = addError
    addUnexpectedSuccess = addSuccess


def _with_unittest(module: ModuleType, names: list[str], results: _Results) -> None:
    for value in (getattr(module, name) for name in names):
        if isinstance(value, type) and issubclass(value, unittest.TestCase):
            unittest.defaultTestLoader.loadTestsFromTestCase(value).run(results)
        elif isinstance(value, type) or value.__code__.co_argcount:
            raise ModuleNotFoundError("No module named 'pytest'", name="pytest")
        else:
            unittest.FunctionTestCase(value).run(results)


def _with_pytest(module: ModuleType, names: list[str], results: _Results) -> None:
    import pytest
    from _pytest.config import main

    counted: set[str] = set()

    class Plugin:
        @pytest.hookimpl(wrapper=True)
        def pytest_runtest_makereport(self, call: Any) -> Any:
            before = call.excinfo
            report = yield
            error = getattr(call.excinfo or before, "value", None)
            is_expected = hasattr(report, "wasxfail") or isinstance(error, pytest.xfail.Exception)
            if report.failed or (is_expected and error and report.skipped):
                results.add("failed", error or AssertionError(str(report.longrepr)))
            elif report.skipped or (call.when == "call" and report.nodeid not in counted):
                counted.add(report.nodeid)  # Each of its subtests is reported too.
                results.add(report.outcome)
            return report

    # pytest finds the script imported already, and so does not run it a second time.
    sys.modules[Path(SNIPPET).stem] = module
    os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PY_IGNORE_IMPORTMISMATCH="1")
    options = ["--capture=no", "--assert=plain", "--runxfail", "--noconftest", "-c", os.devnull]
    options += ["--rootdir=.", "-pno:cacheprovider", "-pno:faulthandler", "-pno:terminal"]
    main([*options, *(f"{SNIPPET}::{name}" for name in names)], [Plugin()])
