"""Decides whether the reader is asked about a report, and what."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from edgetriage.issue.answer import Answer
from edgetriage.issue.answers.judged import may_be_judged
from edgetriage.issue.answers.picked import PICKED
from edgetriage.issue.decide import Decision
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.policy import reason_against_a_new_comment
from edgetriage.issue.reader_choice import DOCS
from edgetriage.issue.situation import Situation
from edgetriage.issue.triage import Triage
from edgetriage.knowledge.model import Knowledge
from edgetriage.reader.docs.search import sections_for
from edgetriage.reader.judging import judging
from edgetriage.reader.picking import picking
from edgetriage.reader.prompt import Request
from edgetriage.reader.report_text import report_text

_ANY_PICK = Answer("docs", DOCS, "checked", "", reader_mark=PICKED)


def request_for(
    triage: Triage,
    situation: Situation,
    knowledge: Knowledge,
    folder: Path | None = None,
    unwanted: Collection[str] = (),
) -> Request | None:
    """Takes the triage without a reader. None where its reply could change nothing.

    `folder` holds the docs indexes, and `unwanted` the classes that may not be chosen.
    """
    answer, diagnosis = triage.answer, triage.diagnosis
    if answer is not None:
        if triage.ruling.action == "hold" or not may_be_judged(answer, situation):
            return None
        return judging(answer, diagnosis, knowledge, report_text(situation.thread, triage.excerpts))
    # A command asks for the bot's own answer, so it lifts nothing for the reader's.
    unasked = replace(situation, overrides=replace(situation.overrides, asked=False))
    if situation.answers or reason_against_a_new_comment(_ANY_PICK, diagnosis, unasked):
        return None
    report = report_text(situation.thread, triage.excerpts)
    sections = sections_for(report, diagnosis, folder) if folder else []
    return picking(diagnosis, knowledge, situation, report, sections, unwanted)


def request_about_issue(
    decision: Decision, facts: IssueFacts, folder: Path, *, is_private: bool
) -> Request | None:
    """Like `request_for`, under the settings of the issue's repository."""
    settings = facts.repo_settings
    if not settings.allows_the_reader(is_private=is_private):
        return None
    unwanted = settings.switched_off | settings.silent | facts.silenced
    return request_for(decision.triage, decision.situation, facts.knowledge, folder, unwanted)
