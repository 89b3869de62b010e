"""Turns an issue's facts and state into the writes that it needs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from edgetriage.diagnosis.values import Diagnosis
from edgetriage.github.writes import Write
from edgetriage.issue.answer import NOTE
from edgetriage.issue.commands.respond import CommandResponse
from edgetriage.issue.erasure import missing_quotes
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.labels import label_writes
from edgetriage.issue.plan import comment_writes
from edgetriage.issue.situation import Situation
from edgetriage.issue.state import IssueState, snapshot, was_edited
from edgetriage.issue.triage import Triage, triage_of
from edgetriage.report.digest import digest_of


@dataclass(frozen=True)
class Decision:
    triage: Triage
    situation: Situation
    plan: tuple[Write, ...]
    state: IssueState
    """The state to save once the writes are made."""
    in_shadow: bool

    @property
    def writes(self) -> tuple[Write, ...]:
        """The writes to make. In shadow mode there are none, and the plan is only shown."""
        return () if self.in_shadow else self.plan

    @property
    def silence(self) -> str | None:
        """Why the answer, if there is one, stays out of the thread."""
        return None if self.triage.ruling.writes else self.triage.ruling.reason


def decide(
    state: IssueState, facts: IssueFacts, responses: Iterable[CommandResponse] = ()
) -> Decision:
    """Diagnoses the thread, and plans our answer, our labels and the replies that are due."""
    responses, diagnosis = list(responses), facts.diagnosis(state.overrides)
    current = snapshot(facts.thread, _leading_subject(diagnosis), state.snapshot)
    situation = _situation(replace(state, snapshot=current), facts)
    triage = triage_of(diagnosis, facts.knowledge, situation, facts.evidence.excerpts)

    plan: list[Write] = []
    if not situation.locked:
        replies = [response.reply for response in responses if response.reply]
        may_have_changed = facts.links_a_gist or was_edited(facts.thread, state.snapshot)
        may_have_erased = may_have_changed and not facts.is_downloading
        # Labels go first: the comment is the record that they have been seen to.
        if not situation.yields_to_the_service:
            plan += label_writes(triage, situation, facts, responses)
        plan += comment_writes(triage, situation, facts, replies, may_have_erased=may_have_erased)

    # What is held back stays new, so that a later decision takes it up again.
    if not situation.lacks_evidence:
        is_undecided = triage.ruling.action == "draft" or facts.awaits_reader
        stays_new = is_undecided or (facts.unread and not facts.has_given_up)
        state = replace(
            state,
            report_digest=None if stays_new else situation.report_digest,
            # What is erased from a locked issue leaves our comments once it is unlocked.
            snapshot=state.snapshot if situation.locked else current,
            overrides=replace(state.overrides, asked=False),
        )
    return Decision(triage, situation, tuple(plan), state, facts.repo_settings.mode == "shadow")


def _leading_subject(diagnosis: Diagnosis) -> str:
    if diagnosis.questions and not diagnosis.lead:
        return diagnosis.questions[0].id
    return diagnosis.findings[0].id if diagnosis.findings else NOTE


def _situation(state: IssueState, facts: IssueFacts) -> Situation:
    issue, settings = facts.issue, facts.repo_settings
    skipped = settings.skips(issue.author, issue.labels)
    # All that justifies a new comment, which leaves out new knowledge and bystanders.
    digest = digest_of(
        issue.title,
        [post.text for post in facts.thread.reporter_posts()],
        [issue.is_open, issue.locked, skipped, state.backlog],
        state.overrides.muted,
    )
    is_hidden = any(issue.comments[answer.post - 1].is_hidden for answer in facts.answers)
    return Situation(
        thread=facts.thread,
        answers=tuple(facts.answers),
        answers_elsewhere=tuple(
            c for c in facts.from_other_installations if c.marker.kind == "answer"
        ),
        yields_to_the_service=facts.yields_to_the_service,
        overrides=replace(state.overrides, comment_deleted=True) if is_hidden else state.overrides,
        maintainers=state.maintainers,
        is_open=issue.is_open,
        locked=issue.locked,
        backlog=state.backlog,
        unchanged=digest == state.report_digest,
        edited_in_after=state.snapshot.edited_in_after,
        lacks_evidence=_lacks_evidence(state, facts, digest),
        is_downloading=facts.is_downloading,
        report_digest=digest,
        approved=state.approved,
        rejected=state.rejected,
        trusted=facts.trusted,
        reader_choice=facts.reader_choice,
        awaits_reader=facts.awaits_reader,
        skipped=skipped,
        in_review=settings.mode == "review",
        posts_likely=settings.post_from == "likely",
        ask_for_missing=settings.ask_for_missing,
        answer_maintainers=settings.answer_maintainers,
        answer_after_maintainer=settings.answer_after_maintainer,
    )


def _lacks_evidence(state: IssueState, facts: IssueFacts, digest: str) -> bool:
    """Whether to wait for a file. One that is gone for good holds up no edit and no command."""
    if facts.is_downloading:
        return True
    if facts.has_given_up and (state.overrides.asked or digest != state.report_digest):
        return False
    return bool(facts.unread) and any(
        quote.from_a_file
        for answer in facts.answers
        for quote in missing_quotes(answer.marker, answer.text, facts)
    )
