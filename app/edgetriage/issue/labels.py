"""Plans the labels that a repository has opted in to: an area's, and the one for waiting."""

from collections.abc import Iterable, Iterator

from edgetriage.comment.marker import read_marker
from edgetriage.comment.plan import AddExistingLabel, Create, RemoveOwnLabels, Write
from edgetriage.comment.posting_policy import PostingConditions
from edgetriage.comment.topic import NOTE, is_question
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.slash.context import CommandContext
from edgetriage.slash.parse import commands_in
from edgetriage.slash.respond import CommandResponse


def area_label(
    diagnosis: Diagnosis, conditions: PostingConditions, context: CommandContext
) -> Iterator[Write]:
    """Labels a new issue with its likeliest area, unless it already has the label of any area."""
    settings, routing = context.repo_settings, diagnosis.routing
    is_left_alone = conditions.backlog or conditions.skipped or conditions.unchanged
    if settings.apply_labels and routing.labels and conditions.is_open and not is_left_alone:
        known = context.knowledge.packs[diagnosis.pack].settings.area_labels(settings.area_labels)
        if known.isdisjoint(label.casefold() for label in conditions.labels):
            yield AddExistingLabel(routing.areas[0].labels)


def waiting_label(
    writes: Iterable[Write],
    responses: Iterable[CommandResponse],
    diagnosis: Diagnosis,
    context: CommandContext,
) -> Iterator[Write]:
    """Adds the label when we ask for something, and removes it when the reporter has replied."""
    if (label := context.repo_settings.waiting_label) is None:
        return
    is_present = label.casefold() in map(str.casefold, context.issue.labels)
    if any(map(_is_a_question, writes)) or any(_replies_to_ask(r, context) for r in responses):
        yield from () if is_present else [AddExistingLabel((label,), again=True)]
    elif is_present and _has_replied(diagnosis, context):
        yield RemoveOwnLabels((label,))


def _is_a_question(write: Write) -> bool:
    marker = read_marker(write.body) if isinstance(write, Create) else None
    return marker is not None and is_question(marker.subject) and marker.subject != NOTE


def _replies_to_ask(response: CommandResponse, context: CommandContext) -> bool:
    commands = (
        invocation.name
        for comment in context.issue.comments
        if comment.id == response.comment_id
        for invocation in commands_in(comment)
    )
    return bool(response.reply and "+1" in response.reactions and "ask" in commands)


def _has_replied(diagnosis: Diagnosis, context: CommandContext) -> bool:
    """Whether the reporter wrote after us, or edited in what our last question had asked for."""
    if not context.ours:
        return False
    last = context.ours[-1]
    asked = last.marker.subject if is_question(last.marker.subject) else NOTE
    is_answered = asked != NOTE and asked not in {question.id for question in diagnosis.questions}
    return is_answered or context.issue.thread().reporter_posts()[-1].number > last.post
