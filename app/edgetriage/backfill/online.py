"""Walks a repository's issues on GitHub: patiently, within rate limits, and resumably."""

import time
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from typing import TypeVar

import sqlalchemy as sa

from edgetriage.backfill.intake import Intake, Result, insiders_of
from edgetriage.config.settings import Settings
from edgetriage.errors import InputError
from edgetriage.github.client import GitHub
from edgetriage.github.downloads import Downloader
from edgetriage.github.errors import Gone, RateLimited, Refused, Transferred, Transient, Uninstalled
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.issue import Issue
from edgetriage.store.base import now
from edgetriage.store.database import Database
from edgetriage.store.tables.backfills import BackfillRow
from edgetriage.store.tables.issues import ConversationRow, IssueRow
from edgetriage.store.threads import erase_issue, save_repository

T = TypeVar("T")

_TRIES = 4
# The share of the hourly budget that is left to a service which answers new issues.
_RESERVE = 0.2


class GitHubBackfill:
    """`say` tells the user why nothing happens for a while."""

    def __init__(
        self,
        github: GitHub,
        name: str,
        settings: Settings,
        say: Callable[[str], None],
    ) -> None:
        self._github, self._settings, self._say = github, settings, say
        self._downloader = Downloader(settings.github_api_url, settings.attachment_origins)
        self._rights: dict[str, bool] = {}
        self._may_ask_rights = github.is_app or settings.github_token is not None
        self._is_watched = False
        try:
            self._api = self._with_retries(partial(github.issues_of, name))
            self.repository = self._with_retries(partial(self._api.repository, name))
        except Uninstalled:
            raise InputError(f"the App is not installed on {name}") from None
        except Gone:
            advice = "" if self._may_ask_rights else "; if private, set EDGETRIAGE_GITHUB_TOKEN"
            raise InputError(f"{name} was not found{advice}") from None

    def run(
        self, database: Database, knowledge: Knowledge, since: datetime | None
    ) -> Iterator[tuple[Issue, Result]]:
        with database.write() as session:
            row = save_repository(session, self.repository)
            row.installation_id = row.installation_id or self._api.installation_id
            mark = session.merge(BackfillRow(repository_id=row.id))
            mark.cursor, mark.since = mark.cursor if mark.since == since else None, since
        self._is_watched = row.watched_since is not None
        intake = Intake(database, row.id, knowledge, self._settings.for_repository(row.name))
        cursor, listed = mark.cursor, set[int]()
        if is_resumed := cursor is not None:
            self._say("Going on from where the last back-fill stopped.")
        progress = sa.update(BackfillRow).filter_by(repository_id=row.id)
        while True:
            page = self._with_retries(partial(self._api.page, self.repository, since, cursor))
            for issue in page.issues:
                listed.add(issue.number)
                if since is None or issue.created_at >= since:
                    yield issue, self._take(intake, issue, again=mark.lacks_attachments)
            with database.write() as session:
                session.execute(progress.values(cursor=page.cursor))
                if page.cursor is None and since is None:
                    session.execute(progress.values(lacks_attachments=False))
            if (cursor := page.cursor) is None:
                break
        if since is None and not is_resumed:
            self._erase_vanished(intake, listed)

    def _take(self, intake: Intake, listed: Issue, *, again: bool) -> Result:
        if listed.by_bot:
            return "skipped"
        is_stored = not again and intake.stored_comments(listed) == listed.comment_count
        if is_stored or intake.has_newer_state(listed):
            return "unchanged"
        try:
            issue = self._with_retries(partial(self._api.with_comments, listed))
        except (Gone, Transferred):
            return "skipped"
        maintainers = self._maintainers(issue)

        def store(*, insist: bool) -> Result:
            with self._downloader.attachments(issue.thread(), raise_transient=insist) as files:
                return intake.store(issue, maintainers, files)

        try:
            return store(insist=True)
        except Transient:
            time.sleep(self._settings.retry_delay)
            return store(insist=False)

    def _maintainers(self, issue: Issue) -> frozenset[str]:
        """Asks once for each person who answers another's issue."""
        people = {one.author for one in issue.comments if not one.by_bot} - {issue.author}
        for login in people - self._rights.keys():
            if not self._may_ask_rights:
                break
            try:
                rights = self._with_retries(partial(self._api.rights, self.repository, login))
                self._rights[login] = rights.can_triage
            except Refused:  # A token without push access may not ask.
                self._may_ask_rights = False
        insiders = insiders_of(issue)
        return frozenset(login for login in people if self._rights.get(login, login in insiders))

    def _erase_vanished(self, intake: Intake, listed: set[int]) -> None:
        """No webhook tells of a deletion in a repository that is only back-filled."""
        unfollowed = (
            sa.select(IssueRow.number)
            .filter_by(repository_id=intake.repository_id)
            .where(~sa.exists().where(ConversationRow.issue_id == IssueRow.id))
        )
        with intake.database.read() as session:
            missing = set(session.scalars(unfollowed)) - listed
        for number in sorted(missing):
            try:
                self._with_retries(partial(self._api.read, self.repository, number))
            except (Gone, Transferred):
                with intake.database.write() as session:
                    erase_issue(session, intake.repository_id, number)

    def _with_retries(self, request: Callable[[], T]) -> T:
        failures = 0
        while True:
            self._spare_the_budget()
            try:
                return request()
            except RateLimited as error:
                self._wait(error.wait, "GitHub's rate limit is reached")
            except Transient:
                failures += 1
                if failures == _TRIES:
                    raise
                time.sleep(self._settings.retry_delay * 3 ** (failures - 1))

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
