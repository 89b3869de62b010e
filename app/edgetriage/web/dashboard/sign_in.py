"""Signing in, with GitHub or with the token, and signing out."""

import hmac
import logging
import re
import secrets
from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from edgetriage.github.errors import GitHubError
from edgetriage.github.manifest import CALLBACK_PATH
from edgetriage.github.oauth import OAuthClient
from edgetriage.web.access import (
    CLOSED,
    Access,
    Member,
    access_of,
    is_over_tls,
    refuse_other_sites,
)
from edgetriage.web.dashboard.forms import ShortForm, own_page
from edgetriage.web.dashboard.rendering import render

_NAME = re.compile(r"[\w .'-]{0,39}")
# Ties GitHub's answer to the browser that asked for it.
_ATTEMPT_COOKIE = "edgetriage_sign_in"
_ATTEMPT_LENGTH = timedelta(minutes=15)
# A browser drops a cookie of more than 4 KB.
_LONGEST_NEXT_PAGE = 2000

log = logging.getLogger(__name__)
router = APIRouter(include_in_schema=False)


def _open_access(request: Request) -> Access:
    access = access_of(request)
    if access.can_sign_in:
        return access
    if access.is_public:
        raise HTTPException(404, "this dashboard is public, and has no token to sign in with")
    raise HTTPException(401, CLOSED)


def _oauth(request: Request) -> OAuthClient:
    if (oauth := access_of(request).oauth) is None:
        raise HTTPException(404, "signing in with GitHub needs EDGETRIAGE_OAUTH_CLIENT_ID")
    return oauth


def _next_page(address: Annotated[str, Query(alias="next")] = "") -> str:
    return own_page(address)


OpenAccess = Annotated[Access, Depends(_open_access)]
OAuth = Annotated[OAuthClient, Depends(_oauth)]
NextPage = Annotated[str, Depends(_next_page)]


@router.get("/login")
def login_page(request: Request, _access: OpenAccess, then: NextPage) -> HTMLResponse:
    return _login_page(request, 200, then)


@router.post("/login")
def log_in(request: Request, access: OpenAccess, form: ShortForm, then: NextPage) -> Response:
    name = form.get("name", "").strip().removeprefix("@")
    if not access.accepts(request, form.get("token", "").encode()):
        return _login_page(request, 401, then, name=name, wrong="token")
    if not _NAME.fullmatch(name):
        return _login_page(request, 422, then, name=name, wrong="name")
    response = RedirectResponse(then, 303)
    access.open_session(request, response, Member(name))
    return response


@router.get("/login/github")
def go_to_github(request: Request, oauth: OAuth, then: NextPage) -> Response:
    state, verifier = secrets.token_urlsafe(32), secrets.token_urlsafe(48)
    response = RedirectResponse(oauth.authorization_url(_callback(request), state, verifier), 303)
    then = then if len(then) <= _LONGEST_NEXT_PAGE else "/"
    attempt = {"state": state, "verifier": verifier, "next": then}
    access_of(request).set_signed_cookie(
        request, response, _ATTEMPT_COOKIE, attempt, _ATTEMPT_LENGTH
    )
    return response


@router.get(CALLBACK_PATH)
def return_from_github(
    request: Request, oauth: OAuth, state: str = "", code: str = "", error: str = ""
) -> Response:
    access = access_of(request)
    attempt = access.signed_cookie(request, _ATTEMPT_COOKIE)
    if attempt is None or not hmac.compare_digest(state.encode(), attempt["state"].encode()):
        problem = "That sign-in has expired, or did not start in this browser. Try again."
        return _login_page(request, 400, "/", problem=problem)
    then = attempt["next"]
    response: Response
    if not code:
        why = "You declined it" if error == "access_denied" else "It was refused"
        problem = f"You are not signed in. {why} on GitHub ({error[:60] or 'no code'})."
        response = _login_page(request, 403, then, problem=problem)
    else:
        try:
            user = oauth.user(_callback(request), code, attempt["verifier"])
        except GitHubError as failure:
            log.warning("a sign-in with GitHub failed: %s", failure)
            response = _login_page(request, 502, then, problem=f"{failure}. Try again.")
        else:
            response = RedirectResponse(then, 303)
            access.open_session(request, response, Member(user=user))
    response.delete_cookie(_ATTEMPT_COOKIE)
    return response


@router.post("/logout", dependencies=[Depends(refuse_other_sites)])
def log_out(request: Request) -> Response:
    response = RedirectResponse("/", 303)
    access_of(request).close_session(request, response)
    return response


def _callback(request: Request) -> str:
    """GitHub accepts only the App's own callback, so a false Host header leads nowhere."""
    return f"{'https' if is_over_tls(request) else 'http'}://{request.url.netloc}{CALLBACK_PATH}"


def _login_page(
    request: Request, status: int, then: str, *, name: str = "", wrong: str = "", problem: str = ""
) -> HTMLResponse:
    return render(request, "login.html", status, next=then, name=name, wrong=wrong, problem=problem)
