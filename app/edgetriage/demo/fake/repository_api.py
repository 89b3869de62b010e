"""The REST routes under /repos/OWNER/NAME and /repositories/ID."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from edgetriage.demo.fake import shapes
from edgetriage.demo.fake.accounts import Accounts, Caller
from edgetriage.demo.fake.server import EarlyResponse, FakeRequest, FakeResponse, as_json, page_of
from edgetriage.demo.fake.world import FakeComment, FakeIssue, FakeRepository, World

_PREFIX = re.compile(r"/(?:repos/([^/]+/[^/]+)|repositories/(\d+))(.*)")
_REACTIONS = {"+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"}
# The coarse `permission` for each role. A custom role is taken to extend read.
_PERMISSIONS = {"admin": "admin", "maintain": "write", "write": "write"}


def answer(world: World, accounts: Accounts, request: FakeRequest, caller: Caller) -> FakeResponse:
    found = _PREFIX.fullmatch(request.path)
    if found is None:
        raise EarlyResponse(404, "Not Found")
    name, number, rest = found.groups()
    by_id = (repo for repo in world.repositories if str(repo.id) == number)
    repository = world.find(name) if name else next(by_id, None)
    if repository is None or not accounts.can_read(caller, repository):
        raise EarlyResponse(404, "Not Found")
    routes = _Routes(accounts, replace(request, path=rest), caller, repository)
    if name and name.casefold() != repository.full_name.casefold():
        raise routes.redirect(repository, rest)
    if request.method != "GET":
        accounts.check_write(caller, repository)
    return routes.answer()


class _Routes:
    def __init__(
        self, accounts: Accounts, request: FakeRequest, caller: Caller, repository: FakeRepository
    ) -> None:
        self._accounts = accounts
        self._request = request
        self._caller = caller
        self._login = caller.login or ""
        self._repository = repository
        self._world = repository.world

    def answer(self) -> FakeResponse:
        issue, comment = r"/issues/(\d+)", r"/issues/comments/(\d+)"
        routes: list[tuple[str, str, Callable[..., FakeResponse]]] = [
            ("GET", "", lambda: as_json(shapes.repository(self._repository))),
            ("GET", "/collaborators/([^/]+)/permission", self._permission),
            ("GET", "/issues", self._list_issues),
            ("GET", issue, lambda n: as_json(shapes.issue(self._issue(n)))),
            ("GET", f"{issue}/events", lambda n: self._page(self._issue(n).events, dict)),
            ("GET", f"{issue}/comments", self._list_comments),
            ("POST", f"{issue}/comments", self._create_comment),
            ("POST", f"{issue}/labels", self._add_labels),
            ("DELETE", f"{issue}/labels/([^/]+)", self._remove_label),
            ("GET", comment, lambda n: as_json(shapes.comment(self._comment(n)))),
            ("PATCH", comment, self._edit_comment),
            ("DELETE", comment, self._delete_comment),
            ("GET", f"{comment}/reactions", self._list_reactions),
            ("POST", f"{comment}/reactions", self._react),
        ]
        for method, pattern, route in routes:
            if (arguments := self._request.match(method, pattern)) is not None:
                return route(*arguments)
        raise EarlyResponse(404, "Not Found")

    def redirect(self, repository: FakeRepository, rest: str) -> EarlyResponse:
        query = "&".join(f"{name}={value}" for name, value in self._request.query.items())
        url = f"{self._world.api_url}/repositories/{repository.id}{rest}?{query}".rstrip("?")
        status = 301 if self._request.method == "GET" else 307
        return EarlyResponse(status, "Moved Permanently", {"Location": url})

    def _issue(self, number: str) -> FakeIssue:
        if not 1 <= int(number) <= len(self._repository.issues):
            raise EarlyResponse(404, "Not Found")
        issue = self._repository.issues[int(number) - 1]
        if issue.deleted:
            raise EarlyResponse(410, "This issue was deleted")
        if moved := issue.moved_to:
            if not self._accounts.can_read(self._caller, moved.repository):
                raise EarlyResponse(404, "Not Found")
            rest = self._request.path.replace(number, str(moved.number), 1)
            raise self.redirect(moved.repository, rest)
        return issue

    def _comment(self, comment_id: str) -> FakeComment:
        comment = self._world.comments.get(int(comment_id))
        if not comment or comment.issue.repository is not self._repository or comment.issue.deleted:
            raise EarlyResponse(404, "Not Found")
        return comment

    def _page(self, items: list[Any], shape: Callable[[Any], Any]) -> FakeResponse:
        url = f"{self._world.api_url}/repositories/{self._repository.id}{self._request.path}"
        page, link = page_of(self._request, items, url)
        return as_json([shape(item) for item in page], headers=link)

    def _permission(self, login: str) -> FakeResponse:
        if not self._login:
            raise EarlyResponse(401, "Requires authentication")
        if login == "ghost":
            raise EarlyResponse(404, "ghost is not a user")
        roles = {name.casefold(): role for name, role in self._repository.roles.items()}
        role = roles.get(login.casefold(), "" if self._repository.private else "read")
        permission = _PERMISSIONS.get(role, "read" if role else "none")
        return as_json({"permission": permission, "role_name": role, "user": shapes.user(login)})

    def _list_issues(self) -> FakeResponse:
        query = {"state": "open", "sort": "created", "direction": "desc"} | self._request.query
        issues = [
            issue
            for issue in self._repository.issues
            if not (issue.deleted or issue.moved_to)
            and query["state"] in ("all", "closed" if issue.closed_at else "open")
            and ("since" not in query or shapes.time(issue.updated_at) >= query["since"])
        ]
        issues.sort(
            key=lambda issue: (getattr(issue, f"{query['sort']}_at"), issue.number),
            reverse=query["direction"] == "desc",
        )
        return self._page(issues, shapes.issue)

    def _list_comments(self, number: str) -> FakeResponse:
        return self._page(self._issue(number).comments, shapes.comment)

    def _create_comment(self, number: str) -> FakeResponse:
        issue = self._issue(number)
        if issue.locked:
            raise EarlyResponse(403, "Unable to create comment because issue is locked.")
        comment = issue.comment(self._body(), self._login)
        comment.through_api = True
        return as_json(shapes.comment(comment), 201)

    def _edit_comment(self, comment_id: str) -> FakeResponse:
        comment = self._comment(comment_id)
        comment.edit(self._body(), self._login)
        return as_json(shapes.comment(comment))

    def _delete_comment(self, comment_id: str) -> FakeResponse:
        self._comment(comment_id).delete(self._login)
        return FakeResponse(204)

    def _body(self) -> str:
        body = self._request.json().get("body")
        if not isinstance(body, str) or not body.strip() or len(body) > 65_536:
            raise EarlyResponse(422, "Validation Failed")
        return body

    def _list_reactions(self, comment_id: str) -> FakeResponse:
        return self._page(self._comment(comment_id).reactions, _reaction)

    def _react(self, comment_id: str) -> FakeResponse:
        comment = self._comment(comment_id)
        reaction = (self._login, self._request.json().get("content"))
        if reaction[1] not in _REACTIONS:
            raise EarlyResponse(422, "Validation Failed")
        if comment.issue.locked:
            raise EarlyResponse(403, "Unable to create reaction because issue is locked.")
        if reaction in comment.reactions:
            return as_json(_reaction(reaction))
        comment.reactions.append(reaction)
        return as_json(_reaction(reaction), 201)

    def _add_labels(self, number: str) -> FakeResponse:
        issue, sent = self._issue(number), self._request.json()
        names = sent["labels"] if isinstance(sent, dict) else sent
        if not all(0 < len(name) <= 50 for name in names):
            raise EarlyResponse(422, "Validation Failed")
        for name in names:
            issue.label(name, self._login)
        return as_json(shapes.issue(issue)["labels"])

    def _remove_label(self, number: str, name: str) -> FakeResponse:
        issue = self._issue(number)
        if name not in issue.labels:
            raise EarlyResponse(404, "Label does not exist")
        issue.unlabel(name, self._login)
        return as_json(shapes.issue(issue)["labels"])


def _reaction(reaction: tuple[str, str]) -> dict[str, Any]:
    return {"user": shapes.user(reaction[0]), "content": reaction[1]}
