"""Who may see the dashboard and its API."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import jwt
from fastapi import HTTPException, Request, Response

from edgetriage.config.settings import Settings
from edgetriage.store.base import now
from edgetriage.store.database import Database
from edgetriage.store.sessions import is_signed_out, sign_out
from edgetriage.web.throttle import GuessThrottle

COOKIE = "edgetriage_session"
CLOSED = "the dashboard is closed: set EDGETRIAGE_DASHBOARD_TOKEN, or EDGETRIAGE_DASHBOARD_PUBLIC"

_SESSION_LENGTH = timedelta(days=14)


@dataclass(frozen=True)
class Member:
    """Someone who has the token."""

    name: str = ""
    """As they gave it when they signed in. Nothing checks it."""

    @property
    def actor(self) -> str:
        """Their name in the audit log. The brackets keep it apart from any GitHub login."""
        return f"{self.name or 'someone'} (dashboard)"


@dataclass(frozen=True)
class _Session:
    id: str
    expires_at: datetime
    member: Member


class Access:
    def __init__(self, settings: Settings, database: Database) -> None:
        secret = settings.dashboard_token
        self._token = secret.get_secret_value().strip().encode() if secret else None
        self._database = database
        self._throttle = GuessThrottle()
        self.has_token = secret is not None
        self.is_public = settings.dashboard_public

    def identify(self, request: Request) -> Member | None:
        """The member who asks, or None for a public visitor. Raises if they may see nothing."""
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        has_bearer = self.has_token and scheme.lower() == "bearer"
        if has_bearer:
            if self.accepts(request, given.encode("latin-1")):
                return Member()
        elif session := self._session_of(request):
            return session.member
        elif self.is_public:
            return None
        needed = "the token is wrong" if has_bearer else "send Authorization: Bearer and the token"
        raise HTTPException(
            401, needed if self.has_token else CLOSED, {"WWW-Authenticate": "Bearer"}
        )

    def accepts(self, request: Request, token: bytes) -> bool:
        """Whether this is the token. Raises if the client has tried too many wrong ones."""
        is_right = self._token is not None and hmac.compare_digest(token.strip(), self._token)
        address = request.client.host if request.client else ""
        self._throttle.record(address, token, is_right=is_right)
        return is_right

    def open_session(self, request: Request, response: Response, member: Member) -> None:
        over_tls = "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))
        claims = {"exp": now() + _SESSION_LENGTH, "jti": secrets.token_hex(16), "sub": member.name}
        response.set_cookie(
            COOKIE,
            jwt.encode(claims, self._session_key(), "HS256"),
            max_age=int(_SESSION_LENGTH.total_seconds()),
            httponly=True,
            secure=over_tls,
            samesite="lax",
        )

    def close_session(self, request: Request, response: Response) -> None:
        """Records the end in the store, so that a copy of the cookie works in no web process."""
        if session := self._session_of(request):
            with self._database.write() as transaction:
                sign_out(transaction, session.id, session.expires_at)
        response.delete_cookie(COOKIE)

    def _session_of(self, request: Request) -> _Session | None:
        if not self.has_token or COOKIE not in request.cookies:
            return None
        try:
            claims = jwt.decode(request.cookies[COOKIE], self._session_key(), ["HS256"])
        except jwt.InvalidTokenError:
            return None
        # A cookie from before sessions had ids is known by its expiry.
        session_id = claims.get("jti", str(claims["exp"]))
        with self._database.read() as transaction:
            if is_signed_out(transaction, session_id):
                return None
        expires_at = datetime.fromtimestamp(claims["exp"], UTC)
        return _Session(session_id, expires_at, Member(claims.get("sub", "")))

    def _session_key(self) -> bytes:
        """Derives the key from the token, so all web processes share it until that changes."""
        return hmac.digest(self._token or b"", b"dashboard session", hashlib.sha256)


def access_of(request: Request) -> Access:
    access: Access = request.app.state.access
    return access


def refuse_other_sites(request: Request) -> None:
    """Refuses a form that a browser sent from another site. Other clients have no cookie."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if site is not None:
        is_ours = site in ("same-origin", "none")
    else:
        is_ours = origin is None or urlsplit(origin).netloc == request.headers.get("host")
    if not is_ours:
        raise HTTPException(403, "this form was sent from another site")
