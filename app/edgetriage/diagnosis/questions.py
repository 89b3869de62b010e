"""Finds the one thing to ask when the evidence fits a few causes and proves none."""

from collections.abc import Sequence
from dataclasses import replace

from edgetriage.diagnosis.context import Context
from edgetriage.diagnosis.doubts import doubts_about
from edgetriage.diagnosis.matching import Match
from edgetriage.diagnosis.ranking import Ranking
from edgetriage.diagnosis.shell_commands import prescribed_in
from edgetriage.diagnosis.values import ClassOverrides, Question, Signature, Status
from edgetriage.evidence.prose.intent import tells_of_an_error
from edgetriage.evidence.prose.wording import names_a_log
from edgetriage.evidence.values import Problem
from edgetriage.knowledge.question_ids import question_id, question_name
from edgetriage.knowledge.templating import TEMPLATE_ERRORS
from edgetriage.report.pictures import is_picture

ASK_FOR_LOGS = "ask:logs"
ASK_TO_PASTE = "ask:paste"


def classes_ending_in(
    status: Status, context: Context, choices: ClassOverrides, signatures: Sequence[Signature]
) -> list[str]:
    """List the classes that can end in a status, unless the runtime's log already fits none."""
    if _has_native_log(context, status, signatures):
        return []
    excluded = choices.withdrawn | choices.switched_off
    failures = context.pack.failures.values()
    return [f.id for f in failures if status.code in f.statuses and f.id not in excluded]


def best_question(
    ranking: Ranking, context: Context, status: Status | None, by_status: Sequence[str]
) -> Question | None:
    """`by_status` has the classes that can end in `status`, which no line has explained."""
    pack, weak = context.pack, [match for match in ranking.candidates if match.weak]
    found = [_question_of(match, weak, by_status) for match in weak if match.failure.ask]
    if status and by_status and "ask-logs.md" in pack.snippets:
        hits, post = (status.hit,), status.hit.place.post
        doubts = doubts_about(hits, context)
        found.append(Question(ASK_FOR_LOGS, pack.name, hits, post, {}, tuple(by_status), doubts))
    unread = [file.post for file in context.evidence.problems if _may_show_why(file, context)]
    if unread:
        # What the reporter has already sent comes before what we would ask them to find.
        at = len(found) if by_status and found else 0
        found.insert(at, Question(ASK_TO_PASTE, pack.name, (), max(unread)))
    current = [f for f in (*ranking.findings, *ranking.silent) if not f.superseded]
    answered = max((finding.post for finding in current), default=-1)
    since = max((finding.post for finding in ranking.findings), default=0)
    question = next((q for q in found if q.post > answered and q.post >= since), None)
    if question and _asks_for_what_was_run(question, context):
        return replace(question, doubts=question.doubts | {"tried"})
    return question


def _asks_for_what_was_run(question: Question, context: Context) -> bool:
    if not question.evidence:
        return False
    pack = context.pack
    failure = pack.failures.get(question_name(question.id))
    scope = {**context.scope_at(question.evidence[0].place), **question.facts}
    try:
        text = pack.templates.render(
            failure.ask if failure else pack.snippets["ask-logs.md"], scope
        )
    except TEMPLATE_ERRORS:
        return False
    return any(map(context.lines_running, prescribed_in(text)))


def _may_show_why(file: Problem, context: Context) -> bool:
    """Whether an unread file may hold an error that the report does not give as text."""
    evidence, opening = context.evidence, context.evidence.opening
    errors = [error for error in evidence.errors if error.kind != "log"]
    if is_picture(file.source):
        # Most pictures are no logs, so the reporter must speak of an error in so many words.
        tells_of_one = tells_of_an_error(f"{opening.title}\n{opening.sentences}")
        return context.wants_help and tells_of_one and not (errors or context.statuses)
    is_given = any(error.specific and error.place.post >= file.post for error in errors)
    may_be_a_log = evidence.tells_of_trouble or names_a_log(file.source)
    return file.may_hold_a_log and may_be_a_log and not is_given


def _question_of(match: Match, weak: Sequence[Match], by_status: Sequence[str]) -> Question:
    """A symptom fits too many causes to name them, so only a line has classes to decide between."""
    facts = {**match.clues(), **match.anchor.captures}
    asks, pack, post = question_id(match.failure.id), match.context.pack.name, max(match.post, 0)
    on_the_line = [other.failure.id for other in weak if other.anchor.place == match.anchor.place]
    fitting = () if match.failure.is_general else tuple(dict.fromkeys([*on_the_line, *by_status]))
    doubts = doubts_about([match.anchor, *match.hits], match.context, match.failure)
    return Question(asks, pack, (match.anchor,), post, facts, fitting, doubts)


def _has_native_log(context: Context, status: Status, signatures: Sequence[Signature]) -> bool:
    with_a_code = {reported.hit.place for reported in context.statuses}
    with_a_source = {error.place for error in context.evidence.errors if error.log.file}
    # An app may log under the runtime's tag, so a line must name its file or be in the index.
    return any(
        signature.place.post >= status.hit.place.post
        and signature.place not in with_a_code
        and signature.kind == "runtime"
        and not signature.explained
        and (signature.origin is not None or signature.place in with_a_source)
        for signature in signatures
    )
