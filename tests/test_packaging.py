"""However it is installed, the package carries its knowledge and diagnoses the same."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import edgetriage
from tests.reports import RESIZE

CHECKOUT = Path(__file__).parents[1]

pytestmark = pytest.mark.slow


def run(*command, **options):
    return subprocess.run(
        [str(part) for part in command], check=True, capture_output=True, text=True, **options
    ).stdout


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    top = tmp_path_factory.mktemp("sources")
    clone = top / "clone"
    for folder in ("app", "knowledge"):
        shutil.copytree(CHECKOUT / folder, clone / folder)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, clone)
    git = ["git", "-C", clone, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        run(*git, *step)
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", top, clone)
    return {
        "wheel": next(top.glob("*.whl")),
        "sdist": next(top.glob("*.tar.gz")),
        "git": f"git+{clone.as_uri()}",
    }


@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_an_installed_copy_diagnoses_the_same(sources, kind, tmp_path):
    site = tmp_path / "site"
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", site, sources[kind])
    outside = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    command = [sys.executable, "-m", "edgetriage"]
    assert f"File: {site}" in run(*command, "knowledge", "show", "missing-inputs", **outside)
    result = run(*command, "diagnose", "-", "--format", "json", input=RESIZE, **outside)
    assert json.loads(result) == edgetriage.diagnose_text(RESIZE)


def test_without_dbos_a_report_is_diagnosed_and_serve_says_why_it_cannot_run(tmp_path):
    """Windows on Arm has no psycopg, and so no DBOS."""
    program = "import sys; sys.modules['dbos'] = sys.modules['psycopg'] = None\n"
    program += "from edgetriage.cli.main import main; main()"
    command = [sys.executable, "-c", program]
    assert "static-input-resized" in run(*command, "diagnose", "-", input=RESIZE, cwd=tmp_path)
    assert "serve" in run(*command, "--help", cwd=tmp_path)
    served = subprocess.run([*command, "serve"], capture_output=True, text=True, cwd=tmp_path)
    assert (served.returncode, served.stderr.count("\n")) == (1, 1)
    assert "WSL" in served.stderr
