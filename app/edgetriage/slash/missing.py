"""What a bug report lacks, and how to ask for it: on command, or once by itself."""

from collections.abc import Sequence
from dataclasses import replace

from edgetriage.comment.advice import snippet
from edgetriage.comment.overrides import IssueOverrides
from edgetriage.comment.posting_policy import is_hushed
from edgetriage.comment.render import render
from edgetriage.diagnosis.values import Diagnosis, Question
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import Triage
from edgetriage.report.posts import SIGN_OFF
from edgetriage.slash.context import CommandContext

ASK_FOR_MISSING = "ask:missing"


def requests_for(topics: Sequence[str], diagnosis: Diagnosis, knowledge: Knowledge) -> list[str]:
    pack = knowledge.packs[diagnosis.pack]
    return [text for topic in topics if (text := snippet(f"ask-{topic}.md", pack, diagnosis))]


def asking_for_missing(
    triage: Triage, overrides: IssueOverrides, context: CommandContext
) -> Triage:
    """Adds a request for what is missing, if the repository opts in and nothing else is said."""
    diagnosis = triage.diagnosis
    if (
        not context.repo_settings.ask_for_missing
        or triage.comment is not None
        or is_hushed(diagnosis, overrides)
        or any(answer.marker.subject != ASK_FOR_MISSING for answer in context.answers)
        or diagnosis.routing.is_work_item
    ):
        return triage
    # Many failures do not need the pack's further topics, so only a maintainer asks for those.
    topics = [topic for topic in diagnosis.routing.missing if topic in ("logs", "versions")]
    if not (texts := requests_for(topics, diagnosis, context.knowledge)):
        return triage
    return replace(
        triage,
        diagnosis=replace(diagnosis, questions=(Question(ASK_FOR_MISSING, diagnosis.pack, ()),)),
        comment=str(render("commands/missing.md", requests=texts, sign_off=SIGN_OFF)),
    )
