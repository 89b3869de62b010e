"""What happens in the demo. The issues are made up; the answers are the pipeline's."""

import gzip
from importlib.resources import files

from edgetriage.demo.deployment import MAINTAINER, REPORTER, DemoDeployment
from edgetriage.demo.fake import FakeIssue
from edgetriage.demo.transcript import Transcript

_COMMANDS = (
    ("sample-stranger", "/triage wrong"),
    (MAINTAINER, "/triage explain"),
    (REPORTER, "That was it, thank you.\n\n/triage mute"),
)


def sample(name: str) -> str:
    return (files("edgetriage.demo") / "samples" / name).read_text(encoding="utf-8")


def file_issue(
    deployment: DemoDeployment, transcript: Transcript, pack: str, name: str
) -> FakeIssue:
    """Files the sample whose first line is its title, and shows what came of it."""
    title, _, body = sample(name).partition("\n")
    issue = deployment.repositories[pack].open_issue(
        title.removeprefix("# "), body.strip(), REPORTER
    )
    deployment.wait_until_idle()
    transcript.show(issue)
    return issue


def a_known_failure(deployment: DemoDeployment, transcript: Transcript) -> None:
    file_issue(deployment, transcript, "executorch", "longer-clip.md")


def people_steer_the_bot(deployment: DemoDeployment, transcript: Transcript) -> None:
    """Posts slash-commands in the issue of the previous scenario."""
    issue = deployment.repositories["executorch"].issues[-1]
    transcript.say("People steer the bot from the thread. Its reaction shows who may do what.")
    for author, text in _COMMANDS:
        issue.comment(text, author)
        deployment.wait_until_idle()
        transcript.show(issue)


def a_question_and_its_answer(deployment: DemoDeployment, transcript: Transcript) -> None:
    issue = file_issue(deployment, transcript, "executorch", "bare-status.md")
    log = gzip.compress(sample("logcat.txt").encode())
    url = deployment.hub.files.attach("logcat.txt.gz", log)
    issue.comment(f"Here is all of it: [logcat.txt.gz]({url})")
    deployment.wait_until_idle()
    transcript.show(issue)


def another_project(deployment: DemoDeployment, transcript: Transcript) -> None:
    file_issue(deployment, transcript, "tvm", "opencl-abort.md")


def nothing_to_say(deployment: DemoDeployment, transcript: Transcript) -> None:
    file_issue(deployment, transcript, "executorch", "feature-request.md")


SCENARIOS = (
    a_known_failure,
    people_steer_the_bot,
    a_question_and_its_answer,
    another_project,
    nothing_to_say,
)
