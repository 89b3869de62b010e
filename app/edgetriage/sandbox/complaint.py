"""What a report complains of, which decides whether a failure in the sandbox can be the same one.

An error that the report shows is the only firm ground. Its words are read only to choose what to
measure, and to hold back a conclusion.
"""

import re
from dataclasses import dataclass

from edgetriage.diagnosis.values import Diagnosis, Finding
from edgetriage.evidence.patterns import matches
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.markdown import FENCE
from edgetriage.report.posts import own_posts
from edgetriage.report.thread import Thread

_WORDS = {
    "failure": r"fail|error|exception|raise|throw|crash|abort|seg(?:mentation )?fault|dies\b"
    r"|assert|breaks?\b|broken|can(?:not|'t)\b|unable|(?:not|n't) (?:work|load|lower|export|run)",
    "values": r"wrong|incorrect|mismatch|differs?\b|diverge|disagree|inconsisten|garbage|nans?\b"
    r"|(?:in)?accura|(?:not|n't) (?:match|close|agree|equal|the same)|off by|ignore"
    r"|differen\w+ (?:\w+ ){0,2}(?:output|result|value|number|answer)"
    r"|(?:output|result|value)s? (?:\w+ ){0,3}different",
    "speed": r"slow|latency|faster|speed|throughput|(?:poor|bad|low) performance|tokens?/s"
    r"|takes? (?:\w+ ){0,2}[\d.]+ ?(?:ms|s|sec\w*|min\w*)\b|(?:times|\dx) (?:as long|longer)",
    "memory": r"memory|oom\b|ram\b|rss\b|leak|\d+ ?[mg]i?b\b",
}
_NOT_DENIED = r"(?<!not )(?<!n't )(?<!\bno )"
_PATTERNS = {
    kind: re.compile(rf"{_NOT_DENIED}\b(?:{words})", re.IGNORECASE)
    for kind, words in _WORDS.items()
}
# Any other assertion is the project's own, and so an error.
_ABOUT_VALUES = re.compile(
    r"AssertionError:? ?(?:$|.*(?:close|match|differ|equal|is not true|!=|less))"
    # What NumPy's and torch's assertions go on to say, which a script may print by itself.
    r"|(?:\w+: )?(?:Mismatch(?:ed elements| at ind)|Not equal to tol|\S+ are not (?:close|equal))"
)
_LONGEST_PROSE = 20_000


@dataclass(frozen=True)
class Complaint:
    findings: tuple[Finding, ...] = ()
    """The known failures that it shows by an error, and not just by a symptom."""
    shows_error: bool = False
    kinds: frozenset[str] = frozenset()
    """Any of `failure`, `values`, `speed` and `memory`."""
    platform: str = ""
    """Where it happens, if that is no Linux machine."""

    @staticmethod
    def of(thread: Thread, diagnosis: Diagnosis, knowledge: Knowledge) -> "Complaint":
        current = current_findings(diagnosis)
        guesses = [found for found in current if _rests_on_a_symptom(found, knowledge)]
        findings = tuple(found for found in current if found not in guesses)
        # The line of code that a guess points at gets a signature too, and is no error.
        pointed_at = {hit.place for guess in guesses for hit in guess.evidence}
        asserted = [error for error in diagnosis.signatures if _is_a_check(error.text, thread)]
        errors = [
            error
            for error in diagnosis.signatures
            if error not in asserted and error.place not in pointed_at
        ]
        texts = [thread.title, *(_prose(post.text) for post in own_posts(thread))]
        prose = "\n".join(texts)[:_LONGEST_PROSE]
        kinds = {kind for kind, pattern in _PATTERNS.items() if pattern.search(prose)}
        platform = diagnosis.environment.get("platform", "linux")
        return Complaint(
            findings,
            bool(findings or diagnosis.statuses or errors),
            frozenset(kinds | ({"values"} if asserted else set())),
            "" if platform == "linux" else platform,
        )

    @property
    def is_about_speed(self) -> bool:
        return "speed" in self.kinds and not self.shows_error

    @property
    def is_only_about_speed(self) -> bool:
        return self.is_about_speed and "values" not in self.kinds

    def allows(self, kind: str) -> bool:
        """Whether a `failure`, or wrong `values`, may be what a report with no error means."""
        return not self.shows_error and (kind in self.kinds or not self.kinds)


def current_findings(diagnosis: Diagnosis) -> tuple[Finding, ...]:
    return tuple(
        finding for finding in (*diagnosis.findings, *diagnosis.silent) if not finding.superseded
    )


def _is_a_check(line: str, thread: Thread) -> bool:
    """Whether a comparison of values wrote the line: an assertion, or the script's own `print`."""
    if _ABOUT_VALUES.match(line):
        return True
    word = None if re.match(r"[\w.]*Error:", line) else _PATTERNS["values"].search(line)
    code = (text for post in own_posts(thread) for text in post.text.split("\n"))
    return word is not None and any(word[0] in text.partition("print(")[2] for text in code)


def _rests_on_a_symptom(finding: Finding, knowledge: Knowledge) -> bool:
    patterns = knowledge.failures[finding.id].patterns
    lines = "\n".join(hit.text for hit in finding.evidence)
    for_errors = (pattern.match for pattern in patterns if pattern.match and not pattern.symptom)
    has_symptoms = any(pattern.symptom for pattern in patterns)
    return has_symptoms and not any(matches(pattern, lines) for pattern in for_errors)


def _prose(text: str) -> str:
    lines, in_code = [], False
    for line in text.split("\n"):
        is_fence = bool(FENCE.match(line))
        in_code ^= is_fence
        lines += [] if in_code or is_fence else [line]
    return "\n".join(lines)
