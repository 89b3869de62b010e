"""What pages and API take from a request: who asks, and about which issues."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Annotated

import sqlalchemy as sa
from fastapi import Depends, HTTPException, Path, Query, Request
from pydantic import BeforeValidator
from sqlalchemy.orm import Session

from edgetriage.github.errors import GitHubError
from edgetriage.github.values import User
from edgetriage.limits import KB
from edgetriage.service.context import Service
from edgetriage.store.queries.classes import of_class, with_fact
from edgetriage.store.queries.inbox import FiledBy, InboxOrder, Reason
from edgetriage.store.queries.issues import Outcome, State, in_state, with_outcome, with_title
from edgetriage.store.queries.reruns import with_culprit
from edgetriage.store.queries.scope import Condition, Scope, end_of_today
from edgetriage.store.queries.signatures import UNKNOWN, with_signature
from edgetriage.store.tables.issues import IssueRow, RepositoryRow
from edgetriage.web.access import Member, access_of
from edgetriage.web.roles import Grants, Roles

NO_SUCH_ISSUE = "that issue is not in the store"

# Bounds the requests served at once, to leave connections and CPU for the webhook and the worker.
_CONCURRENT_VIEWERS = threading.BoundedSemaphore(4)


BlankIsNone = BeforeValidator(lambda value: value or None)
Name = Annotated[str | None, Query(max_length=200)]
Words = Annotated[str, Query(max_length=4000, description="Words that must all occur.")]
IssueNumber = Annotated[int, Path(ge=1, lt=2**63)]
ValueCount = Annotated[int, Query(ge=1, le=1000, description="Values to list of each fact.")]
PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]


@dataclass(frozen=True)
class Viewer:
    service: Service
    member: Member | None
    grants: Grants = field(default_factory=Grants)
    """What GitHub lets them do, if they signed in with it."""

    @property
    def has_token(self) -> bool:
        """They see every repository and the failed jobs, and may act anywhere."""
        return self.member is not None and self.member.user is None

    def scope(self, repository: str | None = None) -> Scope:
        """All that they may see, or what they may see of one repository."""
        return Scope(self.has_token, repository, readable=self.grants.readable)

    def may_act(self, repository_id: int) -> bool:
        """Whether to show them drafts and buttons. `CurrentMember` asks again when they act."""
        return self.has_token or repository_id in self.grants.triaged

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with _CONCURRENT_VIEWERS, self.service.database.read() as session:
            yield session

    @contextmanager
    def computing(self) -> Iterator[None]:
        with _CONCURRENT_VIEWERS:
            yield


def _viewer(request: Request) -> Viewer:
    service, access = request.app.state.service, access_of(request)
    with _CONCURRENT_VIEWERS:
        member = request.state.member = access.identify(request)
    viewer = Viewer(service, member)
    if member is None or member.user is None:
        return viewer
    with viewer.reading() as session:
        repositories = session.scalars(sa.select(RepositoryRow)).all()
    request.state.grants = access.roles.grants(member.user, repositories)
    return replace(viewer, grants=request.state.grants)


CurrentViewer = Annotated[Viewer, Depends(_viewer)]


def _member(request: Request, viewer: CurrentViewer) -> Member:
    """The member, if they may act now on the issue in the path. Any other act needs the token."""
    if viewer.member is None:
        raise HTTPException(403, "sign in to do that")
    if user := viewer.member.user:
        for repository in _repositories_in_path(request, viewer):
            _require_triage(access_of(request).roles, user, repository)
    return viewer.member


def _repositories_in_path(request: Request, viewer: Viewer) -> Sequence[RepositoryRow]:
    """Those that have the issue which the path names. A name may have been used twice."""
    path = request.path_params
    if not {"owner", "name", "number"} <= path.keys():
        raise HTTPException(403, "that needs the dashboard token")
    number = int(path["number"]) if re.fullmatch("[0-9]{1,18}", path["number"]) else 0
    named = Scope(with_private=True, repository=f"{path['owner']}/{path['name']}").repositories()
    with viewer.reading() as session:
        homes = sa.select(RepositoryRow).join(IssueRow).where(IssueRow.number == number, *named)
        found = session.scalars(homes).all()
    if not found:
        raise HTTPException(404, NO_SUCH_ISSUE)
    return found


def _require_triage(roles: Roles, user: User, repository: RepositoryRow) -> None:
    try:
        role = roles.current(user, repository)
    except GitHubError:
        raise HTTPException(
            503, "GitHub cannot confirm your rights now: nothing was done"
        ) from None
    if role == "none" and repository.private:
        raise HTTPException(404, NO_SUCH_ISSUE)
    if role != "triage":
        raise HTTPException(403, f"that needs the triage role in {repository.name}")


CurrentMember = Annotated[Member, Depends(_member)]


async def _scope(
    viewer: CurrentViewer,
    repository: Name = None,
    period: Annotated[
        str,
        Query(
            pattern=r"^(all|[1-9][0-9]{0,3}[dw])?$",
            description="Filed in the last days or weeks, as `30d` or `12w`.",
        ),
    ] = "all",
    version: Name = None,
    platform: Name = None,
    backend: Name = None,
) -> Scope:
    end, since = end_of_today(), None
    if period not in ("", "all"):
        since = end - timedelta(days=int(period[:-1]) * (7 if period[-1] == "w" else 1))
    facets = (version, platform, backend)
    return Scope(viewer.has_token, repository, since, *facets, end, viewer.grants.readable)


async def _selection(
    q: Words = "",
    state: Annotated[State | None, BlankIsNone] = None,
    outcome: Annotated[Outcome | None, BlankIsNone] = None,
    class_id: Annotated[str | None, Query(alias="class", max_length=200)] = None,
    fact: Annotated[str, Query(description="A captured value, as `NAME:VALUE`.")] = "",
    signature: Name = None,
    unknown: Name = None,
    operator: Annotated[str, Query(max_length=200, description="A re-run's culprit.")] = "",
    operator_backend: Name = None,
) -> list[Condition]:
    fact_name, colon, fact_value = fact.partition(":")
    if fact and not colon:
        raise HTTPException(422, "fact should be like operator:aten::rand.out")
    conditions = (
        with_title(q) if q else None,
        in_state(state) if state else None,
        with_outcome(outcome) if outcome else None,
        of_class(class_id) if class_id else None,
        with_fact(fact_name, fact_value, class_id) if fact else None,
        with_signature(signature) if signature else None,
        with_signature(unknown, UNKNOWN) if unknown else None,
        with_culprit(operator, operator_backend) if operator else None,
    )
    return [condition for condition in conditions if condition is not None]


Filters = Annotated[Scope, Depends(_scope)]
Selection = Annotated[list[Condition], Depends(_selection)]


@dataclass(frozen=True)
class InboxChoice:
    sort: InboxOrder = "wait"
    reason: Annotated[Reason | None, BlankIsNone] = None
    filed_by: Annotated[FiledBy | None, BlankIsNone] = None


InboxSelection = Annotated[InboxChoice, Depends()]


async def read_body(request: Request, max_bytes: int, advice: str) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > max_bytes:
            raise HTTPException(413, f"this is over the limit of {max_bytes // KB} KB: {advice}")
    return bytes(body)
