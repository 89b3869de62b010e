"""What a bug report lacks, and how to ask for it: on command, or once by itself."""

from collections.abc import Sequence
from dataclasses import replace

from edgetriage.comment.advice import snippet
from edgetriage.comment.overrides import IssueOverrides
from edgetriage.comment.posting_policy import is_hushed
from edgetriage.comment.render import render
from edgetriage.diagnosis.values import Diagnosis, Question
from edgetriage.evidence.patterns import any_of, matches
from edgetriage.evidence.prose.wording import reports_a_bug
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import Triage
from edgetriage.report.posts import SIGN_OFF, own_posts
from edgetriage.report.thread import Thread
from edgetriage.slash.context import CommandContext

ASK_FOR_MISSING = "ask:missing"


def what_is_missing(thread: Thread, diagnosis: Diagnosis, knowledge: Knowledge) -> list[str]:
    needs = knowledge.vocabulary.packs[diagnosis.pack].needs
    text = "\n".join(post.text for post in own_posts(thread))
    wants_logs = any(question.id in ("ask:logs", "ask:paste") for question in diagnosis.questions)
    present = {
        "logs": not wants_logs and any(error.kind != "log" for error in diagnosis.signatures),
        "versions": "version" in diagnosis.environment,
        **{topic: matches(any_of(patterns), text) for topic, patterns in needs.items()},
    }
    return [topic for topic, is_present in present.items() if not is_present]


def requests_for(topics: Sequence[str], diagnosis: Diagnosis, knowledge: Knowledge) -> list[str]:
    pack = knowledge.packs[diagnosis.pack]
    return [text for topic in topics if (text := snippet(f"ask-{topic}.md", pack, diagnosis))]


def asking_for_missing(
    triage: Triage, overrides: IssueOverrides, context: CommandContext
) -> Triage:
    """Adds a request for what is missing, if the repository opts in and nothing else is said."""
    diagnosis, thread = triage.diagnosis, context.issue.thread()
    if (
        not context.repo_settings.ask_for_missing
        or triage.comment is not None
        or is_hushed(diagnosis, overrides)
        or any(answer.marker.subject != ASK_FOR_MISSING for answer in context.answers)
        or not _is_a_bug_report(context, diagnosis)
    ):
        return triage
    # Many failures do not need the pack's further topics, so only a maintainer asks for those.
    missing = what_is_missing(thread, diagnosis, context.knowledge)
    topics = [topic for topic in missing if topic in ("logs", "versions")]
    if not (texts := requests_for(topics, diagnosis, context.knowledge)):
        return triage
    return replace(
        triage,
        diagnosis=replace(diagnosis, questions=(Question(ASK_FOR_MISSING, diagnosis.pack, ()),)),
        comment=str(render("commands/missing.md", requests=texts, sign_off=SIGN_OFF)),
    )


def _is_a_bug_report(context: CommandContext, diagnosis: Diagnosis) -> bool:
    issue = context.issue
    said = "\n".join([issue.title, *issue.labels, next(own_posts(issue.thread())).text])
    return not diagnosis.is_request and bool(diagnosis.signatures or reports_a_bug(said))
