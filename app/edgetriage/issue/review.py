"""Review mode: an answer is a draft until a person has approved that very text."""

from collections.abc import Sequence
from dataclasses import dataclass

from edgetriage.comment.marker import read_marker
from edgetriage.comment.plan import AddLabels, Create, Edit, Write
from edgetriage.report.digest import digest_of


@dataclass(frozen=True)
class Draft:
    subject: str
    text: str
    digest: str
    """Of the text, and of the report that it answers, so that any change outdates an approval."""
    writes: tuple[Write, ...]
    """The answer's own write, and the labels of its class."""


def draft_in(writes: Sequence[Write], comment: str | None, report_digest: str) -> Draft | None:
    """The write that would state the diagnosis. Retractions and replies need no approval."""
    for write in writes:
        marker = read_marker(write.body) if isinstance(write, Create | Edit) else None
        if comment and marker and marker.kind == "answer" and marker.is_of(comment):
            labels = (other for other in writes if isinstance(other, AddLabels))
            digest = draft_digest(comment, report_digest)
            return Draft(marker.subject, comment, digest, (*labels, write))
    return None


def draft_digest(comment: str, report_digest: str) -> str:
    return digest_of(comment, report_digest)
