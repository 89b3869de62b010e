"""`edgetriage diagnose`."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from edgetriage import limits
from edgetriage.errors import InputError
from edgetriage.report.references import parse_issue_reference
from edgetriage.report.thread import Attachment, Thread

if TYPE_CHECKING:
    from edgetriage.issue.triage import Triage
    from edgetriage.knowledge.model import Knowledge

app = typer.Typer(add_completion=False)


class DiagnosisFormat(StrEnum):
    text = "text"
    markdown = "markdown"
    json = "json"


@app.command()
def diagnose(
    source: Annotated[
        str,
        typer.Argument(
            help="A file (text, log, archive, or the JSON of `gh issue view`), - for standard "
            "input, an issue's URL, or owner/repo#N."
        ),
    ],
    attach: Annotated[
        list[Path] | None,
        typer.Option(help="A log, archive or .pte that goes with it. Repeatable."),
    ] = None,
    project: Annotated[str | None, typer.Option(help="Use only this pack.")] = None,
    rerun: Annotated[
        bool, typer.Option("--rerun", help="Run the export code in the sandbox.")
    ] = False,
    format: Annotated[
        DiagnosisFormat, typer.Option(help="markdown is the comment as posted.")
    ] = DiagnosisFormat.text,
) -> None:
    """Diagnose a report or a log, as in `adb logcat -d | edgetriage diagnose -`."""
    from edgetriage import pipeline
    from edgetriage.cli.diagnosis_text import show_triage
    from edgetriage.cli.named_settings import settings_naming
    from edgetriage.cli.packs import configured_knowledge

    knowledge = configured_knowledge(project)
    attached = [_attachment(path) for path in attach or ()]
    with _report(source) as (thread, linked):
        attachments = [*linked, *attached]
        triage = pipeline.diagnose(thread, attachments, knowledge=knowledge)
        _refuse_if_unread(source, thread, attachments, triage)
        if rerun:
            triage = _with_rerun(thread, attachments, triage, knowledge)
    if (settings := settings_naming("reader_url")) and settings.reader_url:
        from edgetriage.cli.reading import with_reader

        reference = parse_issue_reference(source)
        repository = reference.repository if reference else ""
        triage = with_reader(triage, thread, knowledge, settings, repository)
    if format is DiagnosisFormat.json:
        typer.echo(json.dumps(triage.to_json(), indent=2))
    elif format is DiagnosisFormat.text:
        show_triage(triage)
    elif triage.comment:
        typer.echo(triage.comment)
    elif triage.answer:
        # A script may post what goes to standard output.
        typer.echo(f"{triage.how_sure}\n\n{triage.answer.text}", err=True)
    else:
        typer.echo("The bot would keep quiet: no known failure found.", err=True)


def _refuse_if_unread(
    source: str, thread: Thread, attachments: Sequence[Attachment], triage: "Triage"
) -> None:
    """An archive that is the whole report, and gave nothing, is bad input like any empty file."""
    diagnosis = triage.diagnosis
    alone = thread == Thread() and len(attachments) == 1
    if alone and diagnosis.problems and not (triage.read_any_text or diagnosis.programs):
        raise InputError(f"{source} {diagnosis.problems[0].reason}")


def _attachment(path: Path) -> Attachment:
    from edgetriage.report.files import read_bounded

    if not path.is_file():
        # A pipe can be read only once; for anything else this names the fault.
        return Attachment(path.name, read_bounded(path))
    try:
        path.open("rb").close()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    return Attachment(path.name, path)


@contextmanager
def _report(source: str) -> Iterator[tuple[Thread, Sequence[Attachment]]]:
    from edgetriage.report.files import read_bounded, report_from

    if source == "-":
        yield report_from("standard input", sys.stdin.buffer.read(limits.ATTACHMENT_BYTES + 1))
    elif "://" not in source and not parse_issue_reference(source):
        yield report_from(source, read_bounded(Path(source)))
    else:
        from edgetriage.cli.remote_issue import remote_issue

        with remote_issue(source) as report:
            yield report


def _with_rerun(
    thread: Thread, attachments: Sequence[Attachment], triage: "Triage", knowledge: "Knowledge"
) -> "Triage":
    from rich.console import Console
    from rich.text import Text

    from edgetriage import pipeline, sandbox
    from edgetriage.script.linked import with_linked_scripts

    with Console(stderr=True).status("Looking for the export code") as status:
        result = sandbox.rerun(
            with_linked_scripts(thread, triage.excerpts),
            triage.diagnosis,
            knowledge,
            progress=lambda step: status.update(Text(step)),
        )
    return pipeline.diagnose(thread, attachments, knowledge=knowledge, rerun=result)
