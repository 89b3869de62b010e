"""Tells people when an issue's job ends without having carried out what they chose."""

from datetime import datetime

from edgetriage.config.logs import without_secrets
from edgetriage.github.errors import GitHubError, RateLimited, Refused
from edgetriage.service.queue.job import Handler, Job, Postponed, TakenOver
from edgetriage.store.base import now
from edgetriage.store.choices import choices_of, finish_undoing, refuse_choice
from edgetriage.store.threads import find_issue, find_repository

_BY_OUTCOME = {
    "ignored": "The service no longer follows this repository.",
    "locked": "The issue is locked.",
    "uninstalled": "The App is no longer installed in this repository.",
    "unreadable": "GitHub no longer shows this issue to the bot.",
}


def telling_of_refusals(handler: Handler) -> Handler:
    """Wraps the issue's job. Left waiting, a choice would be carried out days later, or never."""

    def handle(job: Job) -> str:
        started = now()
        try:
            outcome = handler(job)
        except (Postponed, RateLimited, TakenOver):
            raise
        except Exception as error:
            if isinstance(error, Refused) or job.is_last_try:
                cause = error if isinstance(error, GitHubError) else "The issue's job failed"
                _refuse(job, started, without_secrets(f"{cause}.", job.service.settings))
            raise
        if outcome in _BY_OUTCOME:
            _refuse(job, started, _BY_OUTCOME[outcome])
        return outcome

    return handle


def _refuse(job: Job, started: datetime, refusal: str) -> None:
    with job.write() as session:
        repository = find_repository(session, job.arguments["repository"])
        issue = repository and find_issue(session, repository.id, job.arguments["number"])
        for choice in choices_of(session, [issue.id]) if issue else ():
            if choice.undone_by is not None and choice.state != "refused":
                finish_undoing(session, choice, refusal if choice.state == "done" else "")
            elif choice.state == "queued" and choice.chosen_at <= started:
                refuse_choice(session, choice, refusal)
