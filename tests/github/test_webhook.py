import json
from urllib.parse import urlencode

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from edgetriage.github.webhook import MalformedEvent, parse_event, signature_matches

SECRET, BODY = "It's a Secret to Everybody", b"Hello, World!"
SIGNATURE = "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"
FORM = "application/x-www-form-urlencoded; charset=utf-8"


def sent(hub, index=-1):
    delivery = hub.webhooks.deliveries[index]
    return parse_event(delivery.event, json.dumps(delivery.payload).encode())


def test_githubs_published_signature():
    assert signature_matches(SECRET, BODY, SIGNATURE)
    assert not signature_matches(SECRET, BODY + b" ", SIGNATURE)
    assert not signature_matches("another", BODY, SIGNATURE)


@pytest.mark.parametrize("header", [None, "", SIGNATURE[7:], SIGNATURE[:-1], "sha256=é\udc80"])
def test_malformed_signatures(header):
    assert not signature_matches(SECRET, BODY, header)


def test_an_opened_issue(hub, repo, home):
    filed = repo.open_issue("Title", None, "ana")
    event = sent(hub)
    assert (event.name, event.action, event.installation_id) == ("issues", "opened", 1)
    assert (event.repository, event.issue.id, event.issue.body) == (home, filed.id, "")
    assert (event.sender, event.issue.by_bot, event.is_pull_request) == ("ana", False, False)


def test_a_form_gives_the_same_event(hub, repo):
    repo.open_issue("a+b & c=d 100% 日本語")
    text = json.dumps(hub.webhooks.deliveries[-1].payload, ensure_ascii=False)
    assert parse_event("issues", urlencode({"payload": text}).encode(), FORM) == sent(hub)
    assert parse_event("issues", text.encode(), FORM) == sent(hub)


def test_an_edit_names_the_editor_and_the_old_text(hub, filed):
    filed.comment("Before").edit("After", by="maya")
    event = sent(hub)
    assert (event.sender, event.comment.author) == ("maya", "reporter")
    assert (event.previous_body, event.comment.body) == ("Before", "After")
    filed.edit(title="Only the title")
    assert sent(hub).previous_body is None


def test_our_own_comment_comes_back_from_a_bot(hub, api, issue):
    api.create_comment(issue, "Hello")
    assert (sent(hub).comment.by_bot, sent(hub).comment.author) == (True, hub.bot_login)


def test_a_comment_on_a_pull_request(hub, repo):
    repo.open_issue("A change", pull_request=True).comment("Looks good")
    assert sent(hub).is_pull_request


def test_a_transfer_gives_both_addresses(hub, filed):
    moved = filed.transfer(hub.add_repository("acme/other"))
    assert (sent(hub, -2).action, sent(hub, -2).is_transfer) == ("transferred", True)
    assert (sent(hub).action, sent(hub).is_transfer, sent(hub).issue.id) == (
        "opened",
        True,
        moved.id,
    )


def test_installation_events(hub, home):
    assert (sent(hub).repositories_added, sent(hub).installation_id) == ((home,), 1)
    hub.add_repository("acme/other")
    assert [each.full_name for each in sent(hub).repositories_added] == ["acme/other"]
    hub.uninstall()
    assert (len(sent(hub).repositories_removed), sent(hub).repositories_added) == (2, ())


def test_unknown_events_parse():
    assert parse_event("ping", b'{"zen": "Keep it simple"}').action == ""


def test_text_that_no_database_takes_is_replaced(hub, repo):
    repo.open_issue("Title", "a\0b\ud800c")
    assert sent(hub).issue.body == "a\ufffdb?c"


@pytest.mark.parametrize("content_type", ["application/json", FORM])
@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"{}", b"\xff\xfe\xfd", b"[" * 100_000, b"payload=%7B"], ids=len
)
def test_malformed_bodies(body, content_type):
    with pytest.raises(MalformedEvent):
        parse_event("issues", body, content_type)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)


@settings(deadline=None, max_examples=100, suppress_health_check=list(HealthCheck))
@given(data=st.data(), value=JSON)
def test_any_field_of_any_type_is_read_or_called_malformed(hub, filed, data, value):
    filed.comment("Before").edit("After")
    payload = parent = json.loads(json.dumps(hub.webhooks.deliveries[-1].payload))
    key = data.draw(st.sampled_from(sorted(parent)))
    while isinstance(parent[key], dict) and data.draw(st.booleans()):
        parent = parent[key]
        key = data.draw(st.sampled_from(sorted(parent)))
    parent[key] = value
    try:
        event = parse_event("issue_comment", json.dumps(payload).encode())
    except MalformedEvent:
        return
    assert (type(event.issue.number), type(event.comment.body)) == (int, str)
