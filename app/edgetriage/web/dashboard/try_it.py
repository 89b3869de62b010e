"""The page that shows the comment for a pasted report."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import HTMLResponse

from edgetriage.web.dashboard.forms import read_form
from edgetriage.web.dashboard.rendering import render
from edgetriage.web.viewer import CurrentViewer
from edgetriage.web.views.pasted_report import REPORT_BYTES, TOO_LONG, diagnose_pasted

# A paste that is too long is still read, so that the form comes back with it.
_FORM_BYTES = 8 * REPORT_BYTES
# The browser may keep the answer for Back, which would otherwise lose it and the paste.
_KEPT_FOR_BACK = {"Cache-Control": "private, no-cache"}

router = APIRouter(include_in_schema=False)


async def _report_form(request: Request, _viewer: CurrentViewer) -> dict[str, str]:
    return await read_form(request, _FORM_BYTES, TOO_LONG)


@router.get("/try")
def try_page(request: Request, viewer: CurrentViewer) -> HTMLResponse:
    knowledge = viewer.service.knowledge
    return render(request, "try.html", knowledge=knowledge, form={}, triage=None, error=None)


@router.post("/try")
def submit_report(
    request: Request, viewer: CurrentViewer, form: Annotated[dict[str, str], Depends(_report_form)]
) -> HTMLResponse:
    triage, problem, status = None, None, 200
    try:
        triage = diagnose_pasted(viewer, form.get("report", "").encode(), form.get("project"))
    except HTTPException as error:
        problem, status = error.detail, error.status_code
    knowledge = viewer.service.knowledge
    page = render(
        request, "try.html", status, knowledge=knowledge, form=form, triage=triage, error=problem
    )
    page.headers.update(_KEPT_FOR_BACK)
    return page
