"""Where an issue belongs, with the evidence for it."""

from collections.abc import Iterable
from typing import NamedTuple

from edgetriage.evidence.values import Place
from edgetriage.knowledge.pack_settings import IssueType


class RoutingEvidence(NamedTuple):
    reason: str
    """A clause of ours, such as "the title names it"."""
    text: str = ""
    """The reporter's words that show it, masked. As untrusted as the report."""
    place: Place | None = None


class SuggestedArea(NamedTuple):
    name: str
    labels: tuple[str, ...]
    """Labels that each mean this area, the preferred one first."""
    evidence: tuple[RoutingEvidence, ...]


class Routing(NamedTuple):
    type: IssueType = "bug"
    type_evidence: RoutingEvidence = RoutingEvidence("nothing says otherwise")
    areas: tuple[SuggestedArea, ...] = ()
    """The likeliest first. Empty when no area stands out."""
    missing: tuple[str, ...] = ()
    """What a maintainer would have to ask for: `logs`, `versions` or a topic of the pack."""
    absent: tuple[str, ...] = ()
    """Every topic that the report does not cover, even if this issue has no need of it."""
    is_work_item: bool = False
    """It reads like a ticket that the project's team wrote for itself."""

    @property
    def labels(self) -> tuple[str, ...]:
        """One label for each area. None if the likeliest area has none, as the rest are lesser."""
        if not (self.areas and self.areas[0].labels):
            return ()
        return tuple(dict.fromkeys(area.labels[0] for area in self.areas if area.labels))

    def label_among(self, labels: Iterable[str]) -> str | None:
        """Return the one of these labels that means the likeliest area, spelled as given.

        Given a repository's labels, it is the label to apply. Given an issue's, it tells whether
        the maintainers agreed.
        """
        spellings = {label.casefold(): label for label in labels}
        wanted = (label.casefold() for area in self.areas[:1] for label in area.labels)
        return next((spellings[label] for label in wanted if label in spellings), None)
