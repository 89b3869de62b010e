"""Credentials, and the short-lived tokens that an App makes from them."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from github.Auth import AppAuth

from edgetriage.errors import InputError
from edgetriage.github.errors import Uninstalled
from edgetriage.github.transport import Transport
from edgetriage.report.json_fields import Time

# GitHub accepts PyGithub's JWT for 300 s; an installation token says when it ends.
_JWT_REUSE_SECONDS = 200
_TOKEN_MARGIN_SECONDS = 120


@dataclass(frozen=True)
class AppKey:
    app_id: int | str
    private_key: str = field(repr=False)


@dataclass(frozen=True)
class Token:
    value: str = field(repr=False)
    login: str | None = None
    """Whose token it is. Needed only for another App's token, which cannot ask GitHub."""


Credentials = AppKey | Token


class Authorization:
    """An Authorization header that is made on first use and again once it has expired."""

    def __init__(self, make: Callable[[], tuple[str, float]]) -> None:
        self._make = make
        self._lock = threading.Lock()
        self._header = ""
        self._good_until = 0.0

    def header(self) -> str:
        with self._lock:
            if time.time() >= self._good_until:
                self._header, self._good_until = self._make()
            return self._header

    def discard(self, header: str) -> None:
        with self._lock:
            if header == self._header:
                self._good_until = 0.0


def with_token(token: Token) -> Authorization:
    value = token.value.strip()
    if not value or not value.isascii() or not value.isprintable():
        raise InputError("the GitHub token is empty or has characters that no token has")
    return Authorization(lambda: (f"token {value}", float("inf")))


def as_app(key: AppKey) -> Authorization:
    pem = key.private_key.lstrip("\ufeff").strip()
    try:
        is_rsa = isinstance(load_pem_private_key(pem.encode(), None), RSAPrivateKey)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        is_rsa = False
    if not is_rsa:
        raise InputError("the App's private key is not an unencrypted RSA key in PEM form")
    signer = AppAuth(key.app_id, pem)
    return Authorization(lambda: (f"Bearer {signer.token}", time.time() + _JWT_REUSE_SECONDS))


def as_installation(
    transport: Transport, app: Authorization, installation_id: int
) -> Authorization:
    def mint() -> tuple[str, float]:
        path = f"/app/installations/{installation_id}/access_tokens"
        reply = transport.send("POST", path, app.header(), {})
        if reply.status == 404 or reply.is_suspension:
            message = f"the App's installation {installation_id} was removed or suspended"
            raise Uninstalled(message, reply.status)
        token, expiry = reply.checked().read(str, "token"), reply.read(Time, "expires_at")
        return f"token {token}", expiry.timestamp() - _TOKEN_MARGIN_SECONDS

    return Authorization(mint)
