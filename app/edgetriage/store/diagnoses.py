"""Records a diagnosis in place of the issue's last one, and erases what was deleted on GitHub."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.comment.marker import NOTICES, ReaderMark, read_marker
from edgetriage.diagnosis.as_json import routing_json
from edgetriage.diagnosis.values import Diagnosis, Finding, Signature
from edgetriage.evidence.learned import LearnedFiles
from edgetriage.evidence.values import Excerpt, Hit
from edgetriage.issue.triage import Triage
from edgetriage.knowledge.question_ids import is_question
from edgetriage.store.base import now
from edgetriage.store.links import LEARNED
from edgetriage.store.reader_calls import outdate_calls
from edgetriage.store.tables.commands import CommandRow
from edgetriage.store.tables.findings import ConsideredRow, FactRow, FindingRow, SignatureRow
from edgetriage.store.tables.issues import (
    ConversationRow,
    DiagnosisRow,
    ExcerptRow,
    IssueRow,
    PostRow,
)

_PLATFORM_LABEL = re.compile(r"(?i)(?:(?:platform|os|module)\W+)?(android|ios|macos|windows|linux)")


def save_diagnosis(session: Session, issue_id: int, triage: Triage, digest: str) -> None:
    """Replaces the issue's diagnosis. `digest` is that of the knowledge which made it."""
    diagnosis, answer = triage.diagnosis, triage.answer
    standings = [
        (found, "superseded" if found.superseded else "stated") for found in diagnosis.findings
    ]
    standings += [(found, "silent") for found in diagnosis.silent]
    if not standings and (picked := _picked_finding(session, issue_id, triage)):
        standings = [(picked, "stated")]
    facets = {name: diagnosis.environment.get(name) for name in ("platform", "backend", "version")}
    labels = session.scalar(sa.select(IssueRow.labels).filter_by(id=issue_id)) or ()
    facets["platform"] = _labelled_platform(labels) or facets["platform"]
    # The issue's row comes first: its lock puts two writers in order.
    session.execute(
        sa.update(IssueRow)
        .where(IssueRow.id == issue_id)
        .values(
            outcome="diagnosed" if standings and not diagnosis.counted else _outcome(triage),
            class_id=standings[0][0].id if standings else None,
            knowledge_digest=digest,
            type=diagnosis.routing.type,
            suggested_labels=list(diagnosis.routing.labels),
            **facets,
        )
    )
    _clear_diagnosis(session, issue_id)
    findings = {finding.id: (finding, standing) for finding, standing in standings}
    signatures = {error.fingerprint: error for error in diagnosis.signatures}
    facts = [
        FactRow(class_id=finding.id, name=name, value=value)
        for finding, _ in findings.values()
        for name in {**finding.facts, **finding.every}
        for value in finding.every.get(name) or (finding.facts.get(name),)
        if value
    ]
    considered = [
        ConsideredRow(
            class_id=match.id,
            standing=match.standing,
            reason=match.reason,
            evidence=_lines(match.evidence),
        )
        for match in diagnosis.considered
    ]
    _add(session, issue_id, [_finding_row(*pair) for pair in findings.values()])
    _add(session, issue_id, [_signature_row(error) for error in signatures.values()])
    _add(session, issue_id, facts)
    _add(session, issue_id, considered)
    session.add(
        DiagnosisRow(
            issue_id=issue_id,
            diagnosed_at=now(),
            comment=triage.text,
            environment=dict(diagnosis.environment),
            details=_details(diagnosis) | {"basis": answer and answer.basis},
        )
    )


def _picked_finding(session: Session, issue_id: int, triage: Triage) -> Finding | None:
    """The class that only the reader picked, if its answer is being posted or stands in the thread.

    The reader is not asked again once it is there, so the comment's marker is the only record.
    """
    if triage.answer and triage.answer.is_picked and triage.ruling.writes:
        return triage.answer.finding
    if (row := session.get(ConversationRow, issue_id)) is None or not row.answers:
        return None
    ours = PostRow.comment_id.in_(map(int, row.answers)) & ~PostRow.is_hidden
    for text in session.scalars(sa.select(PostRow.text).where(PostRow.issue_id == issue_id, ours)):
        marker = read_marker(text)
        if marker is None or marker.reader_mark != ReaderMark("picked"):
            continue
        is_retracted = marker.subject in row.withdrawn or any(map(marker.is_of, NOTICES))
        if not (is_retracted or is_question(marker.subject)):
            return Finding(marker.subject, triage.diagnosis.pack, "", {}, ())
    return None


def save_excerpts(session: Session, issue_id: int, excerpts: Iterable[Excerpt]) -> None:
    session.execute(sa.delete(ExcerptRow).where(ExcerptRow.issue_id == issue_id))
    _add(session, issue_id, [ExcerptRow(**asdict(excerpt)) for excerpt in excerpts])


def erase_comment(session: Session, issue: IssueRow, comment_id: int) -> None:
    """Erases a comment and whatever may quote it. The issue's next job diagnoses the rest."""
    erase_typed_words(session, CommandRow.issue_id == issue.id, CommandRow.comment_id == comment_id)
    post = session.scalar(sa.select(PostRow).filter_by(issue_id=issue.id, comment_id=comment_id))
    if post is None:
        return
    if post.author == issue.author:
        issue.outcome, issue.class_id, issue.knowledge_digest = "nothing", None, None
        _clear_diagnosis(session, issue.id)
        outdate_calls(session, issue.id)
        draft = sa.update(ConversationRow).filter_by(issue_id=issue.id)
        session.execute(draft.values(draft=None, draft_digest=None, unsent_edit=None))
        session.execute(sa.delete(ExcerptRow).filter_by(issue_id=issue.id, post=post.number))
    session.execute(sa.delete(PostRow).filter_by(issue_id=issue.id, comment_id=comment_id))


def erase_typed_words(session: Session, *commands: sa.ColumnElement[bool]) -> None:
    """Blanks the text of commands that did not run, which may be anything. Their rows stay."""
    not_run = sa.update(CommandRow).where(CommandRow.outcome != "done", *commands)
    session.execute(not_run.values(command="", reason=""))


def _clear_diagnosis(session: Session, issue_id: int) -> None:
    for table in (DiagnosisRow, FindingRow, FactRow, ConsideredRow, SignatureRow):
        session.execute(sa.delete(table).filter_by(issue_id=issue_id))


def _add(
    session: Session,
    issue_id: int,
    rows: Sequence[FindingRow | FactRow | ConsideredRow | SignatureRow | ExcerptRow],
) -> None:
    for position, row in enumerate(rows):
        row.issue_id, row.position = issue_id, position
    session.add_all(rows)


def _labelled_platform(labels: Iterable[str]) -> str | None:
    """The platform that a person's label names, which outranks what is read from the text."""
    named = {found[1].lower() for label in labels if (found := _PLATFORM_LABEL.fullmatch(label))}
    return named.pop() if len(named) == 1 else None


def _outcome(triage: Triage) -> str:
    diagnosis = triage.diagnosis
    if diagnosis.findings or (diagnosis.rerun and diagnosis.rerun.is_conclusive):
        return "diagnosed"
    if diagnosis.questions or (triage.answer and triage.answer.kind == "question"):
        return "asked"
    if diagnosis.silent:
        return "silent"
    if any(considered.standing == "withdrawn" for considered in diagnosis.considered):
        return "withdrawn"
    return "unknown" if diagnosis.signatures else "nothing"


def _lines(hits: Iterable[Hit]) -> list[dict[str, Any]]:
    return [
        {"source": hit.place.source, "post": hit.place.post, "line": hit.place.line}
        | {"text": hit.text}
        for hit in hits
    ]


def _finding_row(finding: Finding, standing: str) -> FindingRow:
    return FindingRow(
        class_id=finding.id,
        pack=finding.pack,
        standing=standing,
        regression=finding.regression,
        set_by_maintainer=finding.set_by_maintainer,
        facts=dict(finding.facts),
        evidence=_lines(finding.evidence),
    )


def _signature_row(signature: Signature) -> SignatureRow:
    return SignatureRow(
        fingerprint=signature.fingerprint,
        text=signature.text,
        kind=signature.kind,
        explained=signature.explained,
        source=signature.place.source,
        post=signature.place.post,
        line=signature.place.line,
        permalink=signature.origin.permalink if signature.origin else None,
        module=signature.origin.module if signature.origin else None,
    )


def _details(diagnosis: Diagnosis) -> dict[str, Any]:
    runtime, programs = diagnosis.runtime, LearnedFiles(programs=dict(diagnosis.programs))
    return {
        "candidates": list(diagnosis.candidates),
        "questions": [
            {"id": question.id, "evidence": _lines(question.evidence)}
            for question in diagnosis.questions
        ],
        "statuses": [
            {"code": status.code, "name": status.name, "meaning": status.meaning}
            for status in diagnosis.statuses
        ],
        "runtime": {
            "after": runtime.after,
            "before": runtime.before,
            "older_than_exporter": runtime.older_than_exporter,
            "evidence": _lines(runtime.evidence),
        },
        "problems": [asdict(problem) for problem in diagnosis.problems],
        "is_request": diagnosis.is_request,
        "programs": LEARNED.dump_python(programs, mode="json")["programs"],
        "triage": routing_json(diagnosis.routing),
        "earlier": [asdict(issue) for issue in diagnosis.earlier],
    }


def is_outdated(digest: str) -> sa.ColumnElement[bool]:
    """The condition that an issue was diagnosed with other knowledge than this."""
    return IssueRow.knowledge_digest.is_distinct_from(digest)


def outdated_issues(session: Session, digest: str, limit: int) -> Sequence[int]:
    newest = sa.select(IssueRow.id).where(is_outdated(digest)).order_by(IssueRow.id.desc())
    return session.scalars(newest.limit(limit)).all()


def stored_classes(session: Session, issue_ids: Sequence[int]) -> dict[int, list[str]]:
    """The classes found in each issue, the leading one first."""
    classes: dict[int, list[str]] = {issue_id: [] for issue_id in issue_ids}
    findings = sa.select(FindingRow).where(FindingRow.issue_id.in_(issue_ids))
    for finding in session.scalars(findings.order_by(FindingRow.position)):
        classes[finding.issue_id].append(finding.class_id)
    return classes


def classes_outside(session: Session, known: Collection[str]) -> list[str]:
    """The classes that stored issues have, and that are not among those known."""
    return sorted(set(session.scalars(sa.select(FindingRow.class_id).distinct())) - set(known))


def all_issue_ids(session: Session) -> Sequence[int]:
    return session.scalars(sa.select(IssueRow.id).order_by(IssueRow.id)).all()
