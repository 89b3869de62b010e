"""The repository's routes with GitHub's refusals and redirects, and those that the demo omits."""

from edgetriage.demo.fake import shapes
from edgetriage.demo.fake.repository_api import COMMENT, ISSUE, RepositoryApi
from edgetriage.demo.fake.server import EarlyResponse, FakeResponse, as_json

_REACTIONS = {"+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"}


class CheckedRepositoryApi(RepositoryApi):
    def __init__(self, world, request, accounts, caller):
        super().__init__(world, request)
        self._accounts, self._caller = accounts, caller

    def answer(self):
        repository = self._repository
        if not self._accounts.can_read(self._caller, repository):
            raise EarlyResponse(404, "Not Found")
        if self._name and self._name.casefold() != repository.full_name.casefold():
            raise self._redirect(repository, self._request.path)
        if self._request.method != "GET":
            self._accounts.check_write(self._caller, repository)
        return super().answer()

    def _routes(self):
        return [
            *super()._routes(),
            ("GET", f"{ISSUE}/events", lambda n: self._page(self._issue(n).events, dict)),
            ("POST", f"{ISSUE}/labels", self._add_labels),
            ("DELETE", f"{ISSUE}/labels/([^/]+)", self._remove_label),
            ("GET", COMMENT, lambda n: as_json(shapes.comment(self._comment(n)))),
            ("DELETE", COMMENT, self._delete_comment),
        ]

    def _redirect(self, repository, rest):
        query = "&".join(f"{name}={value}" for name, value in self._request.query.items())
        url = f"{self._world.api_url}/repositories/{repository.id}{rest}?{query}".rstrip("?")
        status = 301 if self._request.method == "GET" else 307
        return EarlyResponse(status, "Moved Permanently", {"Location": url})

    def _issue(self, number):
        if not 1 <= int(number) <= len(self._repository.issues):
            raise EarlyResponse(404, "Not Found")
        issue = super()._issue(number)
        if issue.deleted:
            raise EarlyResponse(410, "This issue was deleted")
        if moved := issue.moved_to:
            if not self._accounts.can_read(self._caller, moved.repository):
                raise EarlyResponse(404, "Not Found")
            rest = self._request.path.replace(number, str(moved.number), 1)
            raise self._redirect(moved.repository, rest)
        return issue

    def _comment(self, comment_id):
        comment = self._world.comments.get(int(comment_id))
        if not comment or comment.issue.repository is not self._repository or comment.issue.deleted:
            raise EarlyResponse(404, "Not Found")
        return comment

    def _permission(self, login):
        if not self._login:
            raise EarlyResponse(401, "Requires authentication")
        if login == "ghost":
            raise EarlyResponse(404, "ghost is not a user")
        return super()._permission(login)

    def _list_issues(self):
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

    def _create_comment(self, number):
        if self._issue(number).locked:
            raise EarlyResponse(403, "Unable to create comment because issue is locked.")
        self._check_body()
        return super()._create_comment(number)

    def _edit_comment(self, comment_id):
        self._check_body()
        return super()._edit_comment(comment_id)

    def _check_body(self):
        body = self._request.json().get("body")
        if not isinstance(body, str) or not body.strip() or len(body) > 65_536:
            raise EarlyResponse(422, "Validation Failed")

    def _delete_comment(self, comment_id):
        self._comment(comment_id).delete(self._login)
        return FakeResponse(204)

    def _react(self, comment_id):
        if self._request.json().get("content") not in _REACTIONS:
            raise EarlyResponse(422, "Validation Failed")
        if self._comment(comment_id).issue.locked:
            raise EarlyResponse(403, "Unable to create reaction because issue is locked.")
        return super()._react(comment_id)

    def _add_labels(self, number):
        issue, sent = self._issue(number), self._request.json()
        names = sent["labels"] if isinstance(sent, dict) else sent
        if not all(0 < len(name) <= 50 for name in names):
            raise EarlyResponse(422, "Validation Failed")
        for name in names:
            issue.label(name, self._login)
        return as_json(shapes.issue(issue)["labels"])

    def _remove_label(self, number, name):
        issue = self._issue(number)
        if name not in issue.labels:
            raise EarlyResponse(404, "Label does not exist")
        issue.unlabel(name, self._login)
        return as_json(shapes.issue(issue)["labels"])
