"""Tests failure files: their examples against the whole pack, and their templates."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from edgetriage.comment.advice import scope_for
from edgetriage.comment.quoting import quote_values
from edgetriage.curation.scoring import text_in_view
from edgetriage.diagnosis.context import Context
from edgetriage.diagnosis.matching import Match, match_failure
from edgetriage.diagnosis.steps import choose_steps
from edgetriage.diagnosis.values import Diagnosis, Finding
from edgetriage.evidence.gather import gather
from edgetriage.evidence.patterns import matches
from edgetriage.knowledge.load import SHIPPED
from edgetriage.knowledge.model import Example, Failure, Knowledge, Pack
from edgetriage.knowledge.releases.rewordings import missed_rewordings
from edgetriage.knowledge.templating import TEMPLATE_ERRORS, UNDEFINED
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Thread

UNFINISHED = "TODO"

_LONGEST_STEP_LINES = 20
# <NAME>, but not CMake's $<CONFIG> or a C++ template's argument.
_PLACEHOLDER = re.compile(r"(?<![$A-Za-z0-9])<([A-Z][A-Z0-9_]+)>")
_CODE = re.compile(r"```.*?```|`[^`]*`|\]\([^)]*\)", re.DOTALL)
_MENTION_OR_ISSUE_LINK = re.compile(r"(?<![\w/])(?:@\w[\w-]*|#\d+|GH-\d+)|\w/[\w.-]+#\d+")


def faults_of(failure_id: str, knowledge: Knowledge) -> list[str]:
    """List what is wrong with one failure, as sentences to print after its id."""
    pack = knowledge.pack_of(failure_id)
    failure = pack.failures[failure_id]
    faults = [
        *_form_faults(failure, pack, knowledge),
        *_template_faults(failure, pack, Diagnosis(), None),
    ]
    for number, example in enumerate(failure.examples.match, start=1):
        faults += [
            f"match example {number}: {f}" for f in _example_faults(failure, example, knowledge)
        ]
    for number, example in enumerate(failure.examples.no_match, start=1):
        diagnosis = diagnose(Thread(body=example.text), knowledge=knowledge).diagnosis
        if failure.id in {finding.id for finding in (*diagnosis.findings, *diagnosis.silent)}:
            faults.append(f"no_match example {number}: it matches")
    if _is_shipped(failure_id, knowledge):
        faults += _shortcomings(failure, pack, knowledge)
    return list(dict.fromkeys([*faults, *_missed_rewordings(failure, pack)]))


def warnings_of(failure_id: str, knowledge: Knowledge) -> list[str]:
    """List what would be a fault in a shipped failure, for one that is the user's own."""
    if _is_shipped(failure_id, knowledge):
        return []
    pack = knowledge.pack_of(failure_id)
    return list(_shortcomings(pack.failures[failure_id], pack, knowledge))


def _is_shipped(failure_id: str, knowledge: Knowledge) -> bool:
    file = knowledge.pack_of(failure_id).files[failure_id]
    return file.resolve().is_relative_to(SHIPPED.resolve())


def _shortcomings(failure: Failure, pack: Pack, knowledge: Knowledge) -> Iterator[str]:
    """Find overlong steps, and patterns that no example shows to work."""
    for number, step in enumerate(failure.all_steps, start=1):
        if len(step.do.splitlines()) > _LONGEST_STEP_LINES:
            yield f"step {number} has over {_LONGEST_STEP_LINES} lines: split it, with `when`"

    @cache
    def context_of(text: str) -> Context:
        return Context(pack, gather(Thread(body=text), (), "", knowledge.vocabulary))

    for number, pattern in enumerate(failure.patterns, start=1):
        if pattern.when and "program" in pattern.when:
            continue  # An example is text, and has no .pte.
        alone = replace(failure, patterns=[pattern])
        # A weak pattern never makes a finding, so its example stands under `no_match`.
        examples = [*failure.examples.match, *(failure.examples.no_match if pattern.weak else ())]
        if not any(isinstance(match_failure(alone, context_of(e.text)), Match) for e in examples):
            shown = pattern.match or pattern.symptom or hex(pattern.status or 0)
            yield f"pattern {number} has no example: {shown}"


def _form_faults(failure: Failure, pack: Pack, knowledge: Knowledge) -> Iterator[str]:
    if pack.files[failure.id].stem != failure.id:
        yield f"the file should be called {failure.id}.yaml"
    for other in failure.outranks:
        if other not in knowledge.failures:
            yield f"it outranks {other}, which is no class"
        elif failure.id in knowledge.failures[other].outranks:
            yield f"it and {other} outrank each other"
    for code in {*failure.statuses, *(p.status for p in failure.patterns if p.status is not None)}:
        if code not in {status.code for status in pack.settings.statuses}:
            yield f"the pack has no status {code:#x}"
    only_asks = all(pattern.weak for pattern in failure.patterns)
    if not (failure.examples.match or only_asks) or not failure.examples.no_match:
        yield "it needs an example that must match and one that must not"
    if not failure.sources or not all(url.startswith("https://") for url in failure.sources):
        yield "`sources` should list https:// links"
    used = {name for step in failure.steps for name in _PLACEHOLDER.findall(step.do)}
    yield from (f"`placeholders` lacks <{name}>" for name in sorted(used - {*failure.placeholders}))
    if UNFINISHED in repr(failure):
        yield f"a {UNFINISHED} is left in it"


def _example_faults(failure: Failure, example: Example, knowledge: Knowledge) -> Iterator[str]:
    triage = diagnose(Thread(body=example.text), knowledge=knowledge)
    diagnosis = triage.diagnosis
    found = diagnosis.silent if failure.silent else diagnosis.findings
    if not found or found[0].id != failure.id:
        reason = next((c.reason for c in diagnosis.considered if c.id == failure.id), None)
        if failure.id in {finding.id for finding in found}:
            reason = f"{found[0].id} leads"
        yield reason or "no pattern matches it"
        return
    for name, value in example.facts.items():
        if found[0].facts.get(name) != value:
            yield f"`{name}` is {found[0].facts.get(name)!r}, not {value!r}"
    for words in example.says:
        if words not in (triage.comment or ""):
            yield f"the comment does not say {words!r}"
    for words in example.never:
        if words in text_in_view(triage):
            yield f"the comment says {words!r}"
    yield from _template_faults(failure, knowledge.pack_of(failure.id), diagnosis, found[0])


def _template_faults(
    failure: Failure, pack: Pack, diagnosis: Diagnosis, finding: Finding | None
) -> Iterator[str]:
    """Render the texts that apply, for the report as it is and as if from each other setting."""
    when = "" if finding else " with no facts"
    for change in ({}, {"platform": "android"}, {"platform": "ios"}, *_settings(pack)):
        changed = replace(diagnosis, environment={**diagnosis.environment, **change})
        scope = scope_for(pack, changed, failure, finding)
        chosen = choose_steps(pack, failure, scope, finding)
        if not (change or chosen.in_view or chosen.project_fault):
            yield f"no step applies{when}"
        texts = {key: getattr(failure, key) for key in ("cause", "more", "ask")} | {
            f"step {failure.steps.index(step) + 1}" if failure.steps else "fix": step.do
            for step in (*chosen.in_view, *chosen.folded, *chosen.tried)
        }
        for key, template in texts.items():
            try:
                text = pack.templates.render(template, scope)
            except TEMPLATE_ERRORS as error:
                yield f"`{key}` fails{when}: {error}"
            else:
                yield from _text_faults(key, text, when)


def _settings(pack: Pack) -> list[dict[str, str]]:
    """List the pack's settings, each with the other facts that the same pattern gives."""
    environment = pack.settings.environment
    by_setting = {reading.value: reading.match for reading in environment.get("setting", ())}
    return [
        {
            name: r.value
            for name, ways in environment.items()
            for r in ways
            if r.value and r.match == match
        }
        for match in by_setting.values()
    ]


def _text_faults(key: str, text: str, when: str) -> Iterator[str]:
    if UNDEFINED in text:
        before = text[: text.index(UNDEFINED)][-40:]
        yield f"`{key}` prints a missing fact{when}, after {before!r}"
    elif key not in ("more", "ask") and not text:
        yield f"`{key}` is empty{when}"
    elif key == "cause" and not text.partition("\n")[0].rstrip().endswith("."):
        yield "the first line of `cause` should be one whole sentence"
    elif ping := _MENTION_OR_ISSUE_LINK.search(_CODE.sub("", quote_values(text))):
        yield f"`{key}` would notify or link {ping[0]}"


def _missed_rewordings(failure: Failure, pack: Pack) -> list[str]:
    if pack.index is None:
        return []
    expressions = [pattern.match for pattern in failure.patterns if pattern.match]
    missed = missed_rewordings(
        pack.index,
        [example.text for example in failure.examples.match],
        [example.text for example in failure.examples.no_match],
        lambda text: any(matches(expression, text) for expression in expressions),
    )
    return [str(rewording) for rewording in missed]
