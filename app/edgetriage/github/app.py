"""The API calls that need the App's own JWT: installations and webhook deliveries."""

from collections.abc import Iterator
from datetime import datetime
from itertools import takewhile

from edgetriage.github.errors import Gone, Uninstalled
from edgetriage.github.issues import repository_path
from edgetriage.github.session import AuthenticatedSession
from edgetriage.github.values import App, Delivery, Installation
from edgetriage.report.json_fields import Text


class AppApi:
    def __init__(self, session: AuthenticatedSession) -> None:
        self._session = session

    def describe(self) -> App:
        return self._session.request("GET", "/app").read(App)

    def installations(self) -> tuple[Installation, ...]:
        return tuple(self._session.items("/app/installations", Installation))

    def installation_of(self, full_name: str) -> Installation:
        try:
            reply = self._session.request("GET", f"{repository_path(full_name)}/installation")
        except Gone as error:
            raise Uninstalled(f"the App is not installed on {full_name}", error.status) from error
        return reply.read(Installation)

    def webhook_url(self) -> str:
        """The address that GitHub sends events to, or "" if the App has no webhook."""
        try:
            reply = self._session.request("GET", "/app/hook/config")
        except Gone:
            return ""
        return reply.read(Text, "url")

    def deliveries(self, since: datetime) -> Iterator[Delivery]:
        """Every attempt since then, newest first. GitHub keeps three days of them."""
        attempts = self._session.items("/app/hook/deliveries", Delivery)
        return takewhile(lambda attempt: attempt.delivered_at >= since, attempts)

    def missed_deliveries(self, since: datetime) -> list[Delivery]:
        """An attempt at each event that no attempt has delivered, oldest first."""
        # GitHub's own status filter may leave out timeouts and refused connections.
        attempts = list(self.deliveries(since))
        delivered = {attempt.guid for attempt in attempts if attempt.ok}
        missed = {attempt.guid: attempt for attempt in reversed(attempts)}
        return [attempt for guid, attempt in missed.items() if guid not in delivered]

    def redeliver(self, delivery_id: int) -> None:
        self._session.request("POST", f"/app/hook/deliveries/{delivery_id}/attempts")
