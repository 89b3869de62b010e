"""Asks which class, docs section or fixed question fits a report that has no answer."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from edgetriage.comment.advice import snippet
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.issue.answers.picked import class_answer
from edgetriage.issue.reader_choice import DOCS, Pick
from edgetriage.issue.situation import Situation
from edgetriage.knowledge.model import Knowledge
from edgetriage.knowledge.question_ids import question_name
from edgetriage.reader.docs.search import FoundSection
from edgetriage.reader.judging import text_in_view
from edgetriage.reader.prompt import SURENESS, Prompt, Reply, Request, enclosed, instructions

_MOST_WORDED_CLASSES = 3
_SECTION_CHARACTERS = 1_200


def picking(
    diagnosis: Diagnosis,
    knowledge: Knowledge,
    situation: Situation,
    report: str,
    sections: Sequence[FoundSection],
    unwanted: Collection[str],
) -> Request:
    """`unwanted` has the classes that are switched off or silent in the repository."""
    pack = knowledge.packs[diagnosis.pack]
    classes = {
        id: failure.title
        for id, failure in pack.failures.items()
        if not (failure.silent or id in unwanted)
    }
    fitting = [c.id for c in diagnosis.considered if c.standing == "candidate" and c.id in classes]
    # A class with a fitting line may be posted, so it is offered only with its whole text.
    worded = fitting[:_MOST_WORDED_CLASSES]
    settled = {considered.id for considered in diagnosis.considered} - set(worded)
    picks = {f"class:{id}": Pick(id, 0) for id in classes if id not in settled}
    parts = [enclosed("report", report)]
    for id in worded:
        text = text_in_view(class_answer(id, "likely", diagnosis, knowledge, situation))
        parts += [f"A line of the report fits class:{id}, which says:\n{enclosed('reply', text)}"]
    for number, section in enumerate(sections, start=1):
        link = section.link
        picks[f"docs:{number}"] = Pick(DOCS, 0, link)
        text = f"{link.url}\n{link.page} > {link.heading}\n{section.text[:_SECTION_CHARACTERS]}"
        parts += [f"docs:{number} links this section:\n{enclosed('section', text)}"]
    for subject, when in pack.fixed_questions.items():
        name = question_name(subject).removeprefix("question-")
        picks[f"question:{name}"] = Pick(subject, 0)
        opening = snippet(f"question-{name}.md", pack, diagnosis).partition("\n")[0]
        parts += [f"question:{name} is for when: {when}\nIt starts: {opening}"]
    known = "\n".join(f"class:{id}: {title}" for id, title in classes.items())
    prompt = Prompt(
        f"{instructions('pick', pack.settings.title)}\n\nThe known failures:\n{known}",
        "\n\n".join([*parts, *_not_on_offer(settled & classes.keys())]),
        {"wants_help": ("yes", "no"), "choice": ("none", *picks), "sureness": SURENESS},
    )
    return Request(prompt, lambda reply: _pick(picks, reply))


def _not_on_offer(class_ids: Collection[str]) -> list[str]:
    names = ", ".join(f"class:{id}" for id in sorted(class_ids))
    return [f"The bot has ruled these out, so they are not on offer: {names}"] if names else []


def _pick(picks: Mapping[str, Pick], reply: Reply) -> Pick:
    chosen = picks.get(str(reply["choice"])) if reply["wants_help"] == "yes" else None
    return replace(chosen or Pick(None, 0), sureness=int(reply["sureness"]))
