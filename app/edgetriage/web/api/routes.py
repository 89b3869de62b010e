"""The routes under /api. A docstring here is the route's description in /openapi.json."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPBearer

from edgetriage.store.queries.feedback import (
    CommandRecord,
    VerdictRecord,
    command_list,
    verdict_list,
)
from edgetriage.store.queries.issues import IssueOrder, IssueSummary, issue_list
from edgetriage.store.queries.reruns import (
    FaultyOperator,
    FixedIssue,
    faulty_operators,
    fixed_issues,
)
from edgetriage.store.queries.scope import Page
from edgetriage.store.queries.signatures import UNKNOWN, SignatureGroup, signature_groups
from edgetriage.web.api.paging import PAGE_HEADERS, Paged
from edgetriage.web.viewer import (
    CurrentViewer,
    Filters,
    InboxSelection,
    IssueNumber,
    Name,
    Selection,
    ValueCount,
    Words,
    read_body,
)
from edgetriage.web.views.classes import (
    ClassDetail,
    ClassSummary,
    Order,
    class_detail,
    class_summaries,
)
from edgetriage.web.views.inbox import InboxIssue, inbox
from edgetriage.web.views.issue import IssueDetail, issue_detail
from edgetriage.web.views.overview import Overview, overview
from edgetriage.web.views.pasted_report import REPORT_BYTES, TOO_LONG, diagnose_pasted
from edgetriage.web.views.queue import FailedJob, Health, failed_jobs, health
from edgetriage.web.views.releases import ReleaseComparison, ReleaseSelection, compare_releases
from edgetriage.web.views.search import Search
from edgetriage.web.views.signatures import SignatureDetail, signature_detail

# This only describes the scheme: `CurrentViewer` is what checks it.
_BEARER = HTTPBearer(auto_error=False, description="EDGETRIAGE_DASHBOARD_TOKEN")
_PLAIN_TEXT = {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}

router = APIRouter(prefix="/api", dependencies=[Depends(_BEARER)])
_listing = partial(router.get, responses={200: {"headers": PAGE_HEADERS}})


@router.get("/overview")
def get_overview(viewer: CurrentViewer, scope: Filters) -> Overview:
    """Totals, outcomes per week, answer times, and what is rising."""
    with viewer.reading() as session:
        return overview(session, scope, viewer.service.knowledge)


@_listing("/classes")
def list_classes(
    viewer: CurrentViewer, scope: Filters, pager: Paged, sort: Order = "issues"
) -> list[ClassSummary]:
    """The classes that occur, the commonest first."""
    with viewer.reading() as session:
        ranked = class_summaries(session, scope, viewer.service.knowledge, sort)
    rows = ranked[pager.paging.offset :][: pager.per_page]
    return pager.send(Page(rows, len(ranked), pager.paging))


@router.get("/classes/{class_id}")
def get_class(
    viewer: CurrentViewer, scope: Filters, class_id: str, values: ValueCount = 8
) -> ClassDetail:
    """A class's advice, trend and breakdowns."""
    with viewer.reading() as session:
        return class_detail(session, scope, viewer.service.knowledge, class_id, values)


@_listing("/classes/{class_id}/verdicts")
def list_verdicts(
    viewer: CurrentViewer, scope: Filters, pager: Paged, class_id: str
) -> list[VerdictRecord]:
    """Maintainers' confirmations and withdrawals, the newest first."""
    with viewer.reading() as session:
        return pager.send(verdict_list(session, scope, class_id, pager.paging))


@_listing("/unknown")
def list_unknown(viewer: CurrentViewer, scope: Filters, pager: Paged) -> list[SignatureGroup]:
    """Errors that no class accounts for, the commonest first."""
    with viewer.reading() as session:
        return pager.send(signature_groups(session, scope, pager.paging, UNKNOWN))


@router.get("/unknown/{fingerprint}")
def get_unknown(viewer: CurrentViewer, scope: Filters, fingerprint: str) -> SignatureDetail:
    """An error where no class accounts for it, with a drafted failure file."""
    with viewer.reading() as session:
        return signature_detail(session, scope, fingerprint, unknown_only=True)[0]


@_listing("/releases")
def get_releases(
    viewer: CurrentViewer, scope: Filters, pager: Paged, choice: ReleaseSelection
) -> ReleaseComparison:
    """Each class's and unknown error's issues in two releases. Only the errors are paged."""
    knowledge = viewer.service.knowledge
    with viewer.reading() as session:
        comparison, unknown = compare_releases(session, scope, knowledge, choice, pager.paging)
    pager.send(unknown)
    return comparison


@_listing("/signatures")
def list_signatures(
    viewer: CurrentViewer, scope: Filters, pager: Paged, q: Words = ""
) -> list[SignatureGroup]:
    """All errors, known or not, the commonest first."""
    with viewer.reading() as session:
        like = Search(q, viewer.service.knowledge).errors()
        return pager.send(signature_groups(session, scope, pager.paging, like))


@router.get("/signatures/{fingerprint}")
def get_signature(viewer: CurrentViewer, scope: Filters, fingerprint: str) -> SignatureDetail:
    """An error, wherever it occurs."""
    with viewer.reading() as session:
        return signature_detail(session, scope, fingerprint, unknown_only=False)[0]


@_listing("/issues")
def list_issues(
    viewer: CurrentViewer,
    scope: Filters,
    pager: Paged,
    selection: Selection,
    sort: IssueOrder = "newest",
) -> list[IssueSummary]:
    """`q` searches titles; `signature` and `unknown` take a fingerprint."""
    with viewer.reading() as session:
        return pager.send(issue_list(session, scope, pager.paging, *selection, order=sort))


@_listing("/inbox")
def list_inbox(
    viewer: CurrentViewer, scope: Filters, pager: Paged, choice: InboxSelection
) -> list[InboxIssue]:
    """The open issues that need a person, by default the longest wait first."""
    with viewer.reading() as session:
        return pager.send(inbox(session, viewer, scope, pager.paging, choice).page)


@_listing("/reruns/fixed")
def list_fixed(viewer: CurrentViewer, scope: Filters, pager: Paged) -> list[FixedIssue]:
    """The open issues whose script passes on a newer release."""
    with viewer.reading() as session:
        return pager.send(fixed_issues(session, scope, pager.paging))


@router.get("/reruns/operators")
def list_operators(
    viewer: CurrentViewer, scope: Filters, values: ValueCount = 100
) -> list[FaultyOperator]:
    """The operators that re-runs found at fault, the commonest first."""
    with viewer.reading() as session:
        return faulty_operators(session, scope, values)


@router.get("/issues/{owner}/{name}/{number}")
def get_issue(viewer: CurrentViewer, owner: str, name: str, number: IssueNumber) -> IssueDetail:
    """An issue's evidence, diagnosis, comment, commands and re-runs."""
    with viewer.reading() as session:
        return issue_detail(session, viewer, f"{owner}/{name}", number)


@_listing("/commands")
def list_commands(
    viewer: CurrentViewer, pager: Paged, repository: Name = None
) -> list[CommandRecord]:
    """The audit log of slash-commands, the newest first."""
    with viewer.reading() as session:
        return pager.send(command_list(session, viewer.scope(repository), pager.paging))


@router.post("/diagnose", openapi_extra={"requestBody": _PLAIN_TEXT})
async def diagnose(request: Request, viewer: CurrentViewer, project: Name = None) -> dict[str, Any]:
    """Answers as `edgetriage diagnose --format json` does. Nothing is stored or run."""
    report = await read_body(request, REPORT_BYTES, TOO_LONG)
    return (await run_in_threadpool(diagnose_pasted, viewer, report, project)).to_json()


@router.get("/queue")
def get_queue(viewer: CurrentViewer) -> Health:
    """How each queue stands."""
    with viewer.reading() as session:
        return health(session, viewer)


@_listing("/queue/failed")
def list_failed_jobs(viewer: CurrentViewer, pager: Paged) -> list[FailedJob]:
    """Jobs that are parked, or will try again. This needs the token on a public dashboard too."""
    if not viewer.has_token:
        raise HTTPException(401, "failed jobs need the token", {"WWW-Authenticate": "Bearer"})
    with viewer.reading() as session:
        return pager.send(failed_jobs(session, pager.paging))
