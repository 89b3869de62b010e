"""Finds the signs that advice on a matching line may not be what the reporter needs.

Some of these signs are read from English, which is often misread. So a doubt never removes a
finding: it only leaves the answer to a person, as a draft.
"""

from collections.abc import Iterator, Sequence

from edgetriage.diagnosis.context import Context
from edgetriage.diagnosis.values import Doubt
from edgetriage.evidence.gather import Evidence
from edgetriage.evidence.prose.explaining import explains
from edgetriage.evidence.prose.intent import is_imperative
from edgetriage.evidence.values import Hit
from edgetriage.knowledge.model import Failure
from edgetriage.report.regex import regex

_SHORTEST_QUOTATION = 20
_NEGATION = regex(r"(?i)(?:\b(?:not|never|no longer|if|unlike)|n't)\b[^.:]*$")
_DENIAL = regex(r"(?i)(?:not|n't|never) (?:get|see|have) (?:that|this|it)\b")


def doubts_about(
    hits: Sequence[Hit], context: Context, failure: Failure | None = None
) -> frozenset[Doubt]:
    """`hits` show the failure, or else a bare status code. The most telling comes first."""
    evidence, post = context.evidence, max(hit.place.post for hit in hits)
    title, changed_between = evidence.opening.title_place, evidence.says_changed_between
    is_in_the_title = any(hit.place == title for hit in (*hits, *_other_signs(failure, context)))
    issue_type, why = context.issue_type
    is_a_wish = issue_type in ("feature", "rfc", "docs") and why.place
    is_an_order = evidence.has_title and is_imperative(evidence.opening.title)
    # Experts and requests quote a bare code in passing, so the title must complain of a failure.
    is_beside_the_point = failure is None and evidence.has_title and not context.title_says_it_stops
    holding: dict[Doubt, object] = {
        "analysis": (post == 0 and _opening_explains(hits, evidence))
        or any(
            # What stands before "now I get" is about an earlier failure.
            hit.place.post == post and not changed_between(hit.place, hits[0].place)
            for hit in context.reported(context.pack.settings.analyses)
        ),
        "request": post == 0
        and (context.is_request or ((is_a_wish or is_an_order) and not is_in_the_title)),
        "other-complaint": post == 0
        and not is_in_the_title
        and (is_beside_the_point or _title_differs(hits[0], context)),
        "mention": _may_be_an_aside(hits[0], context),
    }
    return frozenset(doubt for doubt, holds in holding.items() if holds)


def _opening_explains(hits: Sequence[Hit], evidence: Evidence) -> bool:
    """Reads only the writer's own sentences, since tools name files and give reasons too."""
    places = [*(hit.place for hit in hits if not hit.in_prose), *(e.place for e in evidence.errors)]
    printed = {place.line for place in places if place.source == "body"}
    lines = enumerate(evidence.opening.sentences.split("\n"), start=1)
    written = (line for number, line in lines if number not in printed and line[:1].strip())
    title = evidence.opening.title if evidence.has_title else ""
    is_printed = any(title in hit.text for hit in hits if hit.place.source == "body")
    return explains("" if is_printed else title, "\n".join(written))


def _other_signs(failure: Failure | None, context: Context) -> Iterator[Hit]:
    """Yield where the report shows a status code or a symptom that goes with the failure."""
    yield from (s.hit for s in context.statuses if failure is None or s.code in failure.statuses)
    for pattern in failure.patterns if failure else ():
        yield from context.reported(context.pack.settings.symptoms.get(pattern.symptom or "", ()))


def _may_be_an_aside(hit: Hit, context: Context) -> bool:
    """Whether a sentence names the error, and may deny it or stands beside a log of another."""
    evidence, place = context.evidence, hit.place
    is_inline_code = "`" in hit.text and place.line in evidence.timelines[place.document].unfenced
    if not (hit.in_prose or is_inline_code):
        return False
    before, _, after = hit.text.partition(hit.matched or " ")
    others = (error for error in evidence.errors if error.is_pasted and error.place != place)
    has_a_log = any(error.specific and error.place.post >= place.post for error in others)
    return has_a_log or bool(_NEGATION.search(before) or _DENIAL.search(after))


def _title_differs(hit: Hit, context: Context) -> bool:
    """Whether the title complains of a symptom, or of an error in another log than this line."""
    evidence, anchor = context.evidence, hit.place
    title = evidence.opening.title_place
    symptoms = (text for texts in context.pack.settings.symptoms.values() for text in texts)
    if not context.title_says_it_stops and any(
        h.place == title for h in context.reported(symptoms)
    ):
        return True
    logs = {
        (error.place.document, evidence.log_number(error.place))
        for quoted in evidence.errors
        if quoted.place == title and quoted.specific
        for error in evidence.errors
        if error.is_pasted and quoted.text[:_SHORTEST_QUOTATION] in error.text
    }
    return bool(logs) and (anchor.document, evidence.log_number(anchor)) not in logs
