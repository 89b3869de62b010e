"""Reads a repository's issues from GitHub, within rate limits, and resumes if interrupted."""

import time
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import TypeVar, TypeVarTuple

from edgetriage.backfill.intake import Intake, IntakeResult
from edgetriage.config.packs import pack_chooser
from edgetriage.config.settings import Settings
from edgetriage.errors import InputError
from edgetriage.github.client import GitHub
from edgetriage.github.downloads import Downloader
from edgetriage.github.errors import Gone, RateLimited, Transferred, Transient, Uninstalled
from edgetriage.github.permissions import Permissions
from edgetriage.github.retry import with_retries
from edgetriage.github.values import Rights
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.issue import Issue
from edgetriage.report.links import find_links
from edgetriage.store.backfills import (
    has_newer_state,
    links_a_gist,
    start_backfill,
    stored_comments,
    unfollowed_numbers,
)
from edgetriage.store.base import now
from edgetriage.store.database import Database
from edgetriage.store.repositories import add_name, save_from_api
from edgetriage.store.threads import erase_issue

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# The share of the hourly budget that is left to a service which answers new issues.
_RESERVE = 0.2


class GitHubBackfill:
    """Reads one repository. `say` tells the user why it waits."""

    def __init__(
        self, github: GitHub, name: str, settings: Settings, say: Callable[[str], None]
    ) -> None:
        self._github, self._settings, self._say = github, settings, say
        self._downloader = Downloader(settings.github_api_url, settings.attachment_origins)
        has_credentials = github.is_app or settings.github_token is not None
        self._is_watched, self._asked_as, self._asked_at = False, name, now()
        try:
            self._api = self._request(github.issues_of, name)
            self.repository = self._request(self._api.repository, name)
        except Uninstalled:
            raise InputError(f"the App is not installed on {name}") from None
        except Gone:
            advice = "" if has_credentials else "; if private, set EDGETRIAGE_GITHUB_TOKEN"
            raise InputError(f"{name} was not found{advice}") from None

        def ask_rights(login: str) -> Rights:
            return self._request(self._api.rights, self.repository, login)

        self._permissions = Permissions(ask_rights if has_credentials else None)

    def run(
        self, database: Database, knowledge: Knowledge, since: datetime | None
    ) -> Iterator[tuple[Issue, IntakeResult]]:
        with database.write() as session:
            row = save_from_api(session, self.repository, self._asked_at)
            add_name(row, self._asked_as)
            row.installation_id = row.installation_id or self._api.installation_id
            progress = start_backfill(session, row.id, since)
        self._is_watched = row.watched_since is not None
        packs = pack_chooser(self._settings, knowledge)(*row.names)
        intake = Intake(database, row.id, packs, self._settings.for_repository(*row.names))
        is_resumed, listed = progress.cursor is not None, set[int]()
        if is_resumed:
            self._say("Going on from where the last back-fill stopped.")
        while True:
            page = self._request(self._api.page, self.repository, since, progress.cursor)
            for issue in page.issues:
                listed.add(issue.number)
                if since is None or issue.created_at >= since:
                    yield issue, self._take(intake, issue, again=progress.lacks_attachments)
            progress.cursor = page.cursor
            if page.cursor is None and since is None:
                progress.lacks_attachments = False
            with database.write() as session:
                session.merge(progress)
            if page.cursor is None:
                break
        if since is None and not is_resumed:
            self._erase_vanished(intake, listed)

    def _take(self, intake: Intake, listed: Issue, *, again: bool) -> IntakeResult:
        if listed.by_bot:
            return "skipped"
        with intake.database.read() as session:
            stored = None if again else stored_comments(session, intake.repository_id, listed)
            is_stored = stored == listed.comment_count
            if has_newer_state(session, intake.repository_id, listed) or (
                is_stored and not links_a_gist(session, intake.repository_id, listed.number)
            ):
                return "unchanged"
        try:
            issue = self._request(self._api.with_comments, listed)
        except (Gone, Transferred):
            return "skipped"
        maintainers = self._permissions.maintainers([issue, *issue.comments])

        def store(*, insist: bool) -> IntakeResult:
            links = find_links(issue.thread())
            with self._downloader.attachments(links, raise_transient=insist) as files:
                failed = {file.link for file in files if file.is_incomplete}
                if is_stored and any(
                    link.key in failed and not self._downloader.is_deleted_gist(link)
                    for link in links
                ):
                    return "unchanged"  # A host's fault must not erase what its file showed.
                return intake.store(issue, maintainers, files)

        try:
            return store(insist=True)
        except Transient:
            time.sleep(self._settings.retry_delay)
            return store(insist=False)

    def _erase_vanished(self, intake: Intake, listed: set[int]) -> None:
        """Erases the issues that GitHub no longer has, since no webhook may tell of them."""
        with intake.database.read() as session:
            missing = unfollowed_numbers(session, intake.repository_id) - listed
        for number in sorted(missing):
            try:
                self._request(self._api.read, self.repository, number)
            except (Gone, Transferred):
                with intake.database.write() as session:
                    erase_issue(session, intake.repository_id, number)

    def _request(self, request: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        def attempt() -> T:
            self._spare_the_budget()
            return request(*arguments)

        def wait_out(error: RateLimited) -> None:
            self._wait(error.wait, "GitHub's rate limit is reached")

        return with_retries(attempt, self._settings.retry_delay, wait_out)

    def _spare_the_budget(self) -> None:
        for budget in self._github.budgets().values():
            reserve = budget.limit * _RESERVE if self._is_watched else 0
            seconds = (budget.resets_at - now()).total_seconds()
            if budget.remaining <= reserve and seconds > 0:
                left = "the rest is for the service" if budget.remaining else "it is used up"
                self._wait(seconds + 1, f"GitHub's hourly budget is low: {left}")

    def _wait(self, seconds: float, why: str) -> None:
        span = f"{seconds / 60:.0f} min" if seconds >= 120 else f"{seconds:.0f} s"
        self._say(f"{why}. Waiting {span}; after Ctrl-C, the same command goes on from here.")
        time.sleep(seconds)
