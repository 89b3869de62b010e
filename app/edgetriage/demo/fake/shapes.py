"""The JSON that GitHub gives for each thing, in replies and webhooks alike."""

import zlib
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from edgetriage.demo.fake.world import (
        FakeComment,
        FakeInstallation,
        FakeIssue,
        FakeRepository,
    )

Json = dict[str, Any]


def time(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def user(login: str) -> Json:
    kind = "Bot" if login.endswith("[bot]") else "User"
    return {"login": login, "id": zlib.crc32(login.encode()), "type": kind}


def repository(it: "FakeRepository") -> Json:
    owner, _, name = it.full_name.partition("/")
    return {
        "id": it.id,
        "name": name,
        "full_name": it.full_name,
        "owner": user(owner),
        "private": it.private,
        "url": f"{it.world.api_url}/repos/{it.full_name}",
        "html_url": f"{it.world.web_url}/{it.full_name}",
    }


def issue(it: "FakeIssue") -> Json:
    home = repository(it.repository)
    url = f"{home['url']}/issues/{it.number}"
    return {
        "id": it.id,
        "number": it.number,
        "title": it.title,
        "body": it.body or None,
        "user": user(it.author),
        "author_association": _association(it.repository, it.author),
        "state": "closed" if it.closed_at else "open",
        "state_reason": it.state_reason,
        "locked": it.locked,
        "labels": [{"name": name} for name in it.labels],
        "comments": len(it.comments),
        "created_at": time(it.created_at),
        "updated_at": time(it.updated_at),
        "closed_at": it.closed_at and time(it.closed_at),
        "url": url,
        "comments_url": f"{url}/comments",
        "repository_url": home["url"],
        "html_url": f"{home['html_url']}/issues/{it.number}",
    } | ({"pull_request": {"url": f"{home['url']}/pulls/{it.number}"}} if it.pull_request else {})


def comment(it: "FakeComment") -> Json:
    home = repository(it.issue.repository)
    return {
        "id": it.id,
        "body": it.body,
        "user": user(it.author),
        "author_association": _association(it.issue.repository, it.author),
        "created_at": time(it.created_at),
        "updated_at": time(it.updated_at),
        "url": f"{home['url']}/issues/comments/{it.id}",
        "issue_url": f"{home['url']}/issues/{it.issue.number}",
        "html_url": f"{home['html_url']}/issues/{it.issue.number}#issuecomment-{it.id}",
    }


def installation(it: "FakeInstallation") -> Json:
    return {
        "id": it.id,
        "account": user(it.account),
        "permissions": dict(it.permissions),
        "created_at": time(it.created_at),
        "suspended_at": time(it.created_at) if it.suspended else None,
    }


def _association(home: "FakeRepository", login: str) -> str:
    return "COLLABORATOR" if login in home.roles else "NONE"
