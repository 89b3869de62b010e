"""Plans the writes that make our comments match a thread. Once they are made, it plans none."""

from bisect import bisect
from collections.abc import Iterable, Iterator

from edgetriage.comment.marker import (
    ERASED,
    NO_LONGER_APPLIES,
    WITHDRAWN,
    OurComment,
    marked,
    our_comments,
    read_marker,
    text_below_marker,
)
from edgetriage.github.writes import Create, Delete, Edit, Write
from edgetriage.issue.answer import NOTE, Answer
from edgetriage.issue.edited import quotes_in_edit, without_values
from edgetriage.issue.erasure import erased_quotes
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.placement import alike_in
from edgetriage.issue.policy import Ruling
from edgetriage.issue.situation import Situation
from edgetriage.issue.triage import Triage
from edgetriage.knowledge.question_ids import is_question


def comment_writes(
    triage: Triage,
    situation: Situation,
    facts: IssueFacts,
    replies: Iterable[str],
    *,
    may_have_erased: bool,
) -> list[Write]:
    """`replies` are the bodies of the replies to commands that are due, each with its marker."""
    writes: list[Write] = []
    if triage.answer and triage.ruling.writes:
        writes += _answer(triage.answer, triage.ruling, situation, facts)
    writes += _retractions(triage, situation)
    if may_have_erased:
        rewritten = {write.comment_id for write in writes if isinstance(write, Edit)}
        kept = [comment for comment in facts.ours if comment.id not in rewritten]
        writes += _erasures(kept, triage, situation, facts)
    deletions = doubles(facts)
    left = [w for w in writes if not (isinstance(w, Edit) and Delete(w.comment_id) in deletions)]
    return [*deletions, *left, *_replies(replies, facts, may_have_erased)]


def doubles(facts: IssueFacts) -> list[Delete]:
    """Removes what we have said twice, and what the Action has said beside the service."""
    doubled = our_comments(facts.issue, facts.our_login)[1]
    posts = [post.number for post in facts.thread.reporter_posts()]

    def place(comment: OurComment) -> tuple[str, str, int]:
        return comment.marker.kind, comment.marker.subject, bisect(posts, comment.post)

    if facts.yields_to_the_service:
        taken = set(map(place, facts.from_other_installations))
        doubled += [comment for comment in facts.ours if place(comment) in taken]
    return [Delete(comment.id) for comment in doubled]


def _answer(
    answer: Answer, ruling: Ruling, situation: Situation, facts: IssueFacts
) -> Iterator[Write]:
    comment, alike = ruling.comment, alike_in(situation, answer.subject)
    if comment in alike and comment.marker.is_of(answer.text):
        return
    next_turn = max((other.marker.turn + 1 for other in alike), default=0)
    turn = comment.marker.turn if comment and comment in alike else next_turn
    if text := ruling.edited_text:
        quotes = quotes_in_edit(text, answer, facts.report_text)
        body = marked(
            "answer", answer.subject, text, turn, quotes, answer.reader_mark, is_edited_draft=True
        )
    else:
        quotes = facts.report_text.quotes_among(answer.quoted, answer.text)
        body = marked("answer", answer.subject, answer.text, turn, quotes, answer.reader_mark)
    yield Edit(comment.id, body) if comment else Create(body)


def _retractions(triage: Triage, situation: Situation) -> Iterator[Write]:
    """Edits the answers that were withdrawn, or whose evidence has left the report."""
    diagnosis = triage.diagnosis
    shown = {finding.id for finding in diagnosis.counted}
    shown |= {c.id for c in diagnosis.considered if c.standing not in ("ruled-out", "candidate")}
    if diagnosis.rerun or diagnosis.earlier:
        shown.add(NOTE)
    still_failing = triage.answer or diagnosis.findings or diagnosis.signatures
    for comment in situation.answers:
        subject = comment.marker.subject
        applies = still_failing if is_question(subject) and subject != NOTE else subject in shown
        rests_on_no_line = comment.marker.is_edited_draft or comment.was_picked
        if triage.ruling.writes and comment == triage.ruling.comment:
            continue
        if subject in situation.overrides.withdrawn:
            yield from _notice(comment, WITHDRAWN)
        elif not (applies or situation.leaves_answers_alone or rests_on_no_line):
            yield from _notice(comment, NO_LONGER_APPLIES)


def _notice(comment: OurComment, text: str) -> Iterator[Write]:
    if not comment.marker.is_of(text):
        yield Edit(comment.id, comment.saying(text))


def _erasures(
    comments: Iterable[OurComment], triage: Triage, situation: Situation, facts: IssueFacts
) -> Iterator[Write]:
    """Gives a comment that quotes erased text the present answer, if it may, or else a notice.

    An edited draft keeps the person's words, and loses only the erased values.
    """
    answer = None if situation.lacks_evidence or triage.text is None else triage.answer
    for comment in comments:
        marker = comment.marker
        if not (erased := erased_quotes(marker, comment.text, facts)):
            continue
        if marker.is_edited_draft and (recorded := marker.quotes_in(comment.text)):
            text = without_values(comment.text, (quote.value for quote in erased))
            kept = [quote for quote in recorded if quote.value in text and quote not in erased]
            body = marked("answer", marker.subject, text, marker.turn, kept, is_edited_draft=True)
            yield Edit(comment.id, body)
        elif (
            answer
            and (comment, answer.subject) == (triage.ruling.comment, comment.marker.subject)
            and (comment.marker.is_of(answer.text) or not situation.in_review)
        ):
            quotes = facts.report_text.quotes_among(answer.quoted, answer.text)
            yield Edit(comment.id, comment.saying(answer.text, quotes))
        else:
            yield Edit(comment.id, comment.saying(ERASED))


def _replies(bodies: Iterable[str], facts: IssueFacts, may_have_erased: bool) -> Iterator[Write]:
    """Posts each reply once, and a notice in place of one whose quote was erased as it waited."""
    written = (*facts.ours, *facts.from_other_installations)
    replied = {comment.marker.subject for comment in written if comment.marker.kind == "reply"}
    for body in bodies:
        marker = read_marker(body)
        if marker and marker.subject not in replied:
            replied.add(marker.subject)
            text = text_below_marker(body)
            is_stale = may_have_erased and erased_quotes(marker, text, facts)
            yield Create(marked("reply", marker.subject, ERASED) if is_stale else body)
