"""The reader in the running service."""

import threading

import pytest

from edgetriage.reader.endpoint import Endpoint
from edgetriage.store.base import now
from edgetriage.store.tables.findings import FindingRow
from edgetriage.store.tables.issues import ConversationRow
from edgetriage.store.tables.reader import ReaderCallRow, ReaderExamRow
from tests import samples
from tests.fake import FakeGitHub
from tests.fake.model import HOLD, FakeModel, model, sensibly  # noqa: F401
from tests.running_service import Service, wait_for
from tests.steering import RESIZED, answers, filed, give
from tests.web.test_inbox import BEARER, decide, undo, verdicts

pytestmark = pytest.mark.slow

TOML = '[repository."acme/allowed"]\nreader = "always"\npacks = ["executorch"]'
UNKNOWN = "My app closes when it loads the model. How can I find out why?"


def using(model, directory):  # noqa: F811
    return {"reader_url": model.url, "reader_model": "stand-in", "reader_path": directory}


@pytest.fixture(scope="module")
def shared_model():
    running = FakeModel()
    yield running
    running.stop()


@pytest.fixture(scope="module")
def service(shared_model, tmp_path_factory):
    directory = tmp_path_factory.mktemp("service")
    settings = using(shared_model, directory) | {"reader_timeout": 600, "toml": TOML}
    with FakeGitHub() as hub, Service(directory, hub, **settings) as running:
        running.serve()
        running.settle()
        yield running


@pytest.fixture
def reader(shared_model, service):
    shared_model.calls.clear()
    shared_model.says({})
    return shared_model


@pytest.fixture
def stall(reader, service):
    """Makes the reader hang on any report with the word STALL, until the event is set."""
    go_on = threading.Event()
    reader.on_report = lambda material: ("STALL" not in material or go_on.wait(600)) and {}
    yield go_on
    go_on.set()
    service.settle()


def conversation(service, repo, issue):
    stored = service.stored(repo, issue)
    return stored and next(iter(service.rows(ConversationRow, issue_id=stored.id)), None)


def test_it_is_asked_once_for_each_state_of_a_report(service, repo, reader):
    reader.says(HOLD)
    issue = filed(service, repo, samples.LIKELY)
    give(service, issue, "Same here.", "stranger")
    assert (answers(issue), len(reader.calls), reader.exam_calls) == ([], 1, 40)
    reader.says({})
    give(service, issue, "It is my own app.", "reporter")
    give(service, issue, "I will try that.", "reporter")
    assert (["language model" in one for one in answers(issue)], len(reader.calls)) == ([True], 2)
    calls = service.rows(ReaderCallRow, issue_id=service.stored(repo, issue).id)
    assert sorted((c.is_for_posting, c.tokens_in, c.prompt) for c in calls) == [
        (False, 900, None),
        (True, 900, None),
    ]


def test_an_objection_comes_before_the_post(service, repo, reader):
    reader.says(HOLD)
    issue = filed(service, repo, samples.resized())
    stored = conversation(service, repo, issue)
    assert (answers(issue), bool(stored.draft)) == ([], True)
    assert "this is not the complaint" in stored.silence


def test_a_picked_question_is_posted_and_stays(service, repo, reader):
    reader.says({"choice": "question:crash-log"})
    issue = filed(service, repo, UNKNOWN)
    give(service, issue, "I will look.", "reporter")
    assert (["crash report" in one for one in answers(issue)], len(reader.calls)) == ([True], 1)


def test_a_picked_class_judges_the_reader_and_not_the_patterns(service, repo, reader):
    def agreement():
        query = {"repository": repo.full_name}
        record = service.http.get("/api/overview", params=query, headers=BEARER).json()["reader"]
        return record["agreed"], record["compared"]

    reader.says({"choice": f"class:{RESIZED}"})
    issue = filed(service, repo, UNKNOWN)
    decide(service, issue, "reject", reason="cause")
    assert (verdicts(service, issue), agreement()) == ([], (0, 1))
    undo(service, issue)
    assert agreement() == (0, 0)
    for edit in ({"text": "Pad the input."}, {}):
        decide(service, issue, "post", **edit)
        assert (verdicts(service, issue), agreement()) == ([("missed", None)], (1, 1))
        undo(service, issue)
        assert (verdicts(service, issue), answers(issue)) == ([], [])


def test_a_picked_class_is_counted_while_its_comment_stands(service, repo, reader):
    def counted():
        stored = service.stored(repo, issue)
        return stored.class_id, [
            row.class_id for row in service.rows(FindingRow, issue_id=stored.id)
        ]

    reader.says({"choice": f"class:{RESIZED}"})
    issue = filed(service, repo, UNKNOWN)
    assert counted() == (None, [])
    decide(service, issue, "post")
    assert counted() == (RESIZED, [RESIZED])
    undo(service, issue)
    assert counted() == (None, [])
    decide(service, issue, "post")
    give(service, issue, "I will look.", "reporter")
    assert (counted(), service.stored(repo, issue).outcome) == ((RESIZED, [RESIZED]), "diagnosed")
    give(service, issue, "/triage wrong")
    assert counted() == (None, [])


@pytest.mark.parametrize("behaviour", [500, "Sure, post it!"])
def test_without_a_reply_it_is_as_with_no_reader(service, repo, reader, behaviour):
    reader.says(behaviour)
    certain, likely = filed(service, repo, samples.resized()), filed(service, repo, samples.LIKELY)
    assert (["language model" in one for one in answers(certain)], answers(likely)) == ([False], [])
    assert len(reader.calls) == 2


def test_a_private_repository_is_sent_only_if_its_settings_allow(service, reader):
    filed(service, service.add_repository(private=True), samples.LIKELY)
    assert reader.calls == []
    assert answers(
        filed(service, service.add_repository("acme/allowed", private=True), samples.LIKELY)
    )


def test_slow_calls_delay_no_issues_job_and_keep_no_erased_text(service, repo, reader, stall):
    filed(service, repo, samples.FEATURE_REQUEST, title="[RFC] Rust")
    reader.calls.clear()
    slow = [repo.open_issue("Crash", f"STALL {n}\n{samples.LIKELY}") for n in range(4)]
    wait_for(lambda: len(reader.calls) == 4)
    queued = repo.open_issue("Crash", f"my-secret-name\n{samples.LIKELY}")
    wait_for(lambda: getattr(conversation(service, repo, queued), "draft", None))
    assert any("my-secret-name" in str(row.prompt) for row in service.rows(ReaderCallRow))
    queued.edit(body=samples.LIKELY)
    wait_for(lambda: "my-secret-name" not in service.everything_stored())

    slow[0].comment("/triage diagnose", author="maya")
    wait_for(lambda: answers(slow[0]))
    stall.set()
    service.settle()
    marks = [["language model" in one for one in answers(issue)] for issue in (*slow, queued)]
    assert marks == [[False], [True], [True], [True], [True]]
    assert ["my-secret-name" in call["material"] for call in reader.calls] == [False] * 5


def test_the_time_limit_lets_a_post_go(start, model, tmp_path):  # noqa: F811
    service = start(**using(model, tmp_path), reader_timeout=1)
    service.settle()
    # On a busy machine, so short a limit could fail the exam.
    passed = {"passed": True, "summary": "", "tokens": 0, "sat_at": now()}
    with service.database.write() as session:
        session.merge(ReaderExamRow(endpoint=Endpoint(model.url, "stand-in", "", 1).id, **passed))
    model.says(FakeModel.TRICKLE)
    issue = filed(service, service.add_repository(), samples.resized())
    (call,) = service.rows(ReaderCallRow)
    assert (len(answers(issue)), call.reply, bool(call.fault)) == (1, None, True)


def test_a_failed_exam_stands_until_doctor_replaces_it(start, model, tmp_path):  # noqa: F811
    model.in_exam = lambda item: {}
    service = start(**using(model, tmp_path))
    repo = service.add_repository()
    assert answers(filed(service, repo, samples.LIKELY)) == []
    assert (len(answers(filed(service, repo, samples.resized()))), model.calls) == (1, [])
    model.in_exam = sensibly
    assert service.run("doctor", "reader")[0] == 0
    assert len(answers(filed(service, repo, samples.LIKELY))) == 1


def test_an_exam_is_tried_again_and_only_other_calls_count(start, model, tmp_path):  # noqa: F811
    model.in_exam = lambda item: 503
    service = start(**using(model, tmp_path), reader_calls_per_day=1)
    repo = service.add_repository()
    assert answers(filed(service, repo, samples.LIKELY)) == []
    model.in_exam = sensibly
    assert len(answers(filed(service, repo, samples.LIKELY))) == 1
    assert (answers(filed(service, repo, samples.LIKELY)), len(model.calls)) == ([], 1)
