"""Finds out whose code a report shows: the reporter's, the project's or another library's.

The same error line comes from a reporter's mistake and from the project's own example. Only in the
first case can the reporter follow advice to change the code.
"""

from collections.abc import Sequence

from edgetriage.diagnosis.values import Owners
from edgetriage.evidence.errors.tracebacks import frame_paths
from edgetriage.evidence.gather import Evidence
from edgetriage.evidence.patterns import any_of, matches
from edgetriage.evidence.source_code import is_statement
from edgetriage.evidence.values import RERUN_POST, Hit
from edgetriage.knowledge.pack_settings import OwnerPatterns, Reading
from edgetriage.report.regex import regex

_PYTHON_ITSELF = regex(r"^<(?!stdin|string|ipython)|/(?:lib/python[\d.]+|Lib)/(?!\w+-packages)")
_INSTALLED = regex(r"\b(?:site|dist)-packages/|/transformers_modules/|/torch/hub/")


def owners_in(evidence: Evidence, patterns: OwnerPatterns) -> Owners:
    frames = [_owner_of_frame(path, patterns) for path in reversed(_last_frames(evidence))]
    return Owners(
        export=_owner_shown(patterns.export, evidence),
        call=_owner_shown(patterns.call, evidence),
        build=_owner_shown(patterns.build, evidence),
        frame=next((owner for owner in frames if owner not in (None, "tool")), None),
        last_frame=next(filter(None, frames), None),
    )


def _owner_shown(readings: Sequence[Reading], evidence: Evidence) -> str | None:
    for reading in readings:
        for hit in evidence.hits.of(reading.match):
            is_reported = hit.place.post != RERUN_POST and not hit.about_other_setup
            if is_reported and (reading.value != "reporter" or _is_pasted_code(hit, evidence)):
                return reading.value
    return None


def _is_pasted_code(hit: Hit, evidence: Evidence) -> bool:
    """Whether a line is code, and neither a sentence about code nor a traceback's echo of it."""
    is_unfenced = hit.place.line in evidence.timelines[hit.place.document].unfenced
    is_a_sentence = hit.in_prose or (is_unfenced and not is_statement(hit.text.strip()))
    # A copy from a browser may run a statement into the sentence before it.
    return not hit.ignored and (");" in hit.text or not is_a_sentence)


def _last_frames(evidence: Evidence) -> list[str]:
    """The paths of the Python frames in the last post that has any, the innermost last."""
    by_post = {
        error.place.post: [frame.path for frame in error.frames]
        for error in evidence.errors
        if error.frames and error.place.post != RERUN_POST
    }
    by_post |= {post.number: paths for post in evidence.posts if (paths := frame_paths(post.text))}
    return by_post[max(by_post)] if by_post else []


def _owner_of_frame(written: str, patterns: OwnerPatterns) -> str | None:
    path = written.replace("\\", "/")
    if _PYTHON_ITSELF.search(path):
        return None
    if matches(any_of(patterns.project_frames), path):
        return "project"
    if matches(any_of(patterns.tool_frames), path):
        return "tool"
    return "library" if _INSTALLED.search(path) else "reporter"
