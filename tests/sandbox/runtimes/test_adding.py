"""Adds and links runtimes with real pip and bubblewrap, from wheels that the test makes."""

import json
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest

from edgetriage.sandbox import projects
from edgetriage.sandbox.executorch import runtime
from edgetriage.sandbox.runtimes.installers import Pip
from tests.sandbox.needs import added, require_added_release, require_isolation

pytestmark = pytest.mark.slow


@pytest.fixture
def wheels(tmp_path, monkeypatch):
    """Makes a wheel whose package holds the code. pip sees no others."""
    require_isolation()
    folder = tmp_path / "wheels"
    folder.mkdir()
    monkeypatch.setenv("EDGETRIAGE_RUNTIMES_PATH", str(tmp_path / "runtimes"))
    monkeypatch.setenv("PIP_CONFIG_FILE", "/dev/null")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    monkeypatch.setattr(runtime, "_CHECK", "import executorch, torch")
    monkeypatch.setattr(projects, "RUNTIME_KINDS", [replace(runtime.RUNTIME, check=runtime._CHECK)])
    # Giving each environment a pip of its own would take most of the time.
    bare = [sys.executable, "-m", "venv", "--without-pip"]
    pip = [sys.executable, "-m", "pip", "--python"]
    monkeypatch.setattr(Pip, "create", lambda self: [*bare, str(self.environment)])
    monkeypatch.setattr(Pip, "install", lambda self, words: [*pip, self.python, "install", *words])

    def make(name, version, code="", requires=()):
        facts = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {r}" for r in requires)]
        with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
            info = f"{name}-{version}.dist-info"
            wheel.writestr(f"{name}/__init__.py", code)
            wheel.writestr(f"{info}/METADATA", "\n".join(["Metadata-Version: 2.1", *facts]))
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{info}/RECORD", "")

    for name in ("torchao", "pytest"):
        make(name, "1.0")
    return make


@pytest.fixture
def add(cli, tmp_path):
    options = ("--installer", "pip", "--torch-index", tmp_path / "wheels")
    return lambda version: cli("runtimes", "add", version, *options)


def test_with_no_build_of_its_torch_a_release_gets_the_newest_that_works(wheels, add):
    wheels("executorch", "1.6.0", requires=["torch==2.15.0", "torchao"])
    wheels("torch", "2.14.0", "raise ImportError('undefined symbol')")
    wheels("torch", "2.13.0")
    status, message, steps = add("1.6.0")
    assert (status, message.partition(" is in")[0]) == (0, "executorch 1.6.0 with torch 2.13.0")
    assert "No torch 2.15 could be used" in steps


def test_a_runtime_that_works_only_outside_the_sandbox_is_refused(wheels, add, tmp_path):
    (tmp_path / "outside").touch()
    wheels("executorch", "1.6.0", f"open({str(tmp_path / 'outside')!r})", ["torch==2.15.0"])
    wheels("torch", "2.15.0")
    status, _, error = add("1.6.0")
    assert (status, added()) == (1, [])
    assert "does not work in the sandbox: FileNotFoundError" in error


def test_a_nightly_replaces_the_last_unless_it_is_broken(wheels, add):
    wheels("torch", "2.16.0.dev1")
    for day, code, kept in ((1, "", 1), (2, "", 2), (3, "1 / 0", 2)):
        wheels("executorch", f"1.7.0.dev{day}", code)
        assert add("nightly")[0] == bool(code)
        assert [(one.name, one.release) for one in added()] == [("nightly", f"1.7.0.dev{kept}")]


def test_an_editable_build_is_linked_with_its_checkout(wheels, cli, tmp_path):
    environment, checkout = tmp_path / "environment", tmp_path / "checkout"
    tool = Pip(environment, None)
    wheels("torch", "2.13.0")
    for command in (tool.create(), tool.install(["torch"])):
        subprocess.run(command, check=True, capture_output=True)
    assert "does not have both" in cli("runtimes", "link", "my-fix", tool.python)[2]
    [site] = environment.glob("lib/*/site-packages")
    info = site / "executorch-1.7.0a0.dist-info"
    for folder in (checkout / "src" / "executorch", info):
        folder.mkdir(parents=True)
    (checkout / "version.py").touch()
    (checkout / "src" / "executorch" / "__init__.py").symlink_to("../../version.py")
    (site / "executorch.pth").write_text(str(checkout / "src"))
    (info / "METADATA").write_text("Name: executorch\nVersion: 1.7.0a0+abc\n")
    origin = {"url": checkout.as_uri(), "dir_info": {"editable": True}}
    (info / "direct_url.json").write_text(json.dumps(origin))
    assert "has executorch 1.7.0a0" in cli("runtimes", "link", "1.5.1", tool.python)[2]
    assert cli("runtimes", "link", "my-fix", tool.python)[0] == 0
    assert [(one.build, one.release) for one in added()] == [("my-fix", "1.7.0a0")]


@pytest.mark.parametrize(
    ("name", "python", "cause"),
    [("../up", sys.executable, "no name for a runtime"), ("fix", "/no/python", "not a Python")],
)
def test_a_bad_link_is_refused(wheels, cli, name, python, cause):
    status, _, error = cli("runtimes", "link", name, python)
    assert (status, cause in error) == (2, True)


def test_a_real_environment_passes_the_real_check(cli, tmp_path, monkeypatch):
    require_added_release()
    python = next(one for one in added() if one.name == "1.5.1").location / "bin" / "python"
    monkeypatch.setenv("EDGETRIAGE_RUNTIMES_PATH", str(tmp_path))
    status, _, steps = cli("runtimes", "link", "1.5.1", python)
    assert (status, steps) == (0, "Checking the runtime in the sandbox...\n")
    assert [(one.name, one.build) for one in added()] == [("1.5.1", "")]
