"""Checks and reads a webhook delivery. No I/O."""

import hashlib
import hmac
import json
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote_to_bytes

from edgetriage.errors import InputError
from edgetriage.github import payloads
from edgetriage.github.values import Installation
from edgetriage.report.issue import Issue, IssueComment, Repository


class MalformedEvent(InputError):
    """The body is not what GitHub sends for that event."""


@dataclass(frozen=True)
class IssueAddress:
    repository: Repository
    number: int
    id: int


@dataclass(frozen=True)
class Event:
    name: str
    action: str = ""
    installation_id: int | None = None
    sender: str = "ghost"
    sender_is_bot: bool = False
    repository: Repository | None = None
    issue: Issue | None = None
    is_pull_request: bool = False
    comment: IssueComment | None = None
    previous_body: str | None = None
    moved_from: IssueAddress | None = None
    moved_to: IssueAddress | None = None
    installation: Installation | None = None
    repositories_added: tuple[Repository, ...] = ()
    repositories_removed: tuple[Repository, ...] = ()


def sign(secret: str, body: bytes) -> str:
    return "sha256=" + hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()


def signature_matches(secret: str, body: bytes, header: str | None) -> bool:
    """Whether `header`, the value of X-Hub-Signature-256, signs these raw bytes."""
    if not secret or not header:
        return False
    return hmac.compare_digest(sign(secret, body).encode(), header.encode(errors="replace"))


def parse_event(name: str, body: bytes, content_type: str = "application/json") -> Event:
    """Reads the body of the event that X-GitHub-Event names."""
    try:
        data = json.loads(_json_part(body, content_type))
    except (ValueError, RecursionError) as error:
        raise MalformedEvent(f"the payload is not JSON: {error}") from error
    if not isinstance(data, dict):
        raise MalformedEvent("the payload is not a JSON object")
    try:
        return _event(name, data)
    except KeyError as error:
        raise MalformedEvent(f"the payload lacks the field {error}") from error
    except payloads.SHAPE_ERRORS as error:
        raise MalformedEvent(f"the payload has a malformed field: {error}") from error


def _json_part(body: bytes, content_type: str) -> bytes:
    is_form = content_type.lower().startswith("application/x-www-form-urlencoded")
    # curl labels whatever it posts as a form.
    if not is_form or body.lstrip().startswith(b"{"):
        return body
    for field in body.split(b"&", 16):
        if field.startswith(b"payload="):
            return unquote_to_bytes(field.removeprefix(b"payload=").replace(b"+", b" "))
    raise MalformedEvent("the form has no field named payload")


def _event(name: str, data: dict[str, Any]) -> Event:
    installation = data.get("installation")
    details: dict[str, Any] = {}
    if name in {"issues", "issue_comment"}:
        details = _about_issue(name, data)
    elif name in {"installation", "installation_repositories"}:
        details = _about_installation(data)
    elif data.get("repository"):
        details = {"repository": payloads.repository(data["repository"])}
    return Event(
        name=name,
        action=payloads.text(data, "action"),
        installation_id=payloads.number(installation, "id") if installation else None,
        sender=payloads.login(data.get("sender")),
        sender_is_bot=payloads.is_bot(data.get("sender")),
        **details,
    )


def _about_issue(name: str, data: dict[str, Any]) -> dict[str, Any]:
    repository = payloads.repository(data["repository"])
    changes = data.get("changes") or {}
    return {
        "repository": repository,
        "issue": payloads.issue(data["issue"], repository),
        "is_pull_request": data["issue"].get("pull_request") is not None,
        "comment": payloads.comment(data["comment"]) if name == "issue_comment" else None,
        "previous_body": payloads.text(changes["body"], "from") if "body" in changes else None,
        "moved_from": _address(changes.get("old_repository"), changes.get("old_issue")),
        "moved_to": _address(changes.get("new_repository"), changes.get("new_issue")),
    }


def _address(repository: Any, issue: Any) -> IssueAddress | None:
    if not repository or not issue:
        return None
    return IssueAddress(
        payloads.repository(repository),
        payloads.number(issue, "number"),
        payloads.number(issue, "id"),
    )


def _about_installation(data: dict[str, Any]) -> dict[str, Any]:
    def listed(key: str) -> tuple[Repository, ...]:
        return tuple(payloads.repository(each) for each in data.get(key) or ())

    action = data.get("action")
    described = "created_at" in data["installation"]
    return {
        "installation": payloads.installation(data["installation"]) if described else None,
        "repositories_added": listed(
            "repositories" if action == "created" else "repositories_added"
        ),
        "repositories_removed": listed(
            "repositories" if action == "deleted" else "repositories_removed"
        ),
    }
