"""Re-runs reports that were written from ExecuTorch's own fixes, and prints what each is told."""

import tomllib
from collections import Counter
from pathlib import Path

from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Thread
from edgetriage.sandbox import Limits, rerun


def main() -> None:
    reports = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())["report"]
    counts: Counter[str] = Counter()
    for report in reports:
        thread = Thread(body=f"{report['prose']}\n\n```python\n{report['script']}```\n")
        limits = Limits(seconds=900, search_seconds=900)
        result = rerun(thread, diagnose(thread).diagnosis, shipped_knowledge(), limits=limits)
        operator = result.culprit.operator.split(".")[1] if result.culprit else None
        is_reproduced = result.outcome in ("reproduced", "output-mismatch")
        counts["reproduced"] += is_reproduced
        counts["right operator"] += is_reproduced and operator in report["operators"]
        counts["regression test"] += is_reproduced and result.test is not None
        runs = [f"{run.release}: {run.outcome} {run.error[:120]}".strip() for run in result.runs]
        print(report["commit"], result.outcome, operator, result.verdict, sep=", ")
        print("".join(f"    {run}\n" for run in runs), end="", flush=True)
    print(f"Of {len(reports)}:", ", ".join(f"{name} {count}" for name, count in counts.items()))


if __name__ == "__main__":
    main()
