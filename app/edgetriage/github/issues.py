"""Issues, comments, reactions, labels and rights, as one installation or token sees them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote, urlencode

from edgetriage import limits
from edgetriage.github.errors import Gone, Refused, Transferred
from edgetriage.github.fixes import Fixes
from edgetriage.github.payloads import (
    CommentPayload,
    IssueEventPayload,
    IssuePayload,
    ReactionPayload,
    RepositoryPayload,
)
from edgetriage.github.session import FREE_OF_CHARGE, AuthenticatedSession
from edgetriage.github.transport import HttpResponse
from edgetriage.github.values import IssuePage, RateLimit, Reaction, Rights, User
from edgetriage.report.issue import Issue, IssueComment, Repository
from edgetriage.report.json_fields import Label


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
        reply = self._session.request("GET", repository_path(full_name))
        return reply.read(RepositoryPayload).value()

    def repository_now(self, github_id: int, last_name: str) -> Repository:
        """The repository with that id, also if another one has taken over its last known name."""
        with suppress(Gone):
            if (named := self.repository(last_name)).id == github_id:
                return named
        reply = self._session.request("GET", f"/repositories/{github_id}")
        return reply.read(RepositoryPayload).value()

    def repositories(self) -> tuple[Repository, ...]:
        """The repositories that this installation may access."""
        listed = self._session.items(
            "/installation/repositories", RepositoryPayload, "repositories"
        )
        return tuple(repository.value() for repository in listed)

    def read(self, repository: Repository, number: int) -> Issue:
        """The issue as it is now, with all its comments."""
        return self._add_comments(self.without_comments(repository, number))

    def without_comments(self, repository: Repository, number: int) -> Issue:
        name = f"{repository.full_name}#{number}"
        payload = self._request("GET", repository, f"/issues/{number}").read(IssuePayload)
        # PyGithub follows a 301 silently, and GitHub sends one for a rename and a transfer alike.
        home = payload.repository_url.partition("/repos/")[2] or repository.full_name
        if home.casefold() != repository.full_name.casefold():
            current = self.repository(home)
            if current.id != repository.id:
                raise Transferred(f"{name} was moved to {home}#{payload.number}", 301)
            repository = current
        if payload.pull_request:
            raise Gone(f"{name} is a pull request, not an issue")
        return payload.value(repository)

    def page(
        self, repository: Repository, since: datetime | None = None, cursor: str | None = None
    ) -> IssuePage:
        """Up to 100 issues updated since then, without their comments."""
        # Sorted by creation, so that an issue which changes meanwhile shifts no page.
        query = {"state": "all", "sort": "created", "direction": "asc", "per_page": "100"}
        if since:
            query["since"] = f"{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        first = f"{repository_path(repository.full_name)}/issues?{urlencode(query)}"
        reply = self._session.request("GET", cursor or first)
        listed = reply.read(list[IssuePayload])
        issues = tuple(issue.value(repository) for issue in listed if not issue.pull_request)
        return IssuePage(issues, self._session.next_path(reply))

    def with_comments(self, issue: Issue) -> Issue:
        return self._add_comments(issue) if issue.comment_count else issue

    def create_comment(self, issue: Issue, body: str) -> IssueComment:
        """Posts once. After Transient the comment may exist: read the issue before trying again."""
        path = f"/issues/{issue.number}/comments"
        return self._write_comment("POST", issue, path, body)

    def edit_comment(self, issue: Issue, comment_id: int, body: str) -> IssueComment:
        return self._write_comment("PATCH", issue, f"/issues/comments/{comment_id}", body)

    def delete_comment(self, issue: Issue, comment_id: int) -> None:
        with suppress(Gone):
            self._request("DELETE", issue.repository, f"/issues/comments/{comment_id}")

    def react(self, issue: Issue, comment_id: int, content: Reaction) -> bool:
        """Adds a reaction to a comment, and returns whether it is new."""
        path = f"/issues/comments/{comment_id}/reactions"
        return self._request("POST", issue.repository, path, {"content": content}).status == 201

    def own_reactions(self, issue: Issue, comment_id: int | None = None) -> frozenset[str]:
        """Our reactions to a comment, or to the issue itself."""
        base = repository_path(issue.repository.full_name)
        post = f"{base}/issues/comments/{comment_id}" if comment_id else _issue_path(issue)
        listed = self._session.items(f"{post}/reactions", ReactionPayload)
        return frozenset(
            reaction.content for reaction in listed if self._is_us(reaction.user.login)
        )

    def add_labels(self, issue: Issue, names: Iterable[str]) -> None:
        present = {label.casefold() for label in issue.labels}
        if missing := [name for name in names if name.casefold() not in present]:
            path = f"/issues/{issue.number}/labels"
            self._request("POST", issue.repository, path, {"labels": missing})

    def add_existing_label(
        self, issue: Issue, choices: Sequence[str], *, again: bool
    ) -> str | None:
        """Adds the first of these labels that the repository has, and returns it.

        GitHub would create a label that does not exist. Unless `again` is set, nothing is added
        once anybody has removed one of them from this issue.
        """
        base = repository_path(issue.repository.full_name)
        known = {name.casefold(): name for name in self._session.items(f"{base}/labels", Label)}
        wanted = [known[name.casefold()] for name in choices if name.casefold() in known]
        if not wanted:
            return None
        events = (
            () if again else self._session.items(f"{_issue_path(issue)}/events", IssueEventPayload)
        )
        if any(event.event == "unlabeled" and event.label in wanted for event in events):
            return None
        self.add_labels(issue, wanted[:1])
        return wanted[0]

    def react_to_issue(self, issue: Issue, content: Reaction) -> None:
        path = f"/issues/{issue.number}/reactions"
        self._request("POST", issue.repository, path, {"content": content})

    def fixes(self, repository: Repository) -> Fixes:
        return Fixes(self._session, repository_path(repository.full_name))

    def remove_own_labels(self, issue: Issue, names: Iterable[str]) -> tuple[str, ...]:
        """Removes those of the labels that we were the last to put on, and returns them."""
        unwanted = {name.casefold() for name in names}
        present = [label for label in issue.labels if label.casefold() in unwanted]
        if not present:
            return ()
        events = self._session.items(f"{_issue_path(issue)}/events", IssueEventPayload)
        added_by = {
            event.label.casefold(): event.actor.login
            for event in events
            if event.event == "labeled"
        }
        ours = tuple(name for name in present if self._is_us(added_by.get(name.casefold(), "")))
        return tuple(self.remove_label(issue, name) for name in ours)

    def remove_label(self, issue: Issue, name: str) -> str:
        with suppress(Gone):
            path = f"/issues/{issue.number}/labels/{quote(name, safe='')}"
            self._request("DELETE", issue.repository, path)
        return name

    def rights(self, repository: Repository, login: str) -> Rights:
        path = f"/collaborators/{quote(login, safe='')}/permission"
        try:
            return self._request("GET", repository, path).read(Rights)
        except Gone:
            return Rights("none", "")

    def rights_of(self, user: User, repository_id: int) -> Rights:
        """Goes by ids, because a repository's name and a login can both pass to another owner."""
        login = quote(user.login, safe="")
        path = f"/repositories/{repository_id}/collaborators/{login}/permission"
        try:
            rights = self._session.request("GET", path, repository_id=repository_id).read(Rights)
        except Gone:
            return Rights("none")
        return rights if rights.user_id in (None, user.id) else Rights("none")

    def budget(self) -> RateLimit | None:
        """Asks what is left of the hourly limit, which costs none of it."""
        try:
            return self._session.request("GET", FREE_OF_CHARGE).budget
        except Gone:  # Enterprise Server, with rate limits off
            return None

    def _add_comments(self, issue: Issue) -> Issue:
        listed = self._session.items(f"{_issue_path(issue)}/comments", CommentPayload)
        comments = tuple(comment.value() for comment in listed)
        return replace(issue, comments=comments, comment_count=len(comments))

    def _write_comment(self, verb: str, issue: Issue, path: str, body: str) -> IssueComment:
        if len(body) > limits.COMMENT_CHARACTERS:
            raise Refused(f"a comment holds at most {limits.COMMENT_CHARACTERS:,} characters")
        return (
            self._request(verb, issue.repository, path, {"body": body}).read(CommentPayload).value()
        )

    def _is_us(self, login: str) -> bool:
        return login.casefold() == self._login().casefold()

    def _request(
        self, verb: str, repository: Repository, path: str, body: Any = None
    ) -> HttpResponse:
        path = repository_path(repository.full_name) + path
        return self._session.request(verb, path, body, repository_id=repository.id)


def _issue_path(issue: Issue) -> str:
    return f"{repository_path(issue.repository.full_name)}/issues/{issue.number}"
