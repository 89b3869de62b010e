"""One error, with a draft of the failure file that would teach it to the bot."""

import re
from dataclasses import dataclass

from fastapi import HTTPException
from sqlalchemy.orm import Session

from edgetriage.curation.draft import draft_failure
from edgetriage.store.queries.scope import Condition, Scope
from edgetriage.store.queries.signatures import (
    UNKNOWN,
    SignatureGroup,
    signature_group,
    with_signature,
)
from edgetriage.store.queries.totals import Share, breakdowns

_NOT_FOR_A_NAME = re.compile(r"^[\w.$]*(?:Error|Exception):|<\w+>")
_FILLERS = {"the", "for", "and", "has", "was", "this", "that", "with", "from"}


@dataclass(frozen=True)
class Draft:
    file: str
    text: str


@dataclass(frozen=True)
class SignatureDetail(SignatureGroup):
    breakdowns: dict[str, list[Share]]
    draft: Draft | None


def signature_detail(
    session: Session, scope: Scope, fingerprint: str, *, unknown_only: bool
) -> tuple[SignatureDetail, Condition]:
    """The detail, and the condition that picks its issues."""
    among = [UNKNOWN] if unknown_only else []
    group = signature_group(session, scope, fingerprint, *among)
    if group is None:
        raise HTTPException(404, "no issue within these filters has that error")
    showing = with_signature(fingerprint, *among)
    detail = SignatureDetail(
        **vars(group),
        breakdowns=breakdowns(session, scope, showing),
        draft=None if group.known else _draft(group),
    )
    return detail, showing


def _draft(group: SignatureGroup) -> Draft:
    words = re.findall(r"[a-z]{3,20}", _NOT_FOR_A_NAME.sub(" ", group.text).lower())
    class_id = "-".join([word for word in words if word not in _FILLERS][:4]) or "new-failure"
    return Draft(f"{class_id}.yaml", draft_failure(class_id, group.text, group.permalink))
