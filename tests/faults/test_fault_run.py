"""The same story, played quietly and under faults, must end the same.

It plays 30 issues, and the weekly one 200. FAULT_RUN_ISSUES and FAULT_RUN_SEED choose otherwise. The
seed fixes the story and when the blows fall; how they meet the jobs depends on timing.
"""

import os
from collections import Counter

import pytest

from edgetriage.comment.marker import read_marker
from edgetriage.store.tables.commands import CommandRow
from edgetriage.store.tables.findings import FindingRow
from edgetriage.store.tables.issues import ConversationRow, DiagnosisRow
from edgetriage.store.tables.work import JobRow
from tests.fake import FakeGitHub
from tests.faults.havoc import SETTINGS, Havoc
from tests.faults.story import ERASED, Stage, write_story
from tests.running_service import Service

ISSUES = int(os.environ.get("FAULT_RUN_ISSUES") or 30)
SEED = int(os.environ.get("FAULT_RUN_SEED") or 1)
STORY = write_story(SEED, ISSUES)
NOTHING_NEW = "the reporter has added nothing new"
SEEN = "**The same error was reported before."

pytestmark = pytest.mark.slow


def ending(service, stage):
    """Each issue's findings, whether it is muted, and what came of each of its commands."""

    def of(number, issue):
        row = service.stored(stage.repo_of(number), issue)
        found = sorted(service.rows(FindingRow, issue_id=row.id), key=lambda one: one.position)
        commands = sorted(service.rows(CommandRow, issue_id=row.id), key=lambda one: one.comment_id)
        return {
            "outcome": row.outcome,
            "findings": [(one.class_id, one.standing, one.facts) for one in found],
            "muted": service.rows(ConversationRow, issue_id=row.id)[0].muted,
            "commands": [(one.actor, one.command, one.outcome) for one in commands],
        }

    return {number: of(number, issue) for number, issue in stage.issues.items()}


def doubled(stage):
    def subjects(issue):
        markers = [read_marker(comment.body) for comment in issue.bot_comments]
        return [(marker.kind, marker.subject, marker.turn) for marker in markers]

    return [it for it in stage.issues.values() if len(subjects(it)) != len(set(subjects(it)))]


def unanswered(service, stage):
    """The issues that have neither the comment nor the draft that their diagnosis calls for."""

    def lacks(number, issue):
        row = service.stored(stage.repo_of(number), issue)
        [diagnosis] = service.rows(DiagnosisRow, issue_id=row.id)
        said = [comment.body.partition("\n")[2] for comment in issue.bot_comments]
        [conversation] = service.rows(ConversationRow, issue_id=row.id)
        # A like issue that is only read later gives a link, which alone wakes no issue.
        came_late = conversation.silence == NOTHING_NEW and str(diagnosis.comment).startswith(SEEN)
        said.append(conversation.draft)
        return not (conversation.muted or came_late) and diagnosis.comment not in [None, *said]

    return [number for number, issue in stage.issues.items() if lacks(number, issue)]


def check_promises(service, stage):
    assert doubled(stage) == unanswered(service, stage) == []
    runs = Counter(row.comment_id for row in service.rows(CommandRow))
    assert runs == {comment.id: 1 for comment in stage.commands}
    assert {len(comment.reactions) for comment in stage.commands} == {1}
    assert service.rows(JobRow, state="parked") == []
    said = [comment.body for issue in stage.issues.values() for comment in issue.bot_comments]
    assert ERASED not in service.everything_stored() + "".join(said)


@pytest.fixture(scope="module")
def quiet_ending(tmp_path_factory):
    with FakeGitHub() as hub, Service(tmp_path_factory.mktemp("quiet"), hub) as service:
        service.serve()
        stage = Stage(hub)
        for step in STORY:
            stage.play(step)
            hub.webhooks.flush()
        service.settle(1800)
        check_promises(service, stage)
        return ending(service, stage)


def test_under_faults_nothing_is_lost_or_said_twice(quiet_ending, database_url, tmp_path, request):
    assert {issue["outcome"] for issue in quiet_ending.values()} >= {"diagnosed", "unknown"}
    cluster = request.getfixturevalue("postgres") if database_url.startswith("postgres") else None
    with (
        FakeGitHub(SEED) as hub,
        Service(tmp_path, hub, database_url=database_url, **SETTINGS) as service,
    ):
        havoc = Havoc(service, cluster, SEED)
        stage = Stage(hub)
        havoc.play(stage, STORY)
        failed = sum(not delivery.ok for delivery in hub.webhooks.deliveries)
        takeovers = service.metric("takeovers_total")
        print(
            f"\n{ISSUES} issues, {len(STORY)} steps, {len(stage.commands)} commands: {dict(havoc.done)}"
        )
        print(f"GitHub's faults: {dict(Counter(hub.faults.struck))}")
        print(f"{failed} of {len(hub.webhooks.deliveries)} deliveries failed; {takeovers=}")
        print(f"{len(havoc.never_arrived)} events never arrived, and were left to the sweep")
        print(f"writes: {dict(Counter(request.method for request in hub.writes()))}")

        assert ending(service, stage) == quiet_ending
        check_promises(service, stage)
        assert {len(issue.bot_comments) for issue in havoc.flooded} == {1}
        assert failed
        assert takeovers
        assert "502-after" in hub.faults.struck
