"""GitHub's checks of credentials and of what their owner may see and change."""

import time

import jwt

from edgetriage.demo.fake.accounts import Accounts, Caller, app_key
from edgetriage.demo.fake.server import EarlyResponse, FakeRequest
from edgetriage.demo.fake.world import FakeRepository


class CheckedAccounts(Accounts):
    def __init__(self, world):
        super().__init__()
        self._world = world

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

    def check_read(self, caller: Caller, repository: FakeRepository, permission: str) -> None:
        installation = self._world.installations.get(caller.installation)
        if repository.private and installation and permission not in installation.permissions:
            needed = {"X-Accepted-GitHub-Permissions": f"{permission}=read"}
            raise EarlyResponse(403, "Resource not accessible by integration", needed)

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
                token,
                app_key().public_key(),
                ["RS256"],
                options={"require": ["exp", "iat", "iss"]},
            )
        except jwt.InvalidTokenError:
            raise EarlyResponse(401, "A JSON web token could not be decoded") from None
        if claims["exp"] > time.time() + 600:
            raise EarlyResponse(401, "'Expiration time' claim ('exp') is too far in the future")
        if str(claims["iss"]) != str(self.app_id):
            raise EarlyResponse(404, "Integration not found")
        return Caller(self.bot_login, is_app=True)
