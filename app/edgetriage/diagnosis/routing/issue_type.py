"""Decides whether an issue is a bug report, a request, a question, an RFC or about the docs."""

import re
from collections.abc import Callable, Iterator

from edgetriage.diagnosis.routing.values import RoutingEvidence
from edgetriage.evidence.opening import Opening
from edgetriage.evidence.patterns import any_of, compiled, text_of
from edgetriage.evidence.prose import intent
from edgetriage.evidence.values import Place
from edgetriage.knowledge.pack_settings import IssueType, PackSettings

SHOWS_AN_ERROR = "it shows an error"

_Heuristic = Callable[[str], re.Match[str] | None]


def issue_type_of(
    opening: Opening, settings: PackSettings, error_at: Place | None
) -> tuple[IssueType, RoutingEvidence]:
    """Return the first type that has evidence. `error_at` is where the post shows an error."""
    found = (
        (issue_type, evidence)
        for issue_type, evidence in _types_in_order(opening, settings, error_at)
        if evidence
    )
    return next(found, ("bug", RoutingEvidence("nothing says otherwise")))


def _types_in_order(
    opening: Opening, settings: PackSettings, error_at: Place | None
) -> Iterator[tuple[IssueType, RoutingEvidence | None]]:
    """Yield each rule's type, and its evidence if it has any, the surest rule first."""
    tags, title = intent.split_tags(opening.title)

    def in_title(heuristic: _Heuristic, reason: str, text: str = title) -> RoutingEvidence | None:
        found = heuristic(text) if text else None
        return found and RoutingEvidence(reason, found[0].strip(), opening.title_place)

    def in_post(heuristic: _Heuristic, reason: str) -> RoutingEvidence | None:
        if (found := heuristic(opening.sentences)) is None:
            return None
        line = opening.sentences.count("\n", 0, found.end() - 1) + 1
        return RoutingEvidence(reason, found[0].strip(), opening.place(line))

    error = RoutingEvidence(SHOWS_AN_ERROR, place=error_at) if error_at else None
    stops = in_title(intent.says_it_stops, "the title says that something fails", opening.title)
    misbehaves = in_title(intent.says_it_misbehaves, "the title says that something is wrong")
    post_stops = in_post(intent.says_it_stops, "it says that something fails")
    post_misbehaves = in_post(intent.says_it_misbehaves, "it says that something is wrong")
    question = in_title(intent.is_question, "the title is a question")
    asks = in_post(intent.asks_for_knowledge, "it asks how, or whether, something can be done")
    order = in_title(intent.orders_work, "the title asks for a change")
    documents = in_title(intent.is_about_documents, "the title is about the documentation")
    bug_form = form_heading(opening, settings, "bug")
    feature_form = form_heading(opening, settings, "feature")
    tagged = {
        name: RoutingEvidence("the title is tagged so", tag, opening.title_place)
        for name, tag in intent.types_in_tags(tags).items()
    }

    yield "rfc", tagged.get("rfc") or form_heading(opening, settings, "rfc")
    yield "feature", tagged.get("feature")
    yield "docs", tagged.get("docs")
    # People ask questions in whichever form they find, and a form may put its own tag in the title.
    if not (error or stops or misbehaves):
        yield "question", question
    yield "bug", tagged.get("bug")
    yield "question", None if error and stops else tagged.get("question")
    yield "docs", None if error and stops else form_heading(opening, settings, "docs")
    yield "docs", None if error or stops else documents
    if not (bug_form or stops or misbehaves):
        yield "rfc", None if error and not feature_form else in_post(intent.proposes, "it proposes")
    yield "feature", feature_form
    yield "feature", in_title(intent.asks_for_a_better_message, "it asks for a better message")
    yield "feature", None if bug_form or (error and stops) or question else order
    yield "bug", stops or misbehaves or error
    yield "feature", None if post_stops or post_misbehaves or question else order
    yield "question", None if post_stops or post_misbehaves else asks
    yield "bug", bug_form
    yield "feature", in_post(intent.wishes, "it wishes for something")
    yield "bug", post_stops
    yield "question", asks or in_post(intent.asks_anything, "it asks, and reports no failure")
    yield "bug", post_misbehaves
    yield "feature", in_post(intent.is_team_note, "it lists work to do")
    if opening.title and opening.title_place.source == "title":
        yield "feature", RoutingEvidence("it reports no failure, and asks nothing")


def form_heading(
    opening: Opening, settings: PackSettings, issue_type: IssueType
) -> RoutingEvidence | None:
    """Find the heading that the project's form for this type leaves in a post."""
    data = opening.text.encode()
    if (found := compiled(any_of(settings.forms.get(issue_type, ()))).search(data)) is None:
        return None
    place = opening.place(data.count(b"\n", 0, found.start()) + 1)
    heading = text_of(found.group()).strip().partition("\n")[0].lstrip("# ")
    return RoutingEvidence("it was filed with that form", heading, place)
