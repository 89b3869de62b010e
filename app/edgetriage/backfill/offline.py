"""Reads the JSON of `gh issue list`, and stores its issues with no network."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

import sqlalchemy as sa
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from edgetriage.backfill.intake import Intake, Result, insiders_of
from edgetriage.config.repository import RepositorySettings
from edgetriage.errors import InputError
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.issue import Issue, IssueComment, Repository
from edgetriage.store.database import Database
from edgetriage.store.tables.backfills import BackfillRow
from edgetriage.store.tables.issues import RepositoryRow

GH_FIELDS = "number,title,body,author,state,labels,createdAt,updatedAt,closedAt,url,comments"

_ISSUE_URL = re.compile(r"https?://[^/]+/(?P<name>[^/]+/[^/]+)/(?P<kind>issues|pull)/\d+")
_COMMENT_ID = re.compile(r"#issuecomment-(\d{1,18})$")


def _in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:
        raise ValueError("should be a real date") from None


_Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]
_Time = Annotated[datetime, AfterValidator(_in_utc)]
_State = Annotated[Literal["OPEN", "CLOSED", "MERGED"], BeforeValidator(lambda it: str(it).upper())]


class _Author(BaseModel):
    login: _Text = ""
    is_bot: bool = False


class _Label(BaseModel):
    name: str


class _Post(BaseModel):
    author: _Author | None
    body: _Text
    created_at: _Time = Field(alias="createdAt")
    association: _Text = Field(default="", alias="authorAssociation")
    url: _Text = ""

    @property
    def login(self) -> str:
        return (self.author and self.author.login) or "ghost"

    @property
    def by_bot(self) -> bool:
        return bool(self.author and self.author.is_bot) or self.login.endswith("[bot]")


class _Issue(_Post):
    number: int = Field(gt=0, lt=2**31)
    title: _Text
    state: _State | None = None
    updated_at: _Time | None = Field(default=None, alias="updatedAt")
    closed_at: _Time | None = Field(default=None, alias="closedAt")
    labels: list[_Label] | None = None
    comments: list[_Post] | None = None


def read_gh_list(source: str, data: bytes, name: str) -> list[Issue]:
    """Checks the whole file before any of it is stored. Pull requests are left out."""
    advice = f"make it with: gh issue list -R {name} --state all --limit 10000 --json {GH_FIELDS}"
    try:
        entries = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} is not valid JSON ({error}); {advice}") from None
    if not isinstance(entries, list):
        raise InputError(f"{source} is not a list of issues; {advice}")
    issues = {}
    for position, entry in enumerate(entries, start=1):
        listed = _checked(entry, f"{source}: entry {position}", advice)
        home = _ISSUE_URL.match(listed.url)
        if home and home["name"].casefold() != name.casefold():
            raise InputError(f"{source}: entry {position} is of {home['name']}, not of {name}")
        if listed.state != "MERGED" and not (home and home["kind"] == "pull"):
            issues[listed.number] = _issue(listed, name)
    return sorted(issues.values(), key=lambda issue: issue.number)


def store_listed(
    database: Database,
    name: str,
    issues: Sequence[Issue],
    knowledge: Knowledge,
    repo_settings: RepositorySettings,
    *,
    public: bool,
) -> Iterator[tuple[Issue, Result]]:
    with database.write() as session:
        named = sa.select(RepositoryRow).where(sa.func.lower(RepositoryRow.name) == name.lower())
        row = session.scalar(named) or RepositoryRow(name=name, private=True)
        # A file does not say who may see it, and never overrules what GitHub has said.
        if public and row.github_id is None:
            row.private = False
        session.add(row)
        session.flush()
        session.merge(BackfillRow(repository_id=row.id, cursor=None, lacks_attachments=True))
    intake = Intake(database, row.id, knowledge, repo_settings)
    for issue in issues:
        stored = intake.stored_comments(issue)
        # What came from GitHub itself has its attachments too.
        richer_from = issue.comment_count + (row.github_id is None)
        if issue.by_bot:
            yield issue, "skipped"
        elif stored is not None and stored >= richer_from:
            yield issue, "unchanged"
        else:
            yield issue, intake.store(issue, insiders_of(issue))


def _checked(entry: Any, place: str, advice: str) -> _Issue:
    try:
        return _Issue.model_validate(entry)
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(map(str, fault["loc"]))
        if fault["type"] == "missing":
            raise InputError(f"{place} has no `{key}`; {advice}") from None
        wrong = "should be an object" if fault["type"] == "model_type" else fault["msg"]
        named = f": `{key}`" if key else ""
        wrong = wrong.removeprefix("Input ").removeprefix("Value error, ")
        raise InputError(f"{place}{named} {wrong}") from None


def _issue(listed: _Issue, name: str) -> Issue:
    comments = tuple(map(_comment, listed.comments or ()))
    # `gh` has printed the year 1 for an issue that was never closed.
    closed_at = listed.closed_at if listed.closed_at and listed.closed_at.year > 1 else None
    return Issue(
        id=0,
        repository=Repository(0, name, private=True),
        number=listed.number,
        title=listed.title,
        body=listed.body,
        author=listed.login,
        by_bot=listed.by_bot,
        association=listed.association,
        is_open=listed.state == "OPEN" if listed.state else closed_at is None,
        state_reason=None,
        locked=False,
        labels=tuple(label.name for label in listed.labels or ()),
        created_at=listed.created_at,
        updated_at=listed.updated_at
        or max([listed.created_at, *(one.created_at for one in comments)]),
        closed_at=closed_at,
        url=listed.url,
        comment_count=len(comments),
        comments=comments,
    )


def _comment(post: _Post) -> IssueComment:
    # The webhook names a deleted comment by this number, which `gh` gives only in the address.
    found = _COMMENT_ID.search(post.url)
    return IssueComment(
        id=int(found[1]) if found else 0,
        author=post.login,
        by_bot=post.by_bot,
        association=post.association,
        body=post.body,
        created_at=post.created_at,
        updated_at=post.created_at,
        url=post.url,
    )
