"""The job that makes our comments match an issue's thread as it is now."""

from dataclasses import replace
from functools import partial

from edgetriage.github.errors import Gone, Locked, Transferred, Uninstalled
from edgetriage.github.issues import Issues
from edgetriage.github.permissions import Permissions
from edgetriage.issue.decide import decide
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueState
from edgetriage.report.issue import Repository
from edgetriage.service.deliveries.confirmation import confirm
from edgetriage.service.issues.chosen_drafts import finish_posts, with_chosen_drafts
from edgetriage.service.issues.chosen_labels import set_labels
from edgetriage.service.issues.commands import run_pending_commands
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.service.issues.earlier import erase_and_unlink, with_earlier_issues
from edgetriage.service.issues.linked_files import with_linked_files
from edgetriage.service.issues.undoing import undo_choices
from edgetriage.service.issues.writing import acknowledge, make_writes
from edgetriage.service.queue.job import Job
from edgetriage.service.queue.rate_limits import WriteRateLimiter
from edgetriage.service.reruns.requests import start_automatically
from edgetriage.service.reruns.results import fits_the_failure, review_reruns
from edgetriage.store.base import now
from edgetriage.store.choices import choices_of
from edgetriage.store.commands import pending_responses
from edgetriage.store.conversations import known_rights, load_issue_state, news_of
from edgetriage.store.diagnoses import save_diagnosis, save_excerpts
from edgetriage.store.repositories import save_from_api
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.threads import find_repository, save_thread
from edgetriage.store.verdicts import silenced_classes, trusted_classes


def match_thread(job: Job) -> str:
    number = job.arguments["number"]
    with job.service.database.read() as session:
        repository = find_repository(session, job.arguments["repository"])
    if repository is None or not job.service.settings.allows(*repository.names):
        return "ignored"
    api = job.service.github.issues(repository.installation_id)
    limiter = WriteRateLimiter(job, api)
    try:
        with limiter.within_limits():
            context, state, facts = _load(job, api, limiter, repository, number)
            if undo_choices(context, facts):
                context, state, facts = _load(job, api, limiter, repository, number)
            return _handle(context, state, facts)
    except Locked:
        return "locked"
    except Uninstalled:
        return "uninstalled"
    except (Gone, Transferred) as error:
        return _erase_if_gone(job, repository, number, error)


def _load(
    job: Job, api: Issues, limiter: WriteRateLimiter, repository: RepositoryRow, number: int
) -> tuple[IssueJobContext, IssueState, IssueFacts]:
    """Reads the thread from GitHub, stores it, and loads the issue's state."""
    service, asked_at = job.service, now()
    address = Repository(job.arguments["repository"], repository.name, repository.private)
    # After a rename, the stored name may be another repository's.
    address = address if repository.is_confirmed else confirm(job, api, repository)
    with service.database.read() as session:
        known = known_rights(session, repository, number)
        silenced = silenced_classes(session, repository.id)
        trusted = trusted_classes(session, repository.id)
    # GitHub's count of comments is believed only where none of ours can have been posted yet.
    issue = (
        api.read(address, number)
        if known
        else api.with_comments(api.without_comments(address, number))
    )
    names = (issue.repository.full_name, *repository.names)
    permissions = Permissions(partial(api.rights, issue.repository))
    maintainers = permissions.maintainers([issue, *issue.comments], known)
    repo_settings = service.settings.for_repository(*names)
    facts = IssueFacts(
        issue,
        service.github.login(),
        repo_settings,
        service.knowledge_for(*names),
        has_service=True,
        silenced=silenced,
        trusted=trusted,
    )
    with job.write() as session:
        if issue.repository != address:  # GitHub has redirected us to a new name.
            save_from_api(session, issue.repository, asked_at)
        stored = save_thread(session, repository.id, issue, maintainers, repo_settings)
        state = load_issue_state(session, stored, issue, facts.answers)
    context = IssueJobContext(
        job, api, limiter, permissions, repository, issue, stored.id, repo_settings
    )
    return context, replace(state, maintainers=maintainers), facts


def _handle(context: IssueJobContext, state: IssueState, facts: IssueFacts) -> str:
    job = context.job
    state, rerun = review_reruns(context, state)
    without_rerun = with_linked_files(context, facts)
    facts = replace(without_rerun, rerun=rerun)
    state = run_pending_commands(context, state, facts)
    if (
        rerun
        and not facts.is_downloading
        and not fits_the_failure(context, without_rerun.diagnosis(state.overrides))
    ):
        facts = without_rerun
    with job.service.database.read() as session:
        responses = pending_responses(session, context.issue_id)
        choices = choices_of(session, [context.issue_id])
    state = with_chosen_drafts(context, state, choices, facts)
    facts = with_earlier_issues(context, facts, state)
    decision = decide(state, facts, responses.values())
    if job.service.settings.reader_url:
        from edgetriage.service.reading.asking import with_reader

        decision = decide(state, with_reader(context, facts, decision), responses.values())
    triage, excerpts = decision.triage, decision.triage.excerpts
    with job.write() as session:
        digest = facts.knowledge.digest
        save_diagnosis(session, context.issue_id, triage, digest)
        save_excerpts(session, context.issue_id, excerpts)
    if context.repo_settings.rerun == "automatic":
        start_automatically(context, decision)
    outcome = make_writes(context, decision)
    acknowledge(context, responses)
    finish_posts(context, choices, decision, facts)
    set_labels(context, choices, decision)
    return outcome


def _erase_if_gone(
    job: Job, repository: RepositoryRow, number: int, error: Gone | Transferred
) -> str:
    with job.write() as session:
        # A bare 404 may only mean that the credentials have lost sight of it for now.
        hidden = isinstance(error, Gone) and not error.deleted
        if hidden and "gone" not in news_of(session, repository, number):
            return "unreadable"
        erase_and_unlink(job, session, repository, number)
    return "transferred" if isinstance(error, Transferred) else "deleted"
