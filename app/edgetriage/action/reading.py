"""Lets the reader have its say in a run of the Action."""

from edgetriage.action.trigger import Trigger
from edgetriage.config.settings import Settings
from edgetriage.errors import ExternalError
from edgetriage.issue.decide import Decision
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.reader_choice import ReaderChoice
from edgetriage.reader.local import LocalReader
from edgetriage.reader.requests import request_about_issue

_UNEXAMINED = (
    "the reader has not passed its exam: run `edgetriage doctor reader` with the same address "
    "and model, and add the `reader_exam` that it prints to the settings"
)


def readers_choice(
    trigger: Trigger, unread: Decision, facts: IssueFacts, settings: Settings
) -> tuple[ReaderChoice | None, str]:
    """The choice, or why there is none. `unread` is the decision without a reader.

    A runner keeps nothing, so it never sits the exam, and the event tells whether the report is
    new. Only a post is checked on any event, or else the next bystander would undo an objection.
    """
    if not (unread.triage.ruling.writes or trigger.may_have_changed_the_report(facts.thread)):
        return None, ""
    reader = LocalReader(settings)
    is_private = facts.issue.repository.private
    request = request_about_issue(unread, facts, reader.folder, is_private=is_private)
    if request is None:
        return None, ""
    try:
        exam = reader.exam_result()
        return (reader.choice(request, exam), "") if exam else (None, _UNEXAMINED)
    except ExternalError as error:
        return None, str(error)
