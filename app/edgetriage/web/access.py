"""Who may see the dashboard and its API."""

import hashlib
import hmac
from datetime import timedelta
from urllib.parse import urlsplit

import jwt
from fastapi import HTTPException, Request, Response

from edgetriage.config.settings import Settings
from edgetriage.store.base import now

COOKIE = "edgetriage_session"
CLOSED = "the dashboard is closed: set EDGETRIAGE_DASHBOARD_TOKEN, or EDGETRIAGE_DASHBOARD_PUBLIC"

_SESSION = timedelta(days=14)


class Access:
    def __init__(self, settings: Settings) -> None:
        secret = settings.dashboard_token
        self._token = secret.get_secret_value().strip().encode() if secret else None
        self.has_token = secret is not None
        self.is_public = settings.dashboard_public

    def is_member(self, request: Request) -> bool:
        """Whether the request has the token or a session. Raises unless it may see anything."""
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        has_bearer = self.has_token and scheme.lower() == "bearer"
        if self.accepts(given.encode("latin-1")) if has_bearer else self._has_session(request):
            return True
        if self.is_public and not has_bearer:
            return False
        needed = "the token is wrong" if has_bearer else "send Authorization: Bearer and the token"
        raise HTTPException(
            401, needed if self.has_token else CLOSED, {"WWW-Authenticate": "Bearer"}
        )

    def accepts(self, token: bytes) -> bool:
        return self._token is not None and hmac.compare_digest(token.strip(), self._token)

    def open_session(self, request: Request, response: Response) -> None:
        over_tls = "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))
        response.set_cookie(
            COOKIE,
            jwt.encode({"exp": now() + _SESSION}, self._session_key(), "HS256"),
            max_age=int(_SESSION.total_seconds()),
            httponly=True,
            secure=over_tls,
            samesite="lax",
        )

    def _has_session(self, request: Request) -> bool:
        if not self.has_token or COOKIE not in request.cookies:
            return False
        try:
            jwt.decode(request.cookies[COOKIE], self._session_key(), ["HS256"])
        except jwt.InvalidTokenError:
            return False
        return True

    def _session_key(self) -> bytes:
        """Derives the key from the token, so all web processes share it until that changes."""
        return hmac.digest(self._token or b"", b"dashboard session", hashlib.sha256)


def refuse_other_sites(request: Request) -> None:
    """Refuses a form that a browser sent from another site. Other clients have no cookie."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if site is not None:
        is_ours = site in ("same-origin", "none")
    else:
        is_ours = origin is None or urlsplit(origin).netloc == request.headers.get("host")
    if not is_ours:
        raise HTTPException(403, "this form was sent from another site")
