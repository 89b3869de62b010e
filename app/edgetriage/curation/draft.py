"""Drafts a failure file from an error line, for a person to finish."""

import json
import re
from collections.abc import Sequence

from edgetriage.curation.breadth import why_too_broad
from edgetriage.evidence.log_lines import split_prefix
from edgetriage.evidence.signatures import signature_of
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.knowledge.model import UNFINISHED
from edgetriage.report.masking import mask

_MOST_EXAMPLES = 3
_PLACEHOLDER = re.compile("<(?:n|path|url|address|time)>")
_SPECIAL = re.compile(r"[\\.^$*+?{}\[\]|()]")

_FILE = """\
id: {id}
title: {todo} a few plain words
kind: usage  # or limitation, or bug
area: runtime
basis: likely  # a draft for a maintainer; or certain, if the line has one cause and one fix
patterns:
  # Keep the words that only this failure prints. (?P<name>...) captures a fact.
{warning}  - {pattern}
cause: |
  {todo} say in one sentence what went wrong.
steps:
  # A step may also have `when`, an expression, and `tried`, patterns that show it was done.
  - do: |
      {todo} say what to do, ready to paste.
sources:
  - {source}
examples:
  match:
    - {example}
  no_match:
    - {todo} a line that looks alike, but is something else
"""
_TOO_BROAD = """\
  # Other failures print these words too, so the check will refuse them. Add a line that tells
  # this failure apart, as in `{match: ..., with: [...]}`.
"""


def draft_failure(failure_id: str, line: str = "", source: str | None = None) -> str:
    """Draft a failure file from one line of a log."""
    if not (line := " ".join(mask(line).split())):
        return _file(failure_id, f"{UNFINISHED} the error message", [], source)
    message = split_prefix(line, shipped_knowledge().vocabulary.log_prefixes).message
    return draft_from_lines(failure_id, signature_of(message)[1], [line], source)


def draft_from_lines(
    failure_id: str,
    signature: str,
    lines: Sequence[str],
    source: str | None,
    *,
    is_private: bool = False,
) -> str:
    """Draft a file whose pattern has the words of a signature that all these real lines share.

    Private lines give no example, and a pattern that fails the check until a person has read it.
    """
    pattern, ends = "", [0] * len(lines)
    for word in _words(signature):
        escaped = _SPECIAL.sub(r"\\\g<0>", word).replace("0x", "0x:?")
        # A short word must not be found inside a longer one.
        whole = re.compile(rf"(?<![A-Za-z]){escaped}(?![A-Za-z])" if word.isalpha() else escaped)
        found = [whole.search(line, end) for line, end in zip(lines, ends, strict=True)]
        if len(spans := [match.span() for match in found if match]) < len(lines):
            continue
        gaps = {line[end:start] for line, end, (start, _) in zip(lines, ends, spans, strict=True)}
        pattern += (gaps.pop() if gaps in ({""}, {" "}) else ".*") * bool(pattern) + escaped
        ends = [end for _, end in spans]
    if is_private:
        pattern = f"{UNFINISHED} keep only the words that may be made public: {pattern}"
        lines = [f"{UNFINISHED} a line that may be made public"]
    return _file(failure_id, pattern or f"{UNFINISHED} the error message", lines, source)


def line_showing(signature: str, lines: Sequence[str]) -> str:
    """The first of the lines that has most of a signature, which may come from several."""
    words = _words(signature)
    return max(lines, key=lambda line: sum(len(word) for word in words if word in line)).strip()


def _words(signature: str) -> list[str]:
    return [word for word in _PLACEHOLDER.sub(" ", signature).split() if re.search(r"\w", word)]


def _file(failure_id: str, pattern: str, lines: Sequence[str], source: str | None) -> str:
    examples = list(dict.fromkeys(lines))[:_MOST_EXAMPLES] or [pattern]
    is_broad = why_too_broad(pattern, failure_id, shipped_knowledge())
    return _FILE.format(
        warning=_TOO_BROAD if is_broad else "",
        id=failure_id,
        todo=UNFINISHED,
        pattern=_quoted(pattern),
        example="\n    - ".join(map(_quoted, examples)),
        source=json.dumps(source) if source else f"{UNFINISHED} a link to the code or docs",
    )


def _quoted(text: str) -> str:
    printable = "".join(character for character in text if character.isprintable())
    return "'" + printable.replace("'", "''") + "'"
