"""Tests failure files: their examples against the whole pack, and their templates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from edgetriage.comment.advice import scope_for
from edgetriage.comment.quoting import quote_values
from edgetriage.curation.breadth import why_too_broad
from edgetriage.curation.examples import example_faults, run_examples, untested_parts
from edgetriage.curation.names import unknown_names
from edgetriage.curation.snapshots import snapshot_faults, snapshot_file, write_snapshot
from edgetriage.diagnosis.steps import choose_steps
from edgetriage.diagnosis.values import Diagnosis, Finding
from edgetriage.evidence.patterns import matches
from edgetriage.knowledge.load import SHIPPED
from edgetriage.knowledge.model import UNFINISHED, Failure, Knowledge, Pack
from edgetriage.knowledge.releases.rewordings import missed_rewordings
from edgetriage.knowledge.templating import TEMPLATE_ERRORS, UNDEFINED

_LONGEST_STEP_LINES = 20
# <NAME>, but not CMake's $<CONFIG> or a C++ template's argument.
_PLACEHOLDER = re.compile(r"(?<![$A-Za-z0-9])<([A-Z][A-Z0-9_]+)>")
_CODE = re.compile(r"```.*?```|`[^`]*`|\]\([^)]*\)", re.DOTALL)
_MENTION_OR_ISSUE_LINK = re.compile(r"(?<![\w/])(?:@\w[\w-]*|#\d+|GH-\d+)|\w/[\w.-]+#\d+")


@dataclass(frozen=True)
class CheckResult:
    """What is wrong with one failure, as sentences to print after its file's name."""

    faults: list[str]
    warnings: list[str]
    """What would be a fault in a shipped failure, for one that is the user's own."""


def check_failure(
    failure_id: str, knowledge: Knowledge, *, update_snapshot: bool = False
) -> CheckResult:
    pack = knowledge.pack_of(failure_id)
    failure = pack.failures[failure_id]
    runs, snapshot = run_examples(failure, knowledge), snapshot_file(failure_id, pack)
    if snapshot and update_snapshot:
        write_snapshot(snapshot, runs)
    faults = [
        *_form_faults(failure, pack, knowledge),
        *_broad_patterns(failure, knowledge),
        *unknown_names(failure, pack),
        *_template_faults(failure, pack, Diagnosis(), None),
    ]
    for run in runs:
        found = list(example_faults(failure, run))
        if run.finding and run.kind == "match":
            found += _template_faults(failure, pack, run.triage.diagnosis, run.finding)
        faults += [f"{run.name}: {fault}" for fault in found]
    faults += [*_missed_rewordings(failure, pack), *snapshot_faults(snapshot, runs)]
    shortcomings = [*_long_steps(failure), *untested_parts(failure, runs, pack, knowledge)]
    if _is_shipped(failure_id, knowledge):
        faults, shortcomings = [*faults, *shortcomings], []
    return CheckResult(list(dict.fromkeys(faults)), shortcomings)


def _is_shipped(failure_id: str, knowledge: Knowledge) -> bool:
    file = knowledge.pack_of(failure_id).files[failure_id]
    return file.resolve().is_relative_to(SHIPPED.resolve())


def _long_steps(failure: Failure) -> Iterator[str]:
    for number, step in enumerate(failure.all_steps, start=1):
        if len(step.do.splitlines()) > _LONGEST_STEP_LINES:
            yield f"step {number} has over {_LONGEST_STEP_LINES} lines: split it, with `when`"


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


def _broad_patterns(failure: Failure, knowledge: Knowledge) -> Iterator[str]:
    for number, pattern in enumerate(failure.patterns, start=1):
        is_narrowed = pattern.weak or pattern.with_ or pattern.when or pattern.symptom
        if pattern.match is None or is_narrowed:
            continue
        if why := why_too_broad(pattern.match, failure.id, knowledge):
            yield f"pattern {number} is too broad: {why}. Add words, or narrow it by `with`"


def _template_faults(
    failure: Failure, pack: Pack, diagnosis: Diagnosis, finding: Finding | None
) -> Iterator[str]:
    """Render the texts that apply, for the report as it is and as if from each other setting."""
    when = "" if finding else " with no facts"
    for change in ({}, {"platform": "android"}, {"platform": "ios"}, *_settings(pack)):
        changed = replace(diagnosis, environment={**diagnosis.environment, **change})
        scope = scope_for(pack, changed, failure, finding)
        chosen = choose_steps(pack, failure, scope, finding)
        if not (change or chosen.in_view or chosen.tried or chosen.project_fault):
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
