"""Fetches the issue that a command line names."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from edgetriage.config.settings import load_settings
from edgetriage.config.startup import credentials_of
from edgetriage.errors import InputError
from edgetriage.github.source import fetch_issue
from edgetriage.report.references import parse_issue_reference
from edgetriage.report.thread import Attachment, Thread


def remote_issue(name: str) -> AbstractContextManager[tuple[Thread, Sequence[Attachment]]]:
    source = parse_issue_reference(name)
    if source is None:
        raise InputError(f"{name} is not an issue: give its URL, or owner/repo#N")
    settings = load_settings()
    return fetch_issue(
        source, credentials_of(settings), settings.github_api_url, settings.attachment_origins
    )
