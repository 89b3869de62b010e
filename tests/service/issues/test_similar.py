import re

import pytest

from edgetriage.store.similar import issues_with_similar_words
from tests import samples
from tests.site import listed
from tests.steering import filed, give

pytestmark = pytest.mark.slow


def similar(service, issue):
    return re.findall(r"`([\w/]+#\d+)`", give(service, issue, "/triage similar").reply)


def test_lists_earlier_issues_closed_first_and_keeps_private_ones_at_home(start, database_url):
    service = start(database_url=database_url)
    home, public, hidden = (service.add_repository(f"acme/{it}") for it in ("home", "pub", "hid"))
    private = service.add_repository("acme/private", private=True)
    for repo in (private, public, hidden, home, home):
        filed(service, repo, samples.resized(2, 9))
    home.issues[0].close()
    with service.hub.webhooks.dropped():
        hidden.set_private(True)
    unknown = [filed(service, home, samples.UNKNOWN_ERROR) for _ in range(2)]
    issue = filed(service, home, samples.resized())
    filed(service, home, samples.resized())

    assert similar(service, issue) == ["acme/home#1", "acme/home#2", "acme/pub#1"]
    assert similar(service, unknown[1]) == ["acme/home#3"]
    assert similar(service, unknown[0]) == []
    assert "acme/private#1" in similar(service, filed(service, private, samples.resized()))


def test_issues_with_the_same_words_are_listed_too(start, database_url):
    service = start(database_url=database_url)
    repo = service.add_repository()
    for title in (
        "Whisper decoders stall on Pixel",
        "Add a Rust binding",
        "Stalling Whisper decoder",
    ):
        issue = filed(service, repo, "See the title.", title)
    reply = give(service, issue, "/triage similar").reply
    assert ("Whisper decoders stall" in reply, "Rust" in reply) == (True, False)


@pytest.mark.parametrize(
    "name",
    ["torch.export.save", "runtime/executor/method.cpp", "<vector>::resize", "git@github.com"],
)
def test_words_inside_a_longer_name_are_found(site, name):
    site.add(*(listed("See the title.", title) for title in (name, "Other things", f"{name}?")))
    with site.service.database.read() as session:
        assert [issue.title for issue in issues_with_similar_words(session, 3, 5)] == [name]
