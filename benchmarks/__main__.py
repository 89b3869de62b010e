"""Runs every benchmark: `python -m benchmarks`. Exits with 1 when a target is missed."""

import subprocess
import sys

BENCHMARKS = ("reading", "sandbox", "culprit", "service", "action", "dashboard")

missed = []
for name in BENCHMARKS:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
        missed.append(name)
sys.exit(f"\nMissed a target: {', '.join(missed)}" if missed else 0)
