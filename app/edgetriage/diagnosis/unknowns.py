"""Tells the errors that a class accounts for from those that nobody has explained yet."""

from collections.abc import Sequence
from functools import cached_property

from edgetriage.diagnosis.context import Context
from edgetriage.diagnosis.matching import Match
from edgetriage.diagnosis.releases import origin_of
from edgetriage.diagnosis.signature_order import most_telling_first, worth_a_signature
from edgetriage.diagnosis.values import Origin, Signature, Status
from edgetriage.evidence.errors.specificity import is_specific
from edgetriage.evidence.prose.wording import sounds_like_an_error
from edgetriage.evidence.signatures import signature_of
from edgetriage.evidence.values import RERUN_POST, Hit, LogLine, Place, ReportedError, RuntimeLine


class Unknowns:
    def __init__(
        self, matches: Sequence[Match], context: Context, withdrawn: frozenset[str] = frozenset()
    ) -> None:
        self._context = context
        self._evidence = context.evidence
        self._found = [m for m in matches if not m.weak and m.post != RERUN_POST]
        self._matches = [m for m in self._found if not self._is_withdrawn(m, withdrawn)]
        self._endings = {code for match in self._matches for code in match.failure.statuses}

    def moved_past(self, match: Match) -> bool:
        """Whether the report goes on from this failure to an error that no class explains."""
        last = match.last_place
        return match in self._matches and any(
            self._is_new_error(error, last) for error in self._unexplained
        )

    def open_status(self) -> Status | None:
        """Return the last status code that no known failure accounts for."""
        statuses = [
            status
            for status in self._context.statuses
            if status.code not in self._endings
            and status.hit.place.post != RERUN_POST
            and not self._beside_a_failure(status.hit.place)
        ]
        return max(
            statuses,
            key=lambda s: (s.hit.place.post, not s.hit.in_prose, s.hit.place),
            default=None,
        )

    def signatures(self) -> tuple[Signature, ...]:
        proofs = {match.anchor.place for match in self._found}
        errors = most_telling_first(self._errors, self._evidence.opening.title, proofs)
        unexplained = {error.fingerprint for error in self._unexplained}
        return tuple(
            Signature(
                error.fingerprint,
                error.text,
                error.kind,
                error.place,
                error.fingerprint not in unexplained,
                self._origin(error),
                error.specific,
            )
            for error in errors
        )

    def _is_withdrawn(self, match: Match, withdrawn: frozenset[str]) -> bool:
        """Whether the class is withdrawn, or is a symptom of withdrawn classes only."""
        causes = {
            other.failure.id
            for other in self._found
            if match.failure.id in other.failure.outranks and other.post >= match.post
        }
        return match.failure.id in withdrawn or (bool(causes) and causes <= withdrawn)

    @cached_property
    def _unexplained(self) -> list[ReportedError]:
        """The errors that are not part of a known failure: its lines, its status or its post."""
        endings = {s.hit.place for s in self._context.statuses if s.code in self._endings}
        shown = {hit.place for match in self._matches for hit in match.hits}
        explained = {
            error.fingerprint
            for error in self._errors
            if error.place in endings | shown or self._beside_a_failure(error.place, error)
        }
        return [error for error in self._errors if error.fingerprint not in explained]

    def _beside_a_failure(self, place: Place, error: ReportedError | None = None) -> bool:
        """Whether a place is in a post with a known failure, and nothing changed in between."""
        for last in (match.last_places.get(place.post) for match in self._matches):
            if last and not (
                self._is_new_error(error, last)
                if error
                else self._evidence.says_changed_between(last, place)
            ):
                return True
        return False

    def _is_new_error(self, error: ReportedError, since: Place) -> bool:
        """Whether an error belongs to a later attempt than `since`.

        The reporter must say that something changed, unless the runtime itself printed the error.
        """
        place = error.place
        if place <= since or error.kind in ("log", "message"):
            return False
        if self._evidence.says_changed_between(since, place):
            return True
        later = place.post > since.post or (
            place.document == since.document
            and self._evidence.attempt_number(place) > self._evidence.attempt_number(since)
        )
        return later and error.kind == "runtime" and bool(error.log.file or self._origin(error))

    @cached_property
    def _errors(self) -> list[ReportedError]:
        """All errors, including messages without a prefix that a class or the index recognises."""
        reported = [error for error in self._evidence.errors if error.place.post != RERUN_POST]
        errors = [error for error in reported if error.is_pasted]
        hits = [match.anchor for match in self._found]
        lines = {hit.place: LogLine(hit.text) for hit in hits if not hit.in_prose}
        with_a_log = {error.place.post for error in errors if error.kind == "runtime"}
        for line in self._evidence.runtime_lines if self._context.pack.index else ():
            is_candidate = line.bare and line.place.post not in (RERUN_POST, *with_a_log)
            if is_candidate and sounds_like_an_error(line.log.message) and self._origin(line):
                lines.setdefault(line.place, line.log)
        if not (errors or lines):
            mentions: list[Hit] = hits or [status.hit for status in self._context.statuses[-1:]]
            lines = {hit.place: LogLine(hit.matched) for hit in mentions if hit.matched}
        taken = {error.place for error in errors}
        recognised = [self._runtime_error(*line) for line in lines.items() if line[0] not in taken]
        rest = [error for error in reported if error.kind != "message" or error.place not in lines]
        return worth_a_signature([*rest, *recognised])

    def _runtime_error(self, place: Place, log: LogLine) -> ReportedError:
        fingerprint, text = signature_of(log.message)
        specific = is_specific(text, self._evidence.vocabulary)
        return ReportedError(fingerprint, text, "runtime", place, log, specific=specific)

    def _origin(self, line: ReportedError | RuntimeLine) -> Origin | None:
        index, version = self._context.pack.index, self._context.environment.get("version")
        return (
            origin_of(index, line.log, self._context.age_at(line.place), version) if index else None
        )
