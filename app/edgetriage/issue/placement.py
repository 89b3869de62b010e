"""Finds the comment of ours in which an answer belongs, if it needs no new one."""

from edgetriage.comment.marker import OurComment
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.issue.answer import Answer
from edgetriage.issue.situation import Situation
from edgetriage.knowledge.question_ids import is_question


def comment_on_the_same(answer: Answer, situation: Situation) -> OurComment | None:
    """Our comment on this very failure. Another name in a later post makes another failure."""
    alike = alike_in(situation, answer.subject)
    if answer.finding and answer.post > answer.finding.first_post:
        alike = [comment for comment in alike if comment.post > answer.post]
    # There are several if a follow-up was posted from a draft.
    same_text = [comment for comment in alike if comment.marker.is_of(answer.text)]
    return (same_text or alike)[-1] if alike else None


def comment_to_replace(
    answer: Answer, diagnosis: Diagnosis, situation: Situation
) -> OurComment | None:
    """Our last answer, if an edit has put this failure in the place of the one that it is about."""
    last = spare_comment(situation)
    if last is None or situation.overrides.asked or alike_in(situation, answer.subject):
        return None
    # The reporter's comment may have come between our reading the thread and our answer.
    moved_on = answer.post > last.post or any(
        finding.id == last.marker.subject and finding.first_post < answer.post
        for finding in diagnosis.findings
    )
    has_found_the_cause = is_question(last.marker.subject) and not is_question(answer.subject)
    # Either is news to the reporter, whom an edit would not notify.
    return None if moved_on or has_found_the_cause else last


def spare_comment(situation: Situation) -> OurComment | None:
    """Our last answer, unless a person wrote it, or it is the record of its own withdrawal."""
    last = situation.answers[-1] if situation.answers else None
    if last is None or last.is_a_persons or last.marker.subject in situation.overrides.withdrawn:
        return None
    return last


def alike_in(situation: Situation, subject: str) -> list[OurComment]:
    return [comment for comment in situation.answers if comment.marker.subject == subject]
