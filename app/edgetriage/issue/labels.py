"""Plans the labels that a repository has opted in to: for an area, a class, or waiting."""

from collections.abc import Iterable, Iterator, Sequence

from edgetriage.github.writes import AddExistingLabel, AddLabels, RemoveOwnLabels, Write
from edgetriage.issue.answer import NOTE
from edgetriage.issue.commands.parse import commands_in
from edgetriage.issue.commands.respond import CommandResponse
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.placement import alike_in
from edgetriage.issue.situation import Situation
from edgetriage.issue.triage import Triage
from edgetriage.knowledge.question_ids import is_question


def label_writes(
    triage: Triage, situation: Situation, facts: IssueFacts, responses: Sequence[CommandResponse]
) -> Iterator[Write]:
    needs_review = situation.in_review and not situation.overrides.asked
    if not (needs_review or situation.leaves_answers_alone):
        yield from _area_label(triage, situation, facts)
    if not situation.lacks_evidence:
        yield from _waiting_label(triage, responses, facts)
    yield from _labels_to_take_back(triage, situation, facts)
    yield from _class_labels(triage, situation, facts)


def _area_label(triage: Triage, situation: Situation, facts: IssueFacts) -> Iterator[Write]:
    """Labels a new issue with its likeliest area, unless it already has the label of any area."""
    settings, diagnosis = facts.repo_settings, triage.diagnosis
    is_left_alone = situation.backlog or situation.skipped or situation.unchanged
    if (
        settings.apply_labels
        and diagnosis.routing.labels
        and situation.is_open
        and not is_left_alone
    ):
        known = facts.knowledge.packs[diagnosis.pack].settings.area_labels(settings.area_labels)
        if known.isdisjoint(label.casefold() for label in facts.issue.labels):
            yield AddExistingLabel(diagnosis.routing.areas[0].labels)


def _class_labels(triage: Triage, situation: Situation, facts: IssueFacts) -> Iterator[Write]:
    """Adds them only with a class's first answer, so that one which a person removes stays off."""
    answer, ruling = triage.answer, triage.ruling
    if answer is None or not ruling.writes or ruling.reason:
        return
    alike = alike_in(situation, answer.subject)
    present = {label.casefold() for label in facts.issue.labels}
    wanted = facts.repo_settings.labels.get(answer.subject, ())
    missing = tuple(name for name in wanted if name.casefold() not in present)
    if missing and (not alike or alike[-1].is_withdrawn):
        yield AddLabels(missing)


def _labels_to_take_back(
    triage: Triage, situation: Situation, facts: IssueFacts
) -> Iterator[Write]:
    """Removes the labels of an answer that is being withdrawn, unless another class has them."""

    def labels_of(subjects: Iterable[str]) -> set[str]:
        by_class = facts.repo_settings.labels
        return {name.casefold() for subject in subjects for name in by_class.get(subject, ())}

    standing = {answer.marker.subject for answer in situation.answers if not answer.is_withdrawn}
    kept = labels_of(finding.id for finding in triage.diagnosis.findings)
    unwanted = labels_of(standing & situation.overrides.withdrawn) - kept
    if names := sorted(name for name in facts.issue.labels if name.casefold() in unwanted):
        yield RemoveOwnLabels(tuple(names))


def _waiting_label(
    triage: Triage, responses: Iterable[CommandResponse], facts: IssueFacts
) -> Iterator[Write]:
    """Adds the label when we ask for something, and removes it when the reporter has replied."""
    if (label := facts.repo_settings.waiting_label) is None:
        return
    is_present = label.casefold() in map(str.casefold, facts.issue.labels)
    asks = triage.answer and triage.answer.kind == "question" and triage.ruling.action == "post"
    if asks or any(_replies_to_ask(response, facts) for response in responses):
        yield from () if is_present else [AddExistingLabel((label,), again=True)]
    elif is_present and _has_replied(triage, facts):
        yield RemoveOwnLabels((label,))


def _replies_to_ask(response: CommandResponse, facts: IssueFacts) -> bool:
    commands = (
        invocation.name
        for comment in facts.issue.comments
        if comment.id == response.comment_id
        for invocation in commands_in(comment)
    )
    return bool(response.reply and "+1" in response.reactions and "ask" in commands)


def _has_replied(triage: Triage, facts: IssueFacts) -> bool:
    """Whether the reporter wrote after us, or edited in what our last question had asked for."""
    if not facts.ours:
        return False
    last = facts.ours[-1]
    is_from_the_diagnosis = is_question(last.marker.subject) and not last.was_picked
    asked = last.marker.subject if is_from_the_diagnosis else NOTE
    is_answered = asked != NOTE and not (triage.answer and triage.answer.subject == asked)
    return is_answered or facts.thread.reporter_posts()[-1].number > last.post
