"""Re-runs through the webhook. Those with a worker use the real sandbox, and are slow."""

import pytest

from edgetriage.comment.marker import NO_LONGER_APPLIES
from edgetriage.sandbox.executorch.runtime import RUNTIME
from edgetriage.sandbox.runtimes.catalogue import own_runtime
from edgetriage.store.tables.reruns import RerunRow
from edgetriage.store.tables.work import JobRow
from tests.parts import require
from tests.reports import failure, write_pack
from tests.running_service import wait_for
from tests.samples import OWN_CALL
from tests.sandbox.models import HEAD, LOWER
from tests.sandbox.needs import (
    require_added_release,
    require_model_libraries,
    require_tvm,
    weekly_except,
)
from tests.sandbox.scripts import RESIZE_LOG, STATIC_LINEAR, report
from tests.sandbox.tvm.scripts import PRELU, PRELU_LOG
from tests.steering import RESIZED, answers, filed, give, reactions, replies

pytestmark = pytest.mark.slow

REPORT = report(STATIC_LINEAR, RESIZE_LOG).body + OWN_CALL
EDITED = REPORT.replace("Linear(4, 2)", "Linear(4, 3)")
POOLING = f"""{HEAD}class Pool(torch.nn.Module):
    def forward(self, x):
        return F.max_pool2d(x.relu(), 2)
model, inputs = Pool(), (torch.randn(1, 2, 8, 8),)
{LOWER}"""
NO_CREDENTIALS = {"app_id": None, "app_private_key_file": None, "webhook_secret": None}


@pytest.fixture
def without_worker(start):
    """A service that queues re-runs, and leaves them to a worker that the test may start."""

    def make(**options):
        service = start(serve=False, **options)
        service.serve("--queue", "issues")
        return service, service.add_repository("acme/executorch")

    return make


class IssueJobs:
    """Settles everything but the re-runs."""

    def __init__(self, service):
        self.service = service

    def settle(self):
        self.service.hub.webhooks.flush()
        ended = {"done", "parked"}
        wait_for(lambda: {job.state for job in self.service.rows(JobRow, queue="issues")} <= ended)


def start_worker(service):
    return service.worker("--queue", "reruns", **NO_CREDENTIALS)


def states(service):
    return [row.state for row in sorted(service.rows(RerunRow), key=lambda row: row.id)]


def wait_until_run(service):
    wait_for(lambda: "waiting" not in states(service), 900, service.logs)
    IssueJobs(service).settle()


def test_the_result_joins_the_diagnosis_and_goes_with_its_script(without_worker, database_url):
    require_added_release()
    service, repo = without_worker(database_url=database_url)
    jobs = IssueJobs(service)
    issue = filed(jobs, repo, REPORT)
    assert states(service) == []
    assert "no worker" in give(jobs, issue, "/triage rerun 1.5.1", "wren").reply
    start_worker(service)
    wait_until_run(service)
    [answer] = answers(issue)
    assert [
        text for text in (RESIZED, "**reproduced**", "**Verified**") if text not in answer
    ] == []
    assert reactions(issue.comments[1]) == ["+1", "rocket"]

    issue.edit(body=f"Sorry, one more thing.\n\n{REPORT}")
    jobs.settle()
    assert "**Verified**" in answers(issue)[0]
    issue.edit(body=EDITED)
    jobs.settle()
    [answer] = answers(issue)
    assert (RESIZED in answer, "re-ran" in answer) == (True, False)
    assert [(row.state, row.result) for row in service.rows(RerunRow)] == [("stale", None)]


def test_a_crash_and_a_loop_leave_a_healthy_worker_and_delay_no_comment(without_worker):
    require_added_release()
    service, repo = without_worker(toml='[defaults]\nrerun = "automatic"')
    jobs, worker = IssueJobs(service), start_worker(service)
    # It spins until the cap on output stops it, which spares the test the cap on time.
    looping = filed(jobs, repo, report(f"while True:\n    print('x' * 99)\n{STATIC_LINEAR}").body)
    crashing = filed(jobs, repo, report(f"import os\nos.abort()\n{STATIC_LINEAR}").body)
    sound = filed(jobs, repo, REPORT)
    assert RESIZED in answers(sound)[0]
    assert states(service)[-1] == "waiting"
    wait_until_run(service)
    outcomes = [row.outcome for row in sorted(service.rows(RerunRow), key=lambda row: row.id)]
    assert outcomes == ["over-limit", "different-failure", "reproduced"]
    assert (worker.popen.poll(), service.rows(JobRow, state="parked")) == (None, [])
    assert looping.bot_comments == []
    assert "I re-ran the script" in answers(crashing)[0]
    [answer] = answers(sound)
    assert "**Verified**" in answer

    crashing.edit(body="It fails:\n```\nRuntimeError: the flux table is empty\n```")
    sound.edit(body=REPORT.replace("14415", "99"))
    worker.kill()
    jobs.settle()
    assert answers(crashing) == [NO_LONGER_APPLIES]
    assert "14415" not in answers(sound)[0]


def test_a_script_that_changes_after_the_command_is_refused(without_worker):
    service, repo = without_worker()
    jobs = IssueJobs(service)
    while_queued, before_the_job, added_later = (filed(jobs, repo, REPORT) for _ in range(3))
    give(jobs, while_queued, "/triage rerun")
    while_queued.edit(body=EDITED)
    with service.hub.faults.holding("GET", r"/issues/[23]$"):
        before_the_job.comment("/triage rerun", author="maya")
        before_the_job.edit(body=EDITED)
        added_later.comment("/triage rerun", author="maya")
        added_later.comment(EDITED)
    jobs.settle()
    for issue in (while_queued, before_the_job, added_later):
        assert "The script has changed" in replies(issue)[-1]
    start_worker(service)
    wait_for(lambda: service.rows(JobRow, kind="rerun", outcome="ignored"))
    assert [(row.state, row.outcome) for row in service.rows(RerunRow)] == [("refused", None)]


@pytest.mark.parametrize("settings", [{}, {"reruns": True}])
def test_a_pack_gets_reruns_only_if_it_asks(without_worker, tmp_path, settings):
    packs = write_pack(tmp_path / "packs", failure("ant", "ant broke"), **settings)
    service, _ = without_worker(knowledge_path=packs, toml='defaults.rerun = "automatic"')
    jobs = IssueJobs(service)
    issue = filed(jobs, service.add_repository("acme/toy"), REPORT)
    assert states(service) == (["waiting"] if settings else [])
    reply = give(jobs, issue, "/triage rerun").reply or ""
    assert ("do not apply" in reply) == (not settings)
    assert states(service) == (["waiting"] if settings else [])


def test_the_policy_and_the_daily_cap(without_worker):
    toml = """
    [defaults]
    reruns_per_day = 2
    [repository."acme/off"]
    rerun = "off"
    [repository."acme/eager"]
    rerun = "automatic"
    reruns_per_day = 4
    """
    service, repo = without_worker(toml=toml)
    jobs = IssueJobs(service)
    off, eager = (service.add_repository(f"acme/{name}") for name in ("off", "eager"))
    assert "switched off" in give(jobs, filed(jobs, off, REPORT), "/triage rerun").reply
    first, second, third = (filed(jobs, repo, REPORT) for _ in range(3))
    for issue in (first, first, second):
        assert give(jobs, issue, "/triage rerun").reactions == ["+1"]
    assert "limit of re-runs" in give(jobs, third, "/triage rerun").reply
    assert states(service) == ["waiting"] * 2

    filed(jobs, eager, REPORT, author="maya")
    filed(jobs, eager, REPORT.replace("torch.nn.Linear(4, 2)", "MyModel()"))
    assert len(states(service)) == 2
    restless = filed(jobs, eager, REPORT)
    for size in range(5, 9):
        restless.edit(body=REPORT.replace("Linear(4, 2)", f"Linear(4, {size})"))
        jobs.settle()
    assert states(service)[2:] == ["refused"] * 3
    for _ in range(2):
        filed(jobs, eager, REPORT)
    assert states(service)[5:] == ["waiting"]


def test_the_services_own_environment_runs_no_script(without_worker, monkeypatch, tmp_path):
    require(own_runtime(RUNTIME), "pip install '.[sandbox]'")
    monkeypatch.setenv("EDGETRIAGE_RUNTIMES_PATH", str(tmp_path / "none"))
    service, repo = without_worker()
    jobs = IssueJobs(service)
    issue = filed(jobs, repo, REPORT)
    give(jobs, issue, "/triage rerun", "wren")
    start_worker(service)
    wait_until_run(service)
    assert [row.outcome for row in service.rows(RerunRow)] == ["unavailable"]
    assert "edgetriage runtimes add" in answers(issue)[0]


def test_recheck_lists_the_open_issues_that_a_newer_release_fixes(without_worker):
    require_model_libraries("1.0.0", "1.5.1")
    service, repo = without_worker()
    jobs = IssueJobs(service)
    fixed = filed(jobs, repo, report(POOLING, "IndexError: tuple index out of range").body)
    give(jobs, fixed, "/triage rerun 1.0.0", "wren")
    give(jobs, filed(jobs, repo, REPORT), "/triage rerun 1.5.1", "wren")
    start_worker(service)
    wait_until_run(service)
    writes = len(service.hub.writes())
    status, output = service.run("recheck")
    assert (status, len(service.hub.writes())) == (0, writes)
    assert "acme/executorch#1: the script runs" in output
    assert "Of 2 open issues whose script failed, 1 pass on 1.5.1.\n" in output
    assert service.run("recheck", "0.4.0") == (
        2,
        "edgetriage: 0.4.0 is not installed: run `edgetriage runtimes add 0.4.0`\n",
    )


@pytest.mark.parametrize("policy", weekly_except(["automatic"], ["command", "automatic"]))
def test_a_tvm_report_is_rerun_and_rechecked(without_worker, policy):
    require_tvm("0.25.0", "0.27.0")
    service, _ = without_worker(toml=f'[defaults]\nrerun = "{policy}"')
    jobs = IssueJobs(service)
    body = report(PRELU, PRELU_LOG, "TVM 0.25.0 cannot import my ONNX model into Relax.").body
    issue = filed(jobs, service.add_repository("acme/tvm"), body)
    if policy == "command":
        give(jobs, issue, "/triage rerun", "wren")
    start_worker(service)
    wait_until_run(service)
    [answer] = answers(issue)
    assert "**Importing `PRelu` fails.**" in answer
    assert "**Verdict: fixed between 0.25.0 and 0.27.0**" in answer
    assert service.run("recheck", "tvm-0.27.0")[1].endswith("1 pass on tvm-0.27.0.\n")
    assert "TVM 0.25.0, 0.27.0" in service.run("doctor", "sandbox")[1]
