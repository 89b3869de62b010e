"""Signing in and out."""

import re
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from edgetriage.web.access import CLOSED, Access, Member, access_of, refuse_other_sites
from edgetriage.web.dashboard.forms import ShortForm, own_page
from edgetriage.web.dashboard.rendering import render

_NAME = re.compile(r"[\w .'-]{0,39}")

router = APIRouter(include_in_schema=False)


def _access_with_token(request: Request) -> Access:
    access = access_of(request)
    if access.has_token:
        return access
    if access.is_public:
        raise HTTPException(404, "this dashboard is public, and has no token to sign in with")
    raise HTTPException(401, CLOSED)


@router.get("/login", dependencies=[Depends(_access_with_token)])
def login_page(request: Request) -> HTMLResponse:
    return render(request, "login.html", name="", wrong=None)


@router.post("/login")
def log_in(
    request: Request, access: Annotated[Access, Depends(_access_with_token)], form: ShortForm
) -> Response:
    name = form.get("name", "").strip().removeprefix("@")
    if not access.accepts(request, form.get("token", "").encode()):
        return render(request, "login.html", 401, name=name, wrong="token")
    if not _NAME.fullmatch(name):
        return render(request, "login.html", 422, name=name, wrong="name")
    response = RedirectResponse(own_page(request.query_params.get("next", "")), 303)
    access.open_session(request, response, Member(name))
    return response


@router.post("/logout", dependencies=[Depends(refuse_other_sites)])
def log_out(request: Request) -> Response:
    response = RedirectResponse("/", 303)
    access_of(request).close_session(request, response)
    return response
