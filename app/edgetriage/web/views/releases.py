"""Compares two releases by the share of their issues that each class and unknown error has."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Annotated, Literal, get_args

from fastapi import Depends, Query
from sqlalchemy.orm import Session

from edgetriage.evidence.prose.release_mentions import release_parts
from edgetriage.knowledge.model import Knowledge
from edgetriage.store.queries.releases import (
    CountPair,
    class_pairs,
    error_texts,
    release_totals,
    unknown_pairs,
)
from edgetriage.store.queries.scope import Page, Paging, Scope
from edgetriage.store.queries.totals import breakdowns
from edgetriage.store.queries.trends import is_more_common
from edgetriage.web.viewer import BlankIsNone
from edgetriage.web.views.classes import title_of

Change = Literal["new", "more", "gone", "less", "same"]

_CHANGES = get_args(Change)
_RELEASE = r"^\s*([vV]?[0-9][\w.+-]{0,40})?\s*$"


@dataclass(frozen=True)
class ReleaseChoice:
    first: str
    second: str
    change: Change | None


async def _choice(
    first: Annotated[
        str, Query(alias="from", pattern=_RELEASE, description="By default, the one before `to`.")
    ] = "",
    second: Annotated[
        str, Query(alias="to", pattern=_RELEASE, description="By default, the newest with issues.")
    ] = "",
    change: Annotated[Change | None, BlankIsNone] = None,
) -> ReleaseChoice:
    return ReleaseChoice(first.strip().lstrip("vV"), second.strip().lstrip("vV"), change)


ReleaseSelection = Annotated[ReleaseChoice, Depends(_choice)]


@dataclass(frozen=True)
class ComparedRelease:
    release: str | None
    """None if none was asked for, and too few have issues to choose one."""
    issues: int


@dataclass(frozen=True)
class ComparedFailure:
    id: str
    """A class's id, or an unknown error's fingerprint."""
    title: str
    from_issues: int
    to_issues: int
    from_share: float | None
    """Of that release's issues. None, like `change`, where a release has no issues."""
    to_share: float | None
    change: Change | None


@dataclass(frozen=True)
class ReleaseComparison:
    from_release: ComparedRelease
    to_release: ComparedRelease
    no_release: int
    """The issues that name no release, and so count in neither."""
    releases: list[str]
    """Those that have issues, the newest first."""
    changes: dict[Change, int]
    """How many classes and unknown errors have each change."""
    classes: list[ComparedFailure]
    unknown: list[ComparedFailure]
    """One page of them."""
    unknown_total: int


def compare_releases(
    session: Session, scope: Scope, knowledge: Knowledge, choice: ReleaseChoice, paging: Paging
) -> tuple[ReleaseComparison, Page[ComparedFailure]]:
    """The comparison, and its unknown errors as a page. The scope's own version is ignored."""
    scope = replace(scope, version=None)
    named = (share.value for share in breakdowns(session, scope)["version"] if share.value)
    releases = sorted(named, key=release_parts, reverse=True)
    first, second = _chosen(choice, releases)
    totals = _Totals(*release_totals(session, scope, first, second))
    classes = class_pairs(session, scope, first, second)
    errors = unknown_pairs(session, scope, first, second)
    changes = Counter(map(totals.change, (*classes, *errors)))
    classes, errors = totals.ranked(classes, choice.change), totals.ranked(errors, choice.change)
    shown = errors[paging.offset :][: paging.per_page]
    texts = error_texts(session, scope, [pair.key for pair in shown])
    unknown = [totals.compared(pair, texts.get(pair.key, "")) for pair in shown]
    comparison = ReleaseComparison(
        from_release=ComparedRelease(first or None, totals.first),
        to_release=ComparedRelease(second or None, totals.second),
        no_release=totals.neither,
        releases=releases,
        changes={change: changes[change] for change in _CHANGES},
        classes=[totals.compared(pair, title_of(pair.key, knowledge)) for pair in classes],
        unknown=unknown,
        unknown_total=len(errors),
    )
    return comparison, Page(unknown, len(errors), paging)


def _chosen(choice: ReleaseChoice, releases: list[str]) -> tuple[str, str]:
    second = choice.second or next((one for one in releases if one != choice.first), "")
    older = (one for one in releases if release_parts(one) < release_parts(second)[:2])
    return choice.first or next(older, ""), second


@dataclass(frozen=True)
class _Totals:
    first: int
    second: int
    neither: int

    def change(self, pair: CountPair) -> Change | None:
        if not (self.first and self.second):
            return None
        if not (pair.first and pair.second):
            return "new" if pair.second else "gone"
        if is_more_common(pair.second, self.second, pair.first, self.first):
            return "more"
        return (
            "less" if is_more_common(pair.first, self.first, pair.second, self.second) else "same"
        )

    def ranked(self, pairs: list[CountPair], only: Change | None) -> list[CountPair]:
        """Those whose share has moved most come first, whichever way it went."""

        def rank(pair: CountPair) -> tuple[int, int, str]:
            moved = abs(pair.second * self.first - pair.first * self.second)
            return -moved, -pair.first - pair.second, pair.key

        return sorted((pair for pair in pairs if not only or self.change(pair) == only), key=rank)

    def compared(self, pair: CountPair, title: str) -> ComparedFailure:
        before = pair.first / self.first if self.first else None
        after = pair.second / self.second if self.second else None
        return ComparedFailure(
            pair.key, title, pair.first, pair.second, before, after, self.change(pair)
        )
