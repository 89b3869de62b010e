"""The script that a re-run would run: the one in the stored, masked thread."""

from dataclasses import dataclass, replace

from edgetriage.diagnosis.values import Diagnosis
from edgetriage.knowledge.model import Knowledge, Pack
from edgetriage.report.links import find_links
from edgetriage.report.thread import Thread
from edgetriage.sandbox.projects import project_of
from edgetriage.script import SnippetTooLarge, find_snippet
from edgetriage.script.linked import with_linked_scripts
from edgetriage.service.context import Service
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.store.links import LEARNED, stored_links
from edgetriage.store.reports import StoredReport, stored_reports


@dataclass(frozen=True)
class StoredScript:
    digest: str
    posts: tuple[int, ...] = ()
    complete: bool = False


def thread_with_scripts(report: StoredReport) -> Thread:
    return with_linked_scripts(report.thread, report.files.excerpts)


def diagnosed(report: StoredReport, service: Service) -> tuple[Diagnosis, Knowledge]:
    """The report's diagnosis without any re-run, which also says whose script to look for."""
    knowledge = service.knowledge_for(*report.repository_names)
    repo_settings = service.settings.for_repository(*report.repository_names)
    return replace(report, rerun=None).diagnose(knowledge, repo_settings).diagnosis, knowledge


def script_in(thread: Thread, pack: Pack) -> StoredScript:
    project = project_of(pack)
    try:
        snippet = find_snippet(thread, project.api) if project else None
    except SnippetTooLarge:
        return StoredScript("too large")
    return (
        StoredScript(snippet.digest, snippet.posts, snippet.complete)
        if snippet
        else StoredScript("none")
    )


def stored_script(context: IssueJobContext) -> StoredScript:
    """The files come from their links' rows, which are newer than the diagnosis's excerpts."""
    with context.job.service.database.read() as session:
        reports = stored_reports(session, [context.issue_id])
        links = stored_links(session, context.repository.id, context.issue.number)
    excerpts = [
        excerpt
        for link in find_links(context.issue.thread())
        if link.key in links
        for excerpt in LEARNED.validate_python(links[link.key].learned).in_post(link.post).excerpts
    ]
    if not reports:
        return StoredScript("none")
    diagnosis, knowledge = diagnosed(reports[0], context.job.service)
    thread = with_linked_scripts(reports[0].thread, excerpts)
    return script_in(thread, knowledge.packs[diagnosis.pack])
