"""Turns an issue's thread and state into the writes that it needs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from edgetriage.comment.overrides import IssueOverrides
from edgetriage.comment.plan import Edit, Plan, Write, plan
from edgetriage.comment.posting_policy import (
    PostingConditions,
    is_hushed,
    reason_to_leave_answers,
)
from edgetriage.comment.quoting import code_span
from edgetriage.comment.render import FROM_A_PICTURE
from edgetriage.comment.topic import topic_of
from edgetriage.issue.erasure import ErasedText
from edgetriage.issue.labels import area_label, waiting_label
from edgetriage.issue.review import Draft, draft_in
from edgetriage.issue.state import IssueState, snapshot, was_edited
from edgetriage.pipeline import Triage, with_earlier_issues
from edgetriage.report.digest import digest_of
from edgetriage.report.pictures import is_picture
from edgetriage.report.thread import Attachment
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
    draft: Draft | None = None
    """In review mode, the answer that waits for a person. It is not part of the plan."""

    @property
    def writes(self) -> tuple[Write, ...]:
        """The writes to make. In shadow mode there are none, and the plan is only shown."""
        return () if self.conditions.shadow else self.plan.writes


def decide(
    state: IssueState, context: CommandContext, responses: Iterable[CommandResponse] = ()
) -> Decision:
    """Diagnoses the thread, and plans our answer, our labels and the replies that are due."""
    thread, responses = context.issue.thread(), list(responses)
    has_hidden_answer = any(context.issue.comments[a.post - 1].is_hidden for a in context.answers)
    overrides = (
        replace(state.overrides, comment_deleted=True) if has_hidden_answer else state.overrides
    )
    triage = _with_earlier_issues(context.triage(overrides), overrides, context)
    triage = asking_for_missing(triage, overrides, context)
    current = snapshot(thread, topic_of(triage.diagnosis).subject, state.snapshot)
    digest = report_digest(state, context)
    conditions = _conditions(state, context, current.edited_in_after, digest)
    replies = [response.reply for response in responses if response.reply]
    may_have_erased = not conditions.lacks_evidence and was_edited(thread, state.snapshot)
    erased = ErasedText(context, triage)
    if may_have_erased:
        replies = list(map(erased.cleaned, replies))
    planned = plan(thread, triage.diagnosis, triage.comment, overrides, conditions, replies)

    # A command is a person's own approval.
    needs_review = context.repo_settings.mode == "review" and not overrides.asked
    draft = draft_in(planned.writes, triage.comment, digest) if needs_review else None
    draft = None if draft and draft.digest in state.approved else draft
    writes = [write for write in planned.writes if not (draft and write in draft.writes)]
    if may_have_erased:
        writes += _erasures(writes, erased, context, may_restate=not needs_review)
    if not (conditions.locked or conditions.lacks_evidence):
        writes[:0] = waiting_label(writes, responses, triage.diagnosis, context)
    if not (needs_review or reason_to_leave_answers(overrides, conditions)):
        writes[:0] = area_label(triage.diagnosis, conditions, context)

    # What is held back stays new, so that a later decision takes it up again.
    if not conditions.lacks_evidence:
        stays_new = draft or (context.unread and not context.has_given_up)
        state = replace(state, report_digest=None if stays_new else digest, snapshot=current)
        state = replace(state, overrides=replace(state.overrides, asked=False))
    silence = "it is a draft that waits for review" if draft else planned.silence
    return Decision(triage, conditions, Plan(tuple(writes), silence), state, draft)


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


def _conditions(
    state: IssueState, context: CommandContext, edited_in_after: int, digest: str
) -> PostingConditions:
    issue, settings = context.issue, context.repo_settings
    return PostingConditions(
        our_comments=context.our_comment_ids,
        maintainers=state.maintainers,
        is_open=issue.is_open,
        locked=issue.locked,
        backlog=state.backlog,
        unchanged=digest == state.report_digest,
        edited_in_after=edited_in_after,
        skipped=settings.skips(issue.author, issue.labels),
        shadow=settings.mode == "shadow",
        answer_maintainers=settings.answer_maintainers,
        answer_after_maintainer=settings.answer_after_maintainer,
        lacks_evidence=_lacks_evidence(state, context, digest),
        labels=frozenset(issue.labels),
        labels_by_class=settings.labels,
    )


def _lacks_evidence(state: IssueState, context: CommandContext, digest: str) -> bool:
    """Whether to wait for a file. One that is gone for good holds up no edit and no command."""
    if context.is_downloading:
        return True
    if context.has_given_up and (state.overrides.asked or digest != state.report_digest):
        return False
    return any(_may_have_been_read(file, context) for file in context.unread)


def _may_have_been_read(file: Attachment, context: CommandContext) -> bool:
    """Whether an answer may rest on a file that fails now. One that never loaded is named in it."""
    comments = context.issue.comments
    later = [
        comments[answer.post - 1].body for answer in context.answers if answer.post > file.post
    ]
    if is_picture(file.name):
        return any(FROM_A_PICTURE in body for body in later)
    return bool(later) and not any(f"{code_span(file.name)} could not" in body for body in later)


def _with_earlier_issues(
    triage: Triage, overrides: IssueOverrides, context: CommandContext
) -> Triage:
    diagnosis = triage.diagnosis
    is_wanted = context.repo_settings.link_earlier_issues and diagnosis.routing.type == "bug"
    is_left_unsaid = is_hushed(diagnosis, overrides) or diagnosis.routing.is_work_item
    if context.find_earlier is None or not is_wanted or is_left_unsaid or context.is_downloading:
        return triage
    earlier = context.find_earlier(diagnosis)
    return with_earlier_issues(triage, earlier, context.issue.thread(), context.knowledge)


def _erasures(
    writes: Sequence[Write], erased: ErasedText, context: CommandContext, *, may_restate: bool
) -> list[Edit]:
    """Edits each comment that quotes erased text, unless it is being rewritten anyway."""
    rewritten = {getattr(write, "comment_id", None) for write in writes}
    kept = [comment for comment in context.ours if comment.id not in rewritten]
    return list(erased.edits(kept, may_restate=may_restate))
