"""Applies the reader's judgement to the answer that the other sources found.

The reader has a say only where no person has spoken and nothing is proved. Once a comment is in
the thread, its marker alone says what the reader did to it, so no later reply or failure changes
it. A draft's text is never the reader's doing, so a late reply outdates nobody's approval.
"""

from dataclasses import replace

from edgetriage.comment.marker import ReaderMark
from edgetriage.comment.render import comment_for
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.issue.answer import Answer
from edgetriage.issue.placement import comment_on_the_same
from edgetriage.issue.reader_choice import SURE, WORTH_A_LOOK, Judgement
from edgetriage.issue.situation import Situation
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.digest import digest_of


def may_be_judged(answer: Answer, situation: Situation) -> bool:
    is_a_persons = (
        situation.overrides.asked
        or situation.draft_digest(answer) in situation.approved
        or digest_of(answer.text) in situation.rejected
    )
    is_matched = answer.kind in ("diagnosis", "question") and answer.basis in ("likely", "certain")
    is_new = comment_on_the_same(answer, situation) is None
    return is_matched and is_new and not (is_a_persons or answer.is_picked)


def as_judged(
    answer: Answer, diagnosis: Diagnosis, knowledge: Knowledge, situation: Situation
) -> Answer:
    comment, choice = comment_on_the_same(answer, situation), situation.reader_choice
    mark = comment.marker.reader_mark if comment else None
    is_settled = answer.basis == "proved" or (answer.finding and answer.finding.set_by_maintainer)
    if (
        isinstance(choice, Judgement)
        and choice.subject == answer.subject
        and may_be_judged(answer, situation)
    ):
        if choice.objections and choice.sureness >= WORTH_A_LOOK:
            return replace(answer, basis="likely", reader_objects=True)
        is_sure = choice.is_for_posting and choice.sureness >= SURE
        if answer.basis == "likely" and is_sure and not situation.in_review:
            mark = ReaderMark("agreed", choice.dropped)
    if mark is None or mark.role != "agreed" or is_settled:
        return answer
    lead = answer.finding and replace(answer.finding, dropped=mark.dropped)
    findings = (lead if lead and one is answer.finding else one for one in diagnosis.findings)
    text = comment_for(
        replace(diagnosis, findings=tuple(findings)),
        knowledge,
        situation.thread,
        lead=lead,
        question=None if lead else diagnosis.questions[0],
        reader_role=mark.role,
    )
    return replace(answer, basis="checked", text=text, doubts=frozenset(), reader_mark=mark)
