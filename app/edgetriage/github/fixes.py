"""Finds the pull request that fixed an issue, and the first release that has it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from urllib.parse import quote

from pydantic import AliasPath, BaseModel, Field

from edgetriage.github.errors import Gone, Refused
from edgetriage.github.session import AuthenticatedSession
from edgetriage.github.values import MergedPull
from edgetriage.report.json_fields import Text, Time

_MOST_EVENTS = 300
_MOST_PULLS = 3
# A release that was cut from an older branch lacks the fix, so a few are tried in turn.
_MOST_RELEASES = 4


class _TimelineEvent(BaseModel):
    number: int = Field(default=0, validation_alias=AliasPath("source", "issue", "number"))
    body: Text = Field(default="", validation_alias=AliasPath("source", "issue", "body"))
    home: Text = Field(default="", validation_alias=AliasPath("source", "issue", "repository_url"))


class _Pull(BaseModel):
    merged_at: Time | None = None
    merge_commit_sha: Text = ""


class _Release(BaseModel):
    tag_name: Text
    prerelease: bool = False
    published_at: Time | None = None


class Fixes:
    """Whatever these credentials may not read counts as unknown."""

    def __init__(self, session: AuthenticatedSession, repository_path: str) -> None:
        self._session = session
        self._path = repository_path

    def of_issue(self, number: int, named_by_maintainers: Iterable[int]) -> MergedPull | None:
        """The first merged one of the named pull requests, or of those that say they fix it."""
        with suppress(Refused):
            for pull in islice(chain(named_by_maintainers, self._closing(number)), _MOST_PULLS):
                with suppress(Gone):
                    found = self._session.request("GET", f"{self._path}/pulls/{pull}").read(_Pull)
                    if found.merged_at:
                        return MergedPull(pull, self._first_release(found))
        return None

    def _closing(self, number: int) -> Iterator[int]:
        closes = re.compile(
            rf"(?i)\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?):? +\S*(?:#|/issues/){number}\b"
        )
        with suppress(Gone):
            events = self._session.items(f"{self._path}/issues/{number}/timeline", _TimelineEvent)
            for event in islice(events, _MOST_EVENTS):
                if event.home.endswith(self._path) and closes.search(event.body):
                    yield event.number

    def _first_release(self, pull: _Pull) -> str | None:
        with suppress(Gone, Refused):
            listed = self._session.request("GET", f"{self._path}/releases?per_page=100")
            later = sorted(
                (release.published_at, release.tag_name)
                for release in listed.read(list[_Release])
                if release.published_at and pull.merged_at and not release.prerelease
                if release.published_at > pull.merged_at
            )
            for _, tag in later[:_MOST_RELEASES]:
                span = f"{quote(tag, safe='')}...{quote(pull.merge_commit_sha, safe='')}"
                compared = self._session.request("GET", f"{self._path}/compare/{span}?per_page=1")
                if compared.read(str, "status") in ("behind", "identical"):
                    return tag
        return None
