"""`/triage wrong [ID]`."""

from dataclasses import replace

from edgetriage.comment.controls import Controls
from edgetriage.slash.classes import found_by_the_bot, known_class
from edgetriage.slash.scene import Scene
from edgetriage.slash.values import Command, Declined, Effect, Request, Role, Verdict


def withdraw(subject: str, controls: Controls) -> Controls:
    if controls.set_class == subject:
        controls = replace(controls, set_class=None, set_in_comment=None)
    return replace(controls, withdrawn=controls.withdrawn | {subject})


def act(request: Request, controls: Controls, scene: Scene) -> Effect:
    named = request.argument
    subject = known_class(named, scene) if named else _current_subject(request, controls, scene)
    verdict = Verdict(subject, "withdrawn" if subject in found_by_the_bot(scene) else None)
    return Effect(withdraw(subject, controls), verdicts=(verdict,))


def replay(request: Request, controls: Controls, scene: Scene) -> Controls:
    if request.argument:
        return withdraw(known_class(request.argument, scene), controls)
    answers = _answers_before(request, scene)
    # With no answer left to tell what was meant, the bot does not risk saying it again.
    return withdraw(answers[-1], controls) if answers else replace(controls, comment_deleted=True)


def _current_subject(request: Request, controls: Controls, scene: Scene) -> str:
    """The answer that the maintainer last saw, or else what the bot found and kept to itself."""
    if controls.asked and controls.set_class:  # set a moment ago, and not posted yet
        return controls.set_class
    if answers := _answers_before(request, scene):
        return answers[-1]
    diagnosis = scene.triage(controls).diagnosis
    for finding in (*diagnosis.findings, *diagnosis.silent):
        return finding.id
    raise Declined("There is no diagnosis to withdraw.")


def _answers_before(request: Request, scene: Scene) -> list[str]:
    comments, command = scene.issue.comments, request.comment
    return [
        one.marker.subject
        for one in scene.answers
        if one.id < command.id or comments[one.post - 1].created_at < command.updated_at
    ]


COMMAND = Command(
    "wrong",
    "Withdraws the latest answer, or that class, for good.",
    Role.TRIAGE,
    act,
    argument="[ID]",
    replay=replay,
)
