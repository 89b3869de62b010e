"""The open issues that need a person, and why."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import compress
from typing import Any, Literal

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.config.repository import TRIAGED, UNTRIAGED, RepositorySettings
from edgetriage.config.settings import Settings
from edgetriage.store.base import UtcTime
from edgetriage.store.choices import DRAFT_ACTIONS, NO_COMMENT
from edgetriage.store.queries.issues import ORDERINGS, IssueOrder
from edgetriage.store.queries.scope import Condition, Page, Paging, Scope, count_if
from edgetriage.store.tables.commands import ChoiceRow, VerdictRow
from edgetriage.store.tables.issues import ConversationRow, IssueRow, PostRow, RepositoryRow

Reason = Literal["untriaged", "replied", "edited", "reopened", "withdrawn", "refused", "draft"]
InboxOrder = Literal["wait", IssueOrder]
FiledBy = Literal["community", "maintainers"]

_IS_A_REPLY = (PostRow.number > 0) & (PostRow.unseen_since == PostRow.created_at)
_LONG_AGO = sa.literal(datetime(1970, 1, 1, tzinfo=UTC), UtcTime)
# How much of a repository's open issues must have a usual label before its absence means anything.
_SHARE_IN_USE = 0.25
# The absence of this one takes issues off the inbox, so a small repository's few do not count.
_FEWEST_UNTRIAGED = 10


@dataclass(frozen=True)
class TriageLabel:
    """The label by which a repository tracks triage."""

    name: str
    means_triaged: bool
    """False for one such as `needs-triage`, which comes off when the issue has been triaged."""


@dataclass(frozen=True)
class WaitingIssue:
    id: int
    reasons: list[Reason]
    waiting_since: datetime


def triage_labels(session: Session, scope: Scope, settings: Settings) -> dict[int, TriageLabel]:
    """Each repository's triage label: the one in its settings, or a usual one that it relies on."""
    counted = (
        sa.select(IssueRow.repository_id, sa.func.count().label("issues"))
        .add_columns(*(count_if(_has_label(name)).label(name) for name in (UNTRIAGED, TRIAGED)))
        .where(IssueRow.is_open == sa.true())
        .group_by(IssueRow.repository_id)
        .subquery()
    )
    repositories = sa.select(RepositoryRow, *list(counted.c)[1:]).outerjoin(counted)
    labels = {}
    for repository, *counts in session.execute(repositories.where(*scope.repositories())):
        issues, untriaged, triaged = (count or 0 for count in counts)
        if label := _label_in(settings.for_repository(*repository.names)):
            labels[repository.id] = label
        elif untriaged >= max(_FEWEST_UNTRIAGED, issues * _SHARE_IN_USE):
            labels[repository.id] = TriageLabel(UNTRIAGED, False)
        elif triaged >= max(1, issues * _SHARE_IN_USE):
            labels[repository.id] = TriageLabel(TRIAGED, True)
    return labels


def label_for_done(session: Session, issue: IssueRow, settings: Settings) -> TriageLabel | None:
    """The label that Done puts on this issue or takes off it."""
    own = settings.for_repository(*session.get_one(RepositoryRow, issue.repository_id).names)
    if label := _label_in(own):
        return label
    if own.is_triaged_by(issue.labels) is False:
        return TriageLabel(UNTRIAGED, False)
    in_use = sa.exists().where(IssueRow.repository_id == issue.repository_id, _has_label(TRIAGED))
    return TriageLabel(TRIAGED, True) if session.scalar(sa.select(in_use)) else None


def _label_in(settings: RepositorySettings) -> TriageLabel | None:
    if settings.untriaged_label:
        return TriageLabel(settings.untriaged_label, False)
    return TriageLabel(settings.triaged_label, True) if settings.triaged_label else None


def filed_by(who: FiledBy) -> Condition:
    opening_post = (PostRow.issue_id == IssueRow.id) & (PostRow.number == 0)
    by_maintainer = sa.exists().where(opening_post, PostRow.by_maintainer).correlate(IssueRow)
    return by_maintainer if who == "maintainers" else ~by_maintainer


class InboxQuery:
    """The inbox within a scope. An answer from the bot takes no issue off it."""

    def __init__(self, scope: Scope, labels: Mapping[int, TriageLabel], *among: Condition) -> None:
        is_untriaged = _is_untriaged(labels)
        # When each reason began, or NULL where it does not hold.
        since: dict[Reason, sa.ColumnElement[datetime]] = {
            "untriaged": sa.case((is_untriaged, IssueRow.created_at)),
            "replied": _first_unseen(is_untriaged, _IS_A_REPLY),
            "edited": _first_unseen(is_untriaged, ~_IS_A_REPLY),
            "reopened": IssueRow.reopened_at.expression,
            "withdrawn": _unanswered_withdrawal(),
            "refused": _first_refusal(),
            "draft": sa.case((_has_draft(), IssueRow.created_at)),
        }
        self._reasons = list(since)
        # Materialised, so that each subquery runs once for an issue.
        self._open = (
            sa.select(IssueRow.id, *(moment.label(reason) for reason, moment in since.items()))
            .where(IssueRow.is_open == sa.true(), *scope.issues(), *among)
            .cte("open_issues")
            .prefix_with("MATERIALIZED")
        )

    def counts(self, session: Session) -> dict[str, int]:
        """The number of issues for each reason, and in `all`."""
        counts = [count_if(self._open.c[reason].is_not(None)) for reason in self._reasons]
        row = session.execute(sa.select(sa.func.count(), *counts).where(self._holds(None))).one()
        return dict(zip(["all", *self._reasons], row, strict=True))

    def page(
        self, session: Session, paging: Paging, order: InboxOrder, reason: Reason | None, total: int
    ) -> Page[WaitingIssue]:
        moments = self._open.c
        # A draft counts last, since the reporter waits for a person and not for the draft.
        earlier = sa.case((moments.withdrawn < moments.replied, moments.withdrawn))
        since = sa.func.coalesce(moments.untriaged, earlier, *map(moments.get, self._reasons[1:]))
        rows = (
            sa.select(moments.id, since, *(moments[name].is_not(None) for name in self._reasons))
            .join(IssueRow, IssueRow.id == moments.id)
            .where(self._holds(reason))
            .order_by(*((since, *ORDERINGS["oldest"]) if order == "wait" else ORDERINGS[order]))
        )
        issues = [
            WaitingIssue(issue_id, list(compress(self._reasons, holding)), waiting_since)
            for issue_id, waiting_since, *holding in session.execute(paging.of(rows))
        ]
        return Page(issues, total, paging)

    def _holds(self, reason: Reason | None) -> Condition:
        reasons = [reason] if reason else self._reasons
        return sa.or_(*(self._open.c[name].is_not(None) for name in reasons))


def _has_label(name: str) -> Condition:
    """Searches the list's JSON text, which works alike in both databases."""
    return sa.cast(IssueRow.labels, sa.Text).icontains(json.dumps(name), autoescape=True)


def _is_untriaged(labels: Mapping[int, TriageLabel]) -> Condition:
    """By the repository's label. Without one, by the issue's own, or else by who has answered."""
    by_label = (
        IssueRow.repository_id.in_(key for key, own in labels.items() if own == label)
        & (~_has_label(label.name) if label.means_triaged else _has_label(label.name))
        for label in set(labels.values())
    )
    unanswered = IssueRow.maintainer_last_at.is_(None) & ~_has_label(TRIAGED)
    by_itself = IssueRow.repository_id.not_in(labels) & (_has_label(UNTRIAGED) | unanswered)
    return IssueRow.done_at.is_(None) & sa.or_(by_itself, *by_label)


def _is_after_last_person(moment: sa.SQLColumnExpression[datetime | None]) -> Condition:
    people = (IssueRow.maintainer_last_at, IssueRow.done_at)
    return sa.and_(*(sa.func.coalesce(acted_at, _LONG_AGO) < moment for acted_at in people))


def _first_unseen(is_untriaged: Condition, kind: Condition) -> sa.ColumnElement[Any]:
    """The reporter's first unseen post. Until anybody reacts, it is just more of the report."""
    spoken_at = sa.func.coalesce(IssueRow.maintainer_last_at, IssueRow.answered_at)
    posts = sa.select(sa.func.min(PostRow.unseen_since)).where(
        PostRow.issue_id == IssueRow.id,
        PostRow.unseen_since.is_not(None),
        kind,
        (PostRow.unseen_since >= spoken_at) | ~is_untriaged,
    )
    return posts.correlate(IssueRow).scalar_subquery()


def _first_refusal() -> sa.ColumnElement[Any]:
    refused = sa.select(sa.func.min(ChoiceRow.chosen_at)).filter_by(state="refused")
    return refused.where(ChoiceRow.issue_id == IssueRow.id).correlate(IssueRow).scalar_subquery()


def _unanswered_withdrawal() -> sa.ColumnElement[Any]:
    """When an answer was withdrawn, if no person has answered or set a class in its place."""
    withdrawn_at = sa.func.max(sa.case((VerdictRow.verdict == "withdrawn", VerdictRow.given_at)))
    verdicts = (
        sa.select(withdrawn_at)
        .where(VerdictRow.issue_id == IssueRow.id, _is_after_last_person(VerdictRow.given_at))
        .where(VerdictRow.comment_id != NO_COMMENT)  # A rejected draft was never an answer.
        .having(count_if(VerdictRow.verdict != "withdrawn") == 0)
    )
    return verdicts.correlate(IssueRow).scalar_subquery()


def _has_draft() -> Condition:
    drafted = sa.select(ConversationRow.issue_id).where(ConversationRow.draft.is_not(None))
    decided = sa.select(ChoiceRow.issue_id).filter_by(state="queued")
    decided = decided.where(ChoiceRow.action.in_(DRAFT_ACTIONS))
    return IssueRow.id.in_(drafted) & IssueRow.id.not_in(decided)
