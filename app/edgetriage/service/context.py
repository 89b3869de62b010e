"""What a process holds for as long as it runs: settings, knowledge, database and GitHub."""

import threading
from dataclasses import dataclass, field

import sqlalchemy as sa

from edgetriage.config.packs import PackChooser, pack_chooser
from edgetriage.config.settings import Settings
from edgetriage.config.startup import checked_knowledge, github_of
from edgetriage.errors import InputError
from edgetriage.github.client import GitHub
from edgetriage.github.downloads import Downloader
from edgetriage.knowledge.model import Knowledge
from edgetriage.service.queue.jobs import Jobs
from edgetriage.store.database import Database
from edgetriage.store.migrate import open_database

NO_CREDENTIALS = (
    "no GitHub credentials: set EDGETRIAGE_APP_ID and EDGETRIAGE_APP_PRIVATE_KEY_FILE, "
    "or EDGETRIAGE_GITHUB_TOKEN"
)


@dataclass(frozen=True)
class Service:
    settings: Settings
    knowledge: Knowledge
    database: Database
    jobs: Jobs
    downloader: Downloader
    client: GitHub | None
    knowledge_for: PackChooser
    stopping: threading.Event = field(default_factory=threading.Event)
    """Set once the worker starts to drain."""

    @property
    def github(self) -> GitHub:
        if self.client is None:
            raise InputError(NO_CREDENTIALS)
        return self.client

    def close(self) -> None:
        if self.client:
            self.client.close()
        self.jobs.dbos.destroy()
        self.database.close()


def open_service(settings: Settings) -> Service:
    """Checks the settings, then opens and migrates the database. It sends nothing to GitHub."""
    client = github_of(settings)
    downloader = Downloader(settings.github_api_url, settings.attachment_origins)
    knowledge = checked_knowledge(settings)
    database = open_database(settings.database_url)
    try:
        jobs = Jobs(database)
    except sa.exc.DBAPIError as error:
        raise database.fault(error) from None
    return Service(
        settings, knowledge, database, jobs, downloader, client, pack_chooser(settings, knowledge)
    )
