"""The job that makes our comments match an issue's thread as it is now."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from edgetriage.comment.plan import plan, subject_of
from edgetriage.evidence.rerun import Rerun
from edgetriage.github.errors import Gone, Locked, Transferred, Uninstalled
from edgetriage.github.issues import Issues
from edgetriage.issue.reconcile import diagnoser, find_maintainers, situation_of
from edgetriage.issue.snapshot import look_at
from edgetriage.pipeline import Triage
from edgetriage.report.digest import digest_of
from edgetriage.report.issue import Repository
from edgetriage.report.thread import Attachment
from edgetriage.service.issues.commands import obey
from edgetriage.service.issues.context import Visit
from edgetriage.service.issues.responses import acknowledge, owed, replies_in
from edgetriage.service.issues.similar import find_similar
from edgetriage.service.issues.writing import carry_out
from edgetriage.service.queue.job import Job
from edgetriage.service.queue.rate_limits import Pace
from edgetriage.service.reruns.requests import start_automatically
from edgetriage.service.reruns.results import fits_the_failure, review_reruns
from edgetriage.slash.context import Scene
from edgetriage.slash.missing import asking_for_missing
from edgetriage.store.conversations import Memory, known_rights, news_of, recall
from edgetriage.store.diagnoses import save_diagnosis, save_excerpts
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.threads import erase_issue, find_repository, save_thread

# How often a first answer waits for an attachment whose host has a fault.
_TRIES_FOR_ATTACHMENTS = 3


def match_thread(job: Job) -> str:
    number = job.arguments["number"]
    with job.bot.database.read() as session:
        repository = find_repository(session, job.arguments["repository"])
    if repository is None or not job.bot.settings.allows(repository.name):
        return "ignored"
    api = job.bot.github.issues(repository.installation_id)
    pace = Pace(job, api)
    try:
        with pace.within_limits():
            return _answer(_read(job, api, pace, repository, number))
    except Locked:
        return "locked"
    except Uninstalled:
        return "uninstalled"
    except (Gone, Transferred) as error:
        return _forget(job, repository, number, error)


def _read(job: Job, api: Issues, pace: Pace, repository: RepositoryRow, number: int) -> Visit:
    """Reads the thread from GitHub and stores it."""
    address = Repository(job.arguments["repository"], repository.name, repository.private)
    issue = api.read(address, number)
    chosen = job.bot.settings.for_repository(issue.repository.full_name)
    with job.bot.database.read() as session:
        known = known_rights(session, repository, number)
    maintainers = find_maintainers(api, issue, known)
    situation = situation_of(issue, job.bot.github.login(), maintainers, chosen)
    with job.write() as session:
        if issue.repository.full_name != repository.name:
            session.get_one(RepositoryRow, repository.id).name = issue.repository.full_name
        stored = save_thread(session, repository.id, issue, maintainers)
        memory = recall(session, repository, stored, issue, situation)
    return Visit(job, api, pace, issue, chosen, memory)


def _answer(visit: Visit) -> str:
    visit, triage = _obey_and_diagnose(visit)
    memory, thread = visit.memory, visit.issue.thread()
    digest = _report_digest(visit, memory)
    look = look_at(thread, subject_of(triage.diagnosis), memory.last_look)
    situation = replace(
        memory.situation,
        unchanged=digest == memory.report_digest,
        edited_in_after=look.edited_in_after,
    )
    if visit.chosen.rerun == "automatic":
        start_automatically(visit, triage.diagnosis, situation)
    with visit.job.bot.database.read() as session:
        responses = owed(session, visit)
    replies = replies_in(responses)
    writes = plan(thread, triage.diagnosis, triage.comment, memory.controls, situation, replies)
    outcome = carry_out(visit, writes, digest, look)
    acknowledge(visit, responses)
    return outcome


def _obey_and_diagnose(visit: Visit) -> tuple[Visit, Triage]:
    visit, rerun = review_reruns(visit)
    job, memory, thread = visit.job, visit.memory, visit.issue.thread()
    # To go on without a log that an answer rests on would retract that answer.
    insist = memory.has_answered or job.failures + 1 < _TRIES_FOR_ATTACHMENTS
    with job.bot.downloader.attachments(
        thread, raise_transient=insist and not job.is_last_try
    ) as attachments:
        scene = _scene(visit, attachments, rerun)
        controls = obey(visit, scene)
        if rerun:
            plain = _scene(visit, attachments, None)
            scene = scene if fits_the_failure(visit, plain.triage(controls).diagnosis) else plain
        triage = asking_for_missing(scene.triage(controls), controls, scene)
        excerpts = triage.excerpts
    with job.write() as session:
        digest = scene.knowledge.digest
        save_diagnosis(session, memory.issue_id, triage.diagnosis, triage.comment, digest)
        save_excerpts(session, memory.issue_id, excerpts)
    return replace(visit, memory=replace(memory, controls=controls)), triage


def _scene(visit: Visit, attachments: Sequence[Attachment], rerun: Rerun | None) -> Scene:
    issue, memory = visit.issue, visit.memory
    knowledge = visit.job.bot.knowledge_for(issue.repository.full_name)
    triage = diagnoser(issue.thread(), attachments, knowledge, visit.chosen, memory.silenced, rerun)
    similar = partial(find_similar, visit)
    return Scene(issue, memory.situation, visit.chosen, knowledge, triage, similar)


def _report_digest(visit: Visit, memory: Memory) -> str:
    """Changes with whatever justifies a new comment: not with new knowledge, or a bystander."""
    situation = memory.situation
    return digest_of(
        visit.issue.title,
        [post.text for post in visit.issue.thread().reporter_posts()],
        [situation.is_open, situation.locked, situation.skipped, situation.backlog],
        memory.controls.muted,
    )


def _forget(job: Job, repository: RepositoryRow, number: int, error: Gone | Transferred) -> str:
    with job.write() as session:
        # A bare 404 may only mean that the credentials have lost sight of it for now.
        hidden = isinstance(error, Gone) and not error.deleted
        if hidden and "gone" not in news_of(session, repository, number):
            return "unreadable"
        erase_issue(session, repository.id, number)
    return "transferred" if isinstance(error, Transferred) else "deleted"
