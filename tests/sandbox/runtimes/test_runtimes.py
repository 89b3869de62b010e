import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from edgetriage.errors import ExternalError
from edgetriage.sandbox.executorch.runtime import RUNTIME, torch_series
from edgetriage.sandbox.isolation.interpreter import Interpreter
from edgetriage.sandbox.runtimes import Runtime, choose
from tests.sandbox.needs import installed, require_old_release


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("EDGETRIAGE_RUNTIMES_PATH", str(tmp_path / "runtimes"))
    return tmp_path / "runtimes"


@pytest.mark.parametrize(
    ("reported", "expected"),
    [
        (None, ["1.5.1"]),
        ("0.3.0a0+e480f7f", ["0.4.0", "1.5.1"]),
        ("0.7.0", ["1.0.1", "1.5.1"]),
        ("1.4.1", ["1.5.1"]),
        ("2.0.0", ["1.5.1"]),
    ],
)
def test_the_nearest_release_and_the_newest_are_chosen(reported, expected):
    runtimes = [
        Runtime(RUNTIME, release, "", Interpreter.current(), Path())
        for release in ("0.4.0", "1.0.1", "1.5.1")
    ]
    assert [
        runtime.release for runtime in choose(runtimes, reported and Version(reported))
    ] == expected


@pytest.mark.parametrize(
    ("before", "first"), [("1.0.0", "0.6.0"), ("0.4.0", "0.6.0"), ("1.1.0", "1.0.1")]
)
def test_a_dated_log_runs_on_a_release_that_could_have_written_it(before, first):
    runtimes = [
        Runtime(RUNTIME, release, "", Interpreter.current(), Path())
        for release in ("0.6.0", "1.0.1", "1.5.1")
    ]
    assert choose(runtimes, None, before=Version(before))[0].release == first


@pytest.mark.parametrize(
    ("release", "requirement", "series"),
    [
        ("0.6.0", "torch==2.7.0", "2.7"),
        ("1.0.1", "torch<2.10.0,>=2.9.0", "2.9"),
        ("1.5.1", "torchao>=0.18", "2.13"),
    ],
)
def test_the_matching_torch(release, requirement, series):
    assert torch_series(Version(release), [Requirement(requirement)]) == series


def test_torch_is_never_guessed():
    with pytest.raises(ExternalError, match="which torch"):
        torch_series(Version("9.0.0"), [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["../up"], "not a release number"),
        (["0.2.0"], "too old"),
        (["0.8.0a0+abc"], "between releases"),
        (["1.0.1", "--installer", "npm"], "must be one of"),
    ],
)
def test_bad_arguments_are_named(cli, folder, arguments, cause):
    status, _, error = cli("runtimes", "add", *arguments)
    assert (status, cause in error, folder.exists()) == (2, True, False)


def test_a_failed_installation_leaves_only_its_log(cli, folder, tmp_path, monkeypatch):
    tool = tmp_path / "uv"
    tool.write_text(
        f"#!{sys.executable}\nimport os, sys\nos.makedirs(sys.argv[-1])\nsys.exit('the disk is full')"
    )
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    status, _, error = cli("runtimes", "add", "1.0")
    assert status == 1
    assert "with uv failed: the disk is full" in error
    assert [path.name for path in folder.glob("[!.]*")] == ["1.0.0.log"]


@pytest.mark.parametrize(
    "manifest", ["", "{", "[]", '{"executable": "/gone", "libraries": [], "site_packages": []}']
)
def test_a_broken_runtime_is_passed_over_and_named(cli, folder, manifest):
    before = installed()
    (folder / "0.6.0").mkdir(parents=True)
    (folder / "0.6.0" / "interpreter.json").write_text(manifest)
    assert installed() == before
    assert "0.6.0 is unfinished, damaged or moved" in cli("runtimes", "list")[2]


def test_a_real_runtime_is_listed_and_not_added_twice(cli):
    require_old_release()
    status, listed, error = cli("runtimes", "list")
    assert (status, error) == (0, "")
    assert "executorch 0.6.0    torch 2.7" in listed
    status, message, steps = cli("runtimes", "add", "0.6.0")
    assert (status, "Creating" in steps) == (0, False)
    assert message.startswith("executorch 0.6.0 with torch 2.7")
