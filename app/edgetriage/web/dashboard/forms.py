"""The pages that take a form: signing in and out, trying a report, and retrying a job."""

import re
from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import APIRouter, Depends, HTTPException, Path, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from edgetriage.limits import KB
from edgetriage.web.access import CLOSED, COOKIE, Access, refuse_other_sites
from edgetriage.web.dashboard.rendering import render
from edgetriage.web.viewer import CurrentViewer, read_body
from edgetriage.web.views.pasted_report import REPORT_BYTES, TOO_LONG, diagnose_pasted

_OWN_PAGE = re.compile(r"/(?!/)[\w/.%?=&+~-]*", re.ASCII)

router = APIRouter(include_in_schema=False)


async def _fields(request: Request, max_bytes: int, advice: str) -> dict[str, str]:
    refuse_other_sites(request)
    return dict(parse_qsl((await read_body(request, max_bytes, advice)).decode(errors="replace")))


async def _short_form(request: Request) -> dict[str, str]:
    return await _fields(request, 16 * KB, "no token is that long")


async def _report_form(request: Request, _viewer: CurrentViewer) -> dict[str, str]:
    return await _fields(request, REPORT_BYTES, TOO_LONG)


def _access(request: Request) -> Access:
    access = Access(request.app.state.service.settings)
    if access.has_token:
        return access
    if access.is_public:
        raise HTTPException(404, "this dashboard is public, and has no token to sign in with")
    raise HTTPException(401, CLOSED)


@router.get("/login", dependencies=[Depends(_access)])
def login_page(request: Request) -> HTMLResponse:
    return render(request, "login.html", refused=False)


@router.post("/login")
def log_in(
    request: Request,
    access: Annotated[Access, Depends(_access)],
    form: Annotated[dict[str, str], Depends(_short_form)],
) -> Response:
    if not access.accepts(form.get("token", "").encode()):
        return render(request, "login.html", 401, refused=True)
    wanted = request.query_params.get("next", "")
    response = RedirectResponse(wanted if _OWN_PAGE.fullmatch(wanted) else "/", 303)
    access.open_session(request, response)
    return response


@router.post("/logout", dependencies=[Depends(refuse_other_sites)])
def log_out() -> Response:
    response = RedirectResponse("/", 303)
    response.delete_cookie(COOKIE)
    return response


@router.get("/try")
def try_page(request: Request, viewer: CurrentViewer) -> HTMLResponse:
    knowledge = viewer.service.knowledge
    return render(request, "try.html", knowledge=knowledge, form={}, triage=None, error=None)


@router.post("/try")
def submit_report(
    request: Request, viewer: CurrentViewer, form: Annotated[dict[str, str], Depends(_report_form)]
) -> HTMLResponse:
    triage = problem = None
    try:
        triage = diagnose_pasted(viewer, form.get("report", "").encode(), form.get("project"))
    except HTTPException as error:
        problem = error.detail
    status, knowledge = 422 if problem else 200, viewer.service.knowledge
    return render(
        request, "try.html", status, knowledge=knowledge, form=form, triage=triage, error=problem
    )


@router.post("/queue/{job_id}/retry", dependencies=[Depends(refuse_other_sites)])
def retry_job(viewer: CurrentViewer, job_id: Annotated[int, Path(ge=1, lt=2**63)]) -> Response:
    if not viewer.is_member:
        raise HTTPException(403, "sign in to retry a job")
    with viewer.service.database.write() as session:
        viewer.service.jobs.retry_parked(session, [job_id])
    return RedirectResponse("/queue", 303)
