"""`/triage wrong [ID]`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from edgetriage.comment.overrides import Controls
from edgetriage.comment.plan import OurComment
from edgetriage.comment.quoting import code_span
from edgetriage.slash.classes import found_by_the_bot, known_class
from edgetriage.slash.context import Scene
from edgetriage.slash.values import Command, Declined, Effect, Request, Role, Verdict

_NOTHING_TO_WITHDRAW = "There is no diagnosis to withdraw."


def withdraw(subject: str, controls: Controls) -> Controls:
    if controls.set_class == subject:
        controls = replace(controls, set_class=None, set_in_comment=None)
    return replace(controls, withdrawn=controls.withdrawn | {subject})


def act(request: Request, controls: Controls, scene: Scene) -> Effect:
    named = request.argument
    subject = known_class(named, scene) if named else _current_subject(request, controls, scene)
    verdict = Verdict(subject, "withdrawn" if subject in found_by_the_bot(scene) else None)
    is_beside_the_point = named and not verdict.verdict and subject != controls.set_class
    reply = _what_stands(subject, controls, scene) if is_beside_the_point else ""
    return Effect(withdraw(subject, controls), reply, (verdict,))


def replay(request: Request, controls: Controls, scene: Scene) -> Controls:
    if request.argument:
        return withdraw(known_class(request.argument, scene), controls)
    if answers := _answers_before(request, scene):
        # After an edit it is unknown which one was meant, but that one says so itself.
        is_clear = answers[-1].id < request.comment.id
        return withdraw(answers[-1].marker.subject, controls) if is_clear else controls
    if _was_declined(request, scene):
        return controls
    # With no answer left to tell what was meant, nothing that could have been is said again.
    diagnosis, post = scene.unsteered(), scene.issue.comments.index(request.comment) + 1
    meant = [one.id for one in (*diagnosis.findings, *diagnosis.silent) if one.first_post < post]
    meant += [one.id for one in diagnosis.questions if one.post < post]
    for subject in meant:
        controls = withdraw(subject, controls)
    return controls


def _was_declined(request: Request, scene: Scene) -> bool:
    return any(
        one.marker.subject.startswith(f"{request.comment.id}:")
        and _NOTHING_TO_WITHDRAW in scene.issue.comments[one.post - 1].body
        for one in scene.ours
    )


def _what_stands(named: str, controls: Controls, scene: Scene) -> str:
    """The maintainer may have named the right class, and would take a bare reaction for success."""
    answered = [one.marker.subject for one in scene.answers]
    standing = [subject for subject in answered if subject not in controls.withdrawn]
    if named in answered or not standing:
        return ""
    return (
        f"I had not stated {code_span(named)} here, and now will not. {code_span(standing[-1])} "
        "stands: `/triage wrong` withdraws it, and `/triage class ID` replaces it."
    )


def _class_in(words: Sequence[str]) -> str:
    """A sentence that does not begin with an id is a remark, and may name the right class."""
    return words[0] if re.search(r"\w[-_]\w", words[0]) else ""


def _current_subject(request: Request, controls: Controls, scene: Scene) -> str:
    """The answer that the maintainer last saw, or else what the bot found and kept to itself."""
    if controls.asked and controls.set_class:  # set a moment ago, and not posted yet
        return controls.set_class
    if answers := _answers_before(request, scene):
        return answers[-1].marker.subject
    diagnosis = scene.triage(controls).diagnosis
    for finding in (*diagnosis.findings, *diagnosis.silent):
        return finding.id
    raise Declined(_NOTHING_TO_WITHDRAW)


def _answers_before(request: Request, scene: Scene) -> list[OurComment]:
    comments, command = scene.issue.comments, request.comment
    return [
        one
        for one in scene.answers
        if one.id < command.id or comments[one.post - 1].created_at < command.updated_at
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
