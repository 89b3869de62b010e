"""What happens in the demo. The issues are made up; the answers are the pipeline's."""

import gzip
from collections.abc import Callable
from importlib.resources import files

from edgetriage.demo.fake import FakeIssue
from edgetriage.demo.stage import REPORTER, Stage
from edgetriage.demo.steering import people_steer_the_bot
from edgetriage.demo.transcript import Transcript

Scene = Callable[[Stage, Transcript], None]


def sample(name: str) -> str:
    return (files("edgetriage.demo") / "samples" / name).read_text(encoding="utf-8")


def file_issue(stage: Stage, transcript: Transcript, pack: str, name: str) -> FakeIssue:
    """Files the sample whose first line is its title, and shows what came of it."""
    title, _, body = sample(name).partition("\n")
    issue = stage.repositories[pack].open_issue(title.removeprefix("# "), body.strip(), REPORTER)
    stage.settle()
    transcript.show(issue)
    return issue


def a_known_failure(stage: Stage, transcript: Transcript) -> None:
    file_issue(stage, transcript, "executorch", "longer-clip.md")


def a_question_and_its_answer(stage: Stage, transcript: Transcript) -> None:
    issue = file_issue(stage, transcript, "executorch", "bare-status.md")
    log = gzip.compress(sample("logcat.txt").encode())
    issue.comment(f"Here is all of it: [logcat.txt.gz]({stage.hub.attach('logcat.txt.gz', log)})")
    stage.settle()
    transcript.show(issue)


def another_project(stage: Stage, transcript: Transcript) -> None:
    file_issue(stage, transcript, "tvm", "opencl-abort.md")


def nothing_to_say(stage: Stage, transcript: Transcript) -> None:
    file_issue(stage, transcript, "executorch", "feature-request.md")


SCENES: tuple[Scene, ...] = (
    a_known_failure,
    people_steer_the_bot,
    a_question_and_its_answer,
    another_project,
    nothing_to_say,
)
