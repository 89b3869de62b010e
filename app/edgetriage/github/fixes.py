"""Finds the pull request that fixed an issue, and a release whose tag has its commit."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import islice
from urllib.parse import quote

from pydantic import AliasPath, BaseModel, Field

from edgetriage.github.errors import Gone, Refused
from edgetriage.github.references import closed_by, fixes_after
from edgetriage.github.session import AuthenticatedSession
from edgetriage.github.values import MergedPull
from edgetriage.report.issue import Issue
from edgetriage.report.json_fields import Text, Time

_MOST_EVENTS = 300
_MOST_PULLS = 3
# A release that was cut from an older branch lacks the fix, so a few are tried in turn.
_MOST_RELEASES = 4


class _TimelineEvent(BaseModel):
    event: Text = ""
    created_at: Time | None = None
    number: int = Field(default=0, validation_alias=AliasPath("source", "issue", "number"))
    body: Text = Field(default="", validation_alias=AliasPath("source", "issue", "body"))
    home: Text = Field(default="", validation_alias=AliasPath("source", "issue", "repository_url"))


class _Pull(BaseModel):
    merged_at: Time | None = None
    merge_commit_sha: Text = ""
    branch: Text = Field(default="", validation_alias=AliasPath("base", "ref"))
    default_branch: Text = Field("", validation_alias=AliasPath("base", "repo", "default_branch"))


class _Release(BaseModel):
    tag_name: Text
    prerelease: bool = False
    published_at: Time | None = None


class Fixes:
    """A release that these credentials may not read counts as unknown."""

    def __init__(self, session: AuthenticatedSession, repository_path: str) -> None:
        self._session = session
        self._path = repository_path

    def of_issue(self, issue: Issue, maintainers_answers: Iterable[str]) -> MergedPull | None:
        """The pull request that an answer credits, or else one that closes the issue.

        It must have been merged into the default branch, and since the issue was last reopened.
        """
        if not issue.is_completed:
            return None
        path, name = f"{self._path}/issues/{issue.number}/timeline", issue.repository.full_name
        events = list(islice(self._session.items(path, _TimelineEvent), _MOST_EVENTS))
        closing = [
            event.number
            for event in events
            if event.home.endswith(self._path) and issue.number in closed_by(event.body, name)
        ]
        reopenings = [e.created_at for e in events if e.event == "reopened" and e.created_at]
        latest_first = dict.fromkeys(reversed(fixes_after(maintainers_answers, closing, name)))
        for number in islice(latest_first, _MOST_PULLS):
            if pull := self._merged(number, max(reopenings, default=None)):
                return MergedPull(number, self._release_with(pull))
        return None

    def _merged(self, number: int, since: datetime | None) -> _Pull | None:
        with suppress(Gone):
            pull = self._session.request("GET", f"{self._path}/pulls/{number}").read(_Pull)
            is_in_time = pull.merged_at and (since is None or pull.merged_at >= since)
            return pull if is_in_time and pull.branch == pull.default_branch else None
        return None

    def _release_with(self, pull: _Pull) -> str | None:
        """An earlier release may have the same change as another commit, by a cherry-pick."""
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
