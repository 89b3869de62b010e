"""How fast and in how little memory a log is diagnosed, beside ripgrep with the same patterns."""

import gzip
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from benchmarks.logs import FAILURE, FAILURE_ID, SHAPES, make_log
from edgetriage import limits
from edgetriage.evidence.patterns import expand
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.knowledge.model import Failure, Knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Attachment, Thread

_ROUNDS = 5
_LIBRARIES = "import typer, rich, jinja2, pydantic, markdown_it, yaml, re2"
_PEAK_MEMORY = """
import sys
from edgetriage.cli.main import run
run(sys.argv[1:])
print(next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1])
"""


def fastest(*tasks: Callable[[], object], rounds: int = _ROUNDS) -> list[float]:
    """Each task's best time. They take turns, so that a busy moment hits them all."""
    best = [float("inf")] * len(tasks)
    for _ in range(rounds):
        for number, task in enumerate(tasks):
            start = time.perf_counter()
            task()
            best[number] = min(best[number], time.perf_counter() - start)
    return best


def report(label: str, ours: float, base: float, target: float) -> bool:
    met = ours / base <= target
    verdict = "met" if met else "MISSED"
    figures = f"{ours:6.3f} s / {base:5.3f} s = {ours / base:5.2f}"
    print(f"{label:<50}{figures}  (at most {target}) {verdict}")
    return met


def _diagnosis(path: Path, knowledge: Knowledge) -> Callable[[], None]:
    def task() -> None:
        triage = diagnose(Thread(), [Attachment(path.name, path)], knowledge=knowledge)
        assert [one.id for one in triage.diagnosis.findings] == [FAILURE_ID], path.name

    return task


def _command(*arguments: object) -> Callable[[], object]:
    # An installed package has its bytecode, as the libraries beside it do.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    command = [str(one) for one in arguments]
    return lambda: subprocess.run(command, capture_output=True, check=True, env=environment)


def _ripgrep(log: Path, patterns: list[str], name: str) -> Callable[[], object]:
    file = log.with_name(name)
    file.write_bytes(b"\n".join(map(_in_ripgreps_syntax, patterns)))
    options = ["--no-unicode", "--dfa-size-limit=64M", "--regex-size-limit=64M", "--multiline"]
    return _command("rg", "--count", *options, "--file", file, log)


def _in_ripgreps_syntax(pattern: str) -> bytes:
    """It wants each capture name once, and other bytes than ASCII in hexadecimal."""
    plain = re.sub(rb"\(\?P<\w+>", b"(?:", expand(pattern).encode())
    return re.sub(rb"[\x80-\xff]", lambda byte: rb"\x%02x" % byte[0][0], plain)


def _hyperscan(log: Path, patterns: list[str]) -> Callable[[], object] | None:
    """The bare scan, with the patterns compiled and the log in memory beforehand."""
    try:
        import hyperscan
    except ImportError:
        print("Hyperscan is not measured: run `pip install hyperscan`.")
        return None
    database, data = hyperscan.Database(), log.read_bytes()
    # A prefilter also takes patterns whose counted repeats are too large for an exact automaton.
    flags = hyperscan.HS_FLAG_MULTILINE | hyperscan.HS_FLAG_PREFILTER
    database.compile([_in_ripgreps_syntax(pattern) for pattern in patterns], flags=flags)
    return lambda: database.scan(data, match_event_handler=lambda *_: None)


def _beside_ripgrep(logs: dict[str, Path], knowledge: Knowledge) -> list[bool]:
    proving = [one.match for f in knowledge.failures.values() for one in f.patterns if one.match]
    results = []
    for shape in ("busy logcat", "logcat with colours and CRLF"):
        log = logs[shape]
        scan = _hyperscan(log, proving) if shape == "busy logcat" else None
        ours, with_all, with_proving, *bare = fastest(
            _diagnosis(log, knowledge),
            _ripgrep(log, list(knowledge.vocabulary.patterns), "all.txt"),
            # The patterns that read the platform match most lines, which could slow ripgrep down.
            _ripgrep(log, proving, "proving.txt"),
            *filter(None, [scan]),
            rounds=15,
        )
        results.append(report(f"25 MB {shape} / ripgrep", ours, min(with_all, with_proving), 1))
        results += [report(f"25 MB {shape} / Hyperscan", ours, base, 3) for base in bare]
    return results


def _growth_with_input(logs: dict[str, Path], knowledge: Knowledge) -> list[bool]:
    results = []
    for shape, log in logs.items():
        small = log.with_suffix(".small")
        small.write_bytes(make_log(shape, limits.ATTACHMENT_BYTES // 10))
        ours, base = fastest(_diagnosis(log, knowledge), _diagnosis(small, knowledge))
        results.append(report(f"10 times the input: {shape}", ours, base, 12))
    return results


def _reworded(failure: Failure, copy: int) -> Failure:
    """A class like this one for other messages: the letters after each word's first are shifted."""

    def shift(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        return "".join(chr((ord(letter) - 97 + copy) % 26 + 97) for letter in found[1])

    def other(pattern: str) -> str:
        return re.sub(
            r"\\.|\[(?:\\.|[^]])*]|\(\?P?<\w+>|\(\?\w+|(?<=[A-Za-z])([a-z]{2,})", shift, pattern
        )

    patterns = [
        replace(
            one,
            match=other(one.match),
            with_=[*map(other, one.with_)],
            unless=[*map(other, one.unless)],
        )
        for one in failure.patterns
        if one.match and other(one.match) != one.match
    ]
    details, unless = [*map(other, failure.details)], [*map(other, failure.unless)]
    return replace(
        failure, id=f"{failure.id}-{copy}", patterns=patterns, details=details, unless=unless
    )


def _growth_with_classes(log: Path, knowledge: Knowledge) -> bool:
    packs = {}
    for name, pack in knowledge.packs.items():
        copies = [_reworded(one, copy) for one in pack.failures.values() for copy in range(1, 10)]
        packs[name] = replace(pack, failures={**pack.failures, **{one.id: one for one in copies}})
    tenfold = Knowledge(packs, "tenfold")
    ours, base = fastest(_diagnosis(log, tenfold), _diagnosis(log, knowledge))
    counts = f"{len(tenfold.failures)} / {len(knowledge.failures)}"
    return report(f"10 times the classes ({counts})", ours, base, 2)


def _memory(logs: dict[str, Path], small_report: Path) -> bool:
    arguments = []
    for log in logs.values():
        # Each shape twice, a little short of the limit, makes 250 MB.
        packed = log.with_suffix(".gz")
        packed.write_bytes(gzip.compress(log.read_bytes(), compresslevel=1))
        arguments += ["--attach", str(packed)] * 2
    command = [sys.executable, "-c", _PEAK_MEMORY, "diagnose", str(small_report), *arguments]
    output = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    assert "limit" not in output, output
    peak = int(output.split()[-1]) / 1024
    verdict = "met" if peak < 150 else "MISSED"
    print(f"{'peak memory for 250 MB of logs':<50}{peak:6.0f} MB  (under 150) {verdict}")
    return peak < 150


def _start_up(small_report: Path) -> bool:
    ours, base = fastest(
        _command(sys.executable, "-m", "edgetriage", "diagnose", small_report),
        _command(sys.executable, "-c", _LIBRARIES),
        rounds=15,
    )
    return report("a small report / importing the libraries", ours, base, 1.75)


def main() -> bool:
    if shutil.which("rg") is None:
        sys.exit("Install ripgrep to run this benchmark.")
    knowledge = shipped_knowledge()
    with tempfile.TemporaryDirectory() as scratch:
        logs = {shape: Path(scratch, f"{number}.log") for number, shape in enumerate(SHAPES)}
        for shape, path in logs.items():
            path.write_bytes(make_log(shape, limits.ATTACHMENT_BYTES))
        small_report = Path(scratch, "report.txt")
        small_report.write_text(f"My app fails:\n\nE/ExecuTorch( 4100): {FAILURE}\n")
        results = [
            *_beside_ripgrep(logs, knowledge),
            *_growth_with_input(logs, knowledge),
            _growth_with_classes(logs["busy logcat"], knowledge),
            _memory(logs, small_report),
            _start_up(small_report),
        ]
    return all(results)


if __name__ == "__main__":
    sys.exit(not main())
