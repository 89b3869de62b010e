"""Fills a pack's templates with the facts of one report."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from edgetriage.comment.quoting import quote_values, without_backlinks
from edgetriage.diagnosis.context import template_scope
from edgetriage.diagnosis.steps import choose_steps, failure_scope
from edgetriage.diagnosis.values import Diagnosis, Finding, RuntimeAge
from edgetriage.errors import InputError
from edgetriage.knowledge.model import Failure, Knowledge, Pack, Step
from edgetriage.knowledge.templating import TEMPLATE_ERRORS, SafeMarkdown
from edgetriage.report.pictures import is_picture
from edgetriage.report.regex import regex

_CODE_BLOCK = regex(r"^```.*?^```", re.DOTALL | re.MULTILINE)
_NUMBER = regex(r"(?<![\w.])\d+(?![\w.])")


@dataclass(frozen=True, eq=False)
class Advice:
    """A failure's texts, as Markdown that is safe to post."""

    cause: SafeMarkdown
    specifics: SafeMarkdown
    steps: Sequence[SafeMarkdown]
    """The one or two steps to show."""
    further_steps: Sequence[SafeMarkdown]
    tried_steps: Sequence[SafeMarkdown]
    project_fault: bool
    more: SafeMarkdown

    @property
    def fix(self) -> SafeMarkdown:
        """All steps that are left to try, as one text."""
        return SafeMarkdown("\n\n".join([*self.steps, *self.further_steps]))


def advice_for(failure_id: str, knowledge: Knowledge, diagnosis: Diagnosis | None = None) -> Advice:
    """Word a class's advice for a report, or in general if the report does not show the class."""
    pack = knowledge.pack_of(failure_id)
    failure = pack.failures[failure_id]
    diagnosis = diagnosis or Diagnosis()
    finding = next((f for f in diagnosis.counted if f.id == failure_id), None)
    scope = scope_for(pack, diagnosis, failure, finding)
    chosen = choose_steps(pack, failure, scope, finding)

    from_a_picture = finding and any(is_picture(hit.place.source) for hit in finding.evidence)
    doubtful = " ".join(finding.facts.values()) if finding and from_a_picture else ""

    def worded(steps: Sequence[Step]) -> list[SafeMarkdown]:
        texts = _with_placeholders(steps, failure, pack, scope)
        return [_with_numbers_marked(text, doubtful) for text in texts]

    cause, _, specifics = _fill(pack, failure.cause, scope, failure).partition("\n")
    return Advice(
        SafeMarkdown(cause.strip()),
        # GitHub keeps each line break of a comment, which makes ragged lines on a phone.
        SafeMarkdown(specifics.strip() if "```" in specifics else " ".join(specifics.split())),
        worded(chosen.in_view),
        worded(chosen.folded),
        worded(chosen.tried),
        chosen.project_fault,
        _fill(pack, failure.more, scope, failure),
    )


def _with_placeholders(
    steps: Sequence[Step], failure: Failure, pack: Pack, scope: Mapping[str, Any]
) -> Iterator[SafeMarkdown]:
    """Word each step, and say what to put in place of a placeholder where it first appears."""
    unexplained = dict(failure.placeholders)
    for step in steps:
        text = _fill(pack, step.do, scope, failure)
        meanings = {name: unexplained.pop(name) for name in [*unexplained] if f"<{name}>" in text}
        sentences = [
            f"Replace `<{name}>` with {_fill(pack, meaning, scope, failure).removesuffix('.')}."
            for name, meaning in meanings.items()
        ]
        yield SafeMarkdown(f"{text}\n\n{' '.join(sentences)}".strip())


def _with_numbers_marked(step: SafeMarkdown, doubtful: str) -> SafeMarkdown:
    """Mark the numbers in a step's code that were read from a picture, as one may be misread."""
    numbers = set(_NUMBER.findall(doubtful))

    def marked(block: re.Match[str]) -> str:
        return _NUMBER.sub(lambda n: f"<{n[0]}>" if n[0] in numbers else n[0], block[0])

    text = _CODE_BLOCK.sub(marked, step)
    note = "Check the numbers in angle brackets against your picture, and remove the brackets."
    return step if text == step else SafeMarkdown(f"{text}\n\n{note}")


def question_of(
    failure: Failure, pack: Pack, diagnosis: Diagnosis, facts: Mapping[str, str]
) -> SafeMarkdown:
    scope = failure_scope(pack, failure, {**scope_for(pack, diagnosis), **facts}, None)
    return _fill(pack, failure.ask, scope, failure)


def snippet(name: str, pack: Pack, diagnosis: Diagnosis) -> SafeMarkdown:
    """Render one of the pack's snippets, such as `ask-logs.md`; empty if the pack has none."""
    leading = diagnosis.findings[0] if diagnosis.findings else None
    scope = scope_for(pack, diagnosis, pack.failures.get(leading.id) if leading else None, leading)
    return _fill(pack, pack.snippets.get(name, ""), scope)


def requests_for(topics: Sequence[str], diagnosis: Diagnosis, knowledge: Knowledge) -> list[str]:
    """Word the pack's request for each of the topics that it has one for."""
    pack = knowledge.packs[diagnosis.pack]
    return [text for topic in topics if (text := snippet(f"ask-{topic}.md", pack, diagnosis))]


def scope_for(
    pack: Pack, diagnosis: Diagnosis, failure: Failure | None = None, finding: Finding | None = None
) -> dict[str, Any]:
    # The diagnosis dates the current failure's binary, which may not be an earlier one's.
    age = RuntimeAge() if finding and finding.superseded else diagnosis.runtime
    runs = diagnosis.rerun.runs if diagnosis.rerun else ()
    reproduced_on = [run.release for run in runs if run.outcome == "reproduced"]
    scope = template_scope(
        pack, diagnosis.environment, age, diagnosis.programs, diagnosis.owners, reproduced_on
    )
    return failure_scope(pack, failure, scope, finding) if failure else scope


def _fill(
    pack: Pack, template: str, scope: Mapping[str, Any], failure: Failure | None = None
) -> SafeMarkdown:
    if not template:
        return SafeMarkdown()
    source = without_backlinks(template)
    try:
        rendered = pack.templates.render(source, scope)
    except TEMPLATE_ERRORS:
        # General advice is better than none.
        try:
            rendered = pack.templates.render(source, scope_for(pack, Diagnosis(), failure))
        except TEMPLATE_ERRORS as error:
            raise InputError(f"a template of the pack {pack.name} failed: {error}") from error
    return quote_values(rendered)
