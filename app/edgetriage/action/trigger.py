"""What started the workflow, and what that tells of the issue beyond its thread."""

import os
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from edgetriage.comment.marker import read_marker
from edgetriage.errors import InputError
from edgetriage.github.webhook import Event, MalformedEvent, parse_event
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides, IssueState
from edgetriage.limits import MB, WEBHOOK_BYTES
from edgetriage.report.issue import Repository
from edgetriage.report.thread import Thread

# Nothing records when the workflow was added, so what is older than this may be from before.
RECENT = timedelta(days=1)


@dataclass(frozen=True)
class Trigger:
    event: Event
    repository: Repository
    number: int
    since: datetime | None
    """From when on issues may get a first comment, if the workflow says."""
    former_names: tuple[str, ...] = ()
    """Those of the repository that the settings still use."""

    @property
    def changed_the_report(self) -> bool:
        """Whether the event may have taken something out of what the reporter wrote."""
        issue, comment = self.event.issue, self.event.comment
        is_the_reporters = issue is not None and (comment is None or comment.author == issue.author)
        return is_the_reporters and self.event.action in ("edited", "deleted")

    def state(self, facts: IssueFacts) -> IssueState:
        """The issue's state before any of its commands, as far as the event tells it."""
        event = self.event
        is_filed = (event.name, event.action, event.is_transfer) == ("issues", "opened", False)
        since = self.since or datetime.now(UTC) - RECENT
        return IssueState(
            IssueOverrides(comment_deleted=self.deleted_an_answer(facts.our_login)),
            backlog=not is_filed and facts.issue.created_at < since,
        )

    def may_have_changed_the_report(self, thread: Thread) -> bool:
        """Whether the event is any other than a comment by someone besides the reporter."""
        return self.event.comment is None or thread.is_reporter(self.event.comment.author)

    def deleted_an_answer(self, our_login: str) -> bool:
        comment = self.event.comment
        if comment is None or self.event.action != "deleted":
            return False
        marker = read_marker(comment.body)
        is_ours = comment.author.casefold() == our_login.casefold()
        return is_ours and marker is not None and marker.kind == "answer"


def read_trigger(number: int | None, since: datetime | None) -> Trigger | str:
    """The trigger, or why there is nothing to do."""
    event = _read_event()
    if event.is_pull_request:
        return "this is a pull request"
    if event.issue and event.name == "issues" and event.action in ("deleted", "transferred"):
        return f"the issue was {event.action}"
    if event.issue and event.issue.by_bot:
        return "a bot filed this issue"
    comment = event.comment
    is_machine_made = comment and (comment.by_bot or read_marker(comment.body))
    if is_machine_made and event.action != "deleted":
        return "a bot wrote this comment"
    number = event.issue.number if event.issue else number
    if number is None or event.repository is None:
        raise InputError(
            f"the event {event.name} names no issue: run on `issues` and `issue_comment`, "
            "or on `workflow_dispatch` with the input `issue`"
        )
    return Trigger(event, event.repository, number, since and since.replace(tzinfo=UTC))


def _read_event() -> Event:
    name, path = os.environ.get("GITHUB_EVENT_NAME"), os.environ.get("GITHUB_EVENT_PATH")
    if not name or not path:
        raise InputError(
            "GITHUB_EVENT_NAME and GITHUB_EVENT_PATH are not set: this command runs in GitHub "
            "Actions; in a terminal, use `edgetriage diagnose`"
        )
    try:
        with Path(path).open("rb") as file:
            body = file.read(WEBHOOK_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read the event file {path}: {error.strerror}") from None
    if len(body) > WEBHOOK_BYTES:
        raise InputError(f"the event file {path} is over the limit of {WEBHOOK_BYTES // MB} MB")
    try:
        return parse_event(name, body)
    except MalformedEvent as error:
        raise InputError(f"{path}: {error}") from None
