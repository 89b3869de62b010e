"""Keeps the whole answer to each example in a file, so that a change of wording shows in review."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from edgetriage.comment.quoting import fenced
from edgetriage.curation.examples import ExampleRun
from edgetriage.knowledge.model import Pack


def snapshot_file(failure_id: str, pack: Pack) -> Path | None:
    """Where the snapshot belongs. None for a file that lies in no pack yet."""
    folder = pack.files[failure_id].parent
    return folder.parent / "snapshots" / f"{failure_id}.md" if folder.name == "failures" else None


def snapshot_faults(file: Path | None, runs: Iterable[ExampleRun]) -> Iterator[str]:
    """Compares only in a pack that keeps snapshots."""
    if file and file.parent.is_dir():
        kept = file.read_text(encoding="utf-8-sig") if file.is_file() else None
        if kept != _snapshot(runs):
            yield f"its answers differ from snapshots/{file.name}: see them with --update-snapshots"


def write_snapshot(file: Path, runs: Iterable[ExampleRun]) -> None:
    file.parent.mkdir(exist_ok=True)
    file.write_text(_snapshot(runs), encoding="utf-8", newline="\n")


def _snapshot(runs: Iterable[ExampleRun]) -> str:
    sections = [
        f"# {run.name}: {answer.basis}, {run.triage.ruling.action}\n\n"
        f"{fenced(run.example.text, 'report')}\n\n{answer.text}\n"
        for run in runs
        if run.kind != "no_match" and (answer := run.triage.answer)
    ]
    return "\n".join(sections)
