"""The GitHub client. A process has one, which acts as an App, with a token, or anonymously."""

import threading

from edgetriage.github import auth
from edgetriage.github.app import AppApi
from edgetriage.github.auth import AppKey, Credentials, Token
from edgetriage.github.errors import Refused
from edgetriage.github.hosts import DEFAULT_API_URL
from edgetriage.github.issues import Issues
from edgetriage.github.session import AuthenticatedSession
from edgetriage.github.transport import Transport
from edgetriage.github.values import ACTIONS_LOGIN, RateLimit


class GitHub:
    """Thread-safe. Calls block, never sleep, and never repeat a write that may have happened."""

    def __init__(
        self, credentials: Credentials | None, api_url: str = DEFAULT_API_URL, timeout: int = 15
    ) -> None:
        self._transport = Transport(api_url, timeout)
        self._as_app = auth.as_app(credentials) if isinstance(credentials, AppKey) else None
        token = credentials if isinstance(credentials, Token) else None
        self._own = AuthenticatedSession(
            self._transport, auth.with_token(token) if token else self._as_app
        )
        self._installations: dict[int, AuthenticatedSession] = {}
        self._login = token.login if token else None
        self._login_lock = threading.Lock()

    @property
    def is_app(self) -> bool:
        return self._as_app is not None

    @property
    def app(self) -> AppApi:
        if not self.is_app:
            raise Refused("only a GitHub App has installations and deliveries; this is a token")
        return AppApi(self._own)

    def login(self) -> str:
        """The login under which our comments appear."""
        with self._login_lock:
            if self._login is None:
                self._login = self._ask_login()
            return self._login

    def issues(self, installation_id: int | None = None) -> Issues:
        if self._as_app is None:
            return Issues(self._own, self.login, None)
        if installation_id is None:
            raise Refused("the event names no installation: it did not come from the App's webhook")
        authorization = auth.as_installation(self._transport, self._as_app, installation_id)
        session = self._installations.setdefault(
            installation_id, AuthenticatedSession(self._transport, authorization)
        )
        return Issues(session, self.login, installation_id)

    def issues_of(self, full_name: str) -> Issues:
        """Like `issues`, where no event has named the repository's installation."""
        return self.issues(self.app.installation_of(full_name).id if self.is_app else None)

    def budgets(self) -> dict[int | None, RateLimit]:
        """The latest known rate limit of each installation, or of the token (key None)."""
        sessions = list(self._installations.items()) if self.is_app else [(None, self._own)]
        return {key: session.budget for key, session in sessions if session.budget}

    def close(self) -> None:
        self._transport.close()

    def _ask_login(self) -> str:
        if self.is_app:
            return f"{self.app.describe().slug}[bot]"
        try:
            return self._own.request("GET", "/user").read(str, "login")
        except Refused as error:
            # A workflow's token is an installation token, and those may not ask who they are.
            if error.status == 403:
                return ACTIONS_LOGIN
            raise
