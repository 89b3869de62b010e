"""Reads GitHub's JSON, from replies and webhooks alike, into values."""

from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from edgetriage.github.values import App, Delivery, Installation
from edgetriage.report.issue import Issue, IssueComment, Repository

T = TypeVar("T")

# What the functions here raise when the JSON has another shape.
SHAPE_ERRORS = (KeyError, TypeError, ValueError, AttributeError, OverflowError)

_LARGEST_ID = 2**63 - 1


def _typed(value: Any, kind: type[T], name: str) -> T:
    if type(value) is not kind:
        raise TypeError(f"{name} is not of type {kind.__name__}")
    return value


def number(data: Any, key: str) -> int:
    value = _typed(data[key], int, key)
    if not 0 <= value <= _LARGEST_ID:
        raise ValueError(f"{key} is out of range")
    return value


def text(data: Any, key: str) -> str:
    """A string that may be null. JSON can hold NULs and lone surrogates; databases cannot."""
    value = "" if data.get(key) is None else _typed(data[key], str, key)
    return value.encode(errors="replace").decode().replace("\0", "\N{REPLACEMENT CHARACTER}")


def time(value: Any) -> datetime:
    # Some installation payloads give seconds since the epoch.
    if isinstance(value, int):
        return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=value)
    moment = datetime.fromisoformat(value)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def login(user: Any) -> str:
    return text(user or {}, "login") or "ghost"


def is_bot(user: Any) -> bool:
    return text(user or {}, "type") == "Bot" or login(user).endswith("[bot]")


def repository(data: Any) -> Repository:
    name = text(data, "full_name")
    if name.count("/") != 1:
        raise ValueError("full_name is not owner/name")
    return Repository(number(data, "id"), name, bool(data.get("private")))


def comment(data: Any) -> IssueComment:
    return IssueComment(
        id=number(data, "id"),
        author=login(data.get("user")),
        by_bot=is_bot(data.get("user")),
        association=text(data, "author_association"),
        body=text(data, "body"),
        created_at=time(data["created_at"]),
        updated_at=time(data.get("updated_at") or data["created_at"]),
        url=text(data, "html_url"),
    )


def issue(data: Any, home: Repository) -> Issue:
    return Issue(
        id=number(data, "id"),
        repository=home,
        number=number(data, "number"),
        title=text(data, "title"),
        body=text(data, "body"),
        author=login(data.get("user")),
        by_bot=is_bot(data.get("user")),
        association=text(data, "author_association"),
        is_open=data.get("state") != "closed",
        state_reason=text(data, "state_reason") or None,
        locked=bool(data.get("locked")),
        labels=tuple(
            label if isinstance(label, str) else text(label, "name")
            for label in data.get("labels") or ()
        ),
        created_at=time(data["created_at"]),
        updated_at=time(data.get("updated_at") or data["created_at"]),
        closed_at=time(data["closed_at"]) if data.get("closed_at") else None,
        url=text(data, "html_url"),
        comment_count=int(data.get("comments") or 0),
    )


def app(data: Any) -> App:
    return App(
        id=number(data, "id"),
        slug=_typed(data["slug"], str, "slug"),
        url=text(data, "html_url"),
        permissions=dict(data.get("permissions") or {}),
        events=tuple(data.get("events") or ()),
    )


def installation(data: Any) -> Installation:
    return Installation(
        id=number(data, "id"),
        account=login(data.get("account")),
        created_at=time(data["created_at"]),
        suspended=bool(data.get("suspended_at")),
        permissions=dict(data.get("permissions") or {}),
    )


def delivery(data: Any) -> Delivery:
    status_code = int(data.get("status_code") or 0)
    return Delivery(
        id=number(data, "id"),
        guid=text(data, "guid"),
        delivered_at=time(data["delivered_at"]),
        ok=data.get("status") == "OK" or 200 <= status_code < 300,
        status_code=status_code,
        event=text(data, "event"),
        action=text(data, "action"),
        installation_id=data.get("installation_id"),
        repository_id=data.get("repository_id"),
    )
