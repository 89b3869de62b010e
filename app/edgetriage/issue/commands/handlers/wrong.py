"""`/triage wrong [ID]`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from edgetriage.comment.marker import OurComment
from edgetriage.comment.quoting import code_span
from edgetriage.issue.commands.classes import found_by_the_bot, known_class
from edgetriage.issue.commands.respond import reply_key
from edgetriage.issue.commands.values import (
    Command,
    CommandRequest,
    Declined,
    Effect,
    Role,
    Verdict,
)
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides


def withdraw(subject: str, overrides: IssueOverrides) -> IssueOverrides:
    if overrides.set_class == subject:
        overrides = replace(overrides, set_class=None, set_in_comment=None)
    return replace(overrides, withdrawn=overrides.withdrawn | {subject})


def act(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> Effect:
    named = request.argument
    subject = known_class(named, facts) if named else _current_subject(request, overrides, facts)
    verdict = Verdict(subject, "withdrawn" if subject in found_by_the_bot(facts) else None)
    was_not_stated = named and not verdict.verdict and subject != overrides.set_class
    reply = _what_stands(subject, overrides, facts) if was_not_stated else ""
    return Effect(withdraw(subject, overrides), reply, (verdict,))


def replay(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> IssueOverrides:
    if request.argument:
        return withdraw(known_class(request.argument, facts), overrides)
    if answers := _answers_before(request, facts):
        # After an edit it is unknown which one was meant, but that one says so itself.
        is_clear = answers[-1].id < request.comment.id
        return withdraw(answers[-1].marker.subject, overrides) if is_clear else overrides
    if _was_declined(request, facts):
        return overrides
    # With no answer left to tell what was meant, nothing that could have been is said again.
    diagnosis, post = facts.own_diagnosis(), facts.issue.comments.index(request.comment) + 1
    meant = [found.id for found in diagnosis.counted if found.first_post < post]
    meant += [question.id for question in diagnosis.questions if question.post < post]
    for subject in meant:
        overrides = withdraw(subject, overrides)
    return overrides


def _was_declined(request: CommandRequest, facts: IssueFacts) -> bool:
    """Whether it has a reply to itself, which a withdrawal that was carried out does not get."""
    return any(reply.marker.subject == reply_key([request]) for reply in facts.ours)


def _what_stands(named: str, overrides: IssueOverrides, facts: IssueFacts) -> str:
    """Says which answer still stands, for a maintainer who may have named the right class."""
    answered = [answer.marker.subject for answer in facts.answers]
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


def _current_subject(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> str:
    """The answer that the maintainer last saw, or else what the bot found and kept to itself."""
    if overrides.asked and overrides.set_class:  # set a moment ago, and not posted yet
        return overrides.set_class
    if answers := _answers_before(request, facts):
        return answers[-1].marker.subject
    if findings := facts.diagnosis(overrides).counted:
        return findings[0].id
    raise Declined("There is no diagnosis to withdraw.")


def _answers_before(request: CommandRequest, facts: IssueFacts) -> list[OurComment]:
    comments, command = facts.issue.comments, request.comment
    return [
        answer
        for answer in facts.answers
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
