"""Lets the reader have its say on a report in the terminal."""

from rich.console import Console

from edgetriage.config.settings import Settings
from edgetriage.errors import ExternalError
from edgetriage.issue.situation import Situation
from edgetriage.issue.triage import Triage
from edgetriage.knowledge.model import Knowledge
from edgetriage.reader.local import LocalReader
from edgetriage.reader.requests import request_for
from edgetriage.report.thread import Thread


def with_reader(
    triage: Triage, thread: Thread, knowledge: Knowledge, settings: Settings, repository: str
) -> Triage:
    """Where the reader has no say, tells why on stderr and returns the triage as it was."""
    if not settings.for_repository(repository).allows_the_reader(is_private=thread.is_private):
        return triage
    reader, console = LocalReader(settings), Console(stderr=True)
    if (request := request_for(triage, Situation(thread), knowledge, reader.folder)) is None:
        return triage
    try:
        with console.status("The reader is sitting its exam, which it does once") as status:
            exam = reader.exam_result() or reader.sit_exam()
            status.update("Asking the reader")
            choice = reader.choice(request, exam)
    except ExternalError as error:
        console.print(f"edgetriage: {error}", markup=False, highlight=False, soft_wrap=True)
        return triage
    return triage.in_situation(knowledge, Situation(thread, reader_choice=choice))
