"""Stores what linked files showed, so that a later job needs neither them nor their host."""

from collections.abc import Collection, Sequence
from datetime import timedelta

import sqlalchemy as sa
from pydantic import TypeAdapter
from sqlalchemy.orm import Session

from edgetriage.evidence.gather import learn
from edgetriage.evidence.learned import LearnedFiles
from edgetriage.github.downloads import gist_of
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.links import Link
from edgetriage.report.pictures import NO_TESSERACT, find_tesseract
from edgetriage.report.thread import Attachment
from edgetriage.store.base import now
from edgetriage.store.tables.issues import LinkRow

LEARNED = TypeAdapter(LearnedFiles)
_PAUSE_AFTER_A_FAILURE = timedelta(minutes=10)


def link_row(
    repository_id: int,
    number: int,
    link: Link,
    files: Sequence[Attachment],
    knowledge: Knowledge,
) -> LinkRow:
    """Reads the files behind a link, and returns the row for what they show."""
    return LinkRow(
        repository_id=repository_id,
        issue_number=number,
        key=link.key,
        learned=LEARNED.dump_python(learn(files, knowledge.vocabulary), mode="json"),
        is_gist=gist_of(link) is not None,
        is_complete=not any(file.is_incomplete for file in files),
        is_given_up=False,
        knowledge_digest=knowledge.digest,
        tried_at=now(),
    )


def stored_links(session: Session, repository_id: int, number: int) -> dict[str, LinkRow]:
    of_issue = sa.select(LinkRow).filter_by(repository_id=repository_id, issue_number=number)
    return {row.key: row for row in session.scalars(of_issue)}


def is_due(row: LinkRow | None, knowledge_digest: str) -> bool:
    """Whether to download: the link is new, new knowledge may see more, or the last try failed."""
    if row is None or row.knowledge_digest != knowledge_digest:
        return True
    reasons = (problem["reason"] for problem in row.learned.get("problems", ()))
    if NO_TESSERACT in reasons and find_tesseract():
        return True
    return not row.is_complete and row.tried_at < now() - _PAUSE_AFTER_A_FAILURE


def is_awaited(row: LinkRow) -> bool:
    """Whether the download has failed so far, and its job has tries left."""
    return not (row.is_complete or row.is_given_up)


def save_link(session: Session, new: LinkRow) -> None:
    """Saves a download's result. One that failed keeps what an earlier one had learned."""
    earlier = session.get(LinkRow, (new.repository_id, new.issue_number, new.key))
    if earlier and not new.is_complete and (earlier.is_complete or earlier.learned["excerpts"]):
        earlier.knowledge_digest, earlier.tried_at = new.knowledge_digest, new.tried_at
        earlier.is_gist = new.is_gist
        earlier.is_given_up = new.is_given_up and not earlier.is_complete
    else:
        session.merge(new)


def outdate_gists(session: Session, repository_id: int, number: int) -> None:
    """Makes an issue's gists due. What they showed stands until they have been read."""
    gists = sa.update(LinkRow).filter_by(
        repository_id=repository_id, issue_number=number, is_gist=True
    )
    session.execute(gists.values(knowledge_digest="", tried_at=now()))


def erase_links(
    session: Session, repository_id: int, number: int, keep: Collection[str] = ()
) -> None:
    of_issue = sa.delete(LinkRow).filter_by(repository_id=repository_id, issue_number=number)
    session.execute(of_issue.where(LinkRow.key.not_in(keep)))
