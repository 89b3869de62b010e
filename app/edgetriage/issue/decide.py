"""Turns an issue's thread and state into the writes that it needs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from edgetriage.comment.plan import Plan, Write, plan
from edgetriage.comment.posting_policy import PostingConditions
from edgetriage.comment.topic import topic_of
from edgetriage.issue.state import IssueState, snapshot
from edgetriage.pipeline import Triage
from edgetriage.report.digest import digest_of
from edgetriage.slash.context import CommandContext
from edgetriage.slash.missing import asking_for_missing
from edgetriage.slash.respond import CommandResponse


@dataclass(frozen=True)
class Decision:
    triage: Triage
    conditions: PostingConditions
    plan: Plan
    state: IssueState
    """The state to save once the writes are made."""

    @property
    def writes(self) -> tuple[Write, ...]:
        """The writes to make. In shadow mode there are none, and the plan is only shown."""
        return () if self.conditions.shadow else self.plan.writes


def decide(
    state: IssueState, context: CommandContext, responses: Iterable[CommandResponse] = ()
) -> Decision:
    """Diagnoses the thread, and plans our answer and the replies that are not posted yet."""
    issue, settings, overrides = context.issue, context.repo_settings, state.overrides
    thread = issue.thread()
    triage = asking_for_missing(context.triage(overrides), overrides, context)
    current = snapshot(thread, topic_of(triage.diagnosis).subject, state.snapshot)
    digest = report_digest(state, context)
    conditions = PostingConditions(
        our_comments=context.our_comment_ids,
        maintainers=state.maintainers,
        is_open=issue.is_open,
        locked=issue.locked,
        backlog=state.backlog,
        unchanged=digest == state.report_digest,
        edited_in_after=current.edited_in_after,
        skipped=settings.skips(issue.author, issue.labels),
        shadow=settings.mode == "shadow",
        answer_maintainers=settings.answer_maintainers,
        answer_after_maintainer=settings.answer_after_maintainer,
        labels=frozenset(issue.labels),
        labels_by_class=settings.labels,
    )
    replies = [response.reply for response in responses if response.reply]
    planned = plan(thread, triage.diagnosis, triage.comment, overrides, conditions, replies)
    return Decision(
        triage, conditions, planned, replace(state, report_digest=digest, snapshot=current)
    )


def report_digest(state: IssueState, context: CommandContext) -> str:
    """Digests all that justifies a new comment, which leaves out new knowledge and bystanders."""
    issue = context.issue
    skipped = context.repo_settings.skips(issue.author, issue.labels)
    return digest_of(
        issue.title,
        [post.text for post in issue.thread().reporter_posts()],
        [issue.is_open, issue.locked, skipped, state.backlog],
        state.overrides.muted,
    )
