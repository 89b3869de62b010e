"""A diagnosis as a person reads it in a terminal."""

import typer

from edgetriage.cli.terminal import printable, show_markdown
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.issue.triage import Triage
from edgetriage.report.posts import SIGN_OFF

_MOST_ERRORS = 8


def show_triage(triage: Triage) -> None:
    diagnosis = triage.diagnosis
    for finding in diagnosis.findings:
        state = " (superseded)" if finding.superseded else ""
        typer.secho(finding.id + state, fg=None if state else "green", bold=not state)
    for finding in () if diagnosis.findings else diagnosis.silent[:1]:
        typer.secho(finding.id, bold=True)
    if not (diagnosis.findings or diagnosis.silent):
        typer.secho(_without_a_finding(triage), fg="yellow", bold=True)
    if answer := triage.answer:
        show_markdown(triage.how_sure)
        typer.echo()
        # The sign-off is about slash-commands, which mean nothing here.
        show_markdown(answer.text.rpartition(f"<sub>{SIGN_OFF}")[0] or answer.text)
    else:
        for status in {status.code: status for status in diagnosis.statuses}.values():
            typer.echo(f"{status.code:#x} is {status.name}: {status.meaning}.")
        for problem in diagnosis.problems:
            typer.echo(printable(f"{problem.source} {problem.reason}."))
    if diagnosis.candidates:
        typer.echo()
        show_markdown(
            f"It could be: {', '.join(diagnosis.candidates)}. "
            "`edgetriage knowledge show ID` explains each."
        )
    _show_errors(diagnosis)
    if labels := diagnosis.routing.labels:
        typer.secho(f"\nType {diagnosis.routing.type}; labels: {', '.join(labels)}", dim=True)


def _without_a_finding(triage: Triage) -> str:
    answer = triage.answer
    if answer and answer.is_picked and answer.kind == "diagnosis":
        return f"No pattern proves a cause. The reader suggests {answer.subject}."
    return "No cause can be named yet." if triage.diagnosis.questions else "No known failure found."


def _show_errors(diagnosis: Diagnosis) -> None:
    errors = [one for one in diagnosis.signatures if not one.explained or one.origin]
    if errors:
        typer.secho("\nErrors seen", bold=True)
    for error in errors[:_MOST_ERRORS]:
        typer.echo(printable(f"  {error.place.source}:{error.place.line}  {error.text}"))
        if error.origin:
            typer.secho(f"    printed by {error.origin.permalink}", dim=True)
    if len(errors) > _MOST_ERRORS:
        typer.echo(f"  and {len(errors) - _MOST_ERRORS} more, which --format json lists")
