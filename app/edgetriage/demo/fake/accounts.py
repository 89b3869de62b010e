"""The App, the tokens that were given out, and who a request comes from."""

import secrets
from dataclasses import dataclass
from functools import cache

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from edgetriage.demo.fake.server import FakeRequest


@cache
def app_key() -> rsa.RSAPrivateKey:
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


@dataclass(frozen=True)
class Caller:
    login: str | None = None
    installation: int | None = None
    is_app: bool = False
    expires: float = float("inf")


class Accounts:
    def __init__(self) -> None:
        self.app_id = 4242
        self.slug = "edgetriage"
        self.permissions = {
            "issues": "write",
            "metadata": "read",
            "contents": "read",
            "pull_requests": "read",
        }
        self.token_seconds = 3600
        self.tokens: dict[str, Caller] = {}

    @property
    def bot_login(self) -> str:
        return f"{self.slug}[bot]"

    @property
    def private_key(self) -> str:
        form, plain = serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
        return app_key().private_bytes(serialization.Encoding.PEM, form, plain).decode()

    def issue_token(self, prefix: str, caller: Caller) -> str:
        token = f"{prefix}_{secrets.token_hex(18)}"
        self.tokens[token] = caller
        return token

    def identify(self, request: FakeRequest) -> Caller:
        """The owner of the request's token. Any other credential is taken for the App's JWT."""
        credential = request.headers.get("authorization", "").partition(" ")[2]
        return self.tokens.get(credential) or Caller(self.bot_login, is_app=True)
