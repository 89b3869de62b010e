"""The App's routes with GitHub's refusals, and its list of deliveries."""

from typing import Any

from edgetriage.demo.fake import shapes
from edgetriage.demo.fake.app_api import FakeAppApi
from edgetriage.demo.fake.server import EarlyResponse, FakeRequest, FakeResponse, as_json
from edgetriage.demo.fake.webhooks import FakeDelivery


class CheckedAppApi(FakeAppApi):
    def answer(self, request, caller):
        is_for_the_app = any(
            request.match(*route[:2]) is not None for route in self._routes(request)
        )
        if is_for_the_app and not caller.is_app:
            raise EarlyResponse(401, "A JSON web token could not be decoded")
        if caller.is_app and not is_for_the_app:
            raise EarlyResponse(401, "Bad credentials")
        if request.path == "/installation/repositories" and caller.installation is None:
            raise EarlyResponse(403, "You must authenticate with an installation access token")
        return super().answer(request, caller)

    def _routes(self, request):
        return [
            ("GET", "/app/hook/config", lambda: as_json({"url": self._world.webhooks.url})),
            ("GET", "/app/hook/deliveries", lambda: self._deliveries(request)),
            ("POST", r"/app/hook/deliveries/(\d+)/attempts", self._redeliver),
            *super()._routes(request),
        ]

    def _token(self, installation_id):
        installation = self._world.installations.get(int(installation_id))
        if installation is None:
            raise EarlyResponse(404, "Not Found")
        if installation.suspended:
            raise EarlyResponse(403, "This installation has been suspended")
        return super()._token(installation_id)

    def _deliveries(self, request: FakeRequest) -> FakeResponse:
        attempts = self._world.webhooks.deliveries
        size = min(int(request.query.get("per_page", 30)), 100)
        end = int(request.query.get("cursor", len(attempts)))
        start = max(end - size, 0)
        following = f"{self._world.api_url}{request.path}?per_page={size}&cursor={start}"
        link = {"Link": f'<{following}>; rel="next"'} if start else {}
        return as_json([*map(_attempt, reversed(attempts[start:end]))], headers=link)

    def _redeliver(self, delivery_id: str) -> FakeResponse:
        webhooks = self._world.webhooks
        if not 1 <= int(delivery_id) <= len(webhooks.deliveries):
            raise EarlyResponse(404, "Not Found")
        webhooks.redeliver(webhooks.deliveries[int(delivery_id) - 1])
        return as_json({}, 202)


def _attempt(attempt: FakeDelivery) -> dict[str, Any]:
    failure = (
        f"Invalid HTTP Response: {attempt.status_code}" if attempt.status_code else "timed out"
    )
    return {
        "id": attempt.id,
        "guid": attempt.guid,
        "delivered_at": shapes.time(attempt.delivered_at),
        "redelivery": attempt.redelivery,
        "duration": attempt.seconds,
        "status": "OK" if attempt.ok else failure,
        "status_code": attempt.status_code,
        "event": attempt.event,
        "action": attempt.action,
        "installation_id": attempt.payload.get("installation", {}).get("id"),
        "repository_id": attempt.payload.get("repository", {}).get("id"),
    }
