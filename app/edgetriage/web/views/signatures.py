"""One error, with a draft of the failure file that would teach it to the bot."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from fastapi import HTTPException
from sqlalchemy.orm import Session

from edgetriage.curation.draft import draft_from_lines, line_showing
from edgetriage.evidence.errors.crashes import telling_part
from edgetriage.store.queries.scope import Condition, Scope
from edgetriage.store.queries.signatures import (
    UNKNOWN,
    SignatureGroup,
    classes_explaining,
    latest_occurrences,
    signature_group,
    with_signature,
)
from edgetriage.store.queries.totals import Share, breakdowns
from edgetriage.store.reports import stored_reports
from edgetriage.store.tables.findings import SignatureRow
from edgetriage.web.views.passages import numbered_lines

_NOT_FOR_A_NAME = re.compile(r"^[\w.$]*(?:Error|Exception):|<\w+>")
# A crash is known by a frame, which stands some way below its first line.
_CRASH_LINES = 40
_LONGEST_LINE = 1000
_FILLERS = {"the", "for", "and", "has", "was", "this", "that", "with", "from"}


@dataclass(frozen=True)
class Draft:
    file: str
    text: str


@dataclass(frozen=True)
class SignatureDetail(SignatureGroup):
    breakdowns: dict[str, list[Share]]
    draft: Draft | None
    lines: list[str]
    """As the latest issues show it."""
    classes: list[str]
    """Those that account for it, the commonest first."""


def signature_detail(
    session: Session, scope: Scope, fingerprint: str, *, unknown_only: bool
) -> tuple[SignatureDetail, Condition]:
    """The detail, and the condition that picks its issues."""
    among = [UNKNOWN] if unknown_only else []
    group = signature_group(session, scope, fingerprint, *among)
    if group is None:
        raise HTTPException(404, "no issue within these filters has that error")
    showing = with_signature(fingerprint, *among)
    lines = _real_lines(session, group, latest_occurrences(session, scope, fingerprint, *among))
    detail = SignatureDetail(
        **vars(group),
        breakdowns=breakdowns(session, scope, showing),
        draft=None if group.known else _draft(session, scope, group, lines, *among),
        lines=lines,
        classes=classes_explaining(session, scope, fingerprint),
    )
    return detail, showing


def _sought(group: SignatureGroup) -> str:
    """The words to look for in a log. A crash's text joins several lines with words of our own."""
    return telling_part(group.text) if group.kind == "crash" else group.text


def _real_lines(
    session: Session, group: SignatureGroup, errors: Sequence[SignatureRow]
) -> list[str]:
    reports = stored_reports(session, [error.issue_id for error in errors])
    texts = {report.issue_id: numbered_lines(report) for report in reports}
    lines = []
    for error in errors:
        text = texts[error.issue_id][error.post, error.source]
        reach = _CRASH_LINES if error.kind == "crash" else 3
        near = [text[n][:_LONGEST_LINE] for n in range(error.line, error.line + reach) if n in text]
        lines += [line_showing(_sought(group), near)] if near else []
    return list(dict.fromkeys(lines))


def _draft(
    session: Session, scope: Scope, group: SignatureGroup, lines: Sequence[str], *among: Condition
) -> Draft:
    """A class is published, so it is drafted from the issues that the public may see."""
    public, fingerprint = scope.public(), group.fingerprint
    shown = signature_group(session, public, fingerprint, *among) if public != scope else group
    if shown is None:
        class_id = f"error-{fingerprint[-6:]}"
        text = draft_from_lines(
            class_id, _sought(group), lines or [group.text], group.permalink, is_private=True
        )
        return Draft(f"{class_id}.yaml", text)
    if shown.issues < group.issues:
        lines = _real_lines(
            session, shown, latest_occurrences(session, public, fingerprint, *among)
        )
    words = re.findall(r"[a-z]{3,20}", _NOT_FOR_A_NAME.sub(" ", shown.text).lower())
    # Two errors may start with the same words, and their fingerprints tell them apart.
    class_id = "-".join(
        [*([w for w in words if w not in _FILLERS][:4] or ["error"]), fingerprint[-6:]]
    )
    text = draft_from_lines(class_id, _sought(shown), lines or [shown.text], shown.permalink)
    return Draft(f"{class_id}.yaml", text)
