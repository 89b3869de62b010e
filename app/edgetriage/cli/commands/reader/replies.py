"""`edgetriage reader replies`."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from edgetriage.cli.options import Format
from edgetriage.errors import InputError

if TYPE_CHECKING:
    from edgetriage.cli.reader_cases import AskedCase
    from edgetriage.issue.triage import Triage

app = typer.Typer(add_completion=False)


@app.command()
def replies(
    cases: Annotated[Path, typer.Argument(help="The cases that the requests were written for.")],
    folder: Annotated[Path, typer.Argument(help="The requests, with NAME.reply.json for each.")],
    format: Annotated[Format, typer.Option(help="json has each answer's text.")] = Format.text,
) -> None:
    """Read a model's replies from files, and say what the bot would do with each case."""
    from edgetriage.cli.reader_cases import asked_cases
    from edgetriage.cli.terminal import printable

    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    results = [_result(case, folder) for case in asked_cases(cases)]
    if format is Format.json:
        typer.echo(json.dumps(results, indent=2))
        return
    for result in results:
        answer, reader = result["answer"], result["reader"] or result["no_reply"] or ""
        outcome = "{action} {subject} ({basis})".format(**answer) if answer else "no answer"
        typer.echo(printable(f"{result['case']}: {outcome}. {reader}".strip()))
    for key, label in (("without_reader", "Without the reader"), ("answer", "With it")):
        actions = Counter(result[key]["action"] for result in results if result[key])
        typer.echo(f"{label}: {actions['post']} posted, {actions['draft']} drafted.")
    typer.echo(f"Requests with no usable reply: {sum(bool(r['no_reply']) for r in results)}.")


def _result(case: "AskedCase", folder: Path) -> dict[str, Any]:
    from edgetriage.reader.files import read_reply

    triage, fault = case.triage, None
    if case.request:
        result = read_reply(folder, case.name, case.request.prompt)
        choice = case.request.choice_of(result.reply) if result.reply else None
        triage = triage.in_situation(case.knowledge, replace(case.situation, reader_choice=choice))
        fault = result.fault or None
    return {
        "case": case.name,
        "answer": _answer(triage),
        "without_reader": _answer(case.triage),
        "reader": triage.reader_choice and triage.reader_choice.in_words(),
        "no_reply": fault,
    }


def _answer(triage: "Triage") -> dict[str, Any] | None:
    answer = triage.answer
    return {"subject": answer.subject, **triage.to_json()["answer"]} if answer else None
