"""edgetriage backfill"""

import re
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from edgetriage.errors import InputError

app = typer.Typer(add_completion=False)

# OWNER/REPO, bare or as a github.com address. A name of dots alone is not a repository.
_REPOSITORY = re.compile(r"(?:https://github\.com/)?([\w-][\w.-]*/(?!\.+/?$)[\w.-]+)/?", re.ASCII)


@app.command()
def backfill(
    repository: Annotated[str, typer.Argument(metavar="OWNER/REPO")],
    since: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="Only issues filed on or after this, as 2025-01-31."),
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option(help="Read the JSON of `gh issue list` (- for stdin), with no network."),
    ] = None,
    public: Annotated[
        bool | None,
        typer.Option(
            "--public/--private", help="With --file: whether a public dashboard may show these."
        ),
    ] = None,
) -> None:
    """Read past issues into the dashboard. It writes nothing to GitHub."""
    from edgetriage.cli.backfilling import from_file, from_github, require_allowed
    from edgetriage.config.settings import load_settings

    match = _REPOSITORY.fullmatch(repository)
    if match is None:
        raise InputError(f"{repository} is not of the form OWNER/REPO")
    if public is not None and file is None:
        raise InputError(
            f"--{'public' if public else 'private'} goes with --file: "
            "otherwise GitHub says what is public"
        )
    start = _parse_date(since) if since is not None else None
    settings = load_settings()
    require_allowed(settings, match[1])
    if file is None:
        from_github(settings, match[1], start)
    else:
        source = "stdin" if str(file) == "-" else str(file)
        from_file(settings, match[1], start, source, _read(file), public=public)


def _parse_date(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise InputError(f"--since takes a date such as 2025-01-31, not {text!r}") from None


def _read(file: Path) -> bytes:
    try:
        return sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
