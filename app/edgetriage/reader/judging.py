"""Asks whether an answer that the bot found fits the report, and which of its steps do."""

import re
from collections.abc import Mapping

from edgetriage.comment.advice import advice_for, scope_for
from edgetriage.diagnosis.steps import choose_steps
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.issue.answer import Answer
from edgetriage.issue.reader_choice import Judgement
from edgetriage.knowledge.model import Knowledge
from edgetriage.reader.prompt import SURENESS, Prompt, Reply, Request, enclosed, instructions
from edgetriage.reader.report_text import cut
from edgetriage.report.posts import SIGN_OFF

_ANSWER_CHARACTERS = 5_000
_STEP_CHARACTERS = 1_000
_OPENING_CHARACTERS = 100
_FOLD = re.compile(r"^<details>.*?^</details>$", re.DOTALL | re.MULTILINE)
_OBJECTIONS = {
    "is_the_complaint": "this is not the complaint",
    "cause_holds": "the cause does not hold",
    "is_news": "it tells the reporter nothing new",
}


def judging(answer: Answer, diagnosis: Diagnosis, knowledge: Knowledge, report: str) -> Request:
    steps, in_view = _steps(answer, diagnosis, knowledge), text_in_view(answer)
    positions = {f"step_{number}": position for number, position in enumerate(steps, start=1)}
    listed = [_listed(name, steps[position], in_view) for name, position in positions.items()]
    parts = [enclosed("report", report), enclosed("reply", in_view)]
    parts += [enclosed("steps", "\n\n".join(listed))] if listed else ["No steps are listed."]
    prompt = Prompt(
        instructions("judge", knowledge.packs[diagnosis.pack].settings.title),
        "\n\n".join(parts),
        {
            "is_the_complaint": ("yes", "no"),
            "must_change": ("reporter", "project", "library", "unclear"),
            "cause_holds": ("yes", "unclear", "no"),
            "is_news": ("yes", "no"),
            **dict.fromkeys(positions, ("keep", "tried", "unfit")),
            "decision": ("post", "hold"),
            "sureness": SURENESS,
        },
    )
    return Request(prompt, lambda reply: _judgement(answer.subject, positions, reply))


def text_in_view(answer: Answer) -> str:
    """An answer without its folds, its small print, and its links, which change by themselves."""
    own = answer.without_links or answer.text
    text = _FOLD.sub("", own.rpartition(f"<sub>{SIGN_OFF}")[0])
    return cut(text.strip(), _ANSWER_CHARACTERS)


def _steps(answer: Answer, diagnosis: Diagnosis, knowledge: Knowledge) -> dict[int, str]:
    """The text of each step that could be left out, by its position in the failure file."""
    finding = answer.finding
    if finding is None or finding.regression or knowledge.failures[finding.id].fixed_in:
        return {}
    pack, failure = knowledge.pack_of(finding.id), knowledge.failures[finding.id]
    chosen = choose_steps(pack, failure, scope_for(pack, diagnosis, failure, finding), finding)
    advice = advice_for(finding.id, knowledge, diagnosis)
    positions = map(failure.all_steps.index, (*chosen.in_view, *chosen.folded))
    return dict(zip(positions, (*advice.steps, *advice.further_steps), strict=True))


def _listed(name: str, step: str, in_view: str) -> str:
    if step in in_view:
        return f"{name} is in the reply, and starts: {' '.join(step.split())[:_OPENING_CHARACTERS]}"
    return f"{name} is folded, unless an earlier one is left out: {cut(step, _STEP_CHARACTERS)}"


def _judgement(subject: str, positions: Mapping[str, int], reply: Reply) -> Judgement:
    """A reply that says "post" and also gives a reason against it counts as a hold."""
    dropped = frozenset(position for name, position in positions.items() if reply[name] != "keep")
    objections = [words for name, words in _OBJECTIONS.items() if reply[name] == "no"]
    if positions and len(dropped) == len(positions):
        objections.append("each step was tried or does not fit")
    if reply["decision"] == "hold" and not objections:
        objections.append("it would not help")
    sureness, must_change = int(reply["sureness"]), str(reply["must_change"])
    return Judgement(subject, sureness, must_change, tuple(objections), dropped)
