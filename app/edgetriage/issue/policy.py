"""Whether an answer is posted, edited in, kept as a draft or held back.

`RULES` has every reason for silence, and the first that holds is the one given. A new comment
notifies everyone in the thread, so the most rules stand against it. An edit notifies nobody, so a
comment that is already there follows the report, whatever its basis is now. A draft is
always for a new comment, so that no decision on it touches one that is there.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal, NamedTuple

from edgetriage.comment.marker import OurComment
from edgetriage.diagnosis.values import Diagnosis, Doubt
from edgetriage.evidence.prose.solved import reply_says_solved
from edgetriage.issue.answer import NOTE, Answer
from edgetriage.issue.answers.missing import ASK_FOR_MISSING
from edgetriage.issue.placement import comment_on_the_same, comment_to_replace, spare_comment
from edgetriage.issue.situation import Situation
from edgetriage.knowledge.question_ids import is_question
from edgetriage.report.digest import digest_of
from edgetriage.report.thread import is_maintainers_answer

Action = Literal["post", "edit", "draft", "hold"]

MOST_ANSWERS = 3


class Change(IntEnum):
    """What an answer would do to the thread. A rule against one is against the larger ones too."""

    UPDATE = 1
    """Edit our comment on the same failure."""
    REPLACE = 2
    """Edit a comment of ours that was about something else."""
    NOTIFY = 3
    """Post a new comment."""


@dataclass(frozen=True, eq=False)
class Proposal:
    """An answer with all that a rule may look at."""

    answer: Answer
    diagnosis: Diagnosis
    situation: Situation
    comment: OurComment | None = None
    """The comment of ours that it would be edited into."""

    @property
    def is_first(self) -> bool:
        return not self.situation.answers

    @property
    def is_volunteered(self) -> bool:
        """Whether it rests on no known failure, and is only said because nothing else is."""
        return self.answer.subject in (NOTE, ASK_FOR_MISSING) or self.answer.is_picked

    def is_silent_for(self, why: str) -> bool:
        return self.answer.finding is not None and self.answer.finding.silence == why


class Rule(NamedTuple):
    action: Literal["draft", "hold"]
    against: Change
    reason: str
    holds: Callable[[Proposal], object]
    lifted_by_a_command: bool = True


@dataclass(frozen=True)
class Ruling:
    """What the policy does with an answer."""

    action: Action
    reason: str | None = None
    """Why the answer is not posted, or for an edit, why it may not be a new comment."""
    comment: OurComment | None = None
    """The comment of ours in which the answer belongs."""
    edited_text: str | None = None
    """What a person has made of the draft, to be posted in its place."""

    @property
    def writes(self) -> bool:
        return self.action in ("post", "edit")


def _is_withdrawn(p: Proposal) -> bool:
    overrides = p.situation.overrides
    return p.answer.subject in overrides.withdrawn - {overrides.set_class}


def _waits_for_a_file(p: Proposal) -> bool:
    """A file that an answer of ours rests on holds up no answer to a later comment."""
    s = p.situation
    return s.is_downloading or (s.lacks_evidence and p.answer.post < s.answers[-1].post)


def _is_answered_elsewhere(p: Proposal) -> bool:
    return p.diagnosis.rerun is None and any(
        other.marker.subject == p.answer.subject and other.post > p.answer.post
        for other in p.situation.answers_elsewhere
    )


def _has_a_cause_left_unsaid(p: Proposal) -> bool:
    standings = {considered.standing for considered in p.diagnosis.considered}
    is_unsaid = p.situation.overrides.withdrawn or standings & {"silent", "switched-off"}
    return p.is_volunteered and bool(is_unsaid)


def _is_for_no_bug_report(p: Proposal) -> bool:
    return p.is_volunteered and (p.diagnosis.is_request or p.diagnosis.routing.is_work_item)


def _is_by_a_maintainer(p: Proposal) -> bool:
    s = p.situation
    return p.is_first and s.thread.author in s.maintainers and not s.answer_maintainers


def _has_a_maintainers_answer(p: Proposal) -> bool:
    s = p.situation
    return not s.answer_after_maintainer and any(
        is_maintainers_answer(comment, s.thread, s.maintainers)
        for comment in s.thread.comments[p.answer.post :]
        if comment.id > s.edited_in_after
    )


def _is_solved_since(p: Proposal) -> bool:
    last = p.situation.thread.reporter_posts()[-1]
    return last.number > p.answer.post and reply_says_solved(last.text)


def _is_picked_with_no_line(p: Proposal) -> bool:
    return p.answer.is_picked and p.answer.finding is not None and not p.answer.finding.evidence


def _doubt(doubt: Doubt, reason: str) -> Rule:
    return Rule("draft", Change.REPLACE, reason, lambda p: doubt in p.answer.doubts)


def _lacks_grounds(kind: str) -> Callable[[Proposal], bool]:
    return lambda p: (
        p.answer.kind == kind and p.answer.basis == "likely" and not p.situation.posts_likely
    )


_UPDATE, _REPLACE, _NOTIFY = Change

# fmt: off
RULES = (
    Rule("hold", _UPDATE, "the issue is locked",
         lambda p: p.situation.locked, lifted_by_a_command=False),
    Rule("hold", _UPDATE, "the bot is muted on this issue",
         lambda p: p.situation.is_muted),
    Rule("hold", _UPDATE, "a linked file has not been read yet",
         _waits_for_a_file, lifted_by_a_command=False),
    Rule("hold", _UPDATE, "a maintainer withdrew it",
         _is_withdrawn, lifted_by_a_command=False),
    Rule("hold", _UPDATE, "its class is counted, but set not to comment",
         lambda p: p.is_silent_for("class"), lifted_by_a_command=False),
    Rule("hold", _UPDATE, "the report says that it is solved",
         lambda p: p.is_silent_for("solved")),
    Rule("hold", _UPDATE, "the report shows that each of its steps was tried",
         lambda p: p.is_silent_for("tried"), lifted_by_a_command=False),
    Rule("hold", _UPDATE, "a person has edited the answer, so it stays as they wrote it",
         lambda p: p.comment and p.comment.is_a_persons, lifted_by_a_command=False),

    Rule("hold", _REPLACE, "the edgetriage service answers on this issue, so the Action does not",
         lambda p: p.situation.yields_to_the_service, lifted_by_a_command=False),
    Rule("hold", _REPLACE, "another installation of edgetriage has answered this failure",
         _is_answered_elsewhere),
    Rule("hold", _REPLACE, "a known cause is left unsaid here, so the bot volunteers nothing else",
         _has_a_cause_left_unsaid),
    Rule("hold", _REPLACE, "the issue is a request, or a task that the team wrote down",
         _is_for_no_bug_report),

    Rule("hold", _NOTIFY, "a comment of ours was deleted",
         lambda p: p.situation.overrides.comment_deleted),
    Rule("hold", _NOTIFY, "a maintainer rejected this draft",
         lambda p: digest_of(p.answer.text) in p.situation.rejected),
    Rule("hold", _NOTIFY, "the issue is closed",
         lambda p: not p.situation.is_open),
    Rule("hold", _NOTIFY, "the settings skip this author or label",
         lambda p: p.situation.skipped),
    Rule("hold", _NOTIFY, "the issue was filed before the bot was installed",
         lambda p: p.is_first and p.situation.backlog),
    Rule("hold", _NOTIFY, "the author is a maintainer",
         _is_by_a_maintainer),
    Rule("hold", _NOTIFY, "a maintainer has already answered",
         _has_a_maintainers_answer),
    Rule("hold", _NOTIFY, "the reporter says that it is solved",
         _is_solved_since),
    Rule("hold", _NOTIFY, "the reporter has added nothing new",
         lambda p: p.situation.unchanged),
    Rule("hold", _NOTIFY, "the issue has had all the answers that it may get",
         lambda p: len(p.situation.answers) >= MOST_ANSWERS),

    Rule("draft", _REPLACE, "the reader chose this class, and no line of the report shows it",
         _is_picked_with_no_line, lifted_by_a_command=False),
    Rule("draft", _REPLACE, "the reader chose it, and is not sure",
         lambda p: p.answer.is_picked and p.answer.basis == "likely", lifted_by_a_command=False),
    Rule("draft", _REPLACE, "the reader objects to it",
         lambda p: p.answer.reader_objects),
    _doubt("analysis", "the report has an analysis of its own, or points at the project"),
    _doubt("request", "the issue may be a request that only quotes the error"),
    _doubt("other-complaint", "the title complains of something else"),
    _doubt("mention", "the error is only mentioned, and may not be the complaint"),
    _doubt("tried", "the report shows that part of it was already tried"),
    Rule("draft", _REPLACE, "the line matches, but nothing shows that this advice fits",
         _lacks_grounds("diagnosis")),
    Rule("draft", _REPLACE, "the reply would not decide between known causes",
         _lacks_grounds("question")),
    Rule("draft", _UPDATE, "the repository is in review mode",
         lambda p: p.situation.in_review),

    # Last, so that a draft is shown at once, and only a post waits.
    Rule("hold", _REPLACE, "the reader has not replied yet",
         lambda p: p.situation.awaits_reader),
)
# fmt: on


def ruling_on(answer: Answer, diagnosis: Diagnosis, situation: Situation) -> Ruling:
    proposal = Proposal(answer, diagnosis, situation)
    ruling, digest = _ruling_in_place(proposal), situation.draft_digest(answer)
    if ruling.action == "draft" and ruling.comment:
        ruling = _ruling(proposal, Change.NOTIFY)
    if ruling.action in ("draft", "post") and digest in situation.approved:
        return Ruling("post", edited_text=situation.approved[digest])
    return ruling


def _ruling_in_place(proposal: Proposal) -> Ruling:
    """Rules on the smallest change that puts the answer into the thread."""
    answer, diagnosis, situation = proposal.answer, proposal.diagnosis, proposal.situation
    if comment := comment_on_the_same(answer, situation):
        return _ruling(proposal, Change.UPDATE, comment)
    if comment := comment_to_replace(answer, diagnosis, situation):
        return _ruling(proposal, Change.REPLACE, comment)
    ruling, spare = _ruling(proposal, Change.NOTIFY), spare_comment(situation)
    if ruling.action != "hold" or spare is None or situation.overrides.comment_deleted:
        return ruling
    with_room = replace(proposal, situation=replace(situation, answers=(spare,)))
    # Our question must not go on asking for what the report now shows.
    if is_question(spare.marker.subject) or _ruling(with_room, Change.NOTIFY).action != "hold":
        edit = _ruling(proposal, Change.REPLACE, spare)
        return Ruling("edit", ruling.reason, spare) if edit.writes else edit
    return ruling


def reason_against_a_new_comment(
    answer: Answer, diagnosis: Diagnosis, situation: Situation
) -> str | None:
    """Why an answer would be held back, asked before any work is spent on it."""
    ruling = _ruling(Proposal(answer, diagnosis, situation), Change.NOTIFY)
    return ruling.reason if ruling.action == "hold" else None


def _ruling(proposal: Proposal, change: Change, comment: OurComment | None = None) -> Ruling:
    proposal, situation = replace(proposal, comment=comment), proposal.situation
    is_there = comment is not None and comment.marker.is_of(proposal.answer.text)
    for rule in RULES:
        is_lifted = (rule.lifted_by_a_command and situation.overrides.asked) or (
            rule.action == "draft" and is_there
        )
        if rule.against <= change and not is_lifted and rule.holds(proposal):
            return Ruling(rule.action, rule.reason, comment)
    return Ruling("edit" if comment else "post", None, comment)
