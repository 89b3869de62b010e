"""What a command is, what it is given, and what comes of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides
from edgetriage.report.digest import short_digest
from edgetriage.report.issue import IssueComment

Outcome = Literal["done", "refused", "declined", "mistyped", "replayed"]


class Role(IntEnum):
    ANYONE = 0
    REPORTER = 1
    TRIAGE = 2
    WRITE = 3


@dataclass(frozen=True)
class Invocation:
    """A command as it was typed, in lower case. The name may be a typo."""

    name: str
    argument: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.argument}".strip()

    def key(self, comment_id: int) -> str:
        return f"{comment_id}:{short_digest(str(self))}"


@dataclass(frozen=True)
class CommandRequest:
    invocation: Invocation
    comment: IssueComment
    actor: str
    """The comment's author, or whoever edited the command into it."""
    role: Role

    @property
    def key(self) -> str:
        return self.invocation.key(self.comment.id)

    @property
    def argument(self) -> str:
        return self.invocation.argument

    @property
    def by_maintainer(self) -> bool:
        return self.role >= Role.TRIAGE


@dataclass(frozen=True)
class Verdict:
    class_id: str
    verdict: Literal["confirmed", "withdrawn", "missed"] | None
    """None, for a class that the bot had not found, takes an earlier `missed` back."""


@dataclass(frozen=True)
class Effect:
    overrides: IssueOverrides | None = None
    reply: str = ""
    verdicts: tuple[Verdict, ...] = ()
    wants_rerun: bool = False
    """Only the service can tell whether it may start, so that is left to the caller."""
    wants_similar: bool = False
    """Only the service has earlier issues to list, so it words the reply."""


class Declined(Exception):
    """The command cannot be carried out as given. The message is Markdown for its author."""


class NotAllowed(Exception):
    """The actor lacks the right. The message is Markdown, which only a maintainer is shown."""


@dataclass(frozen=True)
class Command:
    name: str
    help: str
    needs: Role
    act: Callable[[CommandRequest, IssueOverrides, IssueFacts], Effect]
    argument: str = ""
    """As the help shows it. Empty if the command takes none."""
    argument_in: Callable[[Sequence[str]], str] | None = None
    """Finds it among several words, for a command that may be written as a sentence."""
    replay: Callable[[CommandRequest, IssueOverrides, IssueFacts], IssueOverrides] | None = None
    """Restores the lasting effect, for a command that has one."""
    needs_service: bool = False
    reads_the_report: bool = True
    """Then it waits for a linked file that is on its way."""

    @property
    def usage(self) -> str:
        return f"/triage {self.name} {self.argument}".strip()


@dataclass(frozen=True)
class CommandResult:
    request: CommandRequest
    outcome: Outcome
    effect: Effect = Effect()
    reason: str = ""
    """Markdown that says why it was not done."""
    quoted: tuple[str, ...] = ()
    """The values that the reply prints."""
