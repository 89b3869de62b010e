"""The demo's exchange of slash-commands."""

from edgetriage.demo.stage import MAINTAINER, REPORTER, Stage
from edgetriage.demo.transcript import Transcript

_EXCHANGE = (
    ("sample-stranger", "/triage wrong"),
    (MAINTAINER, "/triage explain"),
    (REPORTER, "That was it, thank you.\n\n/triage mute"),
)


def people_steer_the_bot(stage: Stage, transcript: Transcript) -> None:
    """Goes on in the issue of the scene before."""
    issue = stage.repositories["executorch"].issues[-1]
    transcript.say("People steer the bot from the thread. Its reaction shows who may do what.")
    for author, text in _EXCHANGE:
        issue.comment(text, author)
        stage.settle()
        transcript.show(issue)
