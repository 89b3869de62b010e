"""A small git project with release branches, laid out like ExecuTorch, with invented messages."""

import subprocess

from edgetriage.knowledge.load import SHIPPED
from edgetriage.knowledge.releases import INDEX_FILE, RECIPE_FILE, load_index
from edgetriage.knowledge.releases.build.clone import Clone
from edgetriage.knowledge.releases.build.recipe import load_recipe
from edgetriage.knowledge.releases.build.scan import scan_clone
from edgetriage.knowledge.releases.build.writer import write_index

RECIPE = load_recipe(SHIPPED / "executorch" / RECIPE_FILE)


def git(folder, *arguments):
    settings = [
        "user.name=Test",
        "user.email=test@example.invalid",
        "commit.gpgsign=false",
        "tag.gpgsign=false",
    ]
    options = [part for setting in settings for part in ("-c", setting)]
    command = ["git", "-C", str(folder), *options, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def commit(folder, files, tag=None):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "-m", "Change")
    if tag:
        git(folder, "tag", tag)


def logs(*messages):
    return "".join(f'ET_LOG(Error, "{message}");\n' for message in messages)


def pump(first_line):
    """Two calls whose wording never changes. The first spans three lines."""
    calls = 'ET_LOG(\n  Error,\n  "Pump %d stalled under heavy load");\n' + logs(
        "Valve %s is jammed shut"
    )
    return "\n" * (first_line - 1) + calls


def kernels(*operators):
    return "".join(f"- op: {name}\n  kernels:\n    - kernel_name: k\n" for name in operators)


def make_project(folder):
    """Releases 0.1.0, 0.2.0, 0.2.1, 0.3.0 and 0.10.0."""
    git(folder, "init", "--initial-branch=main")
    tank, portable = "runtime/tank.cpp", "kernels/portable/functions.yaml"
    first = {
        "runtime/core/error.h": "enum class Error : int {\n  Ok = 0x00,\n  // Gone = 0x05,\n  Leak = 0x12,\n};",
        "runtime/pump.cpp": pump(10),
        tank: logs(
            "Tank %zu overflowed past its brim by %d",
            "Gauge needle looks badly bent",
            "Hose red came loose again",
        ),
        "runtime/test/tank_test.cpp": logs("Only a test ever prints this sentence"),
        "examples/demo.cpp": logs("Demo finished watering every single plant"),
        "backends/a/a.cpp": logs("Nozzle clogged with limescale and rust", "Not ready"),
        "backends/b/b.cpp": logs("Nozzle clogged with limescale and rust"),
        portable: kernels("add.out", "old.out"),
        "backends/cadence/aot/functions.yaml": kernels("dsp_only.out", "cadence::fir.out"),
    }
    commit(folder, first, "v0.1.0")
    later = [
        "Tank %zu spilled past its brim by %d",
        "Gauge needle looks badly bent near %s",
        "Hose %s came loose again",
    ]
    second = {
        tank: logs(
            *later, "Filter %d wants replacing very soon", "Siphon trouble nobody ever released"
        ),
        "runtime/pump.cpp": pump(20),
        "examples/demo.cpp": "",
    }
    commit(folder, second)
    git(folder, "switch", "-c", "release/0.2")
    commit(folder, {tank: logs(*later, "Filter %d wants replacing very soon")}, "v0.2.0")
    commit(folder, {tank: logs(*later)}, "v0.2.1")
    git(folder, "switch", "main")
    third = {
        tank: logs(*later, "Sprinkler %d refused to rotate clockwise"),
        "runtime/pump.cpp": pump(30),
        portable: kernels("add.out", "rand.out"),
        "extension/llm/custom_ops/op.cpp": 'EXECUTORCH_LIBRARY(\n  llama,\n  "cache.out", f);',
        "kernels/prim_ops/register.cpp": 'Kernel(\n  "aten::sym_numel", f),',
    }
    commit(folder, third, "v0.3.0")
    git(folder, "tag", "v0.4.0-rc1")
    commit(folder, {"runtime/pump.cpp": pump(40)}, "v0.10.0")
    return folder


def index_of(clone, folder):
    write_index(scan_clone(Clone(clone), RECIPE), RECIPE, folder / INDEX_FILE)
    return load_index(folder)
