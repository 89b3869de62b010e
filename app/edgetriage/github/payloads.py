"""Pydantic models of the GitHub JSON that needs converting, in replies and webhooks alike."""

from typing import Annotated, Any

from pydantic import AliasPath, BaseModel, BeforeValidator, Field

from edgetriage.report.issue import Issue, IssueComment, Repository
from edgetriage.report.json_fields import NO_ACCOUNT, Account, Id, Label, Text, Time


class RepositoryPayload(BaseModel):
    id: Id
    full_name: Annotated[Text, Field(pattern="^[^/]*/[^/]*$")]
    private: bool | None = None

    def value(self) -> Repository:
        return Repository(self.id, self.full_name, self.private is not False)


class _PostPayload(BaseModel):
    id: Id
    user: Account = NO_ACCOUNT
    author_association: Text = ""
    body: Text = ""
    created_at: Time
    updated_at: Time | None = None
    html_url: Text = ""

    def _post_fields(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "author": self.user.login,
            "by_bot": self.user.is_automated,
            "association": self.author_association,
            "body": self.body,
            "created_at": self.created_at,
            "updated_at": self.updated_at or self.created_at,
            "url": self.html_url,
        }


class CommentPayload(_PostPayload):
    minimized: Annotated[bool, BeforeValidator(lambda why: why not in (None, False))] = False

    def value(self) -> IssueComment:
        return IssueComment(**self._post_fields(), is_hidden=self.minimized)


class IssuePayload(_PostPayload):
    number: Id
    title: Text = ""
    state: Text = ""
    state_reason: Text = ""
    locked: bool | None = None
    labels: list[Label] | None = None
    closed_at: Time | None = None
    comments: int | None = None
    repository_url: Text = ""
    pull_request: Annotated[bool, BeforeValidator(lambda links: links is not None)] = False

    def value(self, repository: Repository) -> Issue:
        return Issue(
            **self._post_fields(),
            repository=repository,
            number=self.number,
            title=self.title,
            is_open=self.state != "closed",
            state_reason=self.state_reason or None,
            locked=bool(self.locked),
            labels=tuple(self.labels or ()),
            closed_at=self.closed_at,
            comment_count=self.comments or 0,
        )


class IssueEventPayload(BaseModel):
    event: Text
    actor: Account = NO_ACCOUNT
    label: Text = Field(default="", validation_alias=AliasPath("label", "name"))


class ReactionPayload(BaseModel):
    user: Account
    content: Text
