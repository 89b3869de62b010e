"""`/triage wrong [ID]`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from edgetriage.comment.marker import OurComment
from edgetriage.comment.overrides import IssueOverrides
from edgetriage.comment.quoting import code_span
from edgetriage.slash.classes import found_by_the_bot, known_class
from edgetriage.slash.context import CommandContext
from edgetriage.slash.values import Command, CommandRequest, Declined, Effect, Role, Verdict

_NOTHING_TO_WITHDRAW = "There is no diagnosis to withdraw."


def withdraw(subject: str, overrides: IssueOverrides) -> IssueOverrides:
    if overrides.set_class == subject:
        overrides = replace(overrides, set_class=None, set_in_comment=None)
    return replace(overrides, withdrawn=overrides.withdrawn | {subject})


def act(request: CommandRequest, overrides: IssueOverrides, context: CommandContext) -> Effect:
    named = request.argument
    subject = (
        known_class(named, context) if named else _current_subject(request, overrides, context)
    )
    verdict = Verdict(subject, "withdrawn" if subject in found_by_the_bot(context) else None)
    was_not_stated = named and not verdict.verdict and subject != overrides.set_class
    reply = _what_stands(subject, overrides, context) if was_not_stated else ""
    return Effect(withdraw(subject, overrides), reply, (verdict,))


def replay(
    request: CommandRequest, overrides: IssueOverrides, context: CommandContext
) -> IssueOverrides:
    if request.argument:
        return withdraw(known_class(request.argument, context), overrides)
    if answers := _answers_before(request, context):
        # After an edit it is unknown which one was meant, but that one says so itself.
        is_clear = answers[-1].id < request.comment.id
        return withdraw(answers[-1].marker.subject, overrides) if is_clear else overrides
    if _was_declined(request, context):
        return overrides
    # With no answer left to tell what was meant, nothing that could have been is said again.
    diagnosis, post = context.own_diagnosis(), context.issue.comments.index(request.comment) + 1
    meant = [
        found.id for found in (*diagnosis.findings, *diagnosis.silent) if found.first_post < post
    ]
    meant += [question.id for question in diagnosis.questions if question.post < post]
    for subject in meant:
        overrides = withdraw(subject, overrides)
    return overrides


def _was_declined(request: CommandRequest, context: CommandContext) -> bool:
    return any(
        reply.marker.subject.startswith(f"{request.comment.id}:")
        and _NOTHING_TO_WITHDRAW in context.issue.comments[reply.post - 1].body
        for reply in context.ours
    )


def _what_stands(named: str, overrides: IssueOverrides, context: CommandContext) -> str:
    """Says which answer still stands, for a maintainer who may have named the right class."""
    answered = [answer.marker.subject for answer in context.answers]
    standing = [subject for subject in answered if subject not in overrides.withdrawn]
    if named in answered or not standing:
        return ""
    return (
        f"I had not stated {code_span(named)} here, and now will not. {code_span(standing[-1])} "
        "stands: `/triage wrong` withdraws it, and `/triage class ID` replaces it."
    )


def _class_in(words: Sequence[str]) -> str:
    """The first word if it looks like an id. Later words are a remark, even if one is an id."""
    return words[0] if re.search(r"\w[-_]\w", words[0]) else ""


def _current_subject(
    request: CommandRequest, overrides: IssueOverrides, context: CommandContext
) -> str:
    """The answer that the maintainer last saw, or else what the bot found and kept to itself."""
    if overrides.asked and overrides.set_class:  # set a moment ago, and not posted yet
        return overrides.set_class
    if answers := _answers_before(request, context):
        return answers[-1].marker.subject
    diagnosis = context.triage(overrides).diagnosis
    for finding in (*diagnosis.findings, *diagnosis.silent):
        return finding.id
    raise Declined(_NOTHING_TO_WITHDRAW)


def _answers_before(request: CommandRequest, context: CommandContext) -> list[OurComment]:
    comments, command = context.issue.comments, request.comment
    return [
        answer
        for answer in context.answers
        if answer.id < command.id or comments[answer.post - 1].created_at < command.updated_at
    ]


COMMAND = Command(
    "wrong",
    "Withdraws the latest answer, or that class. Edits do not bring it back.",
    Role.TRIAGE,
    act,
    argument="[ID]",
    argument_in=_class_in,
    replay=replay,
)
