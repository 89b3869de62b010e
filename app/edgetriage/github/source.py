"""Reads one issue that a person named, for the command line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from edgetriage.errors import InputError
from edgetriage.github.auth import Credentials
from edgetriage.github.client import GitHub
from edgetriage.github.downloads import Downloader
from edgetriage.github.errors import Gone, RateLimited, Transferred, Uninstalled
from edgetriage.github.hosts import DEFAULT_API_URL, checked_api_url, web_url
from edgetriage.report.links import find_links
from edgetriage.report.references import IssueReference
from edgetriage.report.thread import Attachment, Thread


@contextmanager
def fetch_issue(
    source: IssueReference,
    credentials: Credentials | None = None,
    api_url: str = DEFAULT_API_URL,
    origins: Iterable[str] | None = None,
) -> Iterator[tuple[Thread, tuple[Attachment, ...]]]:
    """The thread and its attachments, whose files last as long as the block."""
    _check_host(source, api_url)
    downloader = Downloader(api_url, origins)
    try:
        thread = _read(source, credentials, api_url)
    except Gone as error:
        raise InputError(_why_gone(source, error, anonymous=credentials is None)) from error
    except Transferred as error:
        raise InputError(f"{error}; name it there") from error
    except RateLimited as error:
        advice = "" if credentials else ", or set EDGETRIAGE_GITHUB_TOKEN"
        raise RateLimited(f"{error}{advice}", error.status, error.wait) from error
    with downloader.attachments(find_links(thread)) as attachments:
        yield thread, attachments


def _check_host(source: IssueReference, api_url: str) -> None:
    """Refuses an issue on another GitHub than the configured one, which owns the token."""
    site = web_url(api_url)
    # An API URL of no form that GitHub uses is a proxy, and taken to stand for github.com.
    is_proxy = site == checked_api_url(api_url)
    configured = urlsplit(site).netloc
    if source.host in (None, configured) or (is_proxy and source.host == "github.com"):
        return
    has_api_host = re.fullmatch(r"github\.com|[\w-]+\.ghe\.com", source.host or "")
    wanted = f"https://api.{source.host}" if has_api_host else f"https://{source.host}/api/v3"
    raise InputError(
        f"{source.host} is not the GitHub in use ({configured}); "
        f"if it is a GitHub that you trust, set EDGETRIAGE_GITHUB_API_URL={wanted}"
    )


def _read(source: IssueReference, credentials: Credentials | None, api_url: str) -> Thread:
    with closing(GitHub(credentials, api_url)) as github:
        try:
            issues = github.issues_of(source.repository)
        except Uninstalled:  # A public issue can be read without the App.
            return _read(source, None, api_url)
        return issues.read(issues.repository(source.repository), source.number).thread()


def _why_gone(source: IssueReference, error: Gone, *, anonymous: bool) -> str:
    if error.status is None:
        return str(error)
    if error.deleted:
        return f"{source} was deleted"
    advice = "; if it is private, set EDGETRIAGE_GITHUB_TOKEN" if anonymous else ""
    return f"{source} was not found{advice}"
