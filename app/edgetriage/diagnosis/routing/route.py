"""Puts an issue's type, areas and missing topics together."""

from collections.abc import Mapping, Sequence

from edgetriage.diagnosis.context import Context
from edgetriage.diagnosis.questions import ASK_FOR_LOGS, ASK_TO_PASTE
from edgetriage.diagnosis.routing.areas import AreaScorer
from edgetriage.diagnosis.routing.issue_type import SHOWS_AN_ERROR
from edgetriage.diagnosis.routing.values import Routing, RoutingEvidence
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.evidence.opening import LONGEST_POST, Opening
from edgetriage.evidence.patterns import any_of, matches
from edgetriage.evidence.prose import intent
from edgetriage.evidence.prose.wording import names_a_revision


def routing_of(
    context: Context,
    diagnosis: Diagnosis,
    area_labels: Mapping[str, Sequence[str]],
) -> Routing:
    """Route an issue, given the rest of its diagnosis."""
    opening = context.evidence.opening
    errors = [signature for signature in diagnosis.signatures if signature.kind != "log"]
    issue_type, type_evidence = context.issue_type
    if errors and type_evidence.place is None:
        issue_type, type_evidence = "bug", RoutingEvidence(SHOWS_AN_ERROR, place=errors[0].place)
    finding = next(iter(diagnosis.counted), None)
    scorer = AreaScorer(context.pack, opening, issue_type, finding, next(iter(errors), None))
    is_work_item = issue_type != "question" and bool(intent.is_team_note(opening.sentences))
    wants_logs = any(
        question.id in (ASK_FOR_LOGS, ASK_TO_PASTE) for question in diagnosis.questions
    )
    needs = context.evidence.vocabulary.packs[context.pack.name].needs
    absent = _absent_topics(context, needs, has_logs=bool(errors) and not wants_logs)
    # An error is explained by its log. Without one, the pack's further topics have to do that.
    if not errors and _only_misbehaves(opening):
        missing = tuple(topic for topic in absent if topic != "logs")
    else:
        missing = tuple(topic for topic in absent if topic not in needs)
    return Routing(
        issue_type,
        type_evidence,
        scorer.suggestions(area_labels),
        missing if issue_type == "bug" else (),
        absent,
        is_work_item,
    )


def _absent_topics(
    context: Context, needs: Mapping[str, Sequence[str]], has_logs: bool
) -> tuple[str, ...]:
    """List the topics that the reporter's posts do not cover, whether or not they matter."""
    posts = [post.text for post in context.evidence.posts]
    present = {
        "logs": has_logs,
        "versions": "version" in context.environment
        or any(names_a_revision(post[:LONGEST_POST]) for post in posts),
        **{
            topic: any(matches(any_of(patterns), post) for post in posts)
            for topic, patterns in needs.items()
        },
    }
    return tuple(topic for topic, is_present in present.items() if not is_present)


def _only_misbehaves(opening: Opening) -> bool:
    """Whether the complaint is a wrong or slow result, of which there is no error to show."""
    for text in (opening.title, opening.sentences):
        if intent.says_it_stops(text):
            return False
        if intent.says_it_misbehaves(text):
            return True
    return False
