"""The Action's install step against installing the whole package: `python -m benchmarks.action`.

Both start with no cache, as on a new runner, and download from the package index.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

CHECKOUT = Path(__file__).parents[1]
ROUNDS = 3
TARGET = 1 / 3
WHOLE_PACKAGE = """
"$PYTHON" -I -m venv "$RUNNER_TEMP/edgetriage"
"$RUNNER_TEMP/edgetriage/bin/pip" install --quiet --no-compile "$GITHUB_ACTION_PATH"
"""


def seconds_for(script: str) -> float:
    with TemporaryDirectory() as scratch:
        environment = os.environ | {
            "PYTHON": sys.executable,
            "RUNNER_TEMP": scratch,
            "GITHUB_ACTION_PATH": str(CHECKOUT),
            "PIP_NO_CACHE_DIR": "1",
        }
        started = time.perf_counter()
        subprocess.run(["bash", "-ec", script], env=environment, check=True, capture_output=True)
        return time.perf_counter() - started


def main() -> bool:
    steps = yaml.safe_load((CHECKOUT / "action.yml").read_text())["runs"]["steps"]
    [install] = (step["run"] for step in steps if "PYTHON" in step.get("env", ()))
    turns = [(seconds_for(install), seconds_for(WHOLE_PACKAGE)) for _ in range(ROUNDS)]
    ours, whole = map(min, zip(*turns, strict=True))
    print(f"install step / whole package: {ours:.1f} s / {whole:.1f} s = {ours / whole:.2f}")
    print(f"target: {TARGET:.2f}")
    return ours / whole <= TARGET


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
