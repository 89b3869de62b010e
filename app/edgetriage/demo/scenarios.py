"""What happens in the demo. The issues are made up; the answers are the pipeline's."""

import gzip
import json
from importlib.resources import files

from edgetriage.demo.deployment import MAINTAINER, REPORTER, DemoDeployment
from edgetriage.demo.fake import FakeIssue, FakeRepository
from edgetriage.demo.transcript import Transcript
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.report.thread import Thread
from edgetriage.service.reruns.stored_script import script_in
from edgetriage.store.base import now
from edgetriage.store.tables.reruns import RerunRow
from edgetriage.store.threads import find_issue, find_repository

_COMMANDS = (
    ("sample-stranger", "/triage wrong"),
    (MAINTAINER, "/triage explain"),
    (REPORTER, "That was it, thank you.\n\n/triage mute"),
)


def sample(name: str) -> str:
    return (files("edgetriage.demo") / "samples" / name).read_text(encoding="utf-8")


def _open_sample(repository: FakeRepository, name: str) -> FakeIssue:
    """Files a sample, whose first line is its title."""
    title, _, body = sample(name).partition("\n")
    return repository.open_issue(title.removeprefix("# "), body.strip(), REPORTER)


def file_issue(
    deployment: DemoDeployment, transcript: Transcript, pack: str, name: str
) -> FakeIssue:
    issue = _open_sample(deployment.repositories[pack], name)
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


def a_faulty_operator(deployment: DemoDeployment, transcript: Transcript) -> None:
    """A re-run needs Linux and gigabytes of torch, so this stores the result of a real one."""
    repository = deployment.repositories["executorch"]
    issue = _open_sample(repository, "wrong-upscaling.md")
    deployment.wait_until_idle()
    result = json.loads(sample("wrong-upscaling.json"))
    script = script_in(Thread(body=issue.body or ""), shipped_knowledge().packs["executorch"])
    with deployment.database.write() as session:
        home = find_repository(session, repository.id)
        stored = home and find_issue(session, home.id, issue.number)
        assert stored, "the service has handled the issue"
        session.add(
            RerunRow(
                issue_id=stored.id,
                script_digest=script.digest,
                state="done",
                outcome=result["outcome"],
                result=result,
                requested_at=now(),
            )
        )
    issue.comment("/triage diagnose", MAINTAINER)
    deployment.wait_until_idle()
    transcript.show(issue)
    transcript.say("That re-run is a recording of `edgetriage diagnose --rerun` on this sample.")


def a_draft(deployment: DemoDeployment, transcript: Transcript) -> None:
    issue = _open_sample(deployment.reviewed, "vulkan-app.md")
    deployment.wait_until_idle()
    transcript.show(issue)
    transcript.say("That repository is in review mode: the answer waits in the dashboard's inbox.")


def nothing_to_say(deployment: DemoDeployment, transcript: Transcript) -> None:
    file_issue(deployment, transcript, "executorch", "feature-request.md")


SCENARIOS = (
    a_known_failure,
    people_steer_the_bot,
    a_question_and_its_answer,
    another_project,
    a_faulty_operator,
    a_draft,
    nothing_to_say,
)
