"""The pages that show what is stored."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from sqlalchemy.orm import Session

from edgetriage.store.queries.classes import of_class
from edgetriage.store.queries.feedback import command_list, edited_drafts, verdict_list
from edgetriage.store.queries.issues import IssueOrder, issue_list
from edgetriage.store.queries.reruns import faulty_operators, fixed_issues
from edgetriage.store.queries.scope import Paging, Scope
from edgetriage.store.queries.signatures import (
    UNKNOWN,
    classes_explaining,
    signature_group,
    signature_groups,
)
from edgetriage.store.queries.totals import filter_choices
from edgetriage.store.repositories import find_named
from edgetriage.web.dashboard.rendering import Links, render
from edgetriage.web.viewer import (
    CurrentViewer,
    Filters,
    InboxChoice,
    InboxSelection,
    IssueNumber,
    PageNumber,
    Selection,
    ValueCount,
    Viewer,
    Words,
)
from edgetriage.web.views.classes import Order, class_detail, class_summaries, visible_classes
from edgetriage.web.views.inbox import inbox, inbox_issue, known_labels
from edgetriage.web.views.issue import issue_detail
from edgetriage.web.views.overview import overview, week_starts
from edgetriage.web.views.queue import failed_jobs, health
from edgetriage.web.views.releases import ReleaseSelection, compare_releases
from edgetriage.web.views.search import Search
from edgetriage.web.views.signatures import signature_detail

_PREVIEW = Paging(per_page=5)
_SHORT_LIST = 10
_INBOX_ROWS = 25
_MOST_OPERATORS = 20

router = APIRouter(include_in_schema=False)


def _filtered(
    request: Request, session: Session, scope: Scope, template: str, **values: object
) -> HTMLResponse:
    """A page with the filter bar."""
    choices = filter_choices(session, scope)
    return render(request, template, 200, choices=choices, weeks=week_starts(scope), **values)


@router.get("/")
def overview_page(
    request: Request, viewer: CurrentViewer, scope: Filters, sort: Order = "issues"
) -> HTMLResponse:
    knowledge = viewer.service.knowledge
    with viewer.reading() as session:
        return _filtered(
            request,
            session,
            scope,
            "overview.html",
            overview=overview(session, scope, knowledge),
            classes=class_summaries(session, scope, knowledge, sort),
            sort=sort,
            waiting=inbox(session, viewer, scope, _PREVIEW, InboxChoice()).page,
            unknown=signature_groups(session, scope, _PREVIEW, UNKNOWN),
        )


@router.get("/inbox")
def inbox_page(
    request: Request,
    viewer: CurrentViewer,
    scope: Filters,
    choice: InboxSelection,
    page: PageNumber = 1,
    kept: Annotated[str, Query(pattern=r"^(.{1,200}/[1-9][0-9]{0,17})?$")] = "",
) -> HTMLResponse:
    """`kept` is the issue that was just acted on. It is shown even if it has left the inbox."""
    repository, _, number = kept.rpartition("/")
    with viewer.reading() as session:
        found = inbox(session, viewer, scope, Paging(page, _INBOX_ROWS), choice)
        rows = found.page.rows
        if kept and kept not in (f"{row.repository}/{row.number}" for row in rows):
            home = viewer.scope(repository)
            row = inbox_issue(session, viewer, home, int(number))
            rows = [row, *rows] if row else rows
        values = {"inbox": found, "rows": rows, "labels": known_labels(session, viewer, rows)}
        return _filtered(request, session, scope, "inbox.html", choice=choice, **values)


@router.get("/reruns")
def reruns_page(
    request: Request, viewer: CurrentViewer, scope: Filters, page: PageNumber = 1
) -> HTMLResponse:
    with viewer.reading() as session:
        fixed = fixed_issues(session, scope, Paging(page))
        operators = faulty_operators(session, scope, _MOST_OPERATORS)
        return _filtered(request, session, scope, "reruns.html", fixed=fixed, operators=operators)


@router.get("/releases")
def releases_page(
    request: Request,
    viewer: CurrentViewer,
    scope: Filters,
    choice: ReleaseSelection,
    page: PageNumber = 1,
) -> HTMLResponse:
    knowledge, paging = viewer.service.knowledge, Paging(page, _SHORT_LIST)
    with viewer.reading() as session:
        compared, unknown = compare_releases(session, scope, knowledge, choice, paging)
        return _filtered(
            request, session, scope, "releases.html", compared=compared, unknown=unknown
        )


@router.get("/classes/{class_id}")
def class_page(
    request: Request,
    viewer: CurrentViewer,
    scope: Filters,
    class_id: str,
    page: PageNumber = 1,
    verdicts: PageNumber = 1,
    edits: PageNumber = 1,
    values: ValueCount = 8,
) -> HTMLResponse:
    with viewer.reading() as session:
        # A draft is shown only to those who may act on it.
        among = None if viewer.has_token else viewer.grants.triaged
        paging = Paging(edits, _PREVIEW.per_page)
        return _filtered(
            request,
            session,
            scope,
            "class.html",
            failure=class_detail(session, scope, viewer.service.knowledge, class_id, values),
            issues=issue_list(session, scope, Paging(page, _SHORT_LIST), of_class(class_id)),
            verdicts=verdict_list(session, scope, class_id, Paging(verdicts, _SHORT_LIST)),
            edits=edited_drafts(session, scope, class_id, paging, among),
        )


@router.get("/unknown")
def unknown_page(
    request: Request, viewer: CurrentViewer, scope: Filters, page: PageNumber = 1
) -> HTMLResponse:
    with viewer.reading() as session:
        groups = signature_groups(session, scope, Paging(page), UNKNOWN)
        return _filtered(request, session, scope, "unknown.html", groups=groups)


@router.get("/unknown/{fingerprint}")
def unknown_error_page(
    request: Request, viewer: CurrentViewer, scope: Filters, fingerprint: str, page: PageNumber = 1
) -> Response:
    """Once the error has been taught, its address leads to its class."""
    with viewer.reading() as session:
        is_unknown = signature_group(session, scope, fingerprint, UNKNOWN) is not None
        classes = [] if is_unknown else classes_explaining(session, scope, fingerprint)
    if classes:
        path = ("classes", classes[0]) if len(classes) == 1 else ("signatures", fingerprint)
        return RedirectResponse(Links(request).to(*path), 303)
    return _signature_page(request, viewer, scope, fingerprint, page, unknown_only=True)


@router.get("/signatures/{fingerprint}")
def any_error_page(
    request: Request, viewer: CurrentViewer, scope: Filters, fingerprint: str, page: PageNumber = 1
) -> HTMLResponse:
    return _signature_page(request, viewer, scope, fingerprint, page, unknown_only=False)


def _signature_page(
    request: Request,
    viewer: Viewer,
    scope: Scope,
    fingerprint: str,
    page: int,
    *,
    unknown_only: bool,
) -> HTMLResponse:
    with viewer.reading() as session:
        group, showing = signature_detail(session, scope, fingerprint, unknown_only=unknown_only)
        issues = issue_list(session, scope, Paging(page, _SHORT_LIST), showing)
        homes = (find_named(session, name) for name in {issue.repository for issue in issues.rows})
        chosen = (viewer.service.knowledge_for(*home.names) for home in homes if home)
        packs = {pack for knowledge in chosen for pack in knowledge.packs}
        found = {"group": group, "issues": issues, "packs": packs, "unknown_only": unknown_only}
        return _filtered(request, session, scope, "signature.html", **found)


@router.get("/issues")
def issues_page(
    request: Request,
    viewer: CurrentViewer,
    scope: Filters,
    selection: Selection,
    page: PageNumber = 1,
    sort: IssueOrder = "newest",
) -> HTMLResponse:
    with viewer.reading() as session:
        issues = issue_list(session, scope, Paging(page), *selection, order=sort)
        return _filtered(request, session, scope, "issues.html", issues=issues)


@router.get("/issues/{owner}/{name}/{number}")
def issue_page(
    request: Request, viewer: CurrentViewer, owner: str, name: str, number: IssueNumber
) -> HTMLResponse:
    with viewer.reading() as session:
        issue = issue_detail(session, viewer, f"{owner}/{name}", number)
        labels = known_labels(session, viewer, [issue.inbox])
    return render(request, "issue.html", issue=issue, labels=labels)


@router.get("/search")
def search_page(
    request: Request,
    viewer: CurrentViewer,
    scope: Filters,
    q: Words = "",
    page: PageNumber = 1,
    errors: PageNumber = 1,
) -> HTMLResponse:
    words, knowledge = q.strip(), viewer.service.knowledge
    search = Search(words, knowledge)
    with viewer.reading() as session:
        groups = issues = None
        if words:
            groups = signature_groups(session, scope, Paging(errors, _SHORT_LIST), search.errors())
            issues = issue_list(session, scope, Paging(page, _SHORT_LIST), search.issues())
        classes = visible_classes(session, scope, search.class_ids(), knowledge)
        found = {"classes": classes, "groups": groups, "issues": issues}
        return _filtered(request, session, scope, "search.html", words=words, **found)


@router.get("/queue")
def queue_page(
    request: Request, viewer: CurrentViewer, page: PageNumber = 1, commands: PageNumber = 1
) -> HTMLResponse:
    with viewer.reading() as session:
        failed = failed_jobs(session, Paging(page)) if viewer.has_token else None
        log = command_list(session, viewer.scope(), Paging(commands, _SHORT_LIST))
        return render(
            request, "queue.html", health=health(session, viewer), failed=failed, commands=log
        )
