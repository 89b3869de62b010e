from datetime import UTC, datetime, timedelta

import pytest

from edgetriage.demo.fake.server import FakeResponse, Server
from edgetriage.github.auth import Token
from edgetriage.github.client import GitHub
from edgetriage.github.errors import Refused

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


def test_installations_and_their_repositories_are_paged(hub, github):
    for index in range(1, 103):
        hub.add_repository(f"owner{index}/one", installation=index)
        hub.add_repository(f"owner1/more{index}", installation=1)
    installations = github.app.installations()
    assert [each.account for each in installations] == [f"owner{n}" for n in range(1, 103)]
    assert len(github.issues(1).repositories()) == 103


def test_missed_deliveries_are_found_once_and_redelivered(hub, github, repo):
    receiver = Server(lambda request: FakeResponse(202))
    try:
        for _ in range(110):
            repo.open_issue("Nobody is listening")
        hub.webhooks.redeliver(hub.webhooks.deliveries[0])
        hub.webhooks.flush()
        lost = list(dict.fromkeys(delivery.guid for delivery in hub.webhooks.deliveries))
        hub.webhooks.url = receiver.url + "/webhook"
        repo.open_issue("This one arrives")
        hub.webhooks.flush()

        missed = github.app.missed_deliveries(LONG_AGO)
        assert [delivery.guid for delivery in missed] == lost
        for delivery in missed:
            github.app.redeliver(delivery.id)
        hub.webhooks.flush()
        assert github.app.missed_deliveries(LONG_AGO) == []
    finally:
        receiver.stop()


def test_deliveries_are_read_no_further_back_than_asked(hub, github, repo):
    for _ in range(250):
        repo.open_issue("Title")
    for delivery in hub.webhooks.deliveries[:-3]:
        delivery.delivered_at = LONG_AGO
    assert len(list(github.app.deliveries(LONG_AGO + timedelta(days=1)))) == 3
    assert len(hub.requests) == 1


def test_a_token_is_no_app(hub):
    with pytest.raises(Refused, match="only a GitHub App"):
        GitHub(Token(hub.token()), hub.api_url).app.installations()
