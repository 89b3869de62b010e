"""The App, the tokens that were given out, and who a request comes from."""

import secrets
import time
from dataclasses import dataclass
from functools import cache

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from edgetriage.demo.fake.server import EarlyResponse, FakeRequest
from edgetriage.demo.fake.world import FakeRepository, World


@cache
def _key() -> rsa.RSAPrivateKey:
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


@dataclass(frozen=True)
class Caller:
    login: str | None = None
    installation: int | None = None
    is_app: bool = False
    expires: float = float("inf")


class Accounts:
    def __init__(self, world: World) -> None:
        self._world = world
        self.app_id = 4242
        self.slug = "edgetriage"
        self.permissions = {"issues": "write", "metadata": "read"}
        self.token_seconds = 3600
        self.tokens: dict[str, Caller] = {}

    @property
    def bot_login(self) -> str:
        return f"{self.slug}[bot]"

    @property
    def private_key(self) -> str:
        form, plain = serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
        return _key().private_bytes(serialization.Encoding.PEM, form, plain).decode()

    def issue_token(self, prefix: str, caller: Caller) -> str:
        token = f"{prefix}_{secrets.token_hex(18)}"
        self.tokens[token] = caller
        return token

    def identify(self, request: FakeRequest) -> Caller:
        if "authorization" not in request.headers:
            return Caller()
        credential = request.headers["authorization"].partition(" ")[2]
        if credential.count(".") == 2:
            return self._app(credential)
        caller = self.tokens.get(credential)
        known = (None, *self._world.installations)
        if caller is None or caller.expires <= time.time() or caller.installation not in known:
            raise EarlyResponse(401, "Bad credentials")
        if caller.installation and self._world.installations[caller.installation].suspended:
            raise EarlyResponse(403, "This installation has been suspended")
        return caller

    def can_read(self, caller: Caller, repository: FakeRepository) -> bool:
        if not repository.private:
            return True
        if caller.installation:
            return caller.installation == repository.installation
        return caller.login in repository.roles or caller.login == "github-actions[bot]"

    def check_write(self, caller: Caller, repository: FakeRepository) -> None:
        if caller.login is None:
            raise EarlyResponse(401, "Requires authentication")
        if caller.installation is None:
            return
        granted = self._world.installations[caller.installation].permissions.get("issues")
        if caller.installation != repository.installation or granted != "write":
            needed = {"X-Accepted-GitHub-Permissions": "issues=write"}
            raise EarlyResponse(403, "Resource not accessible by integration", needed)

    def _app(self, token: str) -> Caller:
        try:
            claims = jwt.decode(
                token, _key().public_key(), ["RS256"], options={"require": ["exp", "iat", "iss"]}
            )
        except jwt.InvalidTokenError:
            raise EarlyResponse(401, "A JSON web token could not be decoded") from None
        if claims["exp"] > time.time() + 600:
            raise EarlyResponse(401, "'Expiration time' claim ('exp') is too far in the future")
        if str(claims["iss"]) != str(self.app_id):
            raise EarlyResponse(404, "Integration not found")
        return Caller(self.bot_login, is_app=True)
