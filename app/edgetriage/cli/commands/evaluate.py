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
    from edgetriage.curation.scoring import CaseResult, Score

app = typer.Typer(add_completion=False)


@app.command()
def evaluate(
    directory: Annotated[Path, typer.Argument(help="A folder of .toml cases.")],
    min_precision: Annotated[float, typer.Option(min=0, max=1, help="Fail below this.")] = 0,
    min_recall: Annotated[float, typer.Option(min=0, max=1, help="Fail below this.")] = 0,
    max_false_alarms: Annotated[int | None, typer.Option(min=0, help="Fail above this.")] = None,
    max_missing_facts: Annotated[int | None, typer.Option(min=0, help="Fail above this.")] = None,
    format: Format = Format.text,
) -> None:
    """Score the knowledge on labelled cases, and list each miss."""
    from edgetriage.curation.scoring import score

    results = _run(directory)
    overall = score(results)
    groups = {
        "all": overall,
        "confirmed": score([one for one in results if one.case.confirmed != "no"]),
        "unconfirmed": score([one for one in results if one.case.confirmed == "no"]),
    }
    ids = sorted({id for one in results for id in (*one.named, *one.case.expect)})
    classes = {id: score(results, id) for id in ids}
    misses = [one for one in results if one.wrong or one.missed or one.missing_facts]
    (_print_json if format is Format.json else _print_text)(groups, classes, misses)

    missing_facts = sum(len(one.missing_facts) for one in results)
    checks = {
        f"precision is below {min_precision}": overall.precision is not None
        and overall.precision < min_precision,
        f"recall is below {min_recall}": overall.recall is not None and overall.recall < min_recall,
        f"false alarms are above {max_false_alarms}": _over(overall.false_alarms, max_false_alarms),
        f"missing facts are above {max_missing_facts}": _over(missing_facts, max_missing_facts),
    }
    if failed := [text for text, fails in checks.items() if fails]:
        typer.echo(f"edgetriage: {'; '.join(failed)}", err=True)
        raise typer.Exit(1)


def _over(count: int, most: int | None) -> bool:
    return most is not None and count > most


def _run(directory: Path) -> list["CaseResult"]:
    from rich.console import Console
    from rich.progress import track

    from edgetriage.cli.packs import configured_knowledge
    from edgetriage.curation.cases import read_cases
    from edgetriage.curation.scoring import run_case

    cases = read_cases(directory)
    knowledge = configured_knowledge()
    by_project = {None: knowledge} | {name: knowledge.only([name]) for name in knowledge.packs}
    for name, case in cases.items():
        if case.project not in by_project:
            raise InputError(f"{directory / name}.toml: no pack is called {case.project}")
    console = Console(stderr=True)
    steps = track(
        cases.items(), "Scoring", console=console, transient=True, disable=not console.is_terminal
    )
    return [run_case(name, case, by_project[case.project]) for name, case in steps]


def _print_json(
    groups: dict[str, "Score"], classes: dict[str, "Score"], misses: Sequence["CaseResult"]
) -> None:
    def plain(one: "Score") -> dict[str, Any]:
        return {**asdict(one), "precision": one.precision, "recall": one.recall}

    report = {
        **{name: plain(one) for name, one in groups.items()},
        "classes": {id: plain(one) for id, one in classes.items()},
        "misses": [
            {
                "case": one.name,
                "missed": one.missed,
                "wrong": one.wrong,
                "missing_facts": one.missing_facts,
            }
            for one in misses
        ],
    }
    typer.echo(json.dumps(report, indent=2))


def _print_text(
    groups: dict[str, "Score"], classes: dict[str, "Score"], misses: Sequence["CaseResult"]
) -> None:
    def share(value: float | None, wrong: int, total: int) -> str:
        return "-" if value is None else f"{value:.3f} ({total - wrong}/{total})"

    def row(name: str, one: "Score") -> str:
        precision, recall = (
            share(one.precision, one.wrong, one.named),
            share(one.recall, one.missed, one.expected),
        )
        return f"{name:<40}{precision:<18}{recall:<18}{one.false_alarms}"

    typer.secho(f"{'class':<40}{'precision':<18}{'recall':<18}false alarms", bold=True)
    for id, one in classes.items():
        typer.echo(row(id, one))
    typer.echo()
    for result in misses:
        lists = {
            "missed": result.missed,
            "wrongly named": result.wrong,
            "does not say": result.missing_facts,
        }
        faults = "; ".join(f"{label} {', '.join(items)}" for label, items in lists.items() if items)
        typer.echo(f"{result.name}: {faults}")
    if misses:
        typer.echo()
    for name, one in groups.items():
        typer.secho(
            f"{row(f'{name} ({one.cases} cases)', one)} of {one.quiet_cases}", bold=name == "all"
        )
