"""Decides which matches are stated, in which order, and records why the others are not."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from edgetriage.diagnosis.matching import Match
from edgetriage.diagnosis.unknowns import Unknowns
from edgetriage.diagnosis.values import ClassOverrides, Considered, Finding, Standing
from edgetriage.evidence.values import RERUN_POST

_ONLY_COUNTED = {
    "class": "it is counted, but set not to comment",
    "solved": "it is counted, and solved",
    "tried": "it is counted, and each of its steps was tried",
}


@dataclass(eq=False)
class Ranking:
    """The matches of a report, sorted by what becomes of them."""

    findings: list[Finding] = field(default_factory=list)
    silent: list[Finding] = field(default_factory=list)
    candidates: list[Match] = field(default_factory=list)
    considered: list[Considered] = field(default_factory=list)

    def note(self, match: Match, standing: Standing, reason: str) -> None:
        self.considered.append(Considered(match.failure.id, standing, reason, (match.anchor,)))


def rank(matches: Sequence[Match], choices: ClassOverrides, unknowns: Unknowns) -> Ranking:
    ranking = Ranking()
    strong = [match for match in matches if not match.weak]
    stated = []
    for match in sorted(matches, key=_newest_first):
        if refusal := _reason_not_to_state(match, strong, choices):
            ranking.note(match, *refusal)
            if refusal[0] == "candidate":
                ranking.candidates.append(match)
        elif (finding := _with_silence(match, choices)).silence:
            ranking.note(match, "silent", _ONLY_COUNTED[finding.silence])
            ranking.silent.append(finding)
        else:
            stated.append(match)
    for match in stated:
        newer = next((other for other in stated if _supersedes(other, match)), None)
        if newer is not None:
            ranking.note(match, "superseded", f"the report moved on to {newer.failure.id}")
        elif unknowns.moved_past(match):
            ranking.note(match, "superseded", "the report moved on to an unknown error")
        else:
            ranking.note(match, "stated", "its pattern matched")
        is_superseded = ranking.considered[-1].standing == "superseded"
        ranking.findings.append(replace(match.finding, superseded=is_superseded))
    ranking.findings.sort(key=lambda finding: finding.superseded)
    return ranking


def lead_with(ranking: Ranking, chosen: Finding, set_in_post: int | None) -> None:
    """Put a maintainer's choice in place of what the bot had found up to then."""
    others = [finding for finding in ranking.findings if finding.id != chosen.id]
    later = [f for f in others if set_in_post is not None and f.first_post > set_in_post]
    replaced = {f.id for f in others if f not in later and not f.superseded}
    chosen = replace(
        chosen, set_by_maintainer=True, superseded=bool(later), regression=False, silence=None
    )
    ranking.findings = [*later, chosen, *(f for f in others if f.superseded and f not in later)]
    ranking.silent = [finding for finding in ranking.silent if finding.id != chosen.id]
    ranking.candidates = []
    ranking.considered = [
        Considered(
            chosen.id, "superseded" if later else "stated", "a maintainer set it", chosen.evidence
        ),
        *(
            replace(entry, standing="outranked", reason=f"a maintainer set {chosen.id}")
            if entry.id in replaced
            else entry
            for entry in ranking.considered
            if entry.id != chosen.id
        ),
    ]


def _reason_not_to_state(
    match: Match, strong: Sequence[Match], choices: ClassOverrides
) -> tuple[Standing, str] | None:
    failure = match.failure
    if failure.id in choices.switched_off:
        return "switched-off", "it is switched off for this repository"
    if failure.id in choices.withdrawn:
        return "withdrawn", "a maintainer withdrew it"
    for other in strong:
        if failure.id in other.failure.outranks and other.post >= match.post:
            return "outranked", f"{other.failure.id} explains it"
    if failure.fallback and any(not m.failure.fallback and m.post >= match.post for m in strong):
        return "outranked", "a more specific class explains it"
    if match.weak:
        return "candidate", "the lines fit it, but do not prove it"
    if match.context.is_discussion:
        return "candidate", "the issue is a discussion that quotes the error"
    return None


def _with_silence(match: Match, choices: ClassOverrides) -> Finding:
    if match.failure.silent or match.failure.id in choices.silent:
        return replace(match.finding, silence="class")
    if match.post == 0 and match.context.is_solved:
        return replace(match.finding, silence="solved")
    return match.finding


def _newest_first(match: Match) -> tuple[object, ...]:
    """Sort later posts first, but a log's first error before those that follow from it."""
    return (
        -match.post,
        match.anchor.in_prose,
        -match.first_place.post,
        -max(match.last_attempts.values()),
        match.anchor.place,
    )


def _supersedes(newer: Match, older: Match) -> bool:
    if older.post == RERUN_POST or (
        newer.anchor.in_prose and not older.anchor.in_prose and newer.post == older.post
    ):
        return False
    if newer.post != older.post:
        return newer.post > older.post
    return not older.anchor.in_prose and all(
        newer.last_attempts.get(document, -1) > log for document, log in older.last_attempts.items()
    )
