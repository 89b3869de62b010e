"""`edgetriage evaluate`."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from edgetriage.cli.options import Format
from edgetriage.errors import InputError

if TYPE_CHECKING:
    from edgetriage.curation.scoring import CaseResult, CommentCounts, Score
    from edgetriage.curation.triage_scoring import TriageScore
    from edgetriage.knowledge.model import Knowledge

app = typer.Typer(add_completion=False)

_LEAST_SHARE = typer.Option(min=0, max=1, help="Fail below this.")


@app.command()
def evaluate(
    directory: Annotated[Path, typer.Argument(help="A folder of .toml cases, or one file.")],
    min_precision: Annotated[float, _LEAST_SHARE] = 0,
    min_recall: Annotated[float, _LEAST_SHARE] = 0,
    max_false_alarms: Annotated[int | None, typer.Option(min=0, help="Fail above this.")] = None,
    max_missing_facts: Annotated[int | None, typer.Option(min=0, help="Fail above this.")] = None,
    max_faulty_comments: Annotated[
        int, typer.Option(min=0, help="Fail if more go against `says`, `never` or `quiet`.")
    ] = 0,
    max_needless: Annotated[
        float,
        typer.Option(min=0, max=1, help="Fail above this share of `quiet` cases."),
    ] = 1,
    min_signatures: Annotated[float, _LEAST_SHARE] = 0,
    min_labelled: Annotated[float, _LEAST_SHARE] = 0,
    min_first_label: Annotated[float, _LEAST_SHARE] = 0,
    min_type: Annotated[float, _LEAST_SHARE] = 0,
    format: Format = Format.text,
) -> None:
    """Score the knowledge on labelled cases, and list each miss."""
    from edgetriage.cli.packs import configured_knowledge
    from edgetriage.curation.scoring import comment_counts, score
    from edgetriage.curation.triage_scoring import triage_score

    knowledge = configured_knowledge()
    results = _run(directory, knowledge)
    overall = score(results)
    groups = {
        "all": overall,
        "confirmed": score([result for result in results if result.case.confirmed != "no"]),
        "unconfirmed": score([result for result in results if result.case.confirmed == "no"]),
    }
    ids = sorted({id for result in results for id in (*result.named, *(result.case.expect or ()))})
    classes = {id: score(results, id) for id in ids}
    misses = [
        result
        for result in results
        if result.wrong or result.missed or result.missing_facts or result.comment_faults
    ]
    comments, triage = comment_counts(results), triage_score(results, knowledge)
    if format is Format.json:
        _print_json(groups, classes, misses, comments, triage)
    else:
        _print_text(groups, classes, misses, comments)
        _print_triage(triage)

    missing_facts = sum(len(result.missing_facts) for result in results)
    checks = {
        f"precision is below {min_precision}": overall.precision is not None
        and overall.precision < min_precision,
        f"recall is below {min_recall}": overall.recall is not None and overall.recall < min_recall,
        f"false alarms are above {max_false_alarms}": _over(overall.false_alarms, max_false_alarms),
        f"missing facts are above {max_missing_facts}": _over(missing_facts, max_missing_facts),
        f"faulty comments are above {max_faulty_comments}": comments.faulty > max_faulty_comments,
        f"needless comments are above {max_needless}": comments.needless
        > max_needless * comments.needing_none,
        f"signatures are below {min_signatures}": triage.signatures.is_below(min_signatures),
        f"suggested labels are below {min_labelled}": triage.labelled.is_below(min_labelled),
        f"right labels are below {min_first_label}": triage.first_label.is_below(min_first_label),
        f"right types are below {min_type}": triage.type.is_below(min_type),
    }
    if failed := [text for text, fails in checks.items() if fails]:
        typer.echo(f"edgetriage: {'; '.join(failed)}", err=True)
        raise typer.Exit(1)


def _over(count: int, most: int | None) -> bool:
    return most is not None and count > most


def _run(directory: Path, knowledge: "Knowledge") -> list["CaseResult"]:
    from rich.console import Console
    from rich.progress import track

    from edgetriage.curation.cases import read_cases
    from edgetriage.curation.scoring import run_case

    cases = read_cases(directory)
    by_project = {None: knowledge} | {name: knowledge.only([name]) for name in knowledge.packs}
    for name, case in cases.items():
        if case.project not in by_project:
            place = f"{directory / name}.toml" if directory.is_dir() else f"{directory}: {name}"
            raise InputError(f"{place}: no pack is called {case.project}")
    console = Console(stderr=True)
    steps = track(
        cases.items(), "Scoring", console=console, transient=True, disable=not console.is_terminal
    )
    return [run_case(name, case, by_project[case.project]) for name, case in steps]


def _print_json(
    groups: dict[str, "Score"],
    classes: dict[str, "Score"],
    misses: Sequence["CaseResult"],
    comments: "CommentCounts",
    triage: "TriageScore",
) -> None:
    def plain(figures: "Score") -> dict[str, Any]:
        return {**asdict(figures), "precision": figures.precision, "recall": figures.recall}

    report = {
        **{name: plain(figures) for name, figures in groups.items()},
        "classes": {id: plain(figures) for id, figures in classes.items()},
        "comments": asdict(comments),
        "triage": asdict(triage),
        "misses": [
            {
                "case": result.name,
                "missed": result.missed,
                "wrong": result.wrong,
                "missing_facts": result.missing_facts,
                "comment_faults": result.comment_faults,
            }
            for result in misses
        ],
    }
    typer.echo(json.dumps(report, indent=2))


def _print_text(
    groups: dict[str, "Score"],
    classes: dict[str, "Score"],
    misses: Sequence["CaseResult"],
    comments: "CommentCounts",
) -> None:
    def share(value: float | None, wrong: int, total: int) -> str:
        return "-" if value is None else f"{value:.3f} ({total - wrong}/{total})"

    def row(name: str, figures: "Score") -> str:
        precision, recall = (
            share(figures.precision, figures.wrong, figures.named),
            share(figures.recall, figures.missed, figures.expected),
        )
        return f"{name:<40}{precision:<18}{recall:<18}{figures.false_alarms}"

    typer.secho(f"{'class':<40}{'precision':<18}{'recall':<18}false alarms", bold=True)
    for id, figures in classes.items():
        typer.echo(row(id, figures))
    typer.echo()
    for result in misses:
        lists = {
            "missed": result.missed,
            "wrongly named": result.wrong,
            "does not say": result.missing_facts,
            "comment:": result.comment_faults,
        }
        faults = "; ".join(f"{label} {', '.join(items)}" for label, items in lists.items() if items)
        typer.echo(f"{result.name}: {faults}")
    if misses:
        typer.echo()
    for name, figures in groups.items():
        typer.secho(
            f"{row(f'{name} ({figures.cases} cases)', figures)} of {figures.quiet_cases}",
            bold=name == "all",
        )
    typer.echo(f"faulty comments: {comments.faulty}")
    typer.echo(f"answers: {comments.posted} posted, {comments.drafted} drafted")
    if comments.needing_none or comments.needing_one:
        typer.echo(
            f"commented on {comments.needless} of {comments.needing_none} that need no comment, "
            f"and on {comments.answered} of {comments.needing_one} that could use one; "
            f"drafted for {comments.needless_drafts} and {comments.wanted_drafts} more"
        )


def _print_triage(triage: "TriageScore") -> None:
    for name, faults in triage.faults.items():
        typer.echo(f"{name}: {'; '.join(faults)}")
    shares = {
        "errors with a signature": triage.signatures,
        "labelled issues with a suggestion": triage.labelled,
        "first label right": triage.first_label,
        "type right": triage.type,
    }
    for name, share in shares.items():
        if share.of:
            typer.echo(f"{name}: {share.right / share.of:.3f} ({share.right}/{share.of})")
