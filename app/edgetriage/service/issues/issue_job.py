"""The job that makes our comments match an issue's thread as it is now."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from edgetriage.comment.plan import plan, subject_of
from edgetriage.evidence.rerun import Rerun
from edgetriage.github.errors import Gone, Locked, Transferred, Uninstalled
from edgetriage.github.issues import Issues
from edgetriage.issue.reconcile import diagnoser, find_maintainers, posting_conditions
from edgetriage.issue.snapshot import snapshot
from edgetriage.pipeline import Triage
from edgetriage.report.digest import digest_of
from edgetriage.report.issue import Repository
from edgetriage.report.thread import Attachment
from edgetriage.service.issues.commands import run_pending_commands
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.service.issues.responses import acknowledge, pending_responses, replies_in
from edgetriage.service.issues.similar import find_similar
from edgetriage.service.issues.writing import carry_out
from edgetriage.service.queue.job import Job
from edgetriage.service.queue.rate_limits import WriteRateLimiter
from edgetriage.service.reruns.requests import start_automatically
from edgetriage.service.reruns.results import fits_the_failure, review_reruns
from edgetriage.slash.context import CommandContext
from edgetriage.slash.missing import asking_for_missing
from edgetriage.store.conversations import StoredIssueState, known_rights, load_issue_state, news_of
from edgetriage.store.diagnoses import save_diagnosis, save_excerpts
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.threads import erase_issue, find_repository, save_thread

# How often a first answer waits for an attachment whose host has a fault.
_TRIES_FOR_ATTACHMENTS = 3


def match_thread(job: Job) -> str:
    number = job.arguments["number"]
    with job.service.database.read() as session:
        repository = find_repository(session, job.arguments["repository"])
    if repository is None or not job.service.settings.allows(repository.name):
        return "ignored"
    api = job.service.github.issues(repository.installation_id)
    limiter = WriteRateLimiter(job, api)
    try:
        with limiter.within_limits():
            return _answer(_read(job, api, limiter, repository, number))
    except Locked:
        return "locked"
    except Uninstalled:
        return "uninstalled"
    except (Gone, Transferred) as error:
        return _forget(job, repository, number, error)


def _read(
    job: Job, api: Issues, limiter: WriteRateLimiter, repository: RepositoryRow, number: int
) -> IssueJobContext:
    """Reads the thread from GitHub and stores it."""
    address = Repository(job.arguments["repository"], repository.name, repository.private)
    issue = api.read(address, number)
    repo_settings = job.service.settings.for_repository(issue.repository.full_name)
    with job.service.database.read() as session:
        known = known_rights(session, repository, number)
    maintainers = find_maintainers(api, issue, known)
    conditions = posting_conditions(issue, job.service.github.login(), maintainers, repo_settings)
    with job.write() as session:
        if issue.repository.full_name != repository.name:
            session.get_one(RepositoryRow, repository.id).name = issue.repository.full_name
        stored = save_thread(session, repository.id, issue, maintainers)
        stored_state = load_issue_state(session, repository, stored, issue, conditions)
    return IssueJobContext(job, api, limiter, issue, repo_settings, stored_state)


def _answer(context: IssueJobContext) -> str:
    context, triage = _obey_and_diagnose(context)
    stored_state, thread = context.stored_state, context.issue.thread()
    digest = _report_digest(context, stored_state)
    look = snapshot(thread, subject_of(triage.diagnosis), stored_state.last_look)
    conditions = replace(
        stored_state.conditions,
        unchanged=digest == stored_state.report_digest,
        edited_in_after=look.edited_in_after,
    )
    if context.repo_settings.rerun == "automatic":
        start_automatically(context, triage.diagnosis, conditions)
    with context.job.service.database.read() as session:
        responses = pending_responses(session, context)
    replies = replies_in(responses)
    writes = plan(
        thread, triage.diagnosis, triage.comment, stored_state.overrides, conditions, replies
    )
    outcome = carry_out(context, writes, digest, look)
    acknowledge(context, responses)
    return outcome


def _obey_and_diagnose(context: IssueJobContext) -> tuple[IssueJobContext, Triage]:
    context, rerun = review_reruns(context)
    job, stored_state, thread = context.job, context.stored_state, context.issue.thread()
    # To go on without a log that an answer rests on would retract that answer.
    insist = stored_state.has_answered or job.failures + 1 < _TRIES_FOR_ATTACHMENTS
    with job.service.downloader.attachments(
        thread, raise_transient=insist and not job.is_last_try
    ) as attachments:
        command_context = _scene(context, attachments, rerun)
        overrides = run_pending_commands(context, command_context)
        if rerun:
            plain = _scene(context, attachments, None)
            command_context = (
                command_context
                if fits_the_failure(context, plain.triage(overrides).diagnosis)
                else plain
            )
        triage = asking_for_missing(command_context.triage(overrides), overrides, command_context)
        excerpts = triage.excerpts
    with job.write() as session:
        digest = command_context.knowledge.digest
        save_diagnosis(session, stored_state.issue_id, triage.diagnosis, triage.comment, digest)
        save_excerpts(session, stored_state.issue_id, excerpts)
    return replace(context, stored_state=replace(stored_state, overrides=overrides)), triage


def _scene(
    context: IssueJobContext, attachments: Sequence[Attachment], rerun: Rerun | None
) -> CommandContext:
    issue, stored_state = context.issue, context.stored_state
    knowledge = context.job.service.knowledge_for(issue.repository.full_name)
    triage = diagnoser(
        issue.thread(), attachments, knowledge, context.repo_settings, stored_state.silenced, rerun
    )
    similar = partial(find_similar, context)
    return CommandContext(
        issue, stored_state.conditions, context.repo_settings, knowledge, triage, similar
    )


def _report_digest(context: IssueJobContext, stored_state: StoredIssueState) -> str:
    """Changes with whatever justifies a new comment: not with new knowledge, or a bystander."""
    conditions = stored_state.conditions
    return digest_of(
        context.issue.title,
        [post.text for post in context.issue.thread().reporter_posts()],
        [conditions.is_open, conditions.locked, conditions.skipped, conditions.backlog],
        stored_state.overrides.muted,
    )


def _forget(job: Job, repository: RepositoryRow, number: int, error: Gone | Transferred) -> str:
    with job.write() as session:
        # A bare 404 may only mean that the credentials have lost sight of it for now.
        hidden = isinstance(error, Gone) and not error.deleted
        if hidden and "gone" not in news_of(session, repository, number):
            return "unreadable"
        erase_issue(session, repository.id, number)
    return "transferred" if isinstance(error, Transferred) else "deleted"
