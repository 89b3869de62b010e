"""The figures at the top of the dashboard."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from sqlalchemy.orm import Session

from edgetriage.knowledge.model import Knowledge
from edgetriage.store.queries.classes import rising_classes
from edgetriage.store.queries.reader import ReaderRecord, reader_record
from edgetriage.store.queries.scope import Scope
from edgetriage.store.queries.signatures import rising_unknowns
from edgetriage.store.queries.totals import AnswerTime, Totals, answer_time, totals, weekly_outcomes
from edgetriage.store.queries.trends import WEEK, weeks_of
from edgetriage.web.views.classes import title_of

_MOST_RISING = 4


@dataclass(frozen=True)
class Rise:
    kind: Literal["class", "signature"]
    id: str
    title: str
    recent: int
    """Issues in the last four weeks."""
    earlier: int
    """Issues in the four weeks before those."""


@dataclass(frozen=True)
class Overview(Totals):
    bot_answer: AnswerTime
    maintainer_answer: AnswerTime
    weeks: list[date]
    """The first day of each week of every `weekly` list."""
    weekly: dict[str, list[int]]
    rising: list[Rise]
    reader: ReaderRecord | None


def week_starts(scope: Scope) -> list[date]:
    return [(scope.end - ago * WEEK).date() for ago in range(weeks_of(scope), 0, -1)]


def overview(session: Session, scope: Scope, knowledge: Knowledge) -> Overview:
    rises = [
        Rise("class", class_id, title_of(class_id, knowledge), recent, earlier)
        for class_id, recent, earlier in rising_classes(session, scope)
    ]
    rises += [
        Rise("signature", group.fingerprint, group.text, recent, earlier)
        for group, recent, earlier in rising_unknowns(session, scope)
    ]
    return Overview(
        **vars(totals(session, scope)),
        bot_answer=answer_time(session, scope, by_bot=True),
        maintainer_answer=answer_time(session, scope, by_bot=False),
        weeks=week_starts(scope),
        weekly=weekly_outcomes(session, scope),
        rising=sorted(rises, key=lambda rise: rise.earlier - rise.recent)[:_MOST_RISING],
        reader=reader_record(session, scope),
    )
