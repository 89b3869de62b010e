"""`edgetriage knowledge backtest`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from edgetriage.cli.terminal import printable
from edgetriage.errors import InputError

if TYPE_CHECKING:
    from edgetriage.curation.backtest import Comparison

app = typer.Typer(add_completion=False)

_WIDEST = 110


@app.command()
def backtest(
    file: Annotated[
        Path | None,
        typer.Argument(help="A new or changed failure file. Without one: the packs as they are."),
    ] = None,
    project: Annotated[
        str | None, typer.Option(help="The pack that a new file is to join.")
    ] = None,
) -> None:
    """Show which stored issues each class would gain or lose. It changes nothing."""
    from edgetriage.cli.progress import notes, with_progress
    from edgetriage.config.settings import load_settings
    from edgetriage.config.startup import checked_knowledge
    from edgetriage.curation.backtest import compare, stored_issue_ids
    from edgetriage.knowledge.load import with_failure_file
    from edgetriage.store.database import UNAVAILABLE
    from edgetriage.store.migrate import open_database

    settings = load_settings()
    knowledge, class_id = checked_knowledge(settings), None
    if file is not None:
        knowledge, class_id = with_failure_file(knowledge, file, project)
        typer.echo(f"Testing {class_id} in the pack {knowledge.pack_of(class_id).name}.")
    elif project is not None:
        raise InputError("--project goes with a FILE")
    with closing(open_database(settings.database_url, must_exist=True)) as database:
        issue_ids = stored_issue_ids(database)
        if not issue_ids:
            raise InputError("the database holds no issues: run `edgetriage backfill` first")
        compared = compare(database, settings, knowledge, issue_ids)
        total = len(issue_ids)
        steps = with_progress(notes(), compared, total, lambda n, _: f"{n:,} of {total:,} issues")
        try:
            changed = _report(steps, class_id)
        except UNAVAILABLE as error:
            raise database.fault(error) from None
    typer.echo(f"\n{changed:,} of {total:,} stored issues would change.")


def _report(comparisons: Iterable["Comparison"], tested: str | None) -> int:
    """Prints the changes by class, the tested one first, and gives how many issues change."""
    changes: dict[str, list[tuple[str, str]]] = defaultdict(list)
    kept: Counter[str] = Counter()
    changed = 0
    for one in comparisons:
        before, after = set(one.before), set(one.after)
        kept.update(before & after)
        changed += before != after
        for class_id in before ^ after:
            sign = "+" if class_id in after else "-"
            heading = f"{one.issue}  {_short(one.title)}"
            changes[class_id].append((sign, f"{heading}\n      {_short(one.why(class_id))}"))
    for class_id in dict.fromkeys([*filter(None, [tested]), *sorted(changes)]):
        signs = Counter(sign for sign, _ in changes[class_id])
        counts = f"gains {signs['+']:,}, loses {signs['-']:,}, keeps {kept[class_id]:,}"
        typer.secho(f"\n{class_id}: {counts}", bold=True)
        for sign, text in sorted(changes[class_id], key=lambda change: change[0]):
            typer.echo(f"  {typer.style(sign, fg='green' if sign == '+' else 'red')} {text}")
    return changed


def _short(text: str) -> str:
    line = " ".join(printable(text).split())
    return line if len(line) <= _WIDEST else line[: _WIDEST - 3] + "..."
