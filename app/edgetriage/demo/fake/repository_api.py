"""The REST routes under /repos/OWNER/NAME and /repositories/ID, for requests that are in order."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from edgetriage.demo.fake import shapes
from edgetriage.demo.fake.server import (
    EarlyResponse,
    FakeRequest,
    FakeResponse,
    Route,
    as_json,
    page_of,
)
from edgetriage.demo.fake.world import FakeComment, FakeIssue, World

ISSUE, COMMENT = r"/issues/(\d+)", r"/issues/comments/(\d+)"
_PREFIX = re.compile(r"/(?:repos/([^/]+/[^/]+)|repositories/(\d+))(.*)")
# The coarse `permission` for each role. Any other role counts as read.
_PERMISSIONS = {"admin": "admin", "maintain": "write", "write": "write", "": "none"}


class RepositoryApi:
    """Answers one request."""

    def __init__(self, world: World, request: FakeRequest) -> None:
        found = _PREFIX.fullmatch(request.path)
        name, number, rest = found.groups() if found else ("", "", "")
        by_id = (repo for repo in world.repositories if str(repo.id) == number)
        repository = world.find(name) if name else next(by_id, None)
        if repository is None:
            raise EarlyResponse(404, "Not Found")
        self._world, self._repository, self._name = world, repository, name
        self._request, self._login = replace(request, path=rest), request.login or ""

    def answer(self) -> FakeResponse:
        return self._request.route(self._routes()) or EarlyResponse(404, "Not Found").response

    def _routes(self) -> list[Route]:
        return [
            ("GET", "", lambda: as_json(shapes.repository(self._repository))),
            ("GET", "/collaborators/([^/]+)/permission", self._permission),
            ("GET", "/labels", lambda: self._page(self._repository.labels, lambda n: {"name": n})),
            ("GET", "/issues", self._list_issues),
            ("GET", ISSUE, lambda n: as_json(shapes.issue(self._issue(n)))),
            ("GET", f"{ISSUE}/comments", self._list_comments),
            ("POST", f"{ISSUE}/comments", self._create_comment),
            ("GET", f"{ISSUE}/events", lambda n: self._page(self._issue(n).events, dict)),
            ("POST", f"{ISSUE}/labels", self._add_labels),
            ("DELETE", f"{ISSUE}/labels/([^/]+)", self._remove_label),
            ("PATCH", COMMENT, self._edit_comment),
            (
                "GET",
                f"{COMMENT}/reactions",
                lambda n: self._page(self._comment(n).reactions, shapes.reaction),
            ),
            ("POST", f"{COMMENT}/reactions", self._react),
        ]

    def _issue(self, number: str) -> FakeIssue:
        return self._repository.issues[int(number) - 1]

    def _comment(self, comment_id: str) -> FakeComment:
        return self._world.comments[int(comment_id)]

    def _page(self, items: list[Any], shape: Callable[[Any], Any]) -> FakeResponse:
        url = f"{self._world.api_url}/repositories/{self._repository.id}{self._request.path}"
        page, link = page_of(self._request, items, url)
        return as_json([shape(item) for item in page], headers=link)

    def _permission(self, login: str) -> FakeResponse:
        roles = {name.casefold(): role for name, role in self._repository.roles.items()}
        role = roles.get(login.casefold(), "" if self._repository.private else "read")
        permission = _PERMISSIONS.get(role, "read")
        return as_json({"permission": permission, "role_name": role, "user": shapes.user(login)})

    def _list_issues(self) -> FakeResponse:
        return self._page(self._repository.issues, shapes.issue)

    def _list_comments(self, number: str) -> FakeResponse:
        return self._page(self._issue(number).comments, shapes.comment)

    def _create_comment(self, number: str) -> FakeResponse:
        comment = self._issue(number).comment(self._request.json()["body"], self._login)
        comment.through_api = True
        return as_json(shapes.comment(comment), 201)

    def _edit_comment(self, comment_id: str) -> FakeResponse:
        comment = self._comment(comment_id)
        comment.edit(self._request.json()["body"], self._login)
        return as_json(shapes.comment(comment))

    def _add_labels(self, number: str) -> FakeResponse:
        issue, sent = self._issue(number), self._request.json()
        for name in sent["labels"] if isinstance(sent, dict) else sent:
            issue.label(name, self._login)
        return as_json(shapes.issue(issue)["labels"])

    def _remove_label(self, number: str, name: str) -> FakeResponse:
        issue = self._issue(number)
        if name not in issue.labels:
            raise EarlyResponse(404, "Label does not exist")
        issue.unlabel(name, self._login)
        return as_json(shapes.issue(issue)["labels"])

    def _react(self, comment_id: str) -> FakeResponse:
        return self._add_reaction(self._comment(comment_id).reactions)

    def _add_reaction(self, reactions: list[tuple[str, str]]) -> FakeResponse:
        reaction = (self._login, self._request.json()["content"])
        if is_new := reaction not in reactions:
            reactions.append(reaction)
        return as_json(shapes.reaction(reaction), 201 if is_new else 200)
