"""Finds earlier issues that share a class, an error or many words with one."""

import re
from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.store.tables.findings import FindingRow, SignatureRow
from edgetriage.store.tables.issues import DiagnosisRow, IssueRow, PostRow, RepositoryRow

_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]{2,30}")
# Words of any title, which SQLite has no list of.
_COMMON_WORDS = frozenset(
    """and are bug can cannot does error fail fails failed for from has how issue model not
    run the use using when why with""".split()  # noqa: SIM905
)
_MOST_WORDS = 16
_LEAST_SHARED_WORDS = 2
# No index is kept, since SQLite's would hold on to erased words. These bound each search.
_MOST_SEARCHED = 5000
_SEARCHED_CHARACTERS = 1500


def similar_issues(
    session: Session,
    issue_id: int,
    class_ids: Collection[str],
    fingerprints: Collection[str],
    limit: int,
) -> Sequence[tuple[IssueRow, RepositoryRow, str | None]]:
    """Lists them closed ones first, with any shared class. Other repositories must be public."""
    this = session.get_one(IssueRow, issue_id)
    of_class = sa.select(FindingRow.issue_id).where(FindingRow.class_id.in_(class_ids))
    with_error = sa.select(SignatureRow.issue_id).where(SignatureRow.fingerprint.in_(fingerprints))
    shared_class = (
        sa.select(sa.func.min(FindingRow.class_id))
        .where(FindingRow.issue_id == IssueRow.id, FindingRow.class_id.in_(class_ids))
        .correlate(IssueRow)
        .scalar_subquery()
    )
    same_repository = IssueRow.repository_id == this.repository_id
    is_earlier = sa.case(
        (same_repository, IssueRow.number < this.number),
        else_=IssueRow.created_at <= this.created_at,
    )
    found = (
        sa.select(IssueRow, RepositoryRow, shared_class)
        .join(RepositoryRow)
        .where(IssueRow.id.in_(of_class.union(with_error)), is_earlier)
        .where(same_repository | ~RepositoryRow.private)
        .order_by(
            IssueRow.is_open,
            same_repository.desc(),
            IssueRow.id.in_(with_error).desc(),
            IssueRow.created_at.desc(),
            IssueRow.id.desc(),
        )
    )
    return [(issue, home, shared) for issue, home, shared in session.execute(found.limit(limit))]


def issues_with_error(
    session: Session, issue_id: int, fingerprint: str, limit: int
) -> Sequence[IssueRow]:
    """The repository's earlier issues with that error, closed and answered ones first."""
    this = session.get_one(IssueRow, issue_id)
    found = (
        sa.select(IssueRow)
        .join(SignatureRow)
        .where(SignatureRow.fingerprint == fingerprint, *_is_earlier(this))
        .order_by(IssueRow.is_open, IssueRow.maintainer_last_at.is_(None), IssueRow.number.desc())
    )
    return session.scalars(found.limit(limit)).all()


def issues_linking(session: Session, repository_id: int, number: int) -> list[int]:
    """The numbers of the repository's issues whose diagnosis names that one as seen before."""
    later = (
        sa.select(IssueRow.number, DiagnosisRow.details["earlier"])
        .join(DiagnosisRow)
        .where(IssueRow.repository_id == repository_id, IssueRow.number > number)
    )
    return [
        linking
        for linking, earlier in session.execute(later)
        if any(issue["number"] == number for issue in earlier or ())
    ]


def maintainers_answers(session: Session, issue: IssueRow) -> list[PostRow]:
    """The comments in which a maintainer speaks to the reporter, oldest first."""
    posts = sa.select(PostRow).filter_by(issue_id=issue.id, by_maintainer=True)
    comments = posts.where(PostRow.number > 0, PostRow.author != issue.author)
    found = session.scalars(comments.order_by(PostRow.number))
    return [post for post in found if post.text.strip() and not post.text.startswith(("/", "<!--"))]


def issues_with_similar_words(session: Session, issue_id: int, limit: int) -> list[IssueRow]:
    """The repository's earlier issues that have the words of this title, best match first."""
    this = session.get_one(IssueRow, issue_id)
    in_title = dict.fromkeys(_WORD.findall(this.title.lower()))
    words = [word for word in in_title if word not in _COMMON_WORDS][:_MOST_WORDS]
    if len(words) < _LEAST_SHARED_WORDS:
        return []
    body = sa.func.substr(PostRow.text, 1, _SEARCHED_CHARACTERS)
    texts = (
        sa.select(IssueRow.id, IssueRow.title, body.label("body"))
        .join(PostRow)
        .where(PostRow.number == 0, *_is_earlier(this))
        .order_by(IssueRow.number.desc())
        .limit(_MOST_SEARCHED)
    )
    pairs = list(combinations(words, _LEAST_SHARED_WORDS))
    search = _search_sqlite if session.get_bind().dialect.name == "sqlite" else _search_postgres
    return [session.get_one(IssueRow, found) for found in search(session, texts, pairs, limit)]


def _is_earlier(this: IssueRow) -> tuple[sa.ColumnElement[bool], ...]:
    return IssueRow.repository_id == this.repository_id, IssueRow.number < this.number


def _search_sqlite(
    session: Session, texts: sa.Select[int, str, Any], pairs: Sequence[tuple[str, ...]], limit: int
) -> Sequence[int]:
    session.execute(
        sa.text("CREATE VIRTUAL TABLE temp.words USING fts5(title, body, tokenize=porter)")
    )
    try:
        columns = ("rowid", "title", "body")
        words = sa.table("words", *map(sa.column, columns), schema="temp")
        session.execute(words.insert().from_select(columns, texts))
        ranked = sa.text(
            "SELECT rowid FROM temp.words(:query) ORDER BY bm25(words, 4, 1) LIMIT :limit"
        )
        query = " OR ".join(f'("{first}" "{second}")' for first, second in pairs)
        return session.scalars(ranked, {"query": query, "limit": limit}).all()
    finally:
        session.execute(sa.text("DROP TABLE temp.words"))


def _search_postgres(
    session: Session, texts: sa.Select[int, str, Any], pairs: Sequence[tuple[str, ...]], limit: int
) -> Sequence[int]:
    found = texts.subquery()
    title = sa.func.setweight(_words_of(found.c.title), sa.literal_column("'A'"))
    document = title.concat(_words_of(found.c.body))
    query = sa.func.to_tsquery("english", " | ".join(" & ".join(pair) for pair in pairs))
    ranked = sa.select(found.c.id).where(document.op("@@")(query))
    return session.scalars(
        ranked.order_by(sa.func.ts_rank(document, query).desc()).limit(limit)
    ).all()


def _words_of(text: sa.ColumnElement[str]) -> sa.ColumnElement[Any]:
    """PostgreSQL would take `torch.export` for a host, `a/b` for a file and `<b>` for a tag."""
    return sa.func.to_tsvector("english", sa.func.regexp_replace(text, "[^A-Za-z0-9]+", " ", "g"))
