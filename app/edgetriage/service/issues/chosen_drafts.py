"""Posts and rejects the drafts that people have decided on, and takes those decisions back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.comment.marker import OurComment, read_marker
from edgetriage.issue.commands.classes import found_by_the_bot
from edgetriage.issue.commands.handlers.wrong import withdraw
from edgetriage.issue.decide import Decision
from edgetriage.issue.edited import quotes_in_edit, without_values
from edgetriage.issue.erasure import missing_quotes
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueState
from edgetriage.knowledge.question_ids import is_question
from edgetriage.report.digest import digest_of
from edgetriage.report.masking import mask
from edgetriage.service.issues.choices import OUTDATED
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.store.choices import finish_choice, finish_undoing, refuse_choice, waiting
from edgetriage.store.conversations import save_overrides
from edgetriage.store.tables.commands import ChoiceRow
from edgetriage.store.tables.issues import ConversationRow, IssueRow, PostRow
from edgetriage.store.verdicts import restore_verdict, save_draft_verdict

_IN_PLACE_OF_A_VALUE = "…"


def with_chosen_drafts(
    context: IssueJobContext, state: IssueState, choices: Sequence[ChoiceRow], facts: IssueFacts
) -> IssueState:
    """Carries out the rejections, and tells the decision which drafts are approved or rejected."""
    rejections = [one for one in choices if (one.action, one.state) == ("reject", "done")]
    for choice in waiting(choices, "reject"):
        verdict = _verdict_of(choice, facts)
        with context.job.write() as session:
            row = session.get_one(ConversationRow, context.issue_id)
            if row.draft_digest != choice.argument or not (subject := row.draft_subject):
                refuse_choice(session, choice, OUTDATED)
                continue
            effect: dict[str, Any] = {"text": digest_of(row.draft)}
            # To reject a follow-up says nothing against the answer that is in the thread.
            if subject not in row.answers.values():
                state = replace(state, overrides=withdraw(subject, state.overrides))
                save_overrides(session, context.issue_id, state.overrides)
                effect |= {"withdrew": True, **_judge(session, choice, verdict)}
            rejections.append(finish_choice(session, choice, choice.command, **effect))
            rejections[-1].draft = None
            row.draft = row.draft_digest = None
    return replace(
        state,
        approved={choice.argument: choice.text for choice in waiting(choices, "post")},
        rejected=frozenset(choice.effect["text"] for choice in rejections),
    )


def finish_posts(
    context: IssueJobContext, choices: Sequence[ChoiceRow], decision: Decision, facts: IssueFacts
) -> None:
    """Records each Post as done or refused, by what stands in the thread after the writes."""
    answer, ruling = decision.triage.answer, decision.triage.ruling
    for choice in waiting(choices, "post"):
        is_current = answer and decision.situation.draft_digest(answer) == choice.argument
        verdict = _verdict_of(choice, facts)
        unedited = [choice.draft or "", answer.text if answer and is_current else ""]
        with context.job.write() as session:
            comment_id = _new_comment(session, choice, [choice.text] if choice.text else unedited)
            if comment_id is None and decision.situation.lacks_evidence:
                continue
            if comment_id is None:
                reason = "the repository is in shadow mode" if context.in_shadow else ruling.reason
                is_held = reason and (ruling.action == "hold" or context.in_shadow)
                refuse_choice(session, choice, f"Since then, {reason}." if is_held else OUTDATED)
                continue
            judged = _judge(session, choice, verdict)
            row = finish_choice(session, choice, choice.command, comment=comment_id, **judged)
            session.get_one(ConversationRow, context.issue_id).unsent_edit = None
            row.draft = row.text = None
            if answer and choice.text and choice.draft:
                # The pair is kept for good, so it must hold nothing that the reporter may erase.
                pair = (choice.draft, choice.text)
                quotes = quotes_in_edit("\n\n".join(pair), answer, facts.report_text)
                values = [quote.value for quote in quotes]
                row.draft, row.text = (
                    mask(without_values(text, values, _IN_PLACE_OF_A_VALUE)) for text in pair
                )


def undo_rejection(context: IssueJobContext, choice: ChoiceRow) -> None:
    with context.job.write() as session:
        row = session.get_one(ConversationRow, context.issue_id)
        if choice.effect.get("withdrew"):
            row.withdrawn = [subject for subject in row.withdrawn if subject != choice.subject]
        _offer_again(session, row, choice)


def undo_post(context: IssueJobContext, choice: ChoiceRow, facts: IssueFacts) -> None:
    """Deletes the comment and takes off the labels that came with it, so that the draft returns."""
    comment = next((answer for answer in facts.answers if _is_from(choice, answer)), None)
    if comment and comment.is_rewritten:
        with context.job.write() as session:
            finish_undoing(session, choice, "Somebody has edited the comment on GitHub.")
        return
    if comment:
        if labels := _labels_from(comment, facts):
            context.limiter.before_write()
            context.api.remove_own_labels(context.issue, labels)
        context.limiter.before_write()
        context.api.delete_comment(context.issue, comment.id)
    comment_id = str(comment.id if comment else choice.effect.get("comment"))
    with context.job.write() as session:
        row = session.get_one(ConversationRow, context.issue_id)
        row.answers = {key: subject for key, subject in row.answers.items() if key != comment_id}
        posts = sa.delete(PostRow).filter_by(issue_id=context.issue_id)
        session.execute(posts.where(PostRow.comment_id.in_([comment.id] if comment else [])))
        if not row.answers:
            session.get_one(IssueRow, context.issue_id).answered_at = None
        if comment and comment.marker.is_edited_draft:
            missing = missing_quotes(comment.marker, comment.text, facts)
            erased = (quote.value for quote in missing if not quote.from_a_file)
            row.unsent_edit = without_values(comment.text, erased)
        _offer_again(session, row, choice)


def _is_from(choice: ChoiceRow, comment: OurComment) -> bool:
    if choice.state == "done":
        return bool(comment.id == choice.effect["comment"])
    # A try that failed may have posted it all the same.
    is_new = str(comment.id) not in choice.effect.get("answers_before", ())
    return is_new and comment.marker.is_of(choice.text or choice.draft or "")


def _labels_from(comment: OurComment, facts: IssueFacts) -> set[str]:
    """The labels that this answer brings, and no other answer in the thread."""

    def labels_of(answer: OurComment) -> set[str]:
        settings, subject = facts.repo_settings, answer.marker.subject
        asking = [settings.waiting_label] if settings.waiting_label and is_question(subject) else []
        return {*settings.labels.get(subject, ()), *asking}

    others = (labels_of(answer) for answer in facts.answers if answer != comment)
    return labels_of(comment).difference(*others)


def _offer_again(session: Session, row: ConversationRow, choice: ChoiceRow) -> None:
    row.report_digest = None
    if "verdict_before" in choice.effect and choice.subject:
        issue = session.get_one(IssueRow, choice.issue_id)
        restore_verdict(session, issue, choice.subject, choice.effect["verdict_before"])
    finish_undoing(session, choice)


def _new_comment(session: Session, choice: ChoiceRow, texts: Sequence[str]) -> int | None:
    """The id of an answer with one of those texts that we have posted since the choice."""
    answers = session.get_one(ConversationRow, choice.issue_id).answers
    new = [int(key) for key in answers if key not in choice.effect.get("answers_before", ())]
    posts = sa.select(PostRow).filter_by(issue_id=choice.issue_id)
    for post in session.scalars(posts.where(PostRow.comment_id.in_(new))):
        if (marker := read_marker(post.text)) and any(map(marker.is_of, texts)):
            return post.comment_id
    return None


def _verdict_of(choice: ChoiceRow, facts: IssueFacts) -> str | None:
    """What a Post or a Reject says of the draft's class, if it has one.

    Trust and silencing judge a class's patterns, so a class that only the reader picked earns
    neither, as when a command names it.
    """
    if choice.subject not in facts.knowledge.failures:
        return None
    if choice.subject not in found_by_the_bot(facts):
        return "missed" if choice.action == "post" else None
    if choice.action == "reject":
        return "withdrawn"
    return "edited" if choice.text else "confirmed"


def _judge(session: Session, choice: ChoiceRow, verdict: str | None) -> dict[str, Any]:
    """Saves the verdict, if there is one, and returns what undoing that takes."""
    return {"verdict_before": save_draft_verdict(session, choice, verdict)} if verdict else {}
