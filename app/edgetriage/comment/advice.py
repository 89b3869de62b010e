"""Fills a pack's templates with the facts of one report."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from edgetriage.comment.quoting import quote_values, without_backlinks
from edgetriage.diagnosis.context import template_scope
from edgetriage.diagnosis.values import Diagnosis, Finding, RuntimeAge
from edgetriage.errors import InputError
from edgetriage.knowledge.model import Failure, Knowledge, Pack
from edgetriage.knowledge.templating import TEMPLATE_ERRORS, SafeMarkdown


@dataclass(frozen=True)
class Advice:
    """A failure's texts, as Markdown that is safe to post."""

    cause: SafeMarkdown
    specifics: SafeMarkdown
    fix: SafeMarkdown
    more: SafeMarkdown


def advice_for(failure_id: str, knowledge: Knowledge, diagnosis: Diagnosis | None = None) -> Advice:
    """Word a class's advice for a report, or in general if the report does not show the class."""
    pack = knowledge.pack_of(failure_id)
    failure = pack.failures[failure_id]
    diagnosis = diagnosis or Diagnosis()
    findings = (*diagnosis.findings, *diagnosis.silent)
    scope = scope_for(pack, diagnosis, next((f for f in findings if f.id == failure_id), None))
    cause, _, specifics = _fill(pack, failure.cause, scope).partition("\n")
    return Advice(
        SafeMarkdown(cause.strip()),
        SafeMarkdown(specifics.strip()),
        _fill(pack, failure.fix, scope),
        _fill(pack, failure.more, scope),
    )


def question_of(
    failure: Failure, pack: Pack, diagnosis: Diagnosis, facts: Mapping[str, str]
) -> SafeMarkdown:
    return _fill(pack, failure.ask, {**scope_for(pack, diagnosis), **facts})


def snippet(name: str, pack: Pack, diagnosis: Diagnosis) -> SafeMarkdown:
    """Render one of the pack's snippets, such as `ask-logs.md`; empty if the pack has none."""
    leading = diagnosis.findings[0] if diagnosis.findings else None
    return _fill(pack, pack.snippets.get(name, ""), scope_for(pack, diagnosis, leading))


def scope_for(pack: Pack, diagnosis: Diagnosis, finding: Finding | None = None) -> dict[str, Any]:
    # The diagnosis dates the current failure's binary, which may not be an earlier one's.
    age = RuntimeAge() if finding and finding.superseded else diagnosis.runtime
    scope = template_scope(pack, diagnosis.environment, age, diagnosis.programs)
    if finding is not None:
        scope |= {**finding.facts, "every": finding.every, "finding": finding.id}
    return scope


def _fill(pack: Pack, template: str, scope: Mapping[str, Any]) -> SafeMarkdown:
    if not template:
        return SafeMarkdown()
    try:
        rendered = pack.templates.render(without_backlinks(template), scope)
    except TEMPLATE_ERRORS:
        # General advice is better than none, and `knowledge check` proves that it renders.
        try:
            rendered = pack.templates.render(
                without_backlinks(template), scope_for(pack, Diagnosis())
            )
        except TEMPLATE_ERRORS as error:
            raise InputError(f"a template of the pack {pack.name} failed: {error}") from error
    return quote_values(rendered)
