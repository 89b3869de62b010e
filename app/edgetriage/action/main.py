"""From the runner's environment to one handled event."""

import os
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from edgetriage.action.run import handle
from edgetriage.action.summary import log_line, summary, write_summary
from edgetriage.action.trigger import read_trigger
from edgetriage.config.settings import SETTINGS_FILE, Settings, load_settings
from edgetriage.config.startup import checked_knowledge
from edgetriage.errors import ExternalError, InputError
from edgetriage.github.auth import Token
from edgetriage.github.client import GitHub
from edgetriage.github.errors import Gone, Locked, Refused, Transferred
from edgetriage.report.issue import Repository


def run_action(
    settings_file: Path | None, number: int | None, since: datetime | None, login: str | None
) -> str:
    """Handles the workflow's event, and returns a line for the log."""
    trigger = read_trigger(number, since)
    settings = _settings(settings_file)
    if isinstance(trigger, str):
        return f"Nothing to do: {trigger}."
    token = Token(_token(settings), login or None)
    with closing(GitHub(token, settings.github_api_url, settings.github_timeout)) as github:
        trigger = replace(trigger, former_names=_former_names(trigger.repository, settings, github))
        names = (trigger.repository.full_name, *trigger.former_names)
        if not settings.allows(*names):
            return "Nothing to do: the setting `repositories` leaves this repository out."
        if settings.for_repository(*names).mode == "review":
            raise InputError("the mode `review` needs the service: use `shadow` or `comment`")
        knowledge = checked_knowledge(settings)
        try:
            run = handle(trigger, github, settings, knowledge)
        except (Locked, Transferred):
            return "Nothing to do: the issue was locked or transferred."
        except Gone as error:
            if error.deleted:
                return "Nothing to do: the issue was deleted."
            raise InputError(f"cannot read issue {trigger.number}: {error}") from None
        except Refused as error:
            advice = "does the workflow have `permissions: issues: write`?"
            raise ExternalError(
                f"{error}; {advice}" if error.status == 403 else str(error)
            ) from None
    write_summary(summary(run))
    return log_line(run)


def _former_names(repository: Repository, settings: Settings, github: GitHub) -> tuple[str, ...]:
    """Where the settings lack the repository's name, those that GitHub redirects to it."""

    def leads_here(name: str) -> bool:
        try:
            return github.issues().repository(name).id == repository.id
        except (Gone, Refused):
            return False

    lists = (settings.repositories, tuple(settings.repository))
    others = {
        name for names in lists if repository.full_name.casefold() not in names for name in names
    }
    return tuple(filter(leads_here, sorted(others)))


def _settings(file: Path | None) -> Settings:
    settings = load_settings(file or SETTINGS_FILE)
    api_url = os.environ.get("GITHUB_API_URL")
    if api_url and "github_api_url" not in settings.model_fields_set:
        return settings.model_copy(update={"github_api_url": api_url.rstrip("/")})
    return settings


def _token(settings: Settings) -> str:
    ours = settings.github_token and settings.github_token.get_secret_value()
    if not (token := ours or os.environ.get("GITHUB_TOKEN")):
        raise InputError("no token: set GITHUB_TOKEN to ${{ github.token }} in the step's `env`")
    return token
