"""The real service and the stand-in for GitHub, wired together in one process."""

import secrets
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import SecretStr

from edgetriage.config.repository import RepositorySettings
from edgetriage.config.settings import Settings
from edgetriage.demo.fake import FakeRepository, LocalGitHub
from edgetriage.errors import ExternalError
from edgetriage.service.queue.health import is_idle, parked_jobs
from edgetriage.store.database import Database
from edgetriage.web.server import serving

MAINTAINER = "sample-maintainer"
REPORTER = "sample-reporter"

_REVIEWED = "sample/executorch-apps"
_TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class DemoDeployment:
    hub: LocalGitHub
    repositories: dict[str, FakeRepository]
    """By the name of the pack that each one gets."""
    reviewed: FakeRepository
    """It is in review mode."""
    url: str
    settings: Settings
    database: Database

    def wait_until_idle(self) -> None:
        """Waits until the bot has dealt with everything that has happened on the hub."""
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            self.hub.webhooks.flush()
            delivered = len(self.hub.webhooks.deliveries)
            if self._is_idle():
                # The last job's own comment comes back as one more delivery.
                self.hub.webhooks.flush()
                if delivered == len(self.hub.webhooks.deliveries):
                    return
            time.sleep(0.05)
        raise ExternalError(f"the demo's service did not finish in {_TIMEOUT_SECONDS} s")

    def _is_idle(self) -> bool:
        for delivery in self.hub.webhooks.deliveries:
            if not delivery.ok:
                raise ExternalError(f"the demo's webhook failed (status {delivery.status_code})")
        with self.database.read() as session:
            idle = is_idle(session)
            for job in parked_jobs(session):
                raise ExternalError(f"a job of the demo's service failed: {job.error}")
        return idle


@contextmanager
def start_demo() -> Iterator[DemoDeployment]:
    """Starts both on loopback, in a temporary folder that is removed when the block ends."""
    with TemporaryDirectory(prefix="edgetriage-demo-") as folder, LocalGitHub() as hub:
        settings = _settings(hub, Path(folder))
        with (
            serving(settings, "127.0.0.1", 0) as url,
            closing(Database(settings.database_url)) as database,
        ):
            hub.webhooks.url = f"{url}/webhook"
            repositories = {
                pack: hub.add_repository(f"sample/{pack}", roles={MAINTAINER: "maintain"})
                for pack in ("executorch", "tvm")
            }
            reviewed = hub.add_repository(_REVIEWED, roles={MAINTAINER: "maintain"})
            reviewed.labels += ["triaged", "module: xnnpack", "module: vulkan", "module: android"]
            yield DemoDeployment(hub, repositories, reviewed, url, settings, database)


def _settings(hub: LocalGitHub, folder: Path) -> Settings:
    key_file = folder / "app.pem"
    key_file.write_text(hub.accounts.private_key)
    # Unlike the constructor, this reads no environment: a real deployment must stay out of it.
    return Settings.model_construct(
        database_url=f"sqlite:///{folder / 'demo.db'}",
        github_api_url=hub.api_url,
        attachment_origins=hub.origins,
        app_id=hub.accounts.app_id,
        app_private_key_file=key_file,
        webhook_secret=SecretStr(hub.webhooks.secret),
        dashboard_token=SecretStr(secrets.token_urlsafe()),
        dashboard_public=True,
        dashboard_notice="Sample data: made-up issues, diagnosed by the real bot. "
        "The re-run is a recording.",
        job_attempts=3,
        repository={
            _REVIEWED: RepositorySettings(
                mode="review", packs=("executorch",), triaged_label="triaged"
            )
        },
        writes_per_minute=100_000,
    )
