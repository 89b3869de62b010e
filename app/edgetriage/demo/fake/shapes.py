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


def repository(repo: "FakeRepository") -> Json:
    owner, _, name = repo.full_name.partition("/")
    return {
        "id": repo.id,
        "name": name,
        "full_name": repo.full_name,
        "owner": user(owner),
        "private": repo.private,
        "url": f"{repo.world.api_url}/repos/{repo.full_name}",
        "html_url": f"{repo.world.web_url}/{repo.full_name}",
    }


def issue(post: "FakeIssue") -> Json:
    home = repository(post.repository)
    url = f"{home['url']}/issues/{post.number}"
    return {
        "id": post.id,
        "number": post.number,
        "title": post.title,
        "body": post.body or None,
        "user": user(post.author),
        "author_association": _association(post.repository, post.author),
        "state": "closed" if post.closed_at else "open",
        "state_reason": post.state_reason,
        "locked": post.locked,
        "labels": [{"name": name} for name in post.labels],
        "comments": len(post.comments),
        "created_at": time(post.created_at),
        "updated_at": time(post.updated_at),
        "closed_at": post.closed_at and time(post.closed_at),
        "url": url,
        "comments_url": f"{url}/comments",
        "repository_url": home["url"],
        "html_url": f"{home['html_url']}/issues/{post.number}",
    } | (
        {"pull_request": {"url": f"{home['url']}/pulls/{post.number}"}} if post.pull_request else {}
    )


def comment(post: "FakeComment") -> Json:
    home = repository(post.issue.repository)
    return {
        "id": post.id,
        "body": post.body,
        "minimized": {"reason": "off-topic"} if post.hidden else None,
        "user": user(post.author),
        "author_association": _association(post.issue.repository, post.author),
        "created_at": time(post.created_at),
        "updated_at": time(post.updated_at),
        "url": f"{home['url']}/issues/comments/{post.id}",
        "issue_url": f"{home['url']}/issues/{post.issue.number}",
        "html_url": f"{home['html_url']}/issues/{post.issue.number}#issuecomment-{post.id}",
    }


def reaction(given: tuple[str, str]) -> Json:
    return {"user": user(given[0]), "content": given[1]}


def installation(installed: "FakeInstallation") -> Json:
    return {
        "id": installed.id,
        "account": user(installed.account),
        "permissions": dict(installed.permissions),
        "created_at": time(installed.created_at),
        "suspended_at": time(installed.created_at) if installed.suspended else None,
    }


def _association(home: "FakeRepository", login: str) -> str:
    return "COLLABORATOR" if login in home.roles else "NONE"
