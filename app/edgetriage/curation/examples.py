"""Runs a failure's examples, and finds what they get wrong and what they leave untested."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from edgetriage.comment.advice import scope_for
from edgetriage.curation.scoring import text_in_view
from edgetriage.diagnosis.context import Context
from edgetriage.diagnosis.matching import Match, match_failure
from edgetriage.diagnosis.steps import choose_steps
from edgetriage.diagnosis.values import Diagnosis, Finding
from edgetriage.evidence.gather import gather
from edgetriage.issue.triage import Triage
from edgetriage.knowledge.model import Example, Failure, Knowledge, Pack
from edgetriage.knowledge.question_ids import question_name
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Thread


@dataclass(frozen=True)
class ExampleRun:
    kind: str
    """`match`, `ask` or `no_match`."""
    number: int
    example: Example
    triage: Triage
    finding: Finding | None
    """The failure whose example it is, if the report shows that."""

    @property
    def name(self) -> str:
        return f"{self.kind} example {self.number}"


def run_examples(failure: Failure, knowledge: Knowledge) -> list[ExampleRun]:
    runs = []
    for kind, examples in vars(failure.examples).items():
        for number, example in enumerate(examples, start=1):
            triage = diagnose(Thread(body=example.text), knowledge=knowledge)
            found = triage.diagnosis.counted
            finding = next((one for one in found if one.id == failure.id), None)
            runs.append(ExampleRun(kind, number, example, triage, finding))
    return runs


def example_faults(failure: Failure, run: ExampleRun) -> Iterator[str]:
    example, answer = run.example, run.triage.answer
    if run.kind == "no_match":
        yield from ["it matches"] if run.finding else []
        return
    if (
        answer is None
        or question_name(answer.subject) != failure.id
        or ((run.kind == "ask") != (answer.kind == "question"))
    ):
        yield _why_not(failure, run)
        return
    facts = run.finding.facts if run.finding else run.triage.diagnosis.questions[0].facts
    for name, value in example.facts.items():
        if facts.get(name) != value:
            yield f"`{name}` is {facts.get(name)!r}, not {value!r}"
    for words in example.says:
        if words not in answer.text:
            yield f"the comment does not say {words!r}"
    for words in example.never:
        if words in text_in_view(run.triage):
            yield f"the comment says {words!r}"
    if example.basis not in (None, answer.basis):
        yield f"its basis is {answer.basis}, not {example.basis}"


def _why_not(failure: Failure, run: ExampleRun) -> str:
    answer, considered = run.triage.answer, run.triage.diagnosis.considered
    if run.kind == "ask":
        return f"it gets {answer.subject if answer else 'no answer'}, and not this question"
    if run.finding and answer:
        return f"{answer.subject} leads"
    return next((c.reason for c in considered if c.id == failure.id), "no pattern matches it")


def untested_parts(
    failure: Failure, runs: list[ExampleRun], pack: Pack, knowledge: Knowledge
) -> Iterator[str]:
    """Name what no example reaches. An example is text, so what needs a .pte is passed over."""
    yield from _untested_patterns(failure, runs, pack, knowledge)
    found = [(run.triage.diagnosis, run.finding) for run in runs if run.finding]
    # With no facts, the steps are those that a maintainer's `/triage class` posts.
    chosen = [
        choose_steps(pack, failure, scope_for(pack, diagnosis, failure, finding), finding)
        for diagnosis, finding in [*found, (Diagnosis(), None)]
    ]
    for number, step in enumerate(failure.steps, start=1):
        is_shown = any(step in (*steps.in_view, *steps.folded) for steps in chosen)
        if not (is_shown or _needs_a_program(step.when)):
            yield f"no example reaches step {number}"
        if step.tried and not any(step in steps.tried for steps in chosen):
            yield f"no example has tried step {number}"
    if failure.ask and not failure.examples.ask:
        yield "no example expects its question"
    expected = {example.basis for example in failure.examples.match}
    if failure.basis.certain not in (None, "true") and not expected >= {"certain", "likely"}:
        yield "its `basis` needs an example that expects `certain`, and one that expects `likely`"


def _untested_patterns(
    failure: Failure, runs: list[ExampleRun], pack: Pack, knowledge: Knowledge
) -> Iterator[str]:
    contexts = [
        (
            run.kind,
            Context(pack, gather(Thread(body=run.example.text), (), "", knowledge.vocabulary)),
        )
        for run in runs
    ]
    for number, pattern in enumerate(failure.patterns, start=1):
        alone = replace(failure, patterns=[pattern])
        # A weak pattern never makes a finding, so its example may be of any kind.
        usable = (context for kind, context in contexts if pattern.weak or kind == "match")
        is_matched = any(isinstance(match_failure(alone, context), Match) for context in usable)
        if not (is_matched or _needs_a_program(pattern.when)):
            shown = pattern.match or pattern.symptom or hex(pattern.status or 0)
            yield f"pattern {number} has no example: {shown}"


def _needs_a_program(condition: str | None) -> bool:
    return condition is not None and re.search(r"(?:^|and )program\b", condition) is not None
