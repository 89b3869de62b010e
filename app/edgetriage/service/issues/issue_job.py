"""The job that makes our comments match an issue's thread as it is now."""

from dataclasses import replace
from functools import partial

from edgetriage.github.errors import Gone, Locked, Transferred, Uninstalled
from edgetriage.github.issues import Issues
from edgetriage.github.permissions import Permissions
from edgetriage.issue.decide import decide
from edgetriage.issue.state import IssueState
from edgetriage.report.issue import Repository
from edgetriage.service.issues.commands import run_pending_commands
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.service.issues.earlier import find_earlier
from edgetriage.service.issues.linked_files import with_linked_files
from edgetriage.service.issues.reviews import finish_approvals, set_labels, with_reviews
from edgetriage.service.issues.similar import find_similar
from edgetriage.service.issues.writing import acknowledge, make_writes
from edgetriage.service.queue.job import Job
from edgetriage.service.queue.rate_limits import WriteRateLimiter
from edgetriage.service.reruns.requests import start_automatically
from edgetriage.service.reruns.results import fits_the_failure, review_reruns
from edgetriage.slash.context import CommandContext
from edgetriage.store.commands import pending_responses
from edgetriage.store.conversations import known_rights, load_issue_state, news_of
from edgetriage.store.diagnoses import save_diagnosis, save_excerpts
from edgetriage.store.reviews import pending_reviews
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.threads import erase_issue, find_repository, save_thread
from edgetriage.store.verdicts import silenced_classes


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
            return _handle(*_load(job, api, limiter, repository, number))
    except Locked:
        return "locked"
    except Uninstalled:
        return "uninstalled"
    except (Gone, Transferred) as error:
        return _erase_if_gone(job, repository, number, error)


def _load(
    job: Job, api: Issues, limiter: WriteRateLimiter, repository: RepositoryRow, number: int
) -> tuple[IssueJobContext, IssueState, CommandContext]:
    """Reads the thread from GitHub, stores it, and loads the issue's state."""
    service = job.service
    address = Repository(job.arguments["repository"], repository.name, repository.private)
    issue = api.read(address, number)
    name = issue.repository.full_name
    permissions = Permissions(partial(api.rights, issue.repository))
    with service.database.read() as session:
        known = known_rights(session, repository, number)
        silenced = silenced_classes(session, repository.id)
    maintainers = permissions.maintainers([issue, *issue.comments], known)
    repo_settings = service.settings.for_repository(name)
    command_context = CommandContext(
        issue, service.github.login(), repo_settings, service.knowledge_for(name), silenced=silenced
    )
    with job.write() as session:
        session.get_one(RepositoryRow, repository.id).name = name
        stored = save_thread(session, repository.id, issue, maintainers)
        state = load_issue_state(session, stored, issue, command_context.answers)
    context = IssueJobContext(
        job, api, limiter, permissions, repository, issue, stored.id, repo_settings
    )
    command_context = replace(
        command_context,
        find_similar=partial(find_similar, context),
        find_earlier=partial(find_earlier, context),
    )
    return context, replace(state, maintainers=maintainers), command_context


def _handle(context: IssueJobContext, state: IssueState, command_context: CommandContext) -> str:
    job = context.job
    state, rerun = review_reruns(context, state)
    without_rerun = with_linked_files(context, command_context)
    command_context = replace(without_rerun, rerun=rerun)
    state = run_pending_commands(context, state, command_context)
    if (
        rerun
        and not command_context.is_downloading
        and not fits_the_failure(context, without_rerun.triage(state.overrides).diagnosis)
    ):
        command_context = without_rerun
    with job.service.database.read() as session:
        responses = pending_responses(session, context.issue_id)
        reviews = pending_reviews(session, [context.issue_id])
    decision = decide(with_reviews(context, state, reviews), command_context, responses.values())
    triage, excerpts = decision.triage, decision.triage.excerpts
    with job.write() as session:
        digest = command_context.knowledge.digest
        save_diagnosis(session, context.issue_id, triage.diagnosis, triage.comment, digest)
        save_excerpts(session, context.issue_id, excerpts)
    if context.repo_settings.rerun == "automatic":
        start_automatically(context, decision, first=not command_context.answers)
    outcome = make_writes(context, decision)
    acknowledge(context, responses)
    finish_approvals(context, reviews, decision, command_context)
    set_labels(context, reviews, decision)
    return outcome


def _erase_if_gone(
    job: Job, repository: RepositoryRow, number: int, error: Gone | Transferred
) -> str:
    with job.write() as session:
        # A bare 404 may only mean that the credentials have lost sight of it for now.
        hidden = isinstance(error, Gone) and not error.deleted
        if hidden and "gone" not in news_of(session, repository, number):
            return "unreadable"
        erase_issue(session, repository.id, number)
    return "transferred" if isinstance(error, Transferred) else "deleted"
