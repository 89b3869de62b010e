"""`edgetriage verdicts export`."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from edgetriage.errors import InputError

app = typer.Typer(add_completion=False)


@app.command()
def export(
    directory: Annotated[Path, typer.Argument(help="The folder for the .toml cases.")],
    private: Annotated[bool, typer.Option("--private", help="Include private issues.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace earlier files.")] = False,
) -> None:
    """Write each issue that has a verdict as a case that `evaluate` reads."""
    import tomli_w

    from edgetriage.config.settings import load_settings
    from edgetriage.config.startup import checked_knowledge
    from edgetriage.curation.verdict_cases import judged_issues
    from edgetriage.store.migrate import open_database

    settings = load_settings()
    knowledge = checked_knowledge(settings)
    database = open_database(settings.database_url, must_exist=True)
    counts: Counter[str] = Counter()
    with closing(database), database.read() as session:
        for issue in judged_issues(session, settings, knowledge):
            path = directory / f"{issue.name}.toml"
            if issue.is_private and not private:
                counts["private"] += 1
            elif path.exists() and not overwrite:
                counts["existing"] += 1
            else:
                fields = issue.case.model_dump(exclude_defaults=True)
                _write(path, tomli_w.dumps(fields, multiline_strings=True))
                counts["written"] += 1
    typer.echo(f"Cases written to {directory}: {counts['written']}")
    if counts["existing"]:
        typer.echo(f"Already there, and kept without --overwrite: {counts['there']}")
    if counts["private"]:
        typer.echo(f"Private, and left out without --private: {counts['private']}")


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
