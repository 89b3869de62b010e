"""The repository's routes with GitHub's refusals and redirects, and those that the demo omits."""

import json
from datetime import timedelta

from edgetriage.demo.fake import shapes
from edgetriage.demo.fake.repository_api import COMMENT, ISSUE, RepositoryApi
from edgetriage.demo.fake.server import EarlyResponse, FakeResponse, as_json
from edgetriage.demo.fake.world import now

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
            ("GET", f"{ISSUE}/timeline", lambda n: self._page(self._issue(n).events, dict)),
            (
                "GET",
                f"{ISSUE}/reactions",
                lambda n: self._page(self._issue(n).reactions, shapes.reaction),
            ),
            ("POST", f"{ISSUE}/reactions", lambda n: self._add_reaction(self._issue(n).reactions)),
            ("GET", r"/pulls/(\d+)", self._pull),
            ("GET", "/releases", self._releases),
            ("GET", r"/compare/(.+)\.\.\.(.+)", self._compare),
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
        if not self._repository.has_issues:
            raise EarlyResponse(410, "Issues are disabled for this repo")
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
        if self._repository.refuses_permission_checks:
            raise EarlyResponse(403, "Must have push access to view collaborator permission.")
        rights = json.loads(super()._permission(login).body)
        is_triager = rights["role_name"] in self._repository.triage_roles
        rights["user"]["permissions"] = {
            "triage": is_triager or rights["permission"] in ("write", "admin")
        }
        return as_json(rights)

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
        sent = self._request.json()
        names = sent["labels"] if isinstance(sent, dict) else sent
        if not all(0 < len(name) <= 50 for name in names):
            raise EarlyResponse(422, "Validation Failed")
        return super()._add_labels(number)

    def _pull(self, number):
        self._accounts.check_read(self._caller, self._repository, "pull_requests")
        pull = self._issue(number)
        if not pull.pull_request:
            raise EarlyResponse(404, "Not Found")
        merged_at = pull.closed_at and shapes.time(pull.closed_at)
        base = {"ref": pull.base, "repo": {"default_branch": "main"}}
        return as_json({"merged_at": merged_at, "merge_commit_sha": f"sha{number}", "base": base})

    def _releases(self):
        self._accounts.check_read(self._caller, self._repository, "contents")
        tags = [tag for tag, _ in reversed(self._repository.releases)]
        times = (shapes.time(now() - timedelta(hours=age)) for age in range(len(tags)))
        return as_json(
            [{"tag_name": tag, "published_at": at} for tag, at in zip(tags, times, strict=True)]
        )

    def _compare(self, tag, commit):
        has_it = commit in dict(self._repository.releases)[tag]
        return as_json({"status": "behind" if has_it else "diverged"})
