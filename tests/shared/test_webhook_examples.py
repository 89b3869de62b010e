import json

from edgetriage.github.webhook import parse_event


def test_githubs_example_payloads_are_read(shared):
    examples = sorted((shared / "webhooks").glob("*.json"))
    assert examples
    for path in examples:
        payload = json.loads(path.read_bytes())
        event = parse_event(path.name.partition(".")[0], path.read_bytes())
        assert event.action == payload.get("action", "")
        assert (event.issue and event.issue.id) == payload.get("issue", {}).get("id")
        assert event.is_transfer == ("transfer" in path.name)
