"""Words a diagnosis as the text of a comment."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from edgetriage.comment.advice import advice_for, question_of, snippet
from edgetriage.comment.marker import LONGEST_MARKER, ReaderRole
from edgetriage.comment.places import places_in_words, post_links
from edgetriage.comment.quoting import (
    code_span,
    fenced,
    plain,
    quiet_link,
    quote_values,
    without_backlinks,
)
from edgetriage.diagnosis.questions import ASK_FOR_LOGS, ASK_TO_PASTE
from edgetriage.diagnosis.values import Diagnosis, Finding, Question
from edgetriage.evidence.values import Hit, Problem
from edgetriage.knowledge.model import Knowledge
from edgetriage.knowledge.question_ids import question_name
from edgetriage.knowledge.templating import SafeMarkdown, new_environment
from edgetriage.limits import COMMENT_CHARACTERS
from edgetriage.report.pictures import is_picture
from edgetriage.report.posts import SIGN_OFF
from edgetriage.report.thread import Thread

TEMPLATES = Path(__file__).with_name("templates")
_MOST_FINDINGS = 4
_MOST_UNREAD = 5
_LONGEST_QUOTE = 400
# Leaves room for the hidden marker.
_LONGEST_COMMENT = COMMENT_CHARACTERS - LONGEST_MARKER


@cache
def _environment() -> Environment:
    environment = new_environment(loader=FileSystemLoader(TEMPLATES))
    environment.filters.update(
        code=code_span,
        fenced=fenced,
        plain=plain,
        quoted=quoted_lines,
        ours=SafeMarkdown,
        quiet_link=quiet_link,
    )
    environment.tests["picture"] = is_picture
    environment.globals["sign_off"] = SIGN_OFF
    return environment


def render(template: str, **scope: Any) -> SafeMarkdown:
    """Render one of our templates. Each value is quoted, unless it passes the filter `ours`."""
    return quote_values(_environment().get_template(template).render(scope))


def comment_for(
    diagnosis: Diagnosis,
    knowledge: Knowledge,
    thread: Thread,
    *,
    lead: Finding | None = None,
    question: Question | None = None,
    reader_role: ReaderRole | None = None,
) -> str:
    """Word a cause or a question, followed by the re-run and the earlier issues, if any."""
    rerun, pack = diagnosis.rerun, knowledge.packs[diagnosis.pack]
    others = [finding for finding in diagnosis.findings[:_MOST_FINDINGS] if finding is not lead]
    ask = _ask(question, diagnosis, knowledge) if question else SafeMarkdown()
    asked_about = question.evidence if question and question.id == ASK_FOR_LOGS else ()
    shown = lead.evidence if lead else asked_about
    with_a_code = {status.hit.place for status in diagnosis.statuses}
    post = max((hit.place.post for hit in shown), default=None)
    statuses = {s.code: s for s in diagnosis.statuses if s.hit.place.post == post}.values()
    scope = {
        "lead": lead and _described(lead, diagnosis, knowledge),
        "others": [_described(finding, diagnosis, knowledge) for finding in others],
        "question": question,
        "causes": [knowledge.failures[id] for id in question.decides_between] if question else [],
        "fix_was_tried": lead is not None and _fix_was_tried(lead, diagnosis, knowledge),
        "ask": ask,
        "from_a_picture": any(is_picture(hit.place.source) for hit in shown),
        "unread": _unread(diagnosis, question),
        "shown": shown,
        "found_in": places_in_words(shown, post_links(thread)),
        "statuses": statuses,
        # A code is worth the space only where it is all that the report shows.
        "decode_in_view": not lead or all(hit.place in with_a_code for hit in shown),
        "notes": snippet("notes.md", pack, diagnosis),
        "diagnosis": diagnosis,
        "rerun": rerun,
        "rerun_leads": rerun is not None and rerun.is_conclusive and lead is None,
        "reader_role": reader_role,
    }
    for brief in (False, True):
        if len(text := render("diagnosis.md", brief=brief, **scope)) <= _LONGEST_COMMENT:
            break
    return str(text)[:_LONGEST_COMMENT]


def report_of_check(diagnosis: Diagnosis, knowledge: Knowledge, command: str) -> str:
    """Word the run of a developer's own script, with the advice for a known failure in it."""
    lead = next(iter(diagnosis.findings), None)
    needs_advice = lead is not None and not _fix_was_tried(lead, diagnosis, knowledge)
    stated = _described(lead, diagnosis, knowledge) if lead and needs_advice else None
    scope = {"diagnosis": diagnosis, "rerun": diagnosis.rerun, "started_with": command}
    return str(render("check.md", stated=stated, **scope))


def _unread(diagnosis: Diagnosis, question: Question | None) -> list[Problem]:
    """List the files to name as unread. A picture is named only when we ask for its text."""
    asks = question is not None and question.id == ASK_TO_PASTE
    files = [problem for problem in diagnosis.problems if not is_picture(problem.source)]
    return files[:_MOST_UNREAD] or list(diagnosis.problems[:1] if asks else ())


def _described(finding: Finding, diagnosis: Diagnosis, knowledge: Knowledge) -> dict[str, Any]:
    failure = knowledge.failures[finding.id]
    return {
        "finding": finding,
        "advice": advice_for(finding.id, knowledge, diagnosis),
        "fixed_in": failure.fixed_in,
        "project": knowledge.pack_of(finding.id).settings.title,
        "sources": [without_backlinks(url) for url in failure.sources],
    }


def _fix_was_tried(lead: Finding, diagnosis: Diagnosis, knowledge: Knowledge) -> bool:
    """Whether the re-run tried the leading class's remedy, so that its result replaces the fix."""
    fix = diagnosis.rerun.fix if diagnosis.rerun else None
    if fix is None or fix.remedy != knowledge.failures[lead.id].remedy:
        return False
    return (fix.verified and not fix.sketch) or fix.plans_too_much


def _ask(question: Question, diagnosis: Diagnosis, knowledge: Knowledge) -> SafeMarkdown:
    pack = knowledge.packs[question.pack]
    if question.id == ASK_TO_PASTE:
        return SafeMarkdown()
    if question.id == ASK_FOR_LOGS:
        return snippet("ask-logs.md", pack, diagnosis)
    return question_of(pack.failures[question_name(question.id)], pack, diagnosis, question.facts)


def quoted_lines(hits: Iterable[Hit]) -> SafeMarkdown:
    """Put lines of the report in a code block, each once, and cut short if it is long."""
    lines = [line for hit in hits for line in hit.text.split("\n")[:6]]
    cut = (line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + " …" for line in lines)
    return fenced("\n".join(dict.fromkeys(cut)))
