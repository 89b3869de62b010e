"""Reads the JSON that `gh issue view` and `gh issue list` print."""

import json
import re
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from edgetriage.errors import InputError
from edgetriage.report.decoding import text_of
from edgetriage.report.issue import Issue, IssueComment, Repository
from edgetriage.report.json_fields import NO_ACCOUNT, Account, Label, Text, Time, describe_fault
from edgetriage.report.references import parse_issue_reference
from edgetriage.report.thread import Comment, Thread

_LIST_FIELDS = "number,title,body,author,state,labels,createdAt,updatedAt,closedAt,url,comments"
_COMMENT_ID = re.compile(r"#issuecomment-(\d{1,18})$")

_Model = TypeVar("_Model", bound=BaseModel)
# The REST API's JSON gives only the number of comments.
_NO_COUNT = BeforeValidator(lambda value: [] if value is None or isinstance(value, int) else value)
_UPPER = BeforeValidator(lambda state: str(state).upper())


class _GhPost(BaseModel):
    author: Account = NO_ACCOUNT
    body: Text = ""


class _ViewedIssue(_GhPost):
    title: Text = ""
    comments: Annotated[list[_GhPost], _NO_COUNT] = []


class _ListedPost(BaseModel):
    author: Account
    body: Text
    created_at: Time = Field(alias="createdAt")
    association: Text = Field(default="", alias="authorAssociation")
    url: Text = ""


class _ListedIssue(_ListedPost):
    number: int = Field(gt=0, lt=2**31)
    title: Text
    state: Annotated[Literal["OPEN", "CLOSED", "MERGED"], _UPPER] | None = None
    updated_at: Time | None = Field(default=None, alias="updatedAt")
    closed_at: Time | None = Field(default=None, alias="closedAt")
    labels: list[Label] | None = None
    comments: Annotated[list[_ListedPost], _NO_COUNT] = []


def read_gh_view(source: str, text: str) -> Thread | None:
    """The thread in a JSON object, or None if the text is something else, such as a JSON log."""
    try:
        entry, end = json.JSONDecoder().raw_decode(text := text.strip())
    except (ValueError, RecursionError) as error:
        if '"title"' in text or '"author"' in text:
            message = f"{source} looks like an issue, but is not valid JSON: {error}"
            raise InputError(message) from None
        return None
    if end < len(text) or not entry.keys() & {"title", "body", "comments"}:
        return None
    issue = _validated(_ViewedIssue, entry, source)
    if issue.comments and "author" not in entry:
        raise InputError(f"{source}: `author` is needed to tell which comments are the reporter's")
    comments = (Comment(comment.author.login, comment.body) for comment in issue.comments)
    return Thread(issue.title, issue.body, issue.author.login, tuple(comments))


def read_gh_list(source: str, data: bytes, name: str) -> list[Issue]:
    """The issues of repository `name`, without pull requests. One bad entry refuses the file."""
    advice = (
        f"make it with: gh issue list -R {name} --state all --limit 10000 --json {_LIST_FIELDS}"
    )
    try:
        entries = json.loads(text_of(data) or "")
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} is not valid JSON ({error}); {advice}") from None
    if not isinstance(entries, list):
        raise InputError(f"{source} is not a list of issues; {advice}")
    issues = {}
    for position, entry in enumerate(entries, start=1):
        listed = _validated(_ListedIssue, entry, f"{source}: entry {position}", f"; {advice}")
        home = parse_issue_reference(listed.url)
        if home and home.repository.casefold() != name.casefold():
            raise InputError(f"{source}: entry {position} is of {home.repository}, not of {name}")
        if listed.state != "MERGED" and not (home and home.is_pull_request):
            issues[listed.number] = _issue(listed, name)
    return sorted(issues.values(), key=lambda issue: issue.number)


def _validated(model: type[_Model], entry: object, place: str, advice: str = "") -> _Model:
    try:
        return model.model_validate(entry)
    except ValidationError as error:
        raise InputError(describe_fault(place, error, advice)) from None


def _issue(listed: _ListedIssue, name: str) -> Issue:
    comments = tuple(map(_comment, listed.comments))
    # `gh` has printed the year 1 for an issue that was never closed.
    closed_at = listed.closed_at if listed.closed_at and listed.closed_at.year > 1 else None
    return Issue(
        id=0,
        repository=Repository(0, name, private=True),
        number=listed.number,
        title=listed.title,
        body=listed.body,
        author=listed.author.login,
        by_bot=listed.author.is_automated,
        association=listed.association,
        is_open=listed.state == "OPEN" if listed.state else closed_at is None,
        state_reason=None,
        locked=False,
        labels=tuple(listed.labels or ()),
        created_at=listed.created_at,
        updated_at=listed.updated_at or max(post.created_at for post in [listed, *listed.comments]),
        closed_at=closed_at,
        url=listed.url,
        comment_count=len(comments),
        comments=comments,
    )


def _comment(post: _ListedPost) -> IssueComment:
    # Webhooks name a deleted comment by its numeric id, which `gh` gives only inside the URL.
    found = _COMMENT_ID.search(post.url)
    return IssueComment(
        id=int(found[1]) if found else 0,
        author=post.author.login,
        by_bot=post.author.is_automated,
        association=post.association,
        body=post.body,
        created_at=post.created_at,
        updated_at=post.created_at,
        url=post.url,
    )
