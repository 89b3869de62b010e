import json
from http.client import HTTPConnection

import pytest

from edgetriage import limits
from edgetriage.store.tables.work import DeliveryRow
from tests.samples import resized


@pytest.fixture
def payload(service, repo):
    """A real `issues.opened` that has not been delivered."""
    service.settle()
    with service.hub.webhooks.dropped():
        repo.open_issue("It crashes", resized())
    return service.hub.webhooks.deliveries[-1].payload


def is_stored(service, guid):
    return bool(service.rows(DeliveryRow, guid=guid))


def test_a_delivery_is_stored_by_the_time_it_is_acknowledged(service, payload):
    first = service.post("issues", payload, "once")
    assert is_stored(service, "once")
    again = service.post("issues", payload, "once")
    assert (first.status_code, first.json()) == (202, {"status": "queued"})
    assert (again.status_code, again.json()) == (202, {"status": "repeated"})
    service.settle()
    ours = [record for record in service.server.records() if record.get("delivery") == "once"]
    assert {"delivery queued", "job done"} <= {record["message"] for record in ours}


@pytest.mark.parametrize("signature", ["", "sha256=" + "0" * 64, "sha1=abc", "sha256=é".encode()])
def test_a_bad_signature_gets_401_and_stores_nothing(service, payload, signature):
    response = service.post("issues", payload, "forged", **{"X-Hub-Signature-256": signature})
    assert response.status_code == 401
    assert not is_stored(service, "forged")


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"null", b"\xff\xfe\0", b"[" * 100_000, b'{"action": "opened"}'],
    ids=lambda body: repr(body[:12]),
)
def test_a_malformed_body_gets_400_and_stores_nothing(service, body):
    assert service.post("issues", body, "malformed").status_code == 400
    assert not is_stored(service, "malformed")


@pytest.mark.parametrize("number", ["7", None, 2**80, 1.5])
def test_a_malformed_number_gets_400(service, payload, number):
    broken = payload | {"issue": payload["issue"] | {"number": number}}
    assert service.post("issues", broken).status_code == 400


@pytest.mark.parametrize("header", ["X-GitHub-Event", "X-GitHub-Delivery"])
def test_a_missing_header_is_named(service, payload, header):
    response = service.post("issues", payload, **{header: ""})
    assert response.status_code == 400
    assert header in response.json()["detail"]


def test_other_events_and_actions_are_acknowledged_and_ignored(service, payload):
    for event, body in [
        ("ping", {"zen": "Keep it simple."}),
        ("star", {"action": "created", "repository": payload["repository"]}),
        ("issues", payload | {"action": "typed"}),
    ]:
        response = service.post(event, body)
        assert (response.status_code, response.json()) == (202, {"status": "ignored"})


def test_a_body_at_the_limit_is_taken_and_a_larger_one_refused_unread(service, payload):
    assert service.post(
        "issues", json.dumps(payload).encode().ljust(limits.WEBHOOK_BYTES)
    ).is_success
    connection = HTTPConnection("127.0.0.1", service.port, timeout=120)
    connection.request("POST", "/webhook", headers={"Content-Length": limits.WEBHOOK_BYTES + 1})
    response = connection.getresponse()
    assert (response.status, b"25 MB" in response.read()) == (413, True)
    connection.close()


def test_a_body_of_unknown_length_is_cut_off_at_the_limit(service):
    chunks = (b" " * limits.MB for _ in range(26))
    assert service.http.post("/webhook", content=chunks).status_code == 413


def test_a_port_in_use_is_one_line(service):
    status, output = service.run("serve", "--port", service.port)
    assert (status, len(output.splitlines())) == (1, 1)
    assert f"cannot listen on 127.0.0.1:{service.port}" in output
