"""The script that a re-run would run: the one in the stored, masked thread."""

from dataclasses import dataclass

from edgetriage.report.thread import Thread
from edgetriage.script import SnippetTooLarge, find_snippet
from edgetriage.service.issues.context import Visit
from edgetriage.store.reports import stored_reports


@dataclass(frozen=True)
class Script:
    digest: str
    posts: tuple[int, ...] = ()
    complete: bool = False


def script_in(thread: Thread) -> Script:
    try:
        snippet = find_snippet(thread)
    except SnippetTooLarge:
        return Script("too large")
    return Script(snippet.digest, snippet.posts, snippet.complete) if snippet else Script("none")


def stored_script(visit: Visit) -> Script:
    with visit.job.bot.database.read() as session:
        reports = stored_reports(session, [visit.memory.issue_id])
    return script_in(reports[0].thread if reports else Thread())
