"""Issues, comments, reactions, labels and rights, as one installation or token sees them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote, urlencode

from edgetriage import limits
from edgetriage.github import payloads
from edgetriage.github.errors import Gone, Refused, Transferred
from edgetriage.github.session import AuthenticatedSession
from edgetriage.github.transport import HttpResponse
from edgetriage.github.values import IssuePage, RateLimit, Reaction, Rights
from edgetriage.report.issue import Issue, IssueComment, Repository


def repository_path(full_name: str) -> str:
    return f"/repos/{quote(full_name)}"


class Issues:
    def __init__(
        self, session: AuthenticatedSession, login: Callable[[], str], installation_id: int | None
    ) -> None:
        self._session = session
        self._login = login
        self.installation_id = installation_id

    def repository(self, full_name: str) -> Repository:
        return self._session.request("GET", repository_path(full_name)).read(payloads.repository)

    def repositories(self) -> tuple[Repository, ...]:
        """Those that this installation was given."""
        path = "/installation/repositories"
        return tuple(self._session.items(path, payloads.repository, "repositories"))

    def read(self, repository: Repository, number: int) -> Issue:
        """The issue as it is now, with all its comments."""
        name = f"{repository.full_name}#{number}"
        reply = self._request("GET", repository, f"/issues/{number}")
        # PyGithub follows a 301 silently, and GitHub sends one for a rename and a transfer alike.
        home = reply.read(_home_name) or repository.full_name
        if home.casefold() != repository.full_name.casefold():
            current = self.repository(home)
            if current.id != repository.id:
                raise Transferred(f"{name} was moved to {home}#{reply.data.get('number')}", 301)
            repository = current
        if reply.data.get("pull_request") is not None:
            raise Gone(f"{name} is a pull request, not an issue")
        return self._add_comments(reply.read(lambda data: payloads.issue(data, repository)))

    def page(
        self, repository: Repository, since: datetime | None = None, cursor: str | None = None
    ) -> IssuePage:
        """Up to 100 issues updated since then, without their comments."""
        # In order of creation, an issue that changes during the walk moves no other out of it.
        query = {"state": "all", "sort": "created", "direction": "asc", "per_page": "100"}
        if since:
            query["since"] = f"{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        first = f"{repository_path(repository.full_name)}/issues?{urlencode(query)}"
        reply = self._session.request("GET", cursor or first)
        issues = reply.read(
            lambda data: tuple(
                payloads.issue(each, repository)
                for each in data
                if each.get("pull_request") is None
            )
        )
        return IssuePage(issues, self._session.next_path(reply))

    def with_comments(self, issue: Issue) -> Issue:
        return self._add_comments(issue) if issue.comment_count else issue

    def create_comment(self, issue: Issue, body: str) -> IssueComment:
        """Posts once. After Transient the comment may exist: read the issue before trying again."""
        path = f"/issues/{issue.number}/comments"
        return self._request("POST", issue.repository, path, _sized(body)).read(payloads.comment)

    def edit_comment(self, issue: Issue, comment_id: int, body: str) -> IssueComment:
        path = f"/issues/comments/{comment_id}"
        return self._request("PATCH", issue.repository, path, _sized(body)).read(payloads.comment)

    def delete_comment(self, issue: Issue, comment_id: int) -> None:
        with suppress(Gone):
            self._request("DELETE", issue.repository, f"/issues/comments/{comment_id}")

    def react(self, issue: Issue, comment_id: int, content: Reaction) -> bool:
        """Whether the reaction is new."""
        path = f"/issues/comments/{comment_id}/reactions"
        return self._request("POST", issue.repository, path, {"content": content}).status == 201

    def own_reactions(self, issue: Issue, comment_id: int) -> frozenset[str]:
        base = repository_path(issue.repository.full_name)
        reactions = self._session.items(
            f"{base}/issues/comments/{comment_id}/reactions",
            lambda each: (payloads.login(each["user"]), each["content"]),
        )
        return frozenset(content for login, content in reactions if self._is_us(login))

    def add_labels(self, issue: Issue, names: Iterable[str]) -> None:
        present = {label.casefold() for label in issue.labels}
        if missing := [name for name in names if name.casefold() not in present]:
            path = f"/issues/{issue.number}/labels"
            self._request("POST", issue.repository, path, {"labels": missing})

    def remove_own_labels(self, issue: Issue, names: Iterable[str]) -> tuple[str, ...]:
        """Removes those of the labels that we were the last to put on, and returns them."""
        unwanted = {name.casefold() for name in names}
        present = [label for label in issue.labels if label.casefold() in unwanted]
        if not present:
            return ()
        events = self._session.items(f"{_issue_path(issue)}/events", _labelling)
        added_by = dict(event for event in events if event)
        ours = tuple(name for name in present if self._is_us(added_by.get(name.casefold(), "")))
        for name in ours:
            with suppress(Gone):
                path = f"/issues/{issue.number}/labels/{quote(name, safe='')}"
                self._request("DELETE", issue.repository, path)
        return ours

    def rights(self, repository: Repository, login: str) -> Rights:
        path = f"/collaborators/{quote(login, safe='')}/permission"
        try:
            reply = self._request("GET", repository, path)
        except Gone:
            return Rights("none", "")
        return reply.read(lambda data: Rights(data["permission"], payloads.text(data, "role_name")))

    def budget(self) -> RateLimit | None:
        """Asks what is left of the hourly limit, which costs none of it."""
        try:
            return self._session.request("GET", "/rate_limit").budget
        except Gone:  # Enterprise Server, with rate limits off
            return None

    def _add_comments(self, issue: Issue) -> Issue:
        listed = self._session.items(f"{_issue_path(issue)}/comments", payloads.comment)
        comments = tuple(listed)
        return replace(issue, comments=comments, comment_count=len(comments))

    def _is_us(self, login: str) -> bool:
        return login.casefold() == self._login().casefold()

    def _request(
        self, verb: str, repository: Repository, path: str, body: Any = None
    ) -> HttpResponse:
        path = repository_path(repository.full_name) + path
        return self._session.request(verb, path, body, repository_id=repository.id)


def _issue_path(issue: Issue) -> str:
    return f"{repository_path(issue.repository.full_name)}/issues/{issue.number}"


def _home_name(issue: Any) -> str:
    return payloads.text(issue, "repository_url").partition("/repos/")[2]


def _labelling(event: Any) -> tuple[str, str] | None:
    if event["event"] != "labeled":
        return None
    return event["label"]["name"].casefold(), payloads.login(event.get("actor"))


def _sized(body: str) -> dict[str, str]:
    if len(body) > limits.COMMENT_CHARACTERS:
        raise Refused(f"a comment holds at most {limits.COMMENT_CHARACTERS:,} characters")
    return {"body": body}
