"""Words a diagnosis as the comment that would be posted."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from edgetriage.comment.advice import advice_for, question_of, snippet
from edgetriage.comment.places import places_in_words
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
from edgetriage.knowledge.templating import SafeMarkdown, new_environment
from edgetriage.limits import COMMENT_CHARACTERS
from edgetriage.report.pictures import is_picture
from edgetriage.report.posts import SIGN_OFF

TEMPLATES = Path(__file__).with_name("templates")
FROM_A_PICTURE = "I read that from your picture, so a character may be wrong."
_MOST_FINDINGS = 4
_MOST_UNREAD = 5
_LONGEST_QUOTE = 400
# Leaves room for the hidden marker.
_LONGEST_COMMENT = COMMENT_CHARACTERS - 500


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
    return environment


def render(template: str, **scope: Any) -> SafeMarkdown:
    """Render one of our templates. Each value is quoted, unless it passes the filter `ours`."""
    return quote_values(_environment().get_template(template).render(scope))


def comment_for(
    diagnosis: Diagnosis, knowledge: Knowledge, links: Mapping[int, str] | None = None
) -> str | None:
    """Return the comment, or None when there is nothing to say. `links` has each post's address."""
    rerun = diagnosis.rerun
    current = any(not finding.superseded for finding in diagnosis.findings)
    if not (current or diagnosis.questions or rerun or diagnosis.earlier):
        return None
    pack = knowledge.packs[diagnosis.pack]
    question = diagnosis.questions[0] if diagnosis.questions else None
    findings = [_described(f, diagnosis, knowledge) for f in diagnosis.findings[:_MOST_FINDINGS]]
    lead = findings.pop(0) if current and not question else None
    # What the re-run has shown outranks a guess.
    rerun_leads = rerun is not None and rerun.is_conclusive
    if rerun_leads and lead and _is_a_guess(lead["finding"], knowledge):
        lead = None
    ask = _ask(question, diagnosis, knowledge) if question else SafeMarkdown()
    # A question that opens with a sentence in bold says by itself what it is about.
    asked_about = question.evidence if question and not ask.startswith("**") else ()
    shown = lead["finding"].evidence if lead else asked_about
    with_a_code = {status.hit.place for status in diagnosis.statuses}
    post = max((hit.place.post for hit in shown), default=None)
    statuses = {s.code: s for s in diagnosis.statuses if s.hit.place.post == post}.values()
    scope = {
        "lead": lead,
        "others": findings,
        "question": question,
        "fix_was_tried": lead is not None and _fix_was_tried(diagnosis, knowledge),
        "ask": ask,
        "picture_note": FROM_A_PICTURE if any(is_picture(h.place.source) for h in shown) else "",
        "unread": _unread(diagnosis),
        "shown": shown,
        "found_in": places_in_words(shown, links or {}),
        "statuses": statuses,
        # A code is worth the space only where it is all that the report shows.
        "decode_in_view": not lead or all(hit.place in with_a_code for hit in shown),
        "notes": snippet("notes.md", pack, diagnosis),
        "diagnosis": diagnosis,
        "rerun": rerun,
        "rerun_leads": rerun_leads and lead is None,
        "sign_off": SafeMarkdown(SIGN_OFF),
    }
    for brief in (False, True):
        if len(text := render("diagnosis.md", brief=brief, **scope)) <= _LONGEST_COMMENT:
            break
    return str(text)[:_LONGEST_COMMENT]


def _is_a_guess(finding: Finding, knowledge: Knowledge) -> bool:
    """Whether the class rests on a symptom, or only names the family of an error."""
    failure = knowledge.failures[finding.id]
    return failure.fallback or all(pattern.symptom for pattern in failure.patterns)


def _unread(diagnosis: Diagnosis) -> list[Problem]:
    """List the files to name as unread. A picture is named only when we ask for its text."""
    asks = any(question.id == ASK_TO_PASTE for question in diagnosis.questions)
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


def _fix_was_tried(diagnosis: Diagnosis, knowledge: Knowledge) -> bool:
    """Whether the re-run tried the leading class's remedy, so that its result replaces the fix."""
    fix = diagnosis.rerun.fix if diagnosis.rerun else None
    if fix is None or fix.remedy != knowledge.failures[diagnosis.findings[0].id].remedy:
        return False
    return (fix.verified and not fix.sketch) or fix.plans_too_much


def _ask(question: Question, diagnosis: Diagnosis, knowledge: Knowledge) -> SafeMarkdown:
    pack = knowledge.packs[question.pack]
    if question.id == ASK_TO_PASTE:
        return SafeMarkdown()
    if question.id == ASK_FOR_LOGS:
        return snippet("ask-logs.md", pack, diagnosis)
    failure = pack.failures[question.id.removeprefix("ask:")]
    return question_of(failure, pack, diagnosis, question.facts)


def quoted_lines(hits: Iterable[Hit]) -> SafeMarkdown:
    """Put lines of the report in a code block, each once, and cut short if it is long."""
    lines = [line for hit in hits for line in hit.text.split("\n")[:6]]
    cut = (line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + " …" for line in lines)
    return fenced("\n".join(dict.fromkeys(cut)))
