"""Who may see the dashboard and its API."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

import jwt
from fastapi import HTTPException, Request, Response

from edgetriage.config.settings import Settings
from edgetriage.errors import InputError
from edgetriage.github.oauth import OAuthClient
from edgetriage.github.values import User
from edgetriage.service.context import NO_CREDENTIALS, Service
from edgetriage.store.base import now
from edgetriage.store.sessions import is_signed_out, sign_out
from edgetriage.web.roles import Roles
from edgetriage.web.throttle import GuessThrottle

COOKIE = "edgetriage_session"
CLOSED = "the dashboard is closed: set EDGETRIAGE_DASHBOARD_TOKEN, or EDGETRIAGE_DASHBOARD_PUBLIC"

_SESSION_LENGTH = timedelta(days=14)


@dataclass(frozen=True)
class Member:
    """Someone who has signed in, with GitHub or else with the token."""

    name: str = ""
    """The name that they typed beside the token. Nothing checks it."""
    user: User | None = None
    """Their account, if they signed in with GitHub."""

    @property
    def actor(self) -> str:
        """Their name in the audit log. No login has a space, so the token cannot pass for one."""
        if self.user:
            return self.user.login
        return f"dashboard token ({self.name}, unchecked)" if self.name else "dashboard token"


@dataclass(frozen=True)
class _Session:
    id: str
    expires_at: datetime
    member: Member


class Access:
    def __init__(self, service: Service) -> None:
        secret = service.settings.dashboard_token
        self._token = secret.get_secret_value().strip().encode() if secret else None
        self._database = service.database
        self._throttle = GuessThrottle()
        self.has_token = secret is not None
        self.is_public = service.settings.dashboard_public
        self.oauth = _oauth_client(service.settings)
        self.can_sign_in = self.has_token or self.oauth is not None
        if self.oauth and service.client is None:
            raise InputError(f"signing in with GitHub cannot check rights with {NO_CREDENTIALS}")
        self._roles = Roles(service.github) if self.oauth else None

    @property
    def roles(self) -> Roles:
        assert self._roles is not None, "nobody can have signed in with GitHub"
        return self._roles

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
        if self.has_token:
            cause = (
                "the token is wrong" if has_bearer else "send Authorization: Bearer and the token"
            )
        else:
            cause = "sign in with GitHub at /login" if self.oauth else CLOSED
        raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})

    def accepts(self, request: Request, token: bytes) -> bool:
        """Whether this is the token. Raises if the client has tried too many wrong ones."""
        is_right = self._token is not None and hmac.compare_digest(token.strip(), self._token)
        address = request.client.host if request.client else ""
        self._throttle.record(address, token, is_right=is_right)
        return is_right

    def open_session(self, request: Request, response: Response, member: Member) -> None:
        claims: dict[str, Any] = {"jti": secrets.token_hex(16), "sub": member.name}
        if member.user:
            claims["user"] = vars(member.user)
            self.roles.forget(member.user)
        self.set_signed_cookie(request, response, COOKIE, claims, _SESSION_LENGTH)

    def set_signed_cookie(
        self,
        request: Request,
        response: Response,
        name: str,
        claims: dict[str, Any],
        life: timedelta,
    ) -> None:
        response.set_cookie(
            name,
            jwt.encode({**claims, "exp": now() + life}, self._key_of(name), "HS256"),
            max_age=int(life.total_seconds()),
            httponly=True,
            secure=is_over_tls(request),
            samesite="lax",
        )

    def signed_cookie(self, request: Request, name: str) -> dict[str, Any] | None:
        """The claims of a cookie that we set under this name, unless it has expired."""
        if not self.can_sign_in or name not in request.cookies:
            return None
        try:
            return jwt.decode(request.cookies[name], self._key_of(name), ["HS256"])
        except jwt.InvalidTokenError:
            return None

    def close_session(self, request: Request, response: Response) -> None:
        """Records the end in the store, so that a copy of the cookie works in no web process."""
        if session := self._session_of(request):
            with self._database.write() as transaction:
                sign_out(transaction, session.id, session.expires_at)
        response.delete_cookie(COOKIE)

    def _session_of(self, request: Request) -> _Session | None:
        if (claims := self.signed_cookie(request, COOKIE)) is None:
            return None
        user = User(**claims["user"]) if "user" in claims else None
        if not (self.oauth if user else self.has_token):
            return None
        # A cookie from before sessions had ids is known by its expiry.
        session_id = claims.get("jti", str(claims["exp"]))
        with self._database.read() as transaction:
            if is_signed_out(transaction, session_id):
                return None
        expires_at = datetime.fromtimestamp(claims["exp"], UTC)
        return _Session(session_id, expires_at, Member(claims.get("sub", ""), user))

    def _key_of(self, cookie: str) -> bytes:
        """Derives a key from the secrets, so all web processes share it until one changes.

        Each cookie has its own, so that none can be sent as another.
        """
        secret = (self._token or b"") + (self.oauth.client_secret.encode() if self.oauth else b"")
        purpose = b"dashboard session" if cookie == COOKIE else cookie.encode()
        return hmac.digest(secret, purpose, hashlib.sha256)


def _oauth_client(settings: Settings) -> OAuthClient | None:
    client_id, secret = (settings.oauth_client_id or "").strip(), settings.oauth_client_secret
    if not client_id and secret is None:
        return None
    if not client_id or secret is None:
        raise InputError(
            "EDGETRIAGE_OAUTH_CLIENT_ID and EDGETRIAGE_OAUTH_CLIENT_SECRET go together"
        )
    api_url, timeout = settings.github_api_url, settings.github_timeout
    return OAuthClient(client_id, secret.get_secret_value().strip(), api_url, timeout)


def is_over_tls(request: Request) -> bool:
    return "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))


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
