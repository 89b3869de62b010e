"""The script that a re-run would run: the one in the stored, masked thread."""

from dataclasses import dataclass

from edgetriage.report.thread import Thread
from edgetriage.script import SnippetTooLarge, find_snippet
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.store.reports import stored_reports


@dataclass(frozen=True)
class StoredScript:
    digest: str
    posts: tuple[int, ...] = ()
    complete: bool = False


def script_in(thread: Thread) -> StoredScript:
    try:
        snippet = find_snippet(thread)
    except SnippetTooLarge:
        return StoredScript("too large")
    return (
        StoredScript(snippet.digest, snippet.posts, snippet.complete)
        if snippet
        else StoredScript("none")
    )


def stored_script(context: IssueJobContext) -> StoredScript:
    with context.job.service.database.read() as session:
        reports = stored_reports(session, [context.issue_id])
    return script_in(reports[0].thread if reports else Thread())
