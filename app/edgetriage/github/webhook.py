"""Checks and reads a webhook delivery. No I/O."""

import hashlib
import hmac
import json
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import unquote_to_bytes

from pydantic import AliasPath, BaseModel, Field, ValidationError

from edgetriage.errors import InputError
from edgetriage.github.payloads import CommentPayload, IssuePayload, RepositoryPayload
from edgetriage.report.issue import Issue, IssueComment, Repository
from edgetriage.report.json_fields import NO_ACCOUNT, Account, Id, Text, describe_fault


class MalformedEvent(InputError):
    """The body is not what GitHub sends for that event."""


@dataclass(frozen=True)
class Event:
    name: str
    action: str = ""
    installation_id: int | None = None
    sender: str = "ghost"
    repository: Repository | None = None
    issue: Issue | None = None
    is_pull_request: bool = False
    comment: IssueComment | None = None
    previous_body: str | None = None
    is_transfer: bool = False
    """The issue has just left for another repository, or has just come from one."""
    repositories_added: tuple[Repository, ...] = ()
    repositories_removed: tuple[Repository, ...] = ()


class _WebhookPayload(BaseModel):
    action: Text = ""
    installation_id: Id | None = Field(None, validation_alias=AliasPath("installation", "id"))
    sender: Account = NO_ACCOUNT
    repository: RepositoryPayload | None = None


class _Changes(BaseModel):
    previous_body: Text | None = Field(default=None, validation_alias=AliasPath("body", "from"))
    old_issue: object = None
    new_issue: object = None


class _IssueWebhookPayload(BaseModel):
    repository: RepositoryPayload
    issue: IssuePayload
    comment: CommentPayload | None = None
    changes: _Changes | None = None


class _InstallationWebhookPayload(BaseModel):
    installation: dict[str, Any]
    repositories: list[RepositoryPayload] | None = None
    repositories_added: list[RepositoryPayload] | None = None
    repositories_removed: list[RepositoryPayload] | None = None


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
    try:
        return _event(name, data)
    except ValidationError as error:
        raise MalformedEvent(describe_fault("the payload", error)) from None


def _json_part(body: bytes, content_type: str) -> bytes:
    is_form = content_type.lower().startswith("application/x-www-form-urlencoded")
    # curl labels whatever it posts as a form.
    if not is_form or body.lstrip().startswith(b"{"):
        return body
    for field in body.split(b"&", 16):
        if field.startswith(b"payload="):
            return unquote_to_bytes(field.removeprefix(b"payload=").replace(b"+", b" "))
    raise MalformedEvent("the form has no field named payload")


def _event(name: str, data: Any) -> Event:
    common = _WebhookPayload.model_validate(data)
    event = Event(
        name=name,
        action=common.action,
        installation_id=common.installation_id,
        sender=common.sender.login,
        repository=common.repository.value() if common.repository else None,
    )
    if name in {"issues", "issue_comment"}:
        return _with_issue(event, data)
    if name in {"installation", "installation_repositories"}:
        return _with_installation(event, data)
    return event


def _with_issue(event: Event, data: Any) -> Event:
    payload = _IssueWebhookPayload.model_validate(data)
    changes = payload.changes or _Changes()
    if event.name == "issue_comment" and payload.comment is None:
        raise MalformedEvent("the payload has no `comment`")
    return replace(
        event,
        issue=payload.issue.value(payload.repository.value()),
        is_pull_request=payload.issue.pull_request,
        comment=payload.comment.value() if payload.comment else None,
        previous_body=changes.previous_body,
        is_transfer=bool(changes.old_issue or changes.new_issue),
    )


def _with_installation(event: Event, data: Any) -> Event:
    payload = _InstallationWebhookPayload.model_validate(data)
    added = payload.repositories if event.action == "created" else payload.repositories_added
    removed = payload.repositories if event.action == "deleted" else payload.repositories_removed
    return replace(
        event,
        repositories_added=tuple(repository.value() for repository in added or ()),
        repositories_removed=tuple(repository.value() for repository in removed or ()),
    )
